"""A rectangle of static tile numbers."""

from __future__ import annotations

import operator
from operator import index
from typing import TYPE_CHECKING, Any, Generic

import numpy as np
from numpy.typing import ArrayLike

from .._unpromised import internal
from ..world import Change, Hookable
from ..world._internal import made_from
from ._binder import faces_of
from ._cells import Cells, checked_cells, checked_num, empty_cells, read_only
from ._changes import AreaChanged, BlockChanged, LayerReordered, LayerResized
from ._direction import Cell
from ._dynamic import DynamicLayer, TileT
from ._rows import Rows

if TYPE_CHECKING:
    from ._floor import GridFloor

_HOOKS = ("on_update_block", "on_update_area", "on_resize")
FLOOR_HOOKS = ("on_update_layer_block", "on_update_layer_area", "on_resize_layer")
_ON_FLOOR = dict(zip(_HOOKS, FLOOR_HOOKS, strict=True))

_SINGLY = 64
"""A restore reports up to this many cells of a layer one by one, and more as one area."""


class MapLayer(Hookable, Generic[TileT], hooks=_HOOKS):
    """A static layer, made by a floor's `add_layer`. 0 is an empty cell.

    Its top left cell is `origin`, which may be negative. Its hooks are
    `on_update_block(num, x, y)`, `on_update_area(x, y, width, height)` and
    `on_resize(width, height)`.
    """

    def __init__(
        self, floor: GridFloor[TileT], name: str, cells: Cells, origin: Cell, z_index: int
    ) -> None:
        super().__init__()
        self.floor = floor
        """The floor that it is a layer of."""
        self._name = name
        self._cells, self._z_index = cells, index(z_index)
        self._left, self._top = map(index, origin)
        self._rows = Rows(cells)
        self._captured: dict[str, Any] = {}
        self.dynamic_layer = DynamicLayer(self)
        """The tiles of this layer that can move."""

    def __repr__(self) -> str:
        return f'layer "{self._name}" of floor "{self.floor.name}"'

    @property
    def name(self) -> str:
        """Its name in its floor."""
        return self._name

    @property
    def origin(self) -> Cell:
        """The top left cell."""
        return self._left, self._top

    @property
    def width(self) -> int:
        """The number of columns."""
        return int(self._cells.shape[1])

    @property
    def height(self) -> int:
        """The number of rows."""
        return int(self._cells.shape[0])

    @property
    def cells(self) -> Cells:
        """A read-only view of all rows, counted from `origin`. It is live until a resize."""
        return read_only(self._cells)

    @property
    def z_index(self) -> int:
        """Its depth, and that of its dynamic tiles. Higher is drawn later."""
        return self._z_index

    def set_z_index(self, z_index: int) -> None:
        """Move it to another depth."""
        old, self._z_index = self._z_index, index(z_index)
        if old != self._z_index:
            self.floor.layers_changed(LayerReordered(self, old, self._z_index))

    def in_bounds(self, x: int, y: int) -> bool:
        """Whether a cell lies on the layer."""
        height, width = self._cells.shape
        return bool(0 <= x - self._left < width and 0 <= y - self._top < height)

    def get_block(self, x: int, y: int) -> int:
        """The number on a cell; 0 outside the layer."""
        cells, column, row = self._cells, x - self._left, y - self._top
        height, width = cells.shape
        return cells.item(row, column) if 0 <= column < width and 0 <= row < height else 0

    def set_block(self, num: int, x: int, y: int) -> None:
        """Write one cell. Outside the layer this is an `IndexError`."""
        num, x, y = checked_num(num), index(x), index(y)
        self._check_inside(x, y, 1, 1)
        old = self._cells.item(y - self._top, x - self._left)
        if old != num:
            self._cells[y - self._top, x - self._left] = num
            self._rows.touch(y - self._top)
            self._changed(BlockChanged(self, x, y, old, num), "on_update_block", num, x, y)

    def get_map_data(self, x: int, y: int, width: int, height: int) -> Cells:
        """A copy of an area, as rows. What lies outside the layer reads as 0."""
        area = empty_cells(width, height)
        left, right = max(x, self._left), min(x + width, self._left + self.width)
        top, bottom = max(y, self._top), min(y + height, self._top + self.height)
        if left < right and top < bottom:
            inside = self._window(left, top, right - left, bottom - top)
            area[top - y : bottom - y, left - x : right - x] = inside
        return area

    def put_map_data(self, cells: ArrayLike, x: int, y: int) -> None:
        """Write rows with their top left at a cell. If they do not fit, nothing is written."""
        new, x, y = checked_cells(cells), index(x), index(y)
        height, width = new.shape
        self._check_inside(x, y, width, height)
        window = self._window(x, y, width, height)
        if np.array_equal(window, new):
            return
        old = window.copy()
        window[:] = new
        self._rows.touch(y - self._top, height)
        change = AreaChanged(self, x, y, read_only(old), read_only(new))
        self._changed(change, "on_update_area", x, y, width, height)

    def clear(self) -> None:
        """Empty every static cell."""
        self.put_map_data(np.zeros_like(self._cells), self._left, self._top)

    def resize(self, width: int, height: int, origin: Cell | None = None) -> None:
        """Change the bounds. Cells keep their coordinates, and dynamic tiles are left alone."""
        old_origin, old = self.origin, self._cells
        left, top = old_origin if origin is None else map(index, origin)
        if (left, top) == old_origin and (height, width) == old.shape:
            return
        self._cells = self.get_map_data(left, top, width, height)
        self._left, self._top, self._rows = left, top, Rows(self._cells)
        new = read_only(self._cells.copy())
        change = LayerResized(self, old_origin, read_only(old), self.origin, new)
        self._changed(change, "on_resize", width, height)

    @made_from(
        "_rows",
        "_rows.edits",
        "_z_index",
        "dynamic_layer._binder",
        "dynamic_layer._binder.edits",
        inside=["dynamic_layer._listed"],
    )
    def snapshot(self) -> dict[str, Any]:
        """Its cells and its dynamic tiles as plain data."""
        dynamic = self.dynamic_layer
        faces = [] if dynamic.face_binder is None else dynamic.face_binder.snapshot()
        return self._describe(self._cells.tolist(), faces, [tile.snapshot() for tile in dynamic])

    @internal
    def capture(self) -> dict[str, Any]:
        """As `snapshot`, but what has not changed is the same object as the last time."""
        dynamic, last = self.dynamic_layer, self._captured
        data = self._describe(self._rows.lists(), faces_of(dynamic.face_binder), dynamic.capture())
        is_same = data["cells"] is last.get("cells") and data == last
        if not (is_same and all(map(operator.is_, data["tiles"], last["tiles"]))):
            self._captured = data
        return self._captured

    @internal
    def baseline_state(self) -> dict[str, Any]:
        """As `capture`, with the cells as an array."""
        dynamic = self.dynamic_layer
        return self._describe(self._cells.copy(), faces_of(dynamic.face_binder), dynamic.capture())

    @internal
    def cells_stamp(self) -> object:
        """Equal for as long as no cell is written."""
        return self._rows, self._rows.edits

    @internal
    def outline(self) -> dict[str, Any]:
        """Its snapshot with None for the cells and the tiles."""
        return self._describe(None, faces_of(self.dynamic_layer.face_binder), None)

    @internal
    def cell_rows(self) -> list[list[int]]:
        """Its cells as `capture` has them."""
        return self._rows.lists()

    @internal
    def differing_rows(self, rows: list[Any]) -> list[int]:
        """The indices of those of as many rows as it has that are not as here."""
        return self._rows.differing(rows)

    @internal
    def restore_cells(self, data: dict[str, Any]) -> None:
        """Take on the bounds and cells of a checked snapshot, by the ordinary changes."""
        rows, (width, height), (left, top) = data["cells"], data["size"], data["origin"]
        self.resize(width, height, (left, top))
        if not (ys := self._rows.differing(rows)):
            return
        new = np.array([rows[y] for y in ys], np.uint32)
        at, xs = np.nonzero(new != self._cells[ys])
        if len(xs) <= _SINGLY:
            for row, x in zip(at.tolist(), xs.tolist(), strict=True):
                self.set_block(new.item(row, x), left + x, top + ys[row])
        else:
            area = self._cells.copy()
            area[ys] = new
            first, last = int(xs.min()), int(xs.max())
            self.put_map_data(area[ys[0] : ys[-1] + 1, first : last + 1], left + first, top + ys[0])

    @internal
    def check_attached(self) -> None:
        """Raise `RuntimeError` if it was removed from its floor."""
        if self.floor.get_layer(self._name) is not self:
            raise RuntimeError(f"{self} was removed")

    def _describe(self, cells: object, faces: object, tiles: object) -> dict[str, Any]:
        return {
            "name": self._name,
            "z_index": self._z_index,
            "origin": [self._left, self._top],
            "size": [self.width, self.height],
            "cells": cells,
            "faces": faces,
            "tiles": tiles,
        }

    def _window(self, x: int, y: int, width: int, height: int) -> Cells:
        column, row = x - self._left, y - self._top
        return self._cells[row : row + height, column : column + width]

    def _check_inside(self, x: int, y: int, width: int, height: int) -> None:
        far = x + width - 1, y + height - 1
        if width and height and not (self.in_bounds(x, y) and self.in_bounds(*far)):
            outside = far if self.in_bounds(x, y) else (x, y)
            raise IndexError(
                f"{outside} is outside {self}, which has {self.width} by {self.height} cells "
                f"from {self.origin}; resize it first"
            )

    def _changed(self, change: Change, hook: str, *args: object) -> None:
        """Tell the journal of a change, then its own hooks, then the floor's."""
        floor = self.floor
        if floor.journal.active:
            floor.journal.write(change)
        self.notify_hooks(floor.scheduler, hook, *args)
        floor.notify_hooks(floor.scheduler, _ON_FLOOR[hook], self, *args)
