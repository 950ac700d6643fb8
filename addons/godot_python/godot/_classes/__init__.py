"""What a script's class declares, and how that reads in the engine's words."""
