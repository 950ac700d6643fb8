"""Levels from files: stages, Sokoban collections, Tiled maps and painted scenes."""

from ._battle import BattleState
from ._level import Level, Spawn
from ._runner import Runner, RunnerSpec
from ._scene import BakeError, Scene, SceneWorld
from ._scene_file import load_scene
from ._sokoban import SokobanCollection, SokobanPuzzle
from ._sokoban_file import load_sokoban
from ._sokoban_game import SokobanGame
from ._stage import (
    BattleZone,
    EnemySpawn,
    LevelDefinition,
    StageColor,
    StageLayer,
    StageLayerRole,
    StageRect,
    StageSprite,
    StageTile,
    StageTiles,
    StageTileset,
)
from ._stage_file import load_stage
from ._stage_lookup import find_stage
from ._stage_play import StagePlay
from ._stage_writer import write_stage
from ._tiled import (
    TiledImage,
    TiledLayer,
    TiledLayerKind,
    TiledMap,
    TiledObject,
    TiledOrientation,
    TiledShape,
    TiledText,
    TiledTile,
    TiledTileset,
)
from ._tiled_file import load_tiled
from ._whitebox import whitebox_stage

__all__ = [
    "BakeError",
    "BattleState",
    "BattleZone",
    "EnemySpawn",
    "Level",
    "LevelDefinition",
    "Runner",
    "RunnerSpec",
    "Scene",
    "SceneWorld",
    "SokobanCollection",
    "SokobanGame",
    "SokobanPuzzle",
    "Spawn",
    "StageColor",
    "StageLayer",
    "StageLayerRole",
    "StagePlay",
    "StageRect",
    "StageSprite",
    "StageTile",
    "StageTiles",
    "StageTileset",
    "TiledImage",
    "TiledLayer",
    "TiledLayerKind",
    "TiledMap",
    "TiledObject",
    "TiledOrientation",
    "TiledShape",
    "TiledText",
    "TiledTile",
    "TiledTileset",
    "find_stage",
    "load_scene",
    "load_sokoban",
    "load_stage",
    "load_tiled",
    "whitebox_stage",
    "write_stage",
]
