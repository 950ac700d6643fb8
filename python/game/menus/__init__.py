"""All that surrounds the dungeon: the title, saves, pause, settings, the ending and puzzles."""
