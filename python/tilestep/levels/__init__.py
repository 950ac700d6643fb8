"""# Levels

Levels from files: stages, Sokoban collections, Tiled maps and painted scenes.
"""

import typing as _typing

from .. import _lazy

if _typing.TYPE_CHECKING:
    from ._level.level import Level, Spawn
    from ._scenes.file import load_scene
    from ._scenes.scene import BakeError, Scene, SceneWorld
    from ._sokoban.file import load_sokoban
    from ._sokoban.game import SokobanGame
    from ._sokoban.puzzle import SokobanCollection, SokobanPuzzle
    from ._stage.battle import BattleState
    from ._stage.definition import (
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
    from ._stage.file import load_stage
    from ._stage.lookup import find_stage
    from ._stage.play import StagePlay
    from ._stage.runner import Runner, RunnerSpec
    from ._stage.whitebox import whitebox_stage
    from ._stage.writer import write_stage
    from ._tiled.file import load_tiled
    from ._tiled.map import (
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

_lazy.defer()
