"""Levels from files: stages, Sokoban collections, Tiled maps and painted scenes."""

from ._level import Level, Spawn
from ._scene import BakeError, Scene, SceneWorld
from ._scene_file import load_scene
from ._sokoban import SokobanCollection, SokobanPuzzle
from ._sokoban_file import load_sokoban
from ._sokoban_game import SokobanGame

__all__ = [
    "BakeError",
    "Level",
    "Scene",
    "SceneWorld",
    "SokobanCollection",
    "SokobanGame",
    "SokobanPuzzle",
    "Spawn",
    "load_scene",
    "load_sokoban",
]
