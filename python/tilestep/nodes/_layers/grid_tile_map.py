"""The kit on a TileMap."""

from __future__ import annotations

from functools import cached_property

from godot import TileMap, TileMapLayer

from ..._unpromised import internal
from ...grid import MapLayer
from ...motion import DynamicTile
from .floor_binding import LayerBinding, PaintedNode


class GridTileMap(PaintedNode, TileMap):
    """A TileMap, each of whose layers is a static layer of `floor`, under the layer's name.

    Prefer `GridLayer`, since Godot has deprecated TileMap in favour of TileMapLayer.
    """

    @cached_property
    @internal
    def grid_binding(self) -> TileMapBinding:
        return TileMapBinding(self)

    @property
    def map_layers(self) -> tuple[MapLayer[DynamicTile], ...]:
        """The static layers, by the TileMap's own layer index."""
        self.grid_binding.set_up()
        return self.grid_binding.layers


class TileMapBinding(LayerBinding):
    """That of a `GridTileMap`."""

    node: GridTileMap

    def surfaces(self) -> list[TileMapLayer]:
        # A TileMap keeps one TileMapLayer for each layer, as its first internal children.
        return [self.node.get_child(index, True) for index in range(self.node.get_layers_count())]
