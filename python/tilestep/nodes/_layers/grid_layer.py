"""The kit on a TileMapLayer."""

from collections.abc import Sequence

from godot import Rect2i, TileMapLayer, Vector2i

from ...grid import DynamicLayer, MapLayer
from ...motion import DynamicTile
from .._views.painted_cells import box_around
from .layer_binding import Painted


class GridLayer(Painted, TileMapLayer):
    """A TileMapLayer whose painted cells are a static layer, with a dynamic layer on it."""

    @property
    def map_layer(self) -> MapLayer[DynamicTile]:
        """The static layer. What is written to it is drawn."""
        self._grid_set_up()
        return self._grid_layers[0]

    @property
    def dynamic_layer(self) -> DynamicLayer[DynamicTile]:
        """The tiles that can move."""
        return self.map_layer.dynamic_layer

    def _update_cells(self, coords: Sequence[Vector2i], forced_cleanup: bool) -> None:
        for view in self._grid_static_views:
            view.adopt(coords)

    def _grid_surfaces(self) -> list[TileMapLayer]:
        return [self]

    def _grid_painted_box(self) -> Rect2i:
        # A layer of a few boxes or people lies on a layer of ground, and may use all of that.
        parent = self.get_parent()
        siblings = () if parent is None else parent.get_children()
        aligned = (
            node for node in siblings if isinstance(node, TileMapLayer) and _align(self, node)
        )
        return box_around([self._grid_own_box(), *(node.get_used_rect() for node in aligned)])


def _align(one: TileMapLayer, other: TileMapLayer) -> bool:
    """Whether two layers put the same cell in the same spot."""
    if one.tile_set is None or other.tile_set is None or one.transform != other.transform:
        return False
    probe = Vector2i(1, 1)
    return bool(one.map_to_local(probe) == other.map_to_local(probe))
