"""The kit on a TileMapLayer."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

from godot import Rect2i, TileMapLayer, Vector2i

from ..._unpromised import internal
from ...grid import DynamicLayer, MapLayer
from ...motion import DynamicTile
from .._views.painted_cells import box_around
from .floor_binding import LayerBinding, PaintedNode


class GridLayer(PaintedNode, TileMapLayer):
    """A TileMapLayer whose painted cells are a static layer, with a dynamic layer on it."""

    @cached_property
    @internal
    def grid_binding(self) -> GridLayerBinding:
        return GridLayerBinding(self)

    @property
    def map_layer(self) -> MapLayer[DynamicTile]:
        """The static layer. What is written to it is drawn."""
        self.grid_binding.set_up()
        return self.grid_binding.layers[0]

    @property
    def dynamic_layer(self) -> DynamicLayer[DynamicTile]:
        """The tiles that can move."""
        return self.map_layer.dynamic_layer

    def _update_cells(self, coords: Sequence[Vector2i], forced_cleanup: bool) -> None:
        self.grid_binding.adopt(coords)


class GridLayerBinding(LayerBinding):
    """That of a `GridLayer`."""

    node: GridLayer

    def _painted_box(self) -> Rect2i:
        # A layer of a few boxes or people lies on a layer of ground, and may use all of that.
        parent = self.node.get_parent()
        siblings = () if parent is None else parent.get_children()
        aligned = (
            node for node in siblings if isinstance(node, TileMapLayer) and _align(self.node, node)
        )
        return box_around([self.own_box(), *(node.get_used_rect() for node in aligned)])


def _align(one: TileMapLayer, other: TileMapLayer) -> bool:
    """Whether two layers put the same cell in the same spot."""
    if one.tile_set is None or other.tile_set is None or one.transform != other.transform:
        return False
    probe = Vector2i(1, 1)
    return bool(one.map_to_local(probe) == other.map_to_local(probe))
