"""Levels from files: stages, Sokoban collections, Tiled maps and painted scenes."""

from ._level import Level, Spawn

__all__ = [
    "Level",
    "Spawn",
]
