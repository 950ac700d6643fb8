"""How far behind its place in the index a walker can have been within a tick."""

from __future__ import annotations

from ..actors import ActorSystem, Entity
from ..actors._internal import Layer
from ..motion import DynamicTile, Motion
from ..world import HookController
from ..world._internal import SECOND

_NO_LAYERS = frozenset[Layer]()


class Landings:
    """The index covers a walker's current step, but not one that landed earlier in the tick.

    A search is widened by the most that such a step covered. A whole cell would do for walking,
    but would double the neighbours of every body, and miss the end of a long jump.
    """

    def __init__(self, system: ActorSystem) -> None:
        self._system, self._world = system, system.world
        self._rate = system.world.tick_rate
        self._longest_tick = SECOND / self._rate + 1
        self._layers: dict[Layer, HookController] = {}
        self._by_tick: dict[int, float] = {}
        system.add_hook(on_add_entity=self._note_entity)

    def margin(self, needed: bool) -> float:
        """The cells for this tick. It is asked once on each, and listens only while `needed`."""
        layers = self._system.tile_follower.layers if needed else _NO_LAYERS
        if layers != self._layers.keys():
            for layer in self._layers.keys() - layers:
                self._layers.pop(layer).unload()
            if new := [layer for layer in layers if layer not in self._layers]:
                self._layers |= {layer: layer.add_hook(self) for layer in new}
                for entity in self._system.entities.values():
                    self._note_entity(entity)
        return self._by_tick.pop(self._world.tick_count, 0.0)

    def reset(self) -> None:
        """Forget all steps, as after a restore."""
        self.margin(needed=False)
        self._by_tick.clear()

    def on_tile_motion(self, tile: DynamicTile, motion: Motion | None, layer: Layer) -> None:
        self._note(motion)

    def _note_entity(self, entity: Entity) -> None:
        self._note(entity.place.landed)
        self._note(entity.place.motion)

    def _note(self, step: Motion | None) -> None:
        if step is None or not step.duration:
            return
        duration, (x, y), (to_x, to_y) = step.duration, step.origin, step.target
        tick = -(-(step.start + duration) * self._rate // SECOND)
        cells = abs(to_x - x) if abs(to_x - x) > abs(to_y - y) else abs(to_y - y)
        covered = cells * (self._longest_tick / duration if duration > self._longest_tick else 1.0)
        if covered > self._by_tick.get(tick, 0.0) and tick >= self._world.tick_count:
            self._by_tick[tick] = covered
