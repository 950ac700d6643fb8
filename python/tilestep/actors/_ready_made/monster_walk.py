"""A monster's walk: one step at a time, each chosen just before the last one lands."""

from __future__ import annotations

from itertools import product
from typing import Any

from ...grid import Cell, FaceDirection
from ...grid._direction import _BY_OFFSET
from ...motion import MoverController, Walker
from ...motion._movers.steps import DIRS
from ...motion._rules.occupancy import cells_ahead
from ...motion._rules.rule_book import SIDES
from ...paths import PathGoal
from .combat import read_cell

_AROUND = 2
"""How far, in cells, it looks for others to walk round."""


class Gait:
    """Feeds steps to a walker's mover, and keeps out of any run that someone else has started."""

    __slots__ = ("_goal", "_route", "_run", "_tick", "walker")

    def __init__(self, walker: Walker) -> None:
        self.walker = walker
        self._tick = -(-1_000_000 // walker.realm.world.tick_rate)
        self._run: MoverController | None = None
        self._goal: Cell | None = None
        self._route: list[Cell] = []

    def busy_until(self, now: int) -> int:
        """0 if a step may be chosen now; else a time before which there is no need to ask again."""
        mover = self.walker.mover
        run, timing = mover._controller, mover._timing
        if run is None:
            return 1 if self.walker._pusher is not None else 0
        if run is not self._run or timing is None or run._queue or run._reason is not None:
            return 1
        last_tick = timing[2] + timing[3] - self._tick
        return last_tick if last_tick > now else 0

    def step(self, direction: FaceDirection, speed: float, now: int) -> int:
        """Walk a cell, straight after any step in progress. Returns when to choose the next."""
        mover = self.walker.mover
        run, timing = mover._controller, mover._timing
        mover._speed = 1000 / speed
        if run is None or timing is None:
            self._run = mover.step(direction).start()
        else:
            run._queue.append(DIRS[direction])
            now = timing[2] + timing[3]
        return now + round(mover._speed * 1000) - self._tick

    def is_open(self, direction: FaceDirection, target: Cell) -> bool:
        """Whether neither the ground nor another walker is against a step from its destination."""
        walker = self.walker
        terrain, origin, size = walker._terrain, walker.destination, walker._size
        for cell in (target,) if size == (1, 1) else cells_ahead(origin, target, size):
            holders = terrain._occupancy._holders.get(cell)
            if holders and any(map(walker.collides_with, holders)):
                return False
            if terrain._occupancy.crowds and terrain._occupancy.is_crowded(cell, walker):
                return False
        return terrain.path_map.can_step(origin, direction, size=size)

    def towards(
        self, goal: Cell, size: Cell, arrive: PathGoal, budget: int | None
    ) -> FaceDirection | None:
        """The next step to a goal, if there is one now. The route is kept while it serves."""
        if goal == self._goal and (direction := self._follow()):
            return direction
        walker = self.walker
        # A kept route that has failed was most likely crossed by someone.
        tries = (True,) if goal == self._goal else (False, True)
        self._goal = goal
        for again in tries:
            route = walker._terrain.path_map.find(
                walker.destination,
                goal,
                arrive=arrive,
                size=walker._size,
                goal_size=size,
                obstacles=self._neighbours() if again else (),
                budget=budget,
            )
            self._route = list(reversed(route.cells))
            if not self._route:
                break
            if direction := self._follow():
                return direction
        return None

    def restore(self, data: dict[str, Any]) -> None:
        """Take back the goal and the route, which is listed from its end, of a monster."""
        self._run, self._route = None, [read_cell(cell) for cell in data["route"]]
        self._goal = None if data["goal"] is None else read_cell(data["goal"])

    def _follow(self) -> FaceDirection | None:
        if not self._route:
            return None
        (x, y), cell = self.walker.destination, self._route[-1]
        direction = _BY_OFFSET.get((cell[0] - x, cell[1] - y))
        # Put back or pushed aside at a bend, it may find the next cell across a corner.
        if direction is None or direction not in SIDES or not self.is_open(direction, cell):
            return None
        self._route.pop()
        return direction

    def _neighbours(self) -> list[Cell]:
        walker = self.walker
        (left, top), (width, height) = walker.destination, walker._size
        occupancy = walker._terrain._occupancy
        holders = occupancy._holders
        columns = range(left - _AROUND, left + width + _AROUND)
        rows = range(top - _AROUND, top + height + _AROUND)
        held = filter(holders.__contains__, product(columns, rows))
        taken = [cell for cell in held if any(map(walker.collides_with, holders[cell]))]
        if occupancy.crowds:
            taken += [cell for cell in product(columns, rows) if occupancy.is_crowded(cell, walker)]
        return taken
