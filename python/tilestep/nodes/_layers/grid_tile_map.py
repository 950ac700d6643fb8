"""The kit on a TileMap."""

from godot import TileMap, TileMapLayer

from ...grid import MapLayer
from ...motion import DynamicTile
from .layer_binding import Painted


class GridTileMap(Painted, TileMap):
    """A TileMap, each of whose layers is a static layer of `floor`, under the layer's name."""

    @property
    def map_layers(self) -> tuple[MapLayer[DynamicTile], ...]:
        """The static layers, by the TileMap's own layer index."""
        self._grid_set_up()
        return self._grid_layers

    def _grid_surfaces(self) -> list[TileMapLayer]:
        # A TileMap keeps one TileMapLayer for each layer, as its first internal children.
        return [self.get_child(index, True) for index in range(self.get_layers_count())]
