"""How the dungeon looks and sounds. It reads the rules, and changes them only by commands."""
