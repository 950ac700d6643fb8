"""Steps and searches on any board, over one storey or several, and from a start that is solid."""

import math
from collections.abc import Iterable, Sequence

from .._library import core
from ..grid import Board, Cell, FaceDirection
from ._route import Diagonals, PathGoal, PathOutcome, Route

MAX_STOREY = 15
_OUTCOMES = tuple(PathOutcome)
_EVERYWHERE = 3
# Costs such as 0.1 do not add up exactly, and ten of them must still be within a limit of 1.
_SLACK = 1 + 1e-9

Spot = tuple[Cell, int]
"""A cell and a storey."""
Obstacles = Sequence[Iterable[Cell]]
"""Those of each storey."""


class Storeys:
    """The maps of one floor, from the ground up. On several, a walker has only one cell."""

    def __init__(self, natives: Iterable[object], board: Board) -> None:
        self._maps, self._board = tuple(natives), board

    def storey_after(self, spot: Spot, target: Cell) -> int | None:
        """The storey on which a step to a cell would end, were nothing in the way."""
        storey = core.storey_after(self._maps, *spot, target)
        return None if storey < 0 else storey

    def can_step(
        self, spot: Spot, direction: FaceDirection, diagonals: Diagonals, obstacles: Iterable[Cell]
    ) -> bool:
        """As on a `PathMap`. The obstacles count on every storey."""
        each = (tuple(obstacles),) * len(self._maps)
        return core.step_across(self._maps, *spot, direction, diagonals.value, each)

    def find(
        self,
        start: Spot,
        goal: Spot,
        obstacles: Obstacles,
        *,
        diagonals: Diagonals = Diagonals.NONE,
        arrive: PathGoal = PathGoal.AT,
        size: Cell = (1, 1),
        goal_size: Cell = (1, 1),
        budget: int | None = None,
    ) -> Route:
        """As on a `PathMap`, but only a start outside the map is blocked."""
        outcome, points = core.search_across(
            self._maps, *start, *goal, diagonals.value, arrive.value, size, goal_size,
            tuple(map(tuple, obstacles)), -1 if budget is None else budget, math.inf,
        )  # fmt: skip
        cells, cost = tuple(point[0] for point in points[1:]), points[-1][1] if points else 0.0
        return Route(_OUTCOMES[outcome], cells, cost, start[0], self._board)

    def spread(
        self, start: Spot, limit: float, obstacles: Obstacles, diagonals: Diagonals, size: Cell
    ) -> dict[Cell, Route]:
        """The cheapest route to each cell that costs at most `limit`, the cheapest first."""
        _, points = core.search_across(
            self._maps, *start, *start, diagonals.value, _EVERYWHERE, size, (1, 1),
            tuple(map(tuple, obstacles)), -1, limit * _SLACK,
        )  # fmt: skip
        routes = {start[0]: Route(PathOutcome.ALREADY_THERE, (), 0.0, start[0], self._board)}
        ways: list[tuple[Cell, ...]] = [()]
        for cell, cost, before in points[1:]:
            ways.append(way := (*ways[before], cell))
            if cell not in routes:
                routes[cell] = Route(PathOutcome.FOUND, way, cost, start[0], self._board)
        return routes
