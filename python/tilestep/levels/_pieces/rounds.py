"""Figures on duty: they walk their rounds or plans, and keep watch for the hero."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from operator import index
from typing import Any

from ..._dataclass import dataclass
from ...actors import BaseMonster, MonsterState
from ...actors._internal import MonsterWalk, Wait, by_turns
from ...grid import Cell
from ...motion import DynamicTile, MoverController, Plan, Realm, Walker
from ...paths import PathGoal
from ...world._internal import SECOND, expect, made_from
from .sight import is_between, sees
from .specs import FigureSpec

_RETRY = 0.25
"""The least seconds until a figure that cannot get to a waypoint tries the next."""


@dataclass(eq=False, slots=True)
class Duty:
    """One figure's. Its actor and tile stay the same objects through loads and undos."""

    spec: FigureSpec
    actor: Any
    tile: DynamicTile
    plan: Plan | None
    walk: MonsterWalk | None = None


class Rounds:
    """Steps are chosen one at a time from what the scene says now, so a patch reaches old saves.

    Nobody walks on or sees anything unless `is_free()`, so not during a talk.
    """

    def __init__(
        self, realm: Realm, is_free: Callable[[], bool], on_sight: Callable[[Duty], object]
    ) -> None:
        self._realm, self._is_free, self._on_sight = realm, is_free, on_sight
        self._duties: list[Duty] = []
        self._walkers: list[Duty] = []
        self._watchers: list[Duty] = []
        self._goals: dict[str, tuple[int, Wait]] = {}
        self._seeing: set[str] = set()
        realm.add_hook(on_turn=self._take_turn)

    def add(self, duty: Duty) -> None:
        """Put a figure on duty."""
        spec = duty.spec
        self._duties.append(duty)
        if duty.plan is not None or (spec.kind == "npc" and spec.goals):
            self._walkers.append(duty)
        if spec.sight and (spec.kind == "npc" or spec.seen):
            self._watchers.append(duty)
        if duty in self._walkers[-1:]:
            duty.tile.mover.add_hook(on_step_end=lambda *_: self._after_step(duty))

    @made_from(inside=["_goals", "_seeing"])
    def snapshot(self) -> dict[str, Any]:
        """Whither each is on its way, and who has the hero in sight."""
        goals = {name: [goal, *wait] for name, (goal, wait) in sorted(self._goals.items())}
        return {"goals": goals, "seeing": sorted(self._seeing)}

    def restore(self, data: dict[str, Any]) -> None:
        """Take on a snapshot."""
        goals = expect(data.get("goals", {}), dict, '"goals"').items()
        self._goals = {name: (index(row[0]), Wait.read(row[1:])) for name, row in goals}
        self._seeing = {expect(it, str, "a name") for it in data.get("seeing", ())}
        for duty in self._duties:
            duty.walk = None

    def tick(self) -> None:
        """Look out, and choose the steps that are due."""
        if not self._duties or not self._is_free():
            return
        hero, has_looked = self._realm.hero, False
        for duty in self._watchers:
            walker = duty.tile.walker
            if self._seeing or (walker and hero and walker.occupancy is hero.occupancy):
                self._look(duty)
                hero, has_looked = self._realm.hero, True
        if has_looked and not self._is_free():
            return
        awake = self._realm.only_awake()
        for duty in self._walkers:
            walker = duty.tile.walker
            if walker is None or (awake is not None and awake.occupancy is not walker.occupancy):
                continue
            if not (duty.tile.deleted or by_turns(walker)):
                self._walk(duty, walker)

    def _look(self, duty: Duty) -> None:
        hero, name = self._realm.hero, duty.spec.spot.name
        if hero is None or not self._sees(duty, hero):
            self._seeing.discard(name)
        elif name not in self._seeing and self._is_free():
            self._seeing.add(name)
            self._on_sight(duty)

    def _sees(self, duty: Duty, hero: Walker) -> bool:
        tile, spec = duty.tile, duty.spec
        walker = None if tile.deleted else tile.walker
        if walker is None or walker.terrain is not hero.terrain or walker.storey != hero.storey:
            return False
        ground, there = walker.occupancy.map.path_map(True, walker.storey), hero.tile
        own, face = (tile.x, tile.y), tile.face_direction
        if not sees(ground, own, face, (there.x, there.y), spec.sight, spec.sight_angle):
            return False
        # A box that is being pushed is no cell of the map, and still hides him.
        boxes = (it for it in hero.terrain.walkers if it.pushable)
        opaque = (it for it in boxes if hero.terrain.rules.rule_of(it.tile.num).opaque)
        return not any(is_between(own, it.destination, (there.x, there.y)) for it in opaque)

    def _take_turn(self, realm: Realm) -> None:
        for duty in self._walkers if realm.hero and self._is_free() else ():
            walker = None if duty.tile.deleted else duty.tile.walker
            if walker and realm.hero and walker.terrain is realm.hero.terrain and by_turns(walker):
                self._walk(duty, walker)

    def _walk(self, duty: Duty, walker: Walker) -> None:
        if _is_fighting(duty) or walker.membership is not None:
            return
        if duty.walk is None or duty.walk.walker is not walker:
            duty.walk = MonsterWalk(walker)
        if duty.walk.busy_until(self._realm.world.now):
            return
        name, goals = duty.spec.spot.name, duty.spec.goals
        place, wait = self._goals.get(name, (0, Wait()))
        if not wait.over(walker):
            return
        if duty.plan is not None:
            self._follow_plan(duty, duty.plan, walker)
            return
        for _ in range(2):
            goal = goals[place % len(goals)]
            if self._step_towards(duty, walker, goal):
                return
            # It is there, or cannot get there now. Either way the round goes on.
            is_there, place = walker.destination == goal, (place + 1) % len(goals)
            pause = duty.spec.pause if is_there else max(duty.spec.pause, _RETRY)
            left = max(0, duty.tile.step_end - self._realm.world.now) / SECOND
            self._goals[name] = place, Wait.begin(walker, pause + left) if pause else Wait()
            if pause:
                return

    def _follow_plan(self, duty: Duty, plan: Plan, walker: Walker) -> None:
        """A plan's steps count from the first cell, so one that loops is begun again from there."""
        spot = duty.spec.spot
        if spot.name in self._goals and not plan.loop:
            return
        if walker.terrain.floor.name != spot.floor or self._step_towards(duty, walker, spot.cell):
            return
        if not walker.mover.moving:
            self._goals[spot.name] = 0, Wait.begin(walker, _RETRY)
            if walker.destination == spot.cell:
                walker.mover.clear().push(plan).start()

    def _step_towards(self, duty: Duty, walker: Walker, goal: Cell) -> bool:
        assert duty.walk is not None
        duty.walk.goal = None  # A route that was kept would be state to save.
        if walker.destination == goal:
            return False
        if not (way := duty.walk.towards(goal, (1, 1), PathGoal.AT, None)):
            return False
        speed, hero = duty.spec.speed, self._realm.hero
        if by_turns(walker) and hero is not None:  # He waits for every step of a turn.
            speed = 1000 / max(hero.mover.current_speed, 0.001)
        duty.walk.step(way, speed, self._realm.world.now)
        return True

    def _after_step(self, duty: Duty) -> Awaitable[None] | None:
        if duty in self._watchers:  # It may turn away again before the tick ends.
            self._look(duty)
        run = duty.tile.mover.controller
        if run is None or not run.steps_left(False)[1]:
            return None
        if _is_fighting(duty):
            run.stop()
        return None if self._is_free() else self._stand_by(run)

    async def _stand_by(self, run: MoverController) -> None:
        while not self._is_free() and run.end_reason is None:
            await self._realm.world.sleep(_RETRY)


def _is_fighting(duty: Duty) -> bool:
    return isinstance(duty.actor, BaseMonster) and duty.actor.ai_state is not MonsterState.PATROL
