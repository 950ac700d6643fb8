"""A `follow` under way."""

from __future__ import annotations

from collections import deque
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, cast

from ...grid import Cell
from ...paths import PathGoal, PathOutcome, Route
from .._movers.endings import EndReason
from .._movers.route_steps import Follow, WhenBlocked
from .._movers.tiles import DynamicTile
from .._rules.realm import Walker
from .._rules.routes import Others
from .journey import PATIENCE, RETRY, Beat, Journey, Move, cell_of


class FollowJourney(Journey[Follow]):
    """Aims anew whenever its target makes for another cell."""

    __slots__ = ("_goal",)

    def __init__(self, step: Follow, tile: Any) -> None:
        super().__init__(step, tile)
        self._goal: Cell | None = None
        hero = self.walker.realm.hero
        if (step.target or (hero and hero.tile)) is tile:
            raise ValueError(f"{tile!r} cannot follow itself")

    def snapshot(self) -> dict[str, Any]:
        return super().snapshot() | {"goal": self._goal and list(self._goal)}

    def restore(self, data: Mapping[str, Any]) -> None:
        super().restore(data)
        self._goal = None if data["goal"] is None else cell_of(data["goal"])

    @property
    def _target(self) -> DynamicTile | None:
        hero = self.walker.realm.hero
        target = cast("DynamicTile | None", self.step.target) or (hero.tile if hero else None)
        return None if target is None or target.deleted else target

    def _is_lost(self) -> bool:
        if (target := self._target) is None:
            return True
        is_away = target.layer.map_layer.floor is not self.walker.terrain.floor
        return is_away and self.step.when_blocked is WhenBlocked.GIVE_UP

    def _goal_storey(self) -> int | None:
        target = self._target
        return target.walker.spot[1] if target and target.walker else None

    def _on_displaced(self) -> None:
        self._strikes += 1

    def _decide(self) -> Move:
        step, walker, target = self.step, self.walker, self._target
        if target is None:
            return EndReason.TARGET_LOST
        if target.layer.map_layer.floor is not walker.terrain.floor:
            self._goal, self._arrived = None, False
            return self._stay(EndReason.TARGET_LOST)
        leader = target.walker
        goal = leader.destination if leader else (target.x, target.y)
        if goal != self._goal:
            self._strikes = 0
        elif self._strikes > PATIENCE:  # It slides past its target again and again.
            return EndReason.GAVE_UP if step.until_reached else self._stay(EndReason.GAVE_UP)
        blocked = self._obstruction() if self._way and goal == self._goal else None
        if blocked and blocked.tile is not target and step.when_blocked is WhenBlocked.REROUTE:
            self._leave_way(blocked)
        if goal != self._goal or not (self._way or self._delay):
            if self._searched == walker.realm.world.tick_count and not self._turns.binds(walker):
                return Beat.IDLE
            if not self._aim(goal, leader) and step.when_blocked is WhenBlocked.GIVE_UP:
                return EndReason.NO_ROUTE
        if self._arrived:
            self._stuck = 0
            return EndReason.FINISHED if step.until_reached else Beat.IDLE
        if not self._way:
            return self._stay(EndReason.NO_ROUTE)
        if (blocked := self._obstruction()) is None:
            self._delay = 0
            return self._way.popleft()
        # The leader holds the cell that it is leaving until its step lands.
        return Beat.IDLE if blocked.tile is target else self._stay(EndReason.GAVE_UP)

    def _foresee(self, route: Route, goal: Cell, others: Others | None, options: Any) -> Route:
        if not self.step.foresee_ice or (ice := self._ice(others)).holds(route):
            return route
        return ice.find(goal, **options)

    def _stay(self, reason: EndReason) -> Move:
        gives_up = self.step.when_blocked is WhenBlocked.GIVE_UP
        return reason if gives_up else self._hold_on(self.step.timeout)

    def _aim(self, goal: Cell, leader: Walker | None) -> bool:
        """Choose the way, with two searches at most. False if there is known to be none."""
        step, walker = self.step, self.walker
        self._goal, self._delay = goal, RETRY
        self._searched = walker.realm.world.tick_count
        others = Others(walker, (goal, *(leader.cells if leader else ())))
        size, budget = leader.size if leader else (1, 1), step.budget // 2
        route = self._find(goal, others, arrive=PathGoal.NEXT_TO, goal_size=size, budget=budget)
        possible = route.reached or route.outcome is PathOutcome.BUDGET_SPENT
        if not possible and step.when_blocked is WhenBlocked.WAIT:
            route = self._find(goal, None, arrive=PathGoal.NEXT_TO, goal_size=size, budget=budget)
        elif not possible:
            route = self._find(goal, others, arrive=PathGoal.NEAREST, budget=budget)
            route = replace(route, outcome=PathOutcome.PARTIAL)
        spare = step.distance - 1 if route.reached else 0
        self._way = deque(route.directions[: max(0, len(route.cells) - spare)])
        self._reaches, self._arrived = route.reached, route.reached and not self._way
        return possible
