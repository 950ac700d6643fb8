"""# Nodes

The kit's nodes turn what you paint in the editor into floors, run their world, and show every
change. Attach a script from `addons/tilestep/` to a node, or extend the class of the same name from
`tilestep.nodes`. A subclass need not call `super()._ready()`.

| Nodes | What they are for |
|---|---|
| `GridWorld`, `GridLevel`, `GridLayer` | They hold a world, its floors, and their [painted layers](world-and-layer-nodes.md). |
| `GridInput` | It steers the hero by keys, gamepad, mouse and touch. |
| `PlayerNode`, `MonsterNode`, `NpcNode` | Each puts [an actor](actor-nodes.md) on a layer. |
| `DoorNode`, `ChestNode`, `SignNode` and more | They are the [pieces](pieces.md) of a floor. |
| `DialogueBox` | It shows what stories and dialogues say. |
| `GameScreens` | It adds a title, a pause menu and the other [screens](screens.md). |
| `GridHistory` | It saves, undoes and records. |
| `HeroCamera` | It follows the hero. |
| `DamageLabels`, `ManualScreen` | They show the figures of a [tower game](nodes-for-towers.md). |
| `FogNode`, `CrowdNode` | They draw fog of war, and a crowd. |
| `TiledLevel`, `StageLevel`, `SokobanLevel` | Each shows a level from [a file](levels.md). |

An input action that the project's InputMap lacks is added with the usual controls, so define it
there to use others. Each action has an export, such as `undo_action`, and an empty name turns it
off.

## Keys for saves, undo and replays

A `GridHistory` anywhere in a world gives it [saves](saves.md), [undo](undo.md) and
[recordings](recordings.md), as its `saves`, `undo` and `recorder`.

| Action | Keys | Gamepad | Notes |
|---|---|---|---|
| `undo` | Z, U, Backspace | Back | It repeats while held. |
| `redo` | Y | right stick's button | It repeats while held. |
| `restart` | R | Y | A restart can be undone. |
| `quick_save` | F5 | | It uses the slot `quick_slot`. |
| `quick_load` | F6, F9 | | F9 also suspends a game that the editor runs. |
| `replay_pause` | Space | A | It works while a recording is shown. |
| `replay_faster`, `replay_slower` | Right, Left | d-pad | They double or halve `speed`. |

## After a load or an undo

After a load or an undo, even in the middle of a step, the scene shows the new state in the same
frame. Tiles stand on their cells, cameras cut, and the hero's floor is visible. The dialogue box
closes, unless a story goes on with a line. A direction that the player still holds counts again
after 0.3 seconds.

A tile that returns gets its old view back if that holds an actor's node or a camera. Otherwise it
is drawn anew, and the layer's `on_create_tile` hooks are called for it.

## Watching a recording

`GridHistory.watch` takes a `Recording` of this scene, or its path. If play has begun, a new
instance replaces the scene, and the call returns the `GridHistory` of that instance. Set its
`paused` and `speed`. The player's input is muted until the recording ends or you call
`stop_watching()`, and play goes on from there.

The node also reads the game's arguments after `--`, in an exported build too. If a game has several
such nodes, turn `reads_arguments` off in all but one.

- `--record FILE` records into that file.
- `--watch FILE` shows a recording.
- `--verify FILE` shows it, prints the final hash and quits. On a mismatch, the exit code is 1.

## How a crowd is drawn

A `CrowdNode` below a `GridLayer`, with its `tile_names` set, is a wandering [crowd](crowds.md). For
orders of your own, set `count` to 0 and use its `crowd`. No member begins on an actor's node, on a
painted hero, or on a painted tile of a face group.

A shader draws the members with the layer's atlas tiles, flips, tints and `walk` frames, and moves
them on the world's clock. They follow the layer's `jump_height` and `steps_per_walk_cycle`, and
show a load or an undo in the same frame.

One draw call shows them all, unless the layer is y-sorted. Then the members in view of the layer's
own viewport are sorted, and each row is one call, so that they pass behind and in front of other
tiles. With more than 128 rows in view, they are sorted only among themselves.

Members have no easing, and no material or z-index of their own. An animated tile shows only its
first frame, and a scene tile shows nothing. Promote a member that needs any of these.
"""  # noqa: E501

import typing as _typing

from .. import _lazy
from ._ui import mixer as _mixer  # noqa: F401  It registers the wait at quit.

if _typing.TYPE_CHECKING:
    from ._actors.dialogue_box import DialogueBox
    from ._actors.ready_made import MonsterNode, NpcNode, PlayerNode
    from ._crowd.node import CrowdNode
    from ._fog.node import FogNode
    from ._history.grid_history import GridHistory
    from ._layers.grid_input import GridInput
    from ._layers.grid_layer import GridLayer
    from ._layers.grid_tile_map import GridTileMap
    from ._layers.grid_world import GridLevel, GridWorld
    from ._pieces.camera import HeroCamera
    from ._pieces.kinds import (
        ChestNode,
        DoorNode,
        PickupNode,
        PlateNode,
        SignNode,
        StairsNode,
        SwitchNode,
        ZoneNode,
    )
    from ._screens.end import EndScreen
    from ._screens.game_screens import GameScreens
    from ._screens.items import ItemsScreen
    from ._screens.pause import PauseScreen
    from ._screens.screen import MenuScreen
    from ._screens.settings import SettingsScreen
    from ._screens.slots import SlotsScreen
    from ._screens.stats_bar import StatsBar
    from ._screens.title import TitleScreen
    from ._sokoban.level import SokobanLevel
    from ._stage.level import StageLevel
    from ._tiled.level import TiledLevel
    from ._tower.damage import DamageLabels
    from ._tower.manual import ManualScreen
    from ._views.tile_table import TileTable
    from ._views.tile_view import TileView

__all__ = [
    "ChestNode",
    "CrowdNode",
    "DamageLabels",
    "DialogueBox",
    "DoorNode",
    "EndScreen",
    "FogNode",
    "GameScreens",
    "GridHistory",
    "GridInput",
    "GridLayer",
    "GridLevel",
    "GridTileMap",
    "GridWorld",
    "HeroCamera",
    "ItemsScreen",
    "ManualScreen",
    "MenuScreen",
    "MonsterNode",
    "NpcNode",
    "PauseScreen",
    "PickupNode",
    "PlateNode",
    "PlayerNode",
    "SettingsScreen",
    "SignNode",
    "SlotsScreen",
    "SokobanLevel",
    "StageLevel",
    "StairsNode",
    "StatsBar",
    "SwitchNode",
    "TileTable",
    "TileView",
    "TiledLevel",
    "TitleScreen",
    "ZoneNode",
]

_lazy.defer()
