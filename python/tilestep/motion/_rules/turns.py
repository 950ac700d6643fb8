"""Turns: the hero's move lets every other walker on its floor make one, at the same instant."""

from __future__ import annotations

from collections.abc import Callable
from enum import Enum

from ...world._internal import Completion, Scheduler
from .._movers.steps import WALKING_STEPS, Jump, ObjectMoveStep, Slide
from .occupancy import Occupancy, Occupant


class Timing(Enum):
    """When walkers may move."""

    REAL_TIME = "real_time"
    """Whenever they like."""
    TURNS = "turns"
    """Once for each move of the hero."""


def takes_turn(step: ObjectMoveStep) -> bool:
    """Whether a walker that moves by turns needs one for this step."""
    return isinstance(step, (*WALKING_STEPS, Jump)) and not isinstance(step, Slide)


class Turns:
    """Holds walkers back until their turn, and the hero until the last turn has been shown."""

    # The C of plain steps reads these, by name.
    __slots__ = ("__dict__", "_gates", "chosen", "count", "timing")

    def __init__(
        self, scheduler: Scheduler, timing: Timing, others_rest: bool, on_turn: Callable[[], object]
    ) -> None:
        self.timing, self.count, self.others_rest = Timing(timing), 0, others_rest
        self.chosen: Occupant | None = None
        """The hero, even if his tile has been deleted."""
        self.on_release_all: Callable[[], object] | None = None
        self._scheduler, self._on_turn, self._began = scheduler, on_turn, -1
        self._gates: dict[Occupant, Completion[None]] = {}

    @property
    def hero(self) -> Occupant | None:
        """The one who begins the turns, until his tile is deleted."""
        return None if self.chosen is None or self.chosen.tile.deleted else self.chosen

    def binds(self, walker: Occupant) -> bool:
        """Whether a walker's moves go by turns."""
        if walker.turn_keeper is not None:
            return walker.takes_turns and not walker.tile.deleted
        if self.timing is not Timing.TURNS or not walker.takes_turns or walker.tile.deleted:
            return False
        hero = self.hero
        if hero is None or hero is walker:
            return True
        # A trigger that awaits another's run holds the hero, so that run would never get a turn.
        ours, theirs = hero.mover.controller, walker.mover.controller
        return not (ours and theirs and ours.task.waits_for(theirs.task))

    def began_on(self, floor: Occupancy) -> int:
        """When the latest turn began, if the hero is on this floor; else -1."""
        return self._began if (hero := self.hero) and hero.occupancy is floor else -1

    def is_resting(self, floor: Occupancy) -> bool:
        """Whether a floor rests because the hero is on another."""
        return self.others_rest and (hero := self.hero) is not None and hero.occupancy is not floor

    async def wait(self, walker: Occupant, unless: Callable[[], bool] = bool) -> None:
        """Return when a walker may act, its run is stopped, or `unless()` holds."""
        run, scheduler = walker.mover.controller, self._scheduler
        while self.binds(walker) and not (run and run.end_reason) and not unless():
            if walker.turn_keeper is not None:
                if walker.turn_keeper.may_act(walker):
                    return
            elif walker is self.hero:
                # A timer ends only once all that is ready has run: the others have decided by then.
                await scheduler.timer(scheduler.now)
                others = (other for other in walker.occupancy.walkers() if other is not walker)
                if not any(other.reserved and other.takes_turns for other in others):
                    crowds = walker.occupancy.crowds
                    end = max((c.busy_until() for c in crowds if c.takes_turns), default=-1)
                    if end <= scheduler.now:
                        return
                    await scheduler.timer(end)
                    continue
            # A turn that is not used at its own instant is lost, so no step starts out of line.
            elif self.began_on(walker.occupancy) == scheduler.now and walker.last_turn < self.count:
                return
            if not (run and run.end_reason):
                await self.gate(walker)

    def gate(self, walker: Occupant) -> Completion[None]:
        """What ends when a walker is released."""
        return self._gates.setdefault(walker, Completion(self._scheduler))

    def spend(self, walker: Occupant, *, is_step: bool = False) -> None:
        """A walker has acted. If it is the hero, and has no keeper, a turn begins."""
        if walker.turn_keeper is not None:
            walker.turn_keeper.count_step(walker, is_last=not is_step)
        elif walker is self.hero and self.binds(walker):
            self.count, self._began = self.count + 1, self._scheduler.now
            for other in walker.occupancy.walkers():
                self.release(other)
            for crowd in walker.occupancy.crowds:
                crowd.release()
            self._on_turn()
        walker.last_turn = self.count

    def release(self, walker: Occupant) -> None:
        """Have a waiting walker look again."""
        if (gate := self._gates.pop(walker, None)) is not None:
            gate.finish_now()

    def release_all(self) -> None:
        """Have all waiting walkers look again, oldest first, and then the crowds."""
        for walker in sorted(self._gates, key=lambda walker: walker.tile.id):
            self.release(walker)
        if self.on_release_all is not None:
            self.on_release_all()

    def step_ended(self) -> None:
        """The hero may have been waiting for this."""
        if self._gates and (hero := self.hero) is not None:
            self.release(hero)

    def restore(self, timing: Timing, count: int) -> None:
        """Be between two turns, with nobody waiting."""
        self.timing, self.count, self._began, self._gates = timing, count, -1, {}
