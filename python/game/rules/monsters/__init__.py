"""The monsters: what they share, the small ones, and the King."""
