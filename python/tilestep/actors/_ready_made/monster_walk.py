"""A monster's walk: one step at a time, each chosen just before the last one lands."""

from __future__ import annotations

from itertools import product
from typing import Any

from ...grid import Cell, FaceDirection
from ...motion import Walker
from ...motion._internal import cells_ahead, find_route
from ...paths import PathGoal
from ...paths._internal import core
from .reach import read_cell

_AROUND = 2
"""How far, in cells, it looks for others to walk round."""


class MonsterWalk:
    """Feeds steps to a walker's mover, and keeps out of any run that someone else has started."""

    __slots__ = ("_tick", "goal", "route", "walker")

    def __init__(self, walker: Walker) -> None:
        self.walker = walker
        self._tick = -(-1_000_000 // walker.realm.world.tick_rate)
        self.goal: Cell | None = None
        self.route: tuple[Cell, ...] = ()
        """The cells that are left, listed from the end."""

    def busy_until(self, now: int) -> int:
        """0 if a step may be chosen now; else a time before which there is no need to ask again."""
        if (begins := self.walker.feed_time(self)) is None:
            return 1
        return last_tick if (last_tick := begins - self._tick) > now else 0

    def step(self, direction: FaceDirection, speed: float, now: int) -> int:
        """Walk a cell, straight after any step in progress. Returns when to choose the next."""
        begins = self.walker.tile.step_end or now
        self.walker.feed(direction, speed, self)
        return begins + round(1000 / speed * 1000) - self._tick

    def is_open(self, origin: Cell, direction: FaceDirection, target: Cell) -> bool:
        """Whether neither the ground nor another walker is against a step from its destination."""
        walker = self.walker
        if direction in walker.occupancy.map.board.sides and (
            (obstacle := core.judge_walk(walker, origin, target, direction)) is not None
        ):
            return not obstacle
        size = walker.size
        if walker.held_among((target,) if size == (1, 1) else cells_ahead(origin, target, size)):
            return False
        if (ground := walker.occupancy.map).top:
            is_side = direction in ground.board.sides
            return is_side and ground.can_step(origin, direction, size, storey=walker.spot[1])
        return ground.path_map().can_step(origin, direction, size=size)

    def towards(
        self,
        goal: Cell,
        size: Cell,
        arrive: PathGoal,
        budget: int | None,
        storey: int | None = None,
    ) -> FaceDirection | None:
        """The next step to a goal, if there is one now. The route is kept while it serves."""
        if goal == self.goal and (direction := self._follow()):
            return direction
        walker = self.walker
        # A kept route that has failed was most likely crossed by someone.
        tries = (True,) if goal == self.goal else (False, True)
        self.goal = goal
        for again in tries:
            others = self._neighbours() if again else ()
            route = find_route(
                walker,
                walker.spot,
                goal,
                others,
                storey,
                arrive=arrive,
                goal_size=size,
                budget=budget,
            )
            self.route = route.cells[::-1]
            if not self.route:
                break
            if direction := self._follow():
                return direction
        return None

    def restore(self, data: dict[str, Any]) -> None:
        """Take back the goal and the route of a monster."""
        self.route = tuple(map(read_cell, data["route"]))
        self.goal = None if data["goal"] is None else read_cell(data["goal"])

    def _follow(self) -> FaceDirection | None:
        if not self.route:
            return None
        board, cell = self.walker.occupancy.map.board, self.route[-1]
        direction = board.step_between(own := self.walker.destination, cell)
        # Put back or pushed aside at a bend, it may find the next cell across a corner.
        if not (direction and direction in board.sides and self.is_open(own, direction, cell)):
            return None
        self.route = self.route[:-1]
        return direction

    def _neighbours(self) -> list[Cell]:
        walker = self.walker
        if not walker.occupancy.map.top:
            return core.held_around(walker, _AROUND)
        (left, top), (width, height) = walker.destination, walker.size
        columns = range(left - _AROUND, left + width + _AROUND)
        rows = range(top - _AROUND, top + height + _AROUND)
        return walker.held_among(product(columns, rows))
