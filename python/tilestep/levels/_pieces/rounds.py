"""Figures on duty: they walk their rounds or plans, and keep watch for the hero."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Sequence
from operator import index
from typing import Any

from ..._dataclass import dataclass
from ...actors import BaseMonster, MonsterState
from ...actors._internal import MonsterWalk, Wait, by_turns
from ...grid import Cell
from ...motion import DynamicTile, MoverController, Plan, Realm, Walker
from ...paths import PathGoal
from ...world._internal import SECOND, expect, made_from
from .sight import is_between, seen_cells, sees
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
    walker: Walker | None = None
    """That of its tile, which only a restore can take away."""
    walk: MonsterWalk | None = None
    mid_step: tuple[object, int] = None, 0
    """The timing of a step, and the time until which there is nothing to choose during it."""
    sighting: tuple[object, bool] = None, False
    """All that its latest line of sight depended on, and whether that reached the hero."""
    view: tuple[object, Sequence[Cell]] = None, ()
    """The same for all the cells that it sees."""

    def find_walker(self) -> Walker | None:
        """Ask its tile."""
        self.walker = self.tile.walker
        return self.walker


class Rounds:
    """Steps are chosen one at a time from what the scene says now, so a patch reaches old saves.

    Nobody walks on or sees anything unless `is_free()`, so not during a talk.
    """

    def __init__(
        self, realm: Realm, is_free: Callable[[], bool], on_sight: Callable[[Duty], object]
    ) -> None:
        self._realm, self._is_free, self._on_sight = realm, is_free, on_sight
        self._clock = realm.world.scheduler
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
            duty.walker, duty.walk, duty.mid_step = None, None, (None, 0)

    def tick(self, hero: Walker | None) -> None:
        """Look out, and choose the steps that are due."""
        here = hero and hero.occupancy
        for duty in self._watchers:
            walker = duty.walker or duty.find_walker()
            if self._seeing or (walker and walker.occupancy is here):
                is_seen = hero is not None and self._sees(duty, hero)
                if is_seen != (duty.spec.spot.name in self._seeing):
                    self._look_again()
                    hero = self._realm.hero
                    here = hero and hero.occupancy
                    break
        rests, now, is_free = here and self._realm.rest_other_floors, self._clock.now, False
        for duty in self._walkers:
            walker = duty.walker or duty.find_walker()
            if walker is None or (rests and walker.occupancy is not here):
                continue
            if now < duty.mid_step[1] and walker.mover.stepper.timing is duty.mid_step[0]:
                continue
            if not (is_free := is_free or self._is_free()):
                return
            if not (duty.tile.deleted or by_turns(walker)):
                self._walk(duty, walker)

    def watched_cells(self, floor: str) -> list[Cell]:
        """As on `Pieces`."""
        cells: list[Cell] = []
        for duty in self._watchers:
            walker = duty.tile.walker
            if walker and walker.terrain.floor.name == floor and not duty.tile.deleted:
                cells += _past_boxes(walker, _view_of(duty, walker))
        return cells

    def _look_again(self) -> None:
        """Someone has caught sight of the hero, or lost it."""
        for duty in self._watchers if self._is_free() else ():
            self._look(duty)

    def _look(self, duty: Duty) -> None:
        hero, name = self._realm.hero, duty.spec.spot.name
        if hero is None or not self._sees(duty, hero):
            self._seeing.discard(name)
        elif name not in self._seeing and self._is_free():
            self._seeing.add(name)
            self._on_sight(duty)

    def _sees(self, duty: Duty, hero: Walker) -> bool:
        tile, spec, walker = duty.tile, duty.spec, duty.walker or duty.find_walker()
        if walker is None or walker.occupancy is not hero.occupancy or tile.deleted:
            return False
        if (storey := walker.storey) != hero.storey:
            return False
        own, there, face = (tile.x, tile.y), (hero.tile.x, hero.tile.y), tile.face_direction
        floor = walker.occupancy.map
        if (inputs := (floor, floor.edits, storey, own, face, there)) != duty.sighting[0]:
            ground = floor.path_map(True, storey)
            duty.sighting = inputs, sees(ground, own, face, there, spec.sight, spec.sight_angle)
        return duty.sighting[1] and bool(_past_boxes(walker, [there]))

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
        if until := duty.walk.busy_until(self._clock.now):
            duty.mid_step = walker.mover.stepper.timing, until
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


def _view_of(duty: Duty, watcher: Walker) -> Sequence[Cell]:
    """The cells that the map lets it see, but for walls."""
    floor, storey, tile, spec = watcher.occupancy.map, watcher.storey, duty.tile, duty.spec
    own, face = (tile.x, tile.y), tile.face_direction
    if (inputs := (floor, floor.edits, storey, own, face)) != duty.view[0]:
        cells = seen_cells(floor.path_map(True, storey), own, face, spec.sight, spec.sight_angle)
        clear = (it for it in cells if not floor.rule_at(*it, storey).opaque)
        duty.view = inputs, sorted(clear, key=lambda it: floor.board.length(own, it))
    return duty.view[1]


def _past_boxes(watcher: Walker, cells: Sequence[Cell]) -> list[Cell]:
    """Those that no box hides. One that is being pushed is no cell of the map."""
    terrain, own = watcher.terrain, (watcher.tile.x, watcher.tile.y)
    boxes = [it for it in terrain.walkers if it.pushable]
    hiding = [it.destination for it in boxes if terrain.rules.rule_of(it.tile.num).opaque]
    return [it for it in cells if not any(is_between(own, box, it) for box in hiding)]


def _is_fighting(duty: Duty) -> bool:
    return isinstance(duty.actor, BaseMonster) and duty.actor.ai_state is not MonsterState.PATROL
