"""The Godot side of the kit: nodes that turn painted tiles into floors, and show them moving."""

from ._actor_nodes import MonsterNode, NpcNode, PlayerNode
from ._crowd_node import CrowdNode
from ._dialogue_box import DialogueBox
from ._grid_history import GridHistory
from ._grid_input import GridInput
from ._grid_layer import GridLayer
from ._grid_level import GridLevel
from ._grid_tile_map import GridTileMap
from ._grid_world import GridWorld
from ._sokoban_level import SokobanLevel
from ._stage_level import StageLevel
from ._tile_table import TileTable
from ._tile_view import TileView
from ._tiled_level import TiledLevel

__all__ = [
    "CrowdNode",
    "DialogueBox",
    "GridHistory",
    "GridInput",
    "GridLayer",
    "GridLevel",
    "GridTileMap",
    "GridWorld",
    "MonsterNode",
    "NpcNode",
    "PlayerNode",
    "SokobanLevel",
    "StageLevel",
    "TileTable",
    "TileView",
    "TiledLevel",
]
