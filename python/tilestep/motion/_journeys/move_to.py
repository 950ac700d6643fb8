"""A `move_to` under way."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ...grid import Cell, FaceDirection
from ...paths import PathGoal, PathOutcome, Route
from .._movers.endings import EndReason
from .._movers.route_steps import MoveTo, WhenBlocked
from .._rules.routes import Others
from .journey import PATIENCE, RETRY, Journey, Move


class MoveToJourney(Journey[MoveTo]):
    """Keeps to one way until that is closed."""

    _slides, _passed_goal = 0, False

    def snapshot(self) -> dict[str, Any]:
        ice = {"ice": [self._slides, self._passed_goal]} if self.step.foresee_ice else {}
        return super().snapshot() | ice

    def restore(self, data: Mapping[str, Any]) -> None:
        super().restore(data)
        slides, passed = data.get("ice", (0, False))
        self._slides, self._passed_goal = int(slides), bool(passed)

    def _complete(self) -> bool:
        done = self._best >= 0 and not self._way and self._cell == self._expected
        self._arrived = done and self._reaches
        return self._arrived

    def _decide(self) -> Move:
        step = self.step
        while True:
            if not self._way and (outcome := self._choose_way()) is not None:
                return outcome
            if (blocked := self._obstruction()) is None:
                if step.foresee_ice:
                    self._count_slide(self._way[0])
                return self._way.popleft()
            if step.when_blocked is WhenBlocked.GIVE_UP:
                return EndReason.GAVE_UP
            if step.when_blocked is WhenBlocked.WAIT:
                return self._hold_on(step.timeout)
            self._leave_way(blocked)

    def _goal_storey(self) -> int | None:
        return self.step.storey

    def _count_slide(self, way: FaceDirection) -> None:
        if (ice := self._ice(Others(self.walker))).is_slippery(self._ahead(way)):
            self._slides += 1
            self._passed_goal |= (self.step.x, self.step.y) in ice.move(self._cell, way)

    def _foresee(self, route: Route, goal: Cell, others: Others | None, options: Any) -> Route:
        step = self.step
        if not step.foresee_ice:
            return route
        left = None if step.max_slides is None else max(0, step.max_slides - self._slides)
        if not (ice := self._ice(others, left)).holds(route):
            may_drift = step.arrive is PathGoal.NEAREST and not self._passed_goal
            route = ice.find(goal, may_drift=may_drift, **options)
        if self._passed_goal and route.outcome is PathOutcome.PARTIAL:  # It gets no nearer.
            return replace(route, cells=(), cost=0)
        return route

    def _choose_way(self) -> Move | None:
        step, self._reaches = self.step, False
        if self._delay:
            return self._hold_on(step.timeout)
        waits = step.when_blocked is WhenBlocked.WAIT
        route = self._search(Others(self.walker))
        if waits and not route.reached and (past_others := self._search(None)).reached:
            route = past_others
        if not route.reached and route.outcome is not PathOutcome.PARTIAL:
            self._delay = RETRY
            return self._hold_on(step.timeout) if waits else EndReason.NO_ROUTE
        self._reaches = route.reached
        if not route.cells:
            self._arrived = route.reached
            return EndReason.FINISHED
        self._strikes += 1
        if not 0 <= self._best <= len(route.cells):
            self._best, self._strikes = len(route.cells), 0
        if self._strikes > PATIENCE:
            return EndReason.GAVE_UP
        self._way.extend(route.directions)
        return None

    def _search(self, others: Others | None) -> Route:
        step, ground = self.step, self.walker.occupancy.map
        while True:
            route = self._find((step.x, step.y), others, arrive=step.arrive)
            if self.walker is not self.walker.realm.hero:
                return route
            # Stairs on the way would take the hero off the floor.
            stairs, spot = set(), (self._cell, self.walker.storey)
            for cell in route.cells:
                spot = cell, ground.top and ground.storey_after(spot, cell, self.walker.size)
                if cell != (step.x, step.y) and ground.rule_at(*cell, spot[1]).stairs:
                    stairs.add(cell)
            if stairs <= self._avoid:
                return route
            self._avoid |= stairs
