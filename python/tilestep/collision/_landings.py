"""How far behind its place in the index a walker can have been within a tick."""

from __future__ import annotations

from ..actors import ActorSystem


class Landings:
    """The index covers a walker's current step, but not one that landed earlier in the tick.

    A search is widened by the most that such a step covered. A whole cell would do for walking,
    but would double the neighbours of every body, and miss the end of a long jump.
    """

    def __init__(self, system: ActorSystem) -> None:
        self._follower, self._world = system.tile_follower.native, system.world
        self._by_tick: dict[int, float] | None = None

    def margin(self) -> float:
        """The cells for this tick. From the first call until `reset`, each step is noted."""
        if (by_tick := self._by_tick) is None:
            by_tick = self._by_tick = self._follower.begin_landings()
        tick = self._world.tick_count
        if by_tick and min(by_tick) < tick:
            for past in [it for it in by_tick if it < tick]:
                del by_tick[past]
        return by_tick.pop(tick, 0.0)

    def reset(self) -> None:
        """Forget all steps, as after a restore or when nothing flies."""
        if self._by_tick is not None:
            self._by_tick = None
            self._follower.end_landings()
