"""# Levels

Tilestep reads three formats of level files as they are. Each has a reader that needs no engine, and
a node.

| Format | Suffixes | Told by content | Reader | Node |
|---|---|---|---|---|
| [Stage](stage-format.md) | `.map` | `.txt` | `load_stage` | `StageLevel` |
| [Sokoban](sokoban.md) | `.xsb`, `.sok`, `.slc` | `.txt`, `.xml` | `load_sokoban` | `SokobanLevel` |
| [Tiled](tiled-maps.md) | `.tmx`, `.tmj` | `.json`, `.xml` | `load_tiled` | `TiledLevel` |

A painted scene is a level too, and `load_scene` reads it without a running engine. A `GridLevel`
whose painted layers all lack the `GridLayer` script has an empty floor, and warns of that. Tiled's
worlds and projects and LDtk files are not read, and the message says what to give instead.

## Playing a file

`tilestep play FILE` plays a level file that may lie anywhere. It plays in the current project, or
else in the project that holds the file, or else in one that is set up once in the
[cache](set-up.md#what-is-fetched). With no display, the command saves a picture of the level and
prints its path.

If the file is wrong, its faults are printed and the engine does not start. A Sokoban collection
plays as long as any of its levels is sound, and the broken ones are skipped with a warning. A Tiled
map gets [its walls](tiled-maps.md#walls) from `--mark`, as in `--mark layer:Collision solid`.

## In the editor

A file with one of the suffixes above is imported as a scene of one node, with no plugin to enable.
You can drag it from the FileSystem dock into a scene, open it, or write
`load("res://levels/cave.map").instantiate()`. Commit its `.import` file. For a file that is told by
its content, add the node yourself and set its `file`. If another addon imports `.map` or `.tmx`,
that addon comes first, and you choose for each file in the Import dock.

The node makes its children from the file, and they are not saved with the scene. In the editor it
only draws. Setting `playable` brings a hero, input and a camera, as in `tilestep play`.

In the editor and in a debug game, the node reads its file again within half a second of a change to
it, or to an image, tileset or template that it names. In a game this may make a new floor, so put
your own tiles back on the signal `file_loaded`. If the file turns wrong, the last good level stays.

## Faults

Every fault of a file is reported at once, up to 100, as `file:line: cause`. What is only doubtful,
such as a missing image, is a warning, and the first 100 warnings are listed.

A node shows the faults of its own file as a warning in the Scene dock, in the log, and in its
`faults`. `tilestep check` and the editor's Output panel [report them
too](data-files.md#checking-a-file).

## In a build

An [export](export.md) holds the level files as they are, with the images, tilesets and templates
that they name. It warns of a named file that lies outside the project.

## Limits

A level file can name images, tilesets and templates, but it cannot run code or reach the network. A
file that is past a limit is refused with a fault. Each format's page has its further limits.

| Limit | Value |
|---|---|
| a stage file | 4,000,000 bytes |
| a Sokoban file | 8,000,000 bytes |
| any other level file, or an image | 64,000,000 bytes |
| cells in one file, over all its layers or levels | 16,777,216 |
| decompressed data of one file | 67,108,864 bytes |
"""  # noqa: E501

import typing as _typing

from .. import _lazy

if _typing.TYPE_CHECKING:
    from ._level.level import Level, Spawn
    from ._pieces.pieces import Piece, Pieces
    from ._pieces.specs import PieceKind, Presser
    from ._scenes.file import load_scene
    from ._scenes.scene import BakeError, Scene
    from ._scenes.scene_world import SceneWorld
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
    "Piece",
    "PieceKind",
    "Pieces",
    "Presser",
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
