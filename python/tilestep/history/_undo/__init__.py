"""Undo, redo and restart."""
