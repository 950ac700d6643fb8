"""Keeps a static layer and the TileMapLayer that shows it alike."""

import logging
from collections.abc import Sequence

import numpy as np
from godot import PackedByteArray, Rect2i, TileMapLayer, TileSetScenesCollectionSource, Vector2i

from ...grid import MapLayer
from ...grid._internal import Cells
from ...motion import DynamicTile
from .painted_cells import (
    box_around,
    distinct,
    fits_in_bulk,
    read_cell,
    read_cells,
    write_cell,
    write_cells,
)
from .tile_table import TileTable

log = logging.getLogger("tilestep")

_FEW_CELLS = 256


class StaticView:
    """Paints each change of a layer, and takes over what the engine's own methods paint."""

    def __init__(self, node: TileMapLayer, layer: MapLayer[DynamicTile], table: TileTable) -> None:
        self._node, self._layer, self._table = node, layer, table
        # What the node shows: the layer's cells, less the numbers that have no picture.
        self._shown, self._origin = layer.cells.copy(), layer.origin
        self._blank = {0}
        # The latest bulk write, until the engine reports it back or a cell is written after it.
        self._written: PackedByteArray | None = None
        self._removed = False
        self._hooks = [
            layer.add_hook(self),
            layer.floor.add_hook(on_update_layer=self._on_update_floor),
        ]

    def close(self) -> None:
        """Stop following the layer."""
        for hook in self._hooks:
            hook.unload()

    def on_update_block(self, num: int, x: int, y: int) -> None:
        # An earlier hook may have changed the cell again, or resized the layer.
        if self._layer.in_bounds(x, y):
            num = self._layer.get_block(x, y)
            self._paint(num if self._has_picture(num) else 0, x, y)

    def on_update_area(self, x: int, y: int, width: int, height: int) -> None:
        left, top = self._origin
        rows = slice(max(0, y - top), max(0, y - top + height))
        columns = slice(max(0, x - left), max(0, x - left + width))
        shown, cells = self._shown[rows, columns], self._visible(self._layer.cells[rows, columns])
        changed = shown != cells
        shown[:], self._written = cells, None
        if self._is_bulk_better(int(np.count_nonzero(changed))):
            self._written = write_cells(self._node, self._table, self._shown, self._origin)
            return
        for row, column in np.argwhere(changed).tolist():
            at = left + columns.start + column, top + rows.start + row
            write_cell(self._node, self._table, cells.item(row, column), *at)

    def on_resize(self, width: int, height: int) -> None:
        layer, (left, top), self._written = self._layer, self._origin, None
        rows, columns = np.nonzero(self._shown)
        xs, ys = columns + left, rows + top
        left, top = layer.origin
        cut = (xs < left) | (xs >= left + layer.width) | (ys < top) | (ys >= top + layer.height)
        for x, y in zip(xs[cut].tolist(), ys[cut].tolist(), strict=True):
            self._node.erase_cell(Vector2i(x, y))
        self._shown, self._origin = self._visible(layer.cells), layer.origin

    def adopt(self, coords: Sequence[Vector2i]) -> None:
        """Write into the layer what the engine has painted on these cells."""
        node, layer, table = self._node, self._layer, self._table
        written, self._written = self._written, None
        if layer.floor.get_layer(layer.name) is not layer:
            return
        if written is not None and bytes(written) == bytes(node.get_tile_map_data_as_array()):
            return
        if len(coords) <= _FEW_CELLS:
            for at in coords:
                num = read_cell(node, table, at)
                if num and not layer.in_bounds(at.x, at.y):
                    self._grow(Rect2i(at, Vector2i(1, 1)))
                index = at.y - self._origin[1], at.x - self._origin[0]
                if layer.in_bounds(at.x, at.y) and num != self._shown[index]:
                    layer.set_block(num, at.x, at.y)
            return
        self._grow(node.get_used_rect())
        painted = read_cells(node, table, self._box())
        changed = painted != self._shown
        if changed.any():
            self._shown = painted
            layer.put_map_data(np.where(changed, painted, layer.cells), *layer.origin)

    def _on_update_floor(self, layers: tuple[MapLayer[DynamicTile], ...]) -> None:
        if self._layer in layers:
            self._node.set_z_index(self._layer.z_index)
            if self._removed:  # A load or a redo has brought it back.
                layer, self._removed = self._layer, False
                self._hooks[0] = layer.add_hook(self)
                self._shown, self._origin = np.zeros_like(layer.cells), layer.origin
                self.on_update_area(*layer.origin, layer.width, layer.height)
        elif not self._removed:
            self._removed = True
            self._hooks[0].unload()
            self._node.clear()

    def _box(self) -> Rect2i:
        return Rect2i(*self._layer.origin, self._layer.width, self._layer.height)

    def _grow(self, painted: Rect2i) -> None:
        box = box_around([self._box(), painted])
        if box.has_area():
            self._layer.resize(box.size.x, box.size.y, (box.position.x, box.position.y))

    def _paint(self, num: int, x: int, y: int) -> None:
        self._shown[y - self._origin[1], x - self._origin[0]] = num
        self._written = None
        write_cell(self._node, self._table, num, x, y)

    def _has_picture(self, num: int) -> bool:
        if self._table.place_of(num) is not None:
            return True
        if num not in self._blank:
            self._blank.add(num)
            log.warning("%s shows nothing for %s: no tile has that number", self._layer, num)
        return False

    def _visible(self, cells: Cells) -> Cells:
        blank = [num for num in distinct(cells).tolist() if num and not self._has_picture(num)]
        visible = cells.copy()
        if blank:
            visible[np.isin(cells, blank)] = 0
        return visible

    def _is_bulk_better(self, changes: int) -> bool:
        # A bulk write redraws every cell, and makes the node of every scene tile anew.
        if changes <= _FEW_CELLS or changes * 4 < np.count_nonzero(self._shown):
            return False
        tile_set = self._node.get_tile_set()
        count = 0 if tile_set is None else tile_set.get_source_count()
        sources = (tile_set.get_source(tile_set.get_source_id(index)) for index in range(count))
        scenes = any(isinstance(source, TileSetScenesCollectionSource) for source in sources)
        return fits_in_bulk(self._box()) and not (scenes and self._has_children())

    def _has_children(self) -> bool:
        # A TileMap takes the scene tiles of its layers as its own children.
        node, parent = self._node, self._node.get_parent()
        holder = parent if parent is not None and parent.is_class("TileMap") else node
        return bool(holder.get_child_count())
