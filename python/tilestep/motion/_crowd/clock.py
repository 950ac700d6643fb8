"""Keeps a world's crowds on its clock: they step up to each instant that it stops at."""

from __future__ import annotations

from typing import Generic, Protocol, TypeVar

from ...paths._internal import core
from ...world._internal import SECOND, Observer
from .._rules.realm import Realm
from .._rules.turns import Timing
from .events import Listened, tell
from .members import Members


class Clocked(Listened, Protocol):
    """What the clock needs of a `Crowd`, beside its hooks."""

    @property
    def member_arrays(self) -> Members: ...

    @property
    def closed(self) -> bool: ...

    def close(self) -> None: ...


_BY_TURNS = Timing.TURNS  # Finding an enum's member takes as long as several tries.

CrowdT = TypeVar("CrowdT", bound=Clocked)


class CrowdClock(Observer, Generic[CrowdT]):
    """A world has one while it has crowds, so a world without any does nothing for them."""

    def __init__(self, realm: Realm) -> None:
        self.crowds: list[CrowdT] = []
        self._realm, self._turns, world = realm, realm.referee.turns, realm.world
        self._tick = round(SECOND / world.tick_rate)
        world.attach_part(CrowdClock, self)
        world.scheduler.before_time, self._turns.on_release_all = self._run_to, self._release

    def add(self, crowd: CrowdT) -> None:
        """At one instant crowds act in the order of their keys, however they came to be."""
        self.crowds = sorted([*self.crowds, crowd], key=lambda crowd: crowd.member_arrays.key)

    def remove(self, crowd: CrowdT) -> None:
        """With the last crowd, the clock goes too."""
        self.crowds = [other for other in self.crowds if other is not crowd]
        if not self.crowds:
            self._realm.world.attach_part(CrowdClock, None)
            self._realm.world.scheduler.before_time = self._turns.on_release_all = None

    def before_hooks(self) -> None:
        for crowd in self.crowds:
            if crowd.closed:  # Its layer or its floor may have gone.
                crowd.close()
            elif (members := crowd.member_arrays).untold or core.has_events(members.agenda):
                tell(crowd, members)

    def _release(self) -> None:
        for crowd in self.crowds:
            crowd.member_arrays.release()

    def _run_to(self, time: int) -> None:
        for crowd in self.crowds:
            if core.is_due(crowd.member_arrays.agenda, time):
                rows = [
                    self._describe(it) for it in self.crowds if not it.member_arrays.is_astray()
                ]
                core.run_crowds(rows, time)
                return

    def _describe(self, crowd: CrowdT) -> tuple[object, ...]:
        """The arguments of `read_crowd` in native/crowd_module.c."""
        members, turns = crowd.member_arrays, self._turns
        ground, faces, floor = members.ground, members.faces(), members.terrain.occupancy
        poses, minds = members.stores
        by_turns = members.takes_turns and turns.timing is _BY_TURNS
        return (
            members.agenda, ground.map.native, poses, minds, members.counts, ground.rows,
            ground.marks, faces, len(faces), members.plans, members.holder,
            self._realm.diagonals._value_, members.waits, by_turns, turns.is_resting(floor),
            crowd.hooks_named("on_blocked"), turns.count,
            turns.began_on(floor) if by_turns else -1, self._tick,
        )  # fmt: skip
