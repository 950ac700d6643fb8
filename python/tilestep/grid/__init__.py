"""# Floors and layers

Directions, face bindings, static and dynamic layers, and floors.
"""

from ._binder import FaceGroup, RoleFaceBinder
from ._board import Board, BoardLayout, BoardShape
from ._catalog import NamedTile, TileCatalog, load_tiles
from ._cells import TILE_MASK
from ._changes import (
    AreaChanged,
    BlockChanged,
    LayerAdded,
    LayerRemoved,
    LayerReordered,
    LayerResized,
    TileCreated,
    TileDeleted,
    TileMoved,
    TileTransferred,
    TileUpdated,
)
from ._definition import FloorDefinition, LayerDefinition
from ._direction import (
    Cell,
    Dir4FaceHandler,
    Dir8FaceHandler,
    FaceDirection,
    FaceHandler,
    degrade_face,
    get_face_movement,
)
from ._dynamic import DynamicLayer
from ._floor import GridFloor
from ._layer import MapLayer
from ._tile import GridTile

__all__ = [
    "TILE_MASK",
    "AreaChanged",
    "BlockChanged",
    "Board",
    "BoardLayout",
    "BoardShape",
    "Cell",
    "Dir4FaceHandler",
    "Dir8FaceHandler",
    "DynamicLayer",
    "FaceDirection",
    "FaceGroup",
    "FaceHandler",
    "FloorDefinition",
    "GridFloor",
    "GridTile",
    "LayerAdded",
    "LayerDefinition",
    "LayerRemoved",
    "LayerReordered",
    "LayerResized",
    "MapLayer",
    "NamedTile",
    "RoleFaceBinder",
    "TileCatalog",
    "TileCreated",
    "TileDeleted",
    "TileMoved",
    "TileTransferred",
    "TileUpdated",
    "degrade_face",
    "get_face_movement",
    "load_tiles",
]
