"""Keeps places with the tiles that carry them, from the hooks of the tiles' layers."""

from __future__ import annotations

from collections.abc import Callable

from ...grid import DynamicLayer
from ...motion import DynamicTile
from ...paths._internal import core
from ...world import World

Layer = DynamicLayer[DynamicTile]


class TileFollower:
    """Listens to a layer for as long as one of its tiles carries a place.

    `on_lost(place)` is called when a place's tile has been deleted.
    """

    def __init__(self, world: World, on_lost: Callable[[core.Place], None]) -> None:
        self._world, self._on_lost = world, on_lost
        self._places: dict[int, tuple[core.Place, ...]] = {}
        self._layers: dict[Layer, set[int]] = {}
        self._homes: dict[int, Layer] = {}
        self.native = core.Follower(self._places, world.tick_rate)
        """Follows the tiles' moves and steps."""

    def add(self, place: core.Place, tile: DynamicTile) -> None:
        id = tile.id
        self._places[id] = (*self._places.get(id, ()), place)
        self._listen(tile)
        self._settle(place, tile)

    def discard(self, place: core.Place, tile: DynamicTile) -> None:
        place.leave_tile()
        if others := tuple(it for it in self._places.pop(tile.id) if it is not place):
            self._places[tile.id] = others
        else:
            self._ignore(tile)

    def clear(self) -> None:
        for layer in self._layers:
            self._leave(layer)
        for table in self._places, self._layers, self._homes:
            table.clear()

    def on_delete_tile(self, tile: DynamicTile, layer: Layer) -> None:
        if self._world.restoring:  # The system's own restore follows.
            return
        for place in self._places.get(tile.id, ()):
            if tile.deleted:
                self._on_lost(place)
            else:  # Another layer has adopted it.
                self._listen(tile)
                self._settle(place, tile)

    def _listen(self, tile: DynamicTile) -> None:
        id, layer = tile.id, tile.layer
        if self._homes.get(id, layer) is not layer:
            self._ignore(tile)
        if layer not in self._layers:
            # First in line, so that the game's own hooks find the entities in their new places.
            layer.add_first_hook(self)
            layer.add_first_hook(self.native)
        self._layers.setdefault(layer, set()).add(id)
        self._homes[id] = layer

    def _ignore(self, tile: DynamicTile) -> None:
        layer = self._homes.pop(tile.id)
        self._layers[layer].remove(tile.id)
        if not self._layers[layer]:
            del self._layers[layer]
            self._leave(layer)

    def _leave(self, layer: Layer) -> None:
        layer.remove_hook(self)
        layer.remove_hook(self.native)

    def _settle(self, place: core.Place, tile: DynamicTile) -> None:
        """Give a place the floor and cell of its tile, which is new to it or to the layer."""
        place.floor = tile.layer.map_layer.floor.name
        self.native.settle(place, tile)
        place.relist()
