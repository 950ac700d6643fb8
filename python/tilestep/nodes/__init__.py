"""# Nodes

The Godot side of the kit: nodes that turn painted tiles into floors, and show them moving.
"""

import typing as _typing

from .. import _lazy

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
    from ._views.tile_table import TileTable
    from ._views.tile_view import TileView

__all__ = [
    "ChestNode",
    "CrowdNode",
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
