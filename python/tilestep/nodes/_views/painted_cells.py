"""The painted cells of a TileMapLayer, read and written as arrays of tile numbers."""

from collections.abc import Iterable

import numpy as np
from godot import PackedByteArray, Rect2i, TileMapLayer, Vector2i
from numpy.typing import NDArray

from ...grid import Cell
from ...grid._internal import Cells, empty_cells
from .tile_table import TileTable

# `tile_map_data` is a version, then one of these a cell. `place` packs four 16-bit values.
_VERSION = b"\0\0"
_RECORD = np.dtype([("x", "<i2"), ("y", "<i2"), ("place", "<u8")])
_ERASED = 0xFFFF
_REACH = Rect2i(-(1 << 15), -(1 << 15), 1 << 16, 1 << 16)


def box_around(boxes: Iterable[Rect2i]) -> Rect2i:
    """The smallest rectangle around all those that hold a cell."""
    whole = Rect2i()
    for box in boxes:
        if box.has_area():
            whole = whole.merge(box) if whole.has_area() else box
    return whole


def fits_in_bulk(box: Rect2i) -> bool:
    """Whether these cells survive `tile_map_data`, whose coordinates silently wrap."""
    return bool(_REACH.encloses(box))


def distinct(cells: Cells) -> Cells:
    """The numbers that occur, in order. `np.unique` hashes, which is slower for a few kinds."""
    ordered = np.sort(cells, axis=None)
    return np.concatenate((ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]]))


def read_cells(node: TileMapLayer, table: TileTable, box: Rect2i) -> Cells:
    """The numbers painted in `box`, which must hold all that is painted."""
    cells = empty_cells(box.size.x, box.size.y)
    left, top = box.position.x, box.position.y
    if not fits_in_bulk(box):
        for at in node.get_used_cells():
            cells[at.y - top, at.x - left] = read_cell(node, table, at)
        return cells
    records = np.frombuffer(bytes(node.get_tile_map_data_as_array())[len(_VERSION) :], _RECORD)
    records = records[records["place"] & np.uint64(0xFFFF) != _ERASED]
    places, which = np.unique(records["place"], return_inverse=True)
    numbers = [table.num_at(tuple(p)) for p in places.view("<u2").reshape(-1, 4).tolist()]
    rows, columns = records["y"].astype(int) - top, records["x"].astype(int) - left
    cells[rows, columns] = np.array(numbers, np.uint32)[which]
    return cells


def read_cell(node: TileMapLayer, table: TileTable, at: Vector2i) -> int:
    """The number painted on one cell."""
    source, atlas = node.get_cell_source_id(at), node.get_cell_atlas_coords(at)
    return table.num_at((source, atlas.x, atlas.y, node.get_cell_alternative_tile(at)))


def write_cell(node: TileMapLayer, table: TileTable, num: int, x: int, y: int) -> None:
    """Paint one cell. A number that no tile has erases it."""
    source, atlas_x, atlas_y, alternative = table.place_of(num) or (-1, -1, -1, -1)
    node.set_cell(Vector2i(x, y), source, Vector2i(atlas_x, atlas_y), alternative)


def write_cells(
    node: TileMapLayer, table: TileTable, cells: Cells, origin: Cell
) -> PackedByteArray:
    """Replace all that is painted, and return its data. Every number must be 0 or a tile's."""
    is_used = cells != 0
    used = cells[is_used]
    numbers = distinct(used)
    places = np.array([table.place_of(num) for num in numbers.tolist()], "<u2").reshape(-1, 4)
    records: NDArray[np.void] = np.empty(len(used), _RECORD)
    rows, columns = np.arange(cells.shape[0])[:, None], np.arange(cells.shape[1])
    for field, values in ("x", columns + origin[0]), ("y", rows + origin[1]):
        records[field] = np.broadcast_to(values.astype("<i2"), cells.shape)[is_used]
    records["place"] = places.view("<u8").ravel().take(np.searchsorted(numbers, used))
    data = PackedByteArray(_VERSION + records.tobytes())
    node.set_tile_map_data_from_array(data)
    return data
