"""Saves, undo and recordings in a scene."""
