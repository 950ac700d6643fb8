"""The search of a route that foresees where slippery ground will carry it."""

from __future__ import annotations

import heapq
import math
from collections.abc import Iterator
from itertools import count

from ...grid import Cell, FaceDirection
from ...paths import Diagonals, PathGoal, PathOutcome, Route
from .._rules.footprints import corners, footprint
from .._rules.realm import Walker

_Place = tuple[Cell, int]
"""A cell on which it stands, and the slides that it took to get there if those are limited."""
_Way = tuple["_Way", tuple[Cell, ...]] | None
"""The way before the last move, and the cells of that move."""


class IceSearch:
    """One search. A move is a step with the slide that follows it, and `max_slides` limits those.

    The answer has every cell that is passed, so it reads as any other route.
    """

    def __init__(
        self, walker: Walker, obstacles: set[Cell], diagonals: Diagonals, max_slides: int | None
    ) -> None:
        self._walker, self._ground, self._storey = walker, walker.occupancy.map, walker.storey
        self._map, self._board = self._ground.path_map(True, self._storey), self._ground.board
        self._start = walker.tile.x, walker.tile.y
        self._obstacles = obstacles.difference(walker.cells)
        self._diagonals, self._max_slides = diagonals, max_slides
        has_corners = diagonals is not Diagonals.NONE and not self._board.has_six_sides
        self._sides = tuple(FaceDirection)[1:] if has_corners else self._board.sides
        self._slippery: dict[Cell, bool] = {}

    def holds(self, route: Route) -> bool:
        """Whether a route that was found with no thought of ice can be taken as it is."""
        if any(map(self.is_slippery, route.cells)):
            return False
        if route.outcome is not PathOutcome.PARTIAL or self._ground.top:
            return True
        return all(map(self._can_return, route.cells, route.directions))

    def is_slippery(self, cell: Cell) -> bool:
        """Whether the walker would slide on from a cell."""
        if cell not in self._slippery:
            under = footprint(cell, self._walker.size)
            self._slippery[cell] = all(self._ground.is_slippery(it, self._storey) for it in under)
        return self._slippery[cell]

    def move(self, cell: Cell, side: FaceDirection) -> tuple[Cell, ...]:
        """The cells that one step passes, with its slide. Empty if it is blocked."""
        passed: list[Cell] = []
        while (not passed or self.is_slippery(cell)) and self._can_step(cell, side):
            passed.append(cell := self._board.neighbour(cell, side))
        return tuple(passed)

    def find(
        self,
        goal: Cell,
        *,
        arrive: PathGoal,
        goal_size: Cell = (1, 1),
        budget: int | None = None,
        may_drift: bool = False,
    ) -> Route:
        """The cheapest way that comes to rest where `arrive` asks.

        Failing that, `NEAREST` stops beside a goal that is not free; or with `may_drift` slides
        over the goal; or else gets as near as it can by steps that it could take back.
        """
        is_free = self._map.fits(goal, size=self._walker.size, obstacles=self._obstacles)
        stops_beside = arrive is PathGoal.NEXT_TO or (arrive is PathGoal.NEAREST and not is_free)
        if arrive is PathGoal.NEXT_TO:  # Whoever is there would stop a slide.
            self._obstacles.update(self._walker.held_among(footprint(goal, goal_size)))
        over: Route | None = None
        for searched, (cell, cost, way) in enumerate(self._spread(firm=False)):
            if self._touches(cell, goal, goal_size) if stops_beside else cell == goal:
                if stops_beside and arrive is PathGoal.NEAREST:
                    return self._route(PathOutcome.PARTIAL, way, cost)
                outcome = PathOutcome.FOUND if way else PathOutcome.ALREADY_THERE
                return self._route(outcome, way, cost)
            if budget is not None and searched >= budget:
                return self._nearest(PathOutcome.BUDGET_SPENT, goal, budget, False)
            if may_drift and over is None and way and goal in way[1]:
                over = self._route(PathOutcome.PARTIAL, way, cost)
        if arrive is not PathGoal.NEAREST:
            return Route(PathOutcome.NO_ROUTE, (), math.inf, self._start)
        return over or self._nearest(PathOutcome.PARTIAL, goal, budget, may_drift)

    def _nearest(self, outcome: PathOutcome, goal: Cell, budget: int | None, drift: bool) -> Route:
        ends = []
        for end in self._spread(firm=True):
            ends.append(end)
            if budget is not None and len(ends) > budget:
                break
        if drift and self.is_slippery(self._start) and self._max_slides != 0:
            # In the middle of the ice, one slide in the rough direction is all that there is.
            moves = (self.move(self._start, side) for side in self._sides)
            ends += [(it[-1], len(it), (None, it)) for it in moves if it and self._is_safe(it[-1])]
        _, cost, way = min(ends, key=lambda end: self._board.length(end[0], goal))
        return self._route(outcome, way, cost)

    def _spread(self, *, firm: bool) -> Iterator[tuple[Cell, float, _Way]]:
        """The end, cost and way of each move that can be made, the cheapest first.

        An end comes again if it is reached by another move, but is searched from only once.
        """
        order, limit, done = count(), self._max_slides, set[_Place]()
        heap: list[tuple[float, int, Cell, int, _Way]] = [(0.0, next(order), self._start, 0, None)]
        while heap:
            cost, _, cell, slides, way = heapq.heappop(heap)
            is_new = (cell, slides) not in done
            if is_new or (way and len(way[1]) > 1):
                yield cell, cost, way
            if not is_new or (way and not self._is_safe(cell)):
                continue
            done.add((cell, slides))
            for side in self._sides:
                if not (passed := self.move(cell, side)):
                    continue
                is_slide = self.is_slippery(passed[0])
                if firm and (is_slide or not self._can_return(passed[0], side)):
                    continue
                if firm and not self._is_safe(passed[0]):
                    continue
                used = 0 if limit is None else slides + is_slide
                if limit is None or used <= limit:
                    length = 1 if side in self._board.sides else math.sqrt(2)
                    total = cost + length * sum(self._map.get_cost(*it) for it in passed)
                    heapq.heappush(heap, (total, next(order), passed[-1], used, (way, passed)))

    def _can_step(self, cell: Cell, side: FaceDirection) -> bool:
        target, size = self._board.neighbour(cell, side), self._walker.size
        near = footprint(target, size)
        for corner in corners(self._board, cell, target, (1, 1)):
            near += footprint(corner, size)
        held = self._obstacles.intersection(near)
        return self._map.can_step(cell, side, diagonals=self._diagonals, size=size, obstacles=held)

    def _can_return(self, cell: Cell, came_by: FaceDirection) -> bool:
        return self._can_step(cell, self._walker.mover.face_handler.opposite(came_by))

    def _is_safe(self, cell: Cell) -> bool:
        """Whether it may rest on a cell and go on: stairs would take the hero off the floor."""
        walker = self._walker
        return (
            walker is not walker.realm.hero
            or self._ground.rule_at(*cell, self._storey).stairs is None
        )

    def _touches(self, cell: Cell, goal: Cell, goal_size: Cell) -> bool:
        if not self._board.is_plain:
            return self._board.distance(cell, goal) == 1 and self._is_safe(cell)
        gaps = [
            max(goal[axis] - cell[axis] - own, cell[axis] - goal[axis] - other, -1)
            for axis, (own, other) in enumerate(zip(self._walker.size, goal_size, strict=True))
        ]
        return sorted(gaps) == [-1, 0] and self._is_safe(cell)

    def _route(self, outcome: PathOutcome, way: _Way, cost: float) -> Route:
        cells: list[Cell] = []
        while way is not None:
            way, passed = way
            cells += reversed(passed)
        return Route(outcome, tuple(reversed(cells)), cost, self._start)
