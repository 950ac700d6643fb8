"""Turns: the hero's move lets every other walker on its floor make one, at the same instant."""

from __future__ import annotations

from collections.abc import Callable
from enum import Enum
from typing import TYPE_CHECKING

from ...world._task import Completion

if TYPE_CHECKING:
    from .realm import Realm
    from .walker import Walker


class Timing(Enum):
    """When walkers may move."""

    REAL_TIME = "real_time"
    """Whenever they like."""
    TURNS = "turns"
    """Once for each move of the hero."""


class Turns:
    """Holds walkers back until their turn, and the hero until the last turn has been shown."""

    def __init__(self, realm: Realm, timing: Timing) -> None:
        self.timing, self.count = Timing(timing), 0
        self._realm, self._scheduler = realm, realm.world._scheduler
        self._began = -1
        self._gates: dict[Walker, Completion[None]] = {}

    def binds(self, walker: Walker) -> bool:
        """Whether a walker's moves go by turns."""
        if self.timing is not Timing.TURNS or not walker.takes_turns or walker.tile.deleted:
            return False
        hero = self._realm.hero
        if hero is None or hero is walker:
            return True
        # A trigger that awaits another's run holds the hero, so that run would never get a turn.
        ours, theirs = hero.mover.controller, walker.mover.controller
        return not (ours and theirs and ours._task._waits_for(theirs._task))

    async def wait(self, walker: Walker, unless: Callable[[], bool] = bool) -> None:
        """Return when a walker may act, its run is stopped, or `unless()` holds."""
        run = walker.mover.controller
        while self.binds(walker) and not (run and run.end_reason) and not unless():
            if walker is self._realm.hero:
                # A timer ends only once all that is ready has run: the others have decided by then.
                await self._scheduler.timer(self._scheduler.now)
                others = (other for other in walker.terrain.walkers if other is not walker)
                if not any(other._target and other.takes_turns for other in others):
                    crowds = walker.terrain._occupancy.crowds
                    end = max((c.busy_until() for c in crowds if c.takes_turns), default=-1)
                    if end <= self._scheduler.now:
                        return
                    await self._scheduler.timer(end)
                    continue
            elif self._may_act(walker):
                return
            if not (run and run.end_reason):
                await self._gates.setdefault(walker, Completion(self._scheduler))

    def rest(self, walker: Walker) -> Completion[None] | None:
        """What a walker's endless run has to wait for, if its floor rests."""
        if self._realm._only_awake() in (None, walker._terrain):
            return None
        return self._gates.setdefault(walker, Completion(self._scheduler))

    def spend(self, walker: Walker) -> None:
        """A walker has acted. If it is the hero, a turn begins."""
        realm = self._realm
        if walker is realm.hero and self.binds(walker):
            self.count, self._began = self.count + 1, self._scheduler.now
            for other in walker.terrain.walkers:
                self.release(other)
            for crowd in walker.terrain._occupancy.crowds:
                crowd.release()
            self._scheduler.notify(realm._hooks["on_turn"], realm)
        walker._last_turn = self.count

    def release(self, walker: Walker) -> None:
        """Have a waiting walker look again."""
        if (gate := self._gates.pop(walker, None)) is not None:
            gate._time = self._scheduler.now
            gate._finish()

    def release_all(self) -> None:
        """Have all waiting walkers look again, oldest first."""
        for walker in sorted(self._gates, key=lambda walker: walker.tile.id):
            self.release(walker)
        if self._realm._crowd_clock is not None:
            self._realm._crowd_clock.release()

    def step_ended(self) -> None:
        """The hero may have been waiting for this."""
        if self._gates and (hero := self._realm.hero) is not None:
            self.release(hero)

    def restore(self, timing: Timing, count: int) -> None:
        """Be between two turns, with nobody waiting."""
        self.timing, self.count, self._began, self._gates = timing, count, -1, {}

    def _may_act(self, walker: Walker) -> bool:
        # A turn that is not used at its own instant is lost, so no step starts out of line.
        hero = self._realm.hero
        fresh = self._began == self._scheduler.now and walker._last_turn < self.count
        return fresh and hero is not None and hero.terrain is walker.terrain
