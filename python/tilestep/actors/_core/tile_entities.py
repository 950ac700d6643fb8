"""Keeps entities with the tiles that carry them, from the hooks of the tiles' layers."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...grid import DynamicLayer
from ...motion import DynamicTile, Motion
from .entity import Entity

if TYPE_CHECKING:
    from .system import ActorSystem

Layer = DynamicLayer[DynamicTile]


class Riders:
    """Listens to a layer for as long as one of its tiles carries an entity."""

    def __init__(self, system: ActorSystem) -> None:
        self._system = system
        self._entities: dict[int, tuple[Entity, ...]] = {}
        self._layers: dict[Layer, set[int]] = {}
        self._homes: dict[int, Layer] = {}

    def add(self, entity: Entity, tile: DynamicTile) -> None:
        self._entities[tile._id] = (*self._entities.get(tile._id, ()), entity)
        self._listen(tile)
        self._settle(entity, tile)

    def discard(self, entity: Entity, tile: DynamicTile) -> None:
        entity._point, entity._motion, entity._landed = entity.position, None, None
        if others := tuple(e for e in self._entities.pop(tile._id) if e is not entity):
            self._entities[tile._id] = others
        else:
            self._ignore(tile)

    def clear(self) -> None:
        for layer in self._layers:
            layer.remove_hook(self)
        for table in self._entities, self._layers, self._homes:
            table.clear()

    def on_move_tile(self, tile: DynamicTile, from_x: int, from_y: int, layer: Layer) -> None:
        for entity in self._entities.get(tile._id, ()):
            entity._follow_cell(tile)

    def on_tile_motion(self, tile: DynamicTile, motion: Motion | None, layer: Layer) -> None:
        for entity in self._entities.get(tile._id, ()):
            entity._follow_motion(motion)

    def on_delete_tile(self, tile: DynamicTile, layer: Layer) -> None:
        if self._system.world.restoring:  # The system's own restore follows.
            return
        for entity in self._entities.get(tile._id, ()):
            if tile._deleted:
                self._system.remove_entity(entity)
            else:  # Another layer has adopted it.
                self._listen(tile)
                self._settle(entity, tile)

    def _settle(self, entity: Entity, tile: DynamicTile) -> None:
        entity._floor, entity._motion = tile._layer._floor.name, None
        entity._follow_cell(tile)
        self._system.interest._relist(entity)

    def _listen(self, tile: DynamicTile) -> None:
        layer = tile._layer
        if self._homes.get(tile._id, layer) is not layer:
            self._ignore(tile)
        if layer not in self._layers:
            # First in line, so that the game's own hooks find the entities in their new places.
            others = layer._hook_controllers
            layer._set_hooks((layer.add_hook(self), *others))
        self._layers.setdefault(layer, set()).add(tile._id)
        self._homes[tile._id] = layer

    def _ignore(self, tile: DynamicTile) -> None:
        layer = self._homes.pop(tile._id)
        self._layers[layer].remove(tile._id)
        if not self._layers[layer]:
            del self._layers[layer]
            layer.remove_hook(self)
