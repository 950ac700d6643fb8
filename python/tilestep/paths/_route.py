"""What a search is asked, and what it answers. The enums' values are those of `native/map.h`."""

import math
from dataclasses import field
from enum import Enum
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from .._dataclass import dataclass
from ..grid import Board, Cell, FaceDirection
from ..grid._internal import BY_OFFSET, SQUARE


class Diagonals(Enum):
    """When a diagonal step is legal, by the two ways round it that are made of straight steps."""

    NONE = 0
    """Never."""
    NO_CORNER_CUTTING = 1
    """If both ways are legal."""
    CORNER_CUTTING = 2
    """If either is. Nothing squeezes between two walls that meet at a corner."""


class PathGoal(Enum):
    """Where a route ends."""

    AT = 0
    """On the goal."""
    NEXT_TO = 1
    """Touching the goal by a side or, with diagonals, by a corner that walls leave open."""
    NEAREST = 2
    """On the goal if it can be reached, else as near as can be, in a straight line."""


class PathOutcome(Enum):
    """How a search ended."""

    ALREADY_THERE = 0
    FOUND = 1
    PARTIAL = 2
    """The goal cannot be reached, and the route leads to the nearest cell that can."""
    BLOCKED_START = 3
    """The start is solid, or outside the map."""
    NO_ROUTE = 4
    BUDGET_SPENT = 5
    """The search was cut short, and the route leads to the nearest cell that it had seen."""


@dataclass(frozen=True, slots=True)
class Route:
    """The answer to a search. `cells` has one cell for each step, so not the start."""

    outcome: PathOutcome
    cells: tuple[Cell, ...]
    cost: float
    start: Cell
    board: Board = field(default=SQUARE, repr=False, compare=False)

    @property
    def reached(self) -> bool:
        """Whether it ends where it was asked to."""
        return self.outcome in (PathOutcome.ALREADY_THERE, PathOutcome.FOUND)

    @property
    def end(self) -> Cell:
        """The last cell, or the start if there are no steps."""
        return self.cells[-1] if self.cells else self.start

    @property
    def directions(self) -> tuple[FaceDirection, ...]:
        """The direction of each step."""
        steps = pairwise((self.start, *self.cells))
        if not self.board.is_plain:
            between = self.board.step_between
            return tuple(between(at, to) or FaceDirection.UNKNOWN for at, to in steps)
        return tuple(BY_OFFSET[to[0] - at[0], to[1] - at[1]] for at, to in steps)


@dataclass(frozen=True, slots=True, eq=False)
class DistanceField:
    """The way from every cell to its cheapest goal, as the map was when this was made.

    The arrays are read-only, and indexed `[y - origin[1], x - origin[0]]`.
    """

    costs: NDArray[np.float64]
    directions: NDArray[np.uint8]
    origin: Cell

    def cost(self, x: int, y: int) -> float:
        """The cost of the way from a cell; infinite if there is none."""
        index = self._index(x, y)
        return float(self.costs[index]) if index else math.inf

    def direction(self, x: int, y: int) -> FaceDirection:
        """The first step from a cell; `UNKNOWN` on a goal, or if there is no way."""
        index = self._index(x, y)
        return FaceDirection(int(self.directions[index]) if index else 0)

    def _index(self, x: int, y: int) -> tuple[int, int] | None:
        row, column = y - self.origin[1], x - self.origin[0]
        height, width = self.costs.shape
        return (row, column) if 0 <= row < height and 0 <= column < width else None
