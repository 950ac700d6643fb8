"""Which actors a tick has to call."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np

from ...motion import Realm, Walker
from ...world import World
from ...world._internal import log

_LONGEST_SLEEP = 1_000_000


class Sleep:
    """When an actor needs no update: while the floor of its `walker` rests, and before `time`.

    The second holds only if it is `sound`, which promises that such an update would do nothing.
    The actor's update may set `time`; any other code calls `rouse`.
    """

    __slots__ = ("schedule", "sound", "time", "walker")

    def __init__(self, sound: bool) -> None:
        self.sound, self.time = sound, 0
        self.walker: Walker | None = None
        self.schedule: Schedule | None = None

    def rouse(self, time: int) -> None:
        """Set `time`, and have the schedule look at it again."""
        self.time = time
        if self.schedule is not None:
            self.schedule.stale = True


class Schedule:
    """Updates actors in order, but none that sleeps.

    Reading thousands of actors on each tick would push all else out of the processor's caches.
    """

    __slots__ = ("_enrolled", "_order", "_wakes", "stale")

    def __init__(self, enrolled: Mapping[int, Any]) -> None:
        """Each of `enrolled`, by ticket, has an `actor` and its `sleep` or None."""
        self._enrolled = enrolled
        self._order: list[tuple[int, Any, Sleep | None]] = []
        self._wakes = np.zeros(0, np.int64)
        self.stale = True
        """Set it when the actors change."""

    def run(self, world: World) -> None:
        """Give each actor its update for this tick."""
        actors, now = self._enrolled, world.now
        if self.stale:
            self._order = [(ticket, it.actor, it.sleep) for ticket, it in actors.items()]
            self._wakes, self.stale = np.zeros(len(actors), np.int64), False
        order, wakes, latest = self._order, self._wakes, now + _LONGEST_SLEEP
        realm = Realm.of(world)
        terrain = None if realm is None else realm.only_awake()
        awake = None if terrain is None else terrain.occupancy  # Quicker to ask a walker for.
        due, skipping = (wakes <= now).nonzero()[0].tolist(), True
        for place in due:
            ticket, actor, sleep = order[place]
            if awake and sleep and sleep.walker and sleep.walker.occupancy is not awake:
                continue
            if not skipping and ticket not in actors:
                continue
            try:
                actor.update()
            except Exception as error:
                log.exception("%r failed in tick %s: %s", actor, world.tick_count, error)
            if sleep and sleep.sound and (wake := sleep.time) > now:
                wakes[place] = wake if wake < latest else latest
            if self.stale and skipping:  # It may have roused one that is yet to come.
                due[due.index(place) + 1 :], skipping = range(place + 1, len(order)), False
