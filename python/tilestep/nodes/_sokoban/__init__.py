"""A Sokoban collection as a level: its art, its counters and its node."""
