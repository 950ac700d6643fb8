"""Which actors a tick has to call."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ..._library import core
from ...motion import Realm, Walker
from ...world import World
from ...world._internal import log


class Sleep:
    """When an actor needs no update: while the floor of its `walker` rests, and before `time`.

    The second holds only if it is `sound`, which promises that such an update would do nothing.
    The actor's update may set `time`; any other code calls `rouse`.
    """

    __slots__ = ("place", "sound", "time", "wakes", "walker")

    def __init__(self, sound: bool) -> None:
        self.sound, self.time = sound, 0
        self.walker: Walker | None = None
        # Where its schedule keeps a copy of `time`.
        self.wakes: core.Wakes | None = None
        self.place = 0

    def rouse(self, time: int) -> None:
        """Set `time`, and have the schedule look at it again."""
        self.time = time
        if self.wakes is not None:
            self.wakes.set_time(self.place, 0)


class Schedule:
    """Updates actors in order, but none that sleeps.

    Reading thousands of actors on each tick would push all else out of the processor's caches.
    """

    __slots__ = ("_enrolled", "_gaps", "_places", "_wakes")

    def __init__(self, enrolled: Mapping[int, Any]) -> None:
        """Each of `enrolled`, by ticket, has its `ticket`, an `actor` and its `sleep` or None."""
        self._enrolled = enrolled
        self._wakes: core.Wakes | None = None
        self._places: dict[int, int] = {}
        self._gaps = 0

    def add(self, enrolment: Any) -> None:
        """One has been enrolled after all the others."""
        if self._wakes is None:
            return
        actor, sleep = enrolment.actor, enrolment.sleep
        entry: tuple[Any, ...] = actor, sleep
        if sleep is not None and (walker := sleep.walker) is not None:
            # Only so that they are in the cache when its update reads them.
            entry += walker, walker.tile, walker.mover, walker.mover.stepper
        place = self._places[enrolment.ticket] = self._wakes.append(entry)
        if sleep is not None:
            sleep.wakes, sleep.place = self._wakes, place

    def remove(self, enrolment: Any) -> None:
        """One is enrolled no longer."""
        if self._wakes is not None:
            self._wakes.strike(self._places.pop(enrolment.ticket))
            self._gaps += 1
        if enrolment.sleep is not None:
            enrolment.sleep.wakes = None

    def forget(self) -> None:
        """All are about to be enrolled anew."""
        self._wakes = None
        for enrolment in self._enrolled.values():
            if enrolment.sleep is not None:
                enrolment.sleep.wakes = None

    def run(self, world: World) -> None:
        """Give each actor its update for this tick."""
        wakes = self._wakes
        if wakes is None or self._gaps > len(self._places):
            wakes = self._wakes = core.Wakes()
            self._places, self._gaps = {}, 0
            for enrolment in self._enrolled.values():
                self.add(enrolment)
        realm = world.get_state(Realm.part_name)
        terrain = realm.only_awake() if isinstance(realm, Realm) else None
        awake = None if terrain is None else terrain.occupancy  # Quicker to ask a walker for.
        for entry in wakes.due(world.scheduler.now):
            actor, sleep = entry[0], entry[1]
            if awake and sleep and sleep.walker and sleep.walker.occupancy is not awake:
                continue
            if wakes is not self._wakes and actor.system is None:  # By a restore in this round.
                continue
            try:
                actor.update()
            except Exception as error:
                log.exception("%r failed in tick %s: %s", actor, world.tick_count, error)
            if sleep and sleep.sound and sleep.wakes is not None:
                sleep.wakes.set_time(sleep.place, sleep.time)
