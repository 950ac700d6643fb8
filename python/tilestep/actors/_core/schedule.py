"""Which actors a tick has to call."""

from __future__ import annotations

from typing import Any

import numpy as np

from ...motion import Realm
from ...world import World
from ...world._task import log

_LONGEST_SLEEP = 1_000_000


class Rota:
    """Updates actors in order, but not one that `_sleeps`, before the time in its `_wake`.

    Such an update would do nothing. Even so, reading thousands of actors on each tick would push
    all else out of the processor's caches.
    """

    __slots__ = ("_actors", "_order", "_wakes", "stale")

    def __init__(self, actors: dict[int, Any]) -> None:
        self._actors = actors
        self._order: list[tuple[int, Any]] = []
        self._wakes = np.zeros(0, np.int64)
        self.stale = True
        """Set it when the actors change, or when a `_wake` does outside its actor's update."""

    def run(self, world: World) -> None:
        """Give each actor its update for this tick."""
        actors, now = self._actors, world.now
        if self.stale:
            self._order, self._wakes = list(actors.items()), np.zeros(len(actors), np.int64)
            self.stale = False
        order, wakes, latest = self._order, self._wakes, now + _LONGEST_SLEEP
        realm = Realm.of(world)
        awake = None if realm is None else realm._only_awake()
        due, skipping = (wakes <= now).nonzero()[0].tolist(), True
        for place in due:
            ticket, actor = order[place]
            if awake and actor._may_rest and actor._entity and actor._walker._terrain is not awake:
                continue
            if not skipping and ticket not in actors:
                continue
            try:
                actor.update()
            except Exception as error:
                log.exception("%r failed in tick %s: %s", actor, world.tick_count, error)
            if actor._sleeps and (wake := actor._wake) > now:
                wakes[place] = wake if wake < latest else latest
            if self.stale and skipping:  # It may have roused one that is yet to come.
                due[due.index(place) + 1 :], skipping = range(place + 1, len(order)), False
