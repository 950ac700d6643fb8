"""Levels from files: stages, Sokoban collections, Tiled maps and painted scenes."""

from ._level import Level, Spawn
from ._scene import BakeError, Scene, SceneWorld
from ._scene_file import load_scene

__all__ = [
    "BakeError",
    "Level",
    "Scene",
    "SceneWorld",
    "Spawn",
    "load_scene",
]
