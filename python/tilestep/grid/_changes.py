"""The journal's entries for floors, layers and tiles.

Recordings digest the names of these classes and the values of their fields.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .._dataclass import dataclass
from ..world import Change
from ._cells import Cells
from ._direction import Cell, FaceDirection

if TYPE_CHECKING:
    from ._layer import MapLayer
    from ._tile import GridTile


@dataclass(frozen=True, slots=True)
class LayerAdded(Change):
    """A floor has a new layer."""

    layer: MapLayer[Any]


@dataclass(frozen=True, slots=True)
class LayerRemoved(Change):
    """A layer left its floor, after its dynamic tiles were deleted."""

    layer: MapLayer[Any]


@dataclass(frozen=True, slots=True)
class LayerReordered(Change):
    """A layer's `z_index` changed."""

    layer: MapLayer[Any]
    old: int
    new: int


@dataclass(frozen=True, slots=True, eq=False)
class LayerResized(Change):
    """A layer's size or origin changed."""

    layer: MapLayer[Any]
    old_origin: Cell
    old: Cells
    new_origin: Cell
    new: Cells


@dataclass(frozen=True, slots=True)
class BlockChanged(Change):
    """One static cell has another number."""

    layer: MapLayer[Any]
    x: int
    y: int
    old: int
    new: int


@dataclass(frozen=True, slots=True, eq=False)
class AreaChanged(Change):
    """A rectangle of static cells, with its top left at `x`, `y`, was written."""

    layer: MapLayer[Any]
    x: int
    y: int
    old: Cells
    new: Cells


@dataclass(frozen=True, slots=True)
class TileCreated(Change):
    """A dynamic tile was created, or lifted from the static layer."""

    tile: GridTile
    cell: Cell
    num: int
    face: FaceDirection


@dataclass(frozen=True, slots=True)
class TileDeleted(Change):
    """A dynamic tile was deleted, or turned static."""

    tile: GridTile
    cell: Cell
    num: int
    face: FaceDirection


@dataclass(frozen=True, slots=True)
class TileMoved(Change):
    """A dynamic tile is on another cell."""

    tile: GridTile
    old: Cell
    new: Cell


@dataclass(frozen=True, slots=True)
class TileTransferred(Change):
    """A dynamic tile is on another layer, perhaps of another floor."""

    tile: GridTile
    old_layer: MapLayer[Any]
    old: Cell
    new_layer: MapLayer[Any]
    new: Cell


@dataclass(frozen=True, slots=True)
class TileUpdated(Change):
    """A dynamic tile has another number, another facing, or both."""

    tile: GridTile
    old_num: int
    new_num: int
    old_face: FaceDirection
    new_face: FaceDirection
