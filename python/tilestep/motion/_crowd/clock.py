"""Keeps a world's crowds on its clock: they step up to each instant that it stops at."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...paths._library import core
from .._rules.turns import Timing
from .events import heard, tell

if TYPE_CHECKING:
    from .._rules.realm import Realm
    from .crowd import Crowd


class CrowdClock:
    """A realm has one while it has crowds, so a world without any does nothing for them."""

    def __init__(self, realm: Realm) -> None:
        self.crowds: list[Crowd] = []
        self._realm, world = realm, realm.world
        self._tick = round(1_000_000 / world.tick_rate)
        world._before_hooks = self._tell
        world._scheduler.before_time = self._run_to

    def add(self, crowd: Crowd) -> None:
        """At one instant crowds act in the order of their keys, however they came to be."""
        self.crowds = sorted([*self.crowds, crowd], key=lambda crowd: crowd._key)

    def remove(self, crowd: Crowd) -> None:
        """With the last crowd, the clock goes too."""
        self.crowds = [other for other in self.crowds if other is not crowd]
        if not self.crowds:
            self._realm.world._before_hooks = None
            self._realm.world._scheduler.before_time = self._realm._crowd_clock = None

    def release(self) -> None:
        """Have all members that wait look again."""
        for crowd in self.crowds:
            crowd._members.release()

    def _tell(self) -> None:
        for crowd in self.crowds:
            if crowd.closed:  # Its layer or its floor may have gone.
                crowd.close()
            else:
                tell(crowd)

    def _run_to(self, time: int) -> None:
        for crowd in self.crowds:
            if core.is_due(crowd._members.agenda, time):
                awake = [self._describe(each) for each in self.crowds if not each._is_astray()]
                core.run_crowds(awake, time)
                return

    def _describe(self, crowd: Crowd) -> tuple[object, ...]:
        """The arguments of `read_crowd` in paths/native/crowd_module.c."""
        realm, members = self._realm, crowd._members
        turns, ground, faces = realm._turns, members.ground, members.faces()
        by_turns = members.takes_turns and turns.timing is Timing.TURNS
        has_turn = by_turns and (hero := realm.hero) and hero._terrain is members.terrain
        return (
            members.agenda, ground.map._map, members.poses, members.minds, members.counts,
            ground.cells, ground.marks, faces, len(faces), members.plans,
            [other.ground.cells for other in members.rivals()],
            realm.diagonals.value, members.waits,
            by_turns, realm._only_awake() not in (None, members.terrain),
            heard(crowd), turns.count, turns._began if has_turn else -1, self._tick,
        )  # fmt: skip
