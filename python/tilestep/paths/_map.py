"""A map of costs, one-way edges and opaque cells, and the questions that it answers."""

import math
import operator
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._library import core
from .._unpromised import internal
from ..grid import Board, BoardLayout, Cell, FaceDirection
from ..grid._internal import MAX_CELLS, SQUARE
from ._cells import (
    NO_ENTER,
    NO_LEAVE,
    OPAQUE,
    RAMP,
    VOID,
    checked_cost,
    checked_costs,
    checked_masks,
    edge_directions,
    edge_mask,
    entry_flags,
)
from ._route import Diagonals, DistanceField, PathGoal, PathOutcome, Route
from ._storeys import Storeys

_OUTCOMES = tuple(PathOutcome)
_FARTHEST_ORIGIN = 2**31 - 1 - MAX_CELLS


class PathMap:
    """A rectangle of cells, at first all open and of cost 1. The next query sees every edit.

    A walker has a `size`, and its cell is its top left. `obstacles` are cells that count as solid
    for one query, except those under the walker where it starts.
    """

    __slots__ = ("_board", "_height", "_map", "_origin", "_width")

    def __init__(
        self, width: int, height: int, origin: Cell = (0, 0), *, board: Board = SQUARE
    ) -> None:
        width, height, x, y = map(operator.index, (width, height, *origin))
        if min(width, height) < 0 or max(width, height, width * height) > MAX_CELLS:
            raise ValueError(
                f"a size must be from 0 to {MAX_CELLS:,} cells, not {width} by {height}"
            )
        if max(abs(x), abs(y)) > _FARTHEST_ORIGIN:
            raise ValueError(f"an origin must be within {_FARTHEST_ORIGIN:,} of 0, not {origin}")
        self._width, self._height, self._origin = width, height, (x, y)
        self._board, layout = board, tuple(BoardLayout).index(board.layout)
        shape = not board.is_plain, board.has_six_sides, board.vertical, layout
        self._map = core.create(width, height, self._origin, *shape)

    def __repr__(self) -> str:
        return f"PathMap({self._width}, {self._height}, origin={self._origin})"

    @property
    def width(self) -> int:
        """The number of columns."""
        return self._width

    @property
    def height(self) -> int:
        """The number of rows."""
        return self._height

    @property
    def origin(self) -> Cell:
        """The top left cell."""
        return self._origin

    @property
    def board(self) -> Board:
        """The shape of its cells."""
        return self._board

    def in_bounds(self, x: int, y: int) -> bool:
        """Whether the cell is on the map."""
        return 0 <= x - self._origin[0] < self._width and 0 <= y - self._origin[1] < self._height

    def get_cost(self, x: int, y: int) -> float:
        """The cost of entering a cell; infinite if it is solid or outside."""
        return core.get_cell(self._map, (x, y))[0]

    def is_solid(self, x: int, y: int) -> bool:
        """Whether nothing can enter the cell."""
        return self.get_cost(x, y) == math.inf

    def is_opaque(self, x: int, y: int) -> bool:
        """Whether the cell hides what is behind it."""
        return bool(core.get_cell(self._map, (x, y))[1] & OPAQUE)

    def get_edges(
        self, x: int, y: int
    ) -> tuple[frozenset[FaceDirection], frozenset[FaceDirection]]:
        """The cell's `no_enter` and `no_leave`."""
        flags = core.get_cell(self._map, (x, y))[1]
        return edge_directions(flags), edge_directions(flags >> 4)

    def set_cell(
        self,
        x: int,
        y: int,
        *,
        cost: float | None = None,
        opaque: bool | None = None,
        no_enter: Iterable[FaceDirection] | None = None,
        no_leave: Iterable[FaceDirection] | None = None,
    ) -> None:
        """Change what is given, and keep the rest. A `cost` of `math.inf` makes the cell solid.

        `no_enter` and `no_leave` are the directions of travel in which a step may not do so.
        """
        column, row = self._place(x, y, 1, 1)
        mask = flags = 0
        edges = self._six_edges if self._board.has_six_sides else edge_mask
        if opaque is not None:
            mask, flags = OPAQUE, OPAQUE if opaque else 0
        if no_enter is not None:
            mask, flags = mask | NO_ENTER, flags | edges(no_enter)
        if no_leave is not None:
            mask, flags = mask | NO_LEAVE, flags | edges(no_leave) << 4
        new_cost = 0 if cost is None else checked_cost(cost)
        core.set_cell(self._map, column, row, new_cost, mask, flags)

    def set_area(
        self,
        x: int,
        y: int,
        *,
        cost: ArrayLike | None = None,
        opaque: ArrayLike | None = None,
        no_enter: ArrayLike | None = None,
        no_leave: ArrayLike | None = None,
    ) -> None:
        """`set_cell` for rows of values, from their top left cell. Edges are `edge_mask`s."""
        costs = np.empty(0) if cost is None else checked_costs(cost)
        parts: dict[int, NDArray[np.integer[Any]]] = {}
        if opaque is not None:
            parts[OPAQUE] = np.asarray(opaque, bool) * np.uint32(OPAQUE)
        if no_enter is not None:
            parts[NO_ENTER] = checked_masks(no_enter, self._board)
        if no_leave is not None:
            parts[NO_LEAVE] = checked_masks(no_leave, self._board) << 4
        shapes = [rows.shape for rows in parts.values()] + ([] if cost is None else [costs.shape])
        if len(set(shapes)) != 1 or len(shapes[0]) != 2:
            raise ValueError(f"an area needs rows of values, all of one shape, not {shapes}")
        height, width = shapes[0]
        flags = np.ascontiguousarray(sum(parts.values()), np.uint32)
        column, row = self._place(x, y, width, height)
        core.set_area(self._map, column, row, width, height, costs, sum(parts), flags)

    def fits(self, cell: Cell, *, size: Cell = (1, 1), obstacles: Iterable[Cell] = ()) -> bool:
        """Whether a walker could be put on `cell`. Here every obstacle counts."""
        return core.fits(self._map, cell, size, tuple(obstacles))

    def can_step(
        self,
        cell: Cell,
        direction: FaceDirection,
        *,
        diagonals: Diagonals = Diagonals.NONE,
        size: Cell = (1, 1),
        obstacles: Iterable[Cell] = (),
    ) -> bool:
        """Whether a step from `cell` is legal. Routes and fields are made of just such steps."""
        rule = _value(diagonals, Diagonals)
        return core.can_step(self._map, cell, direction, rule, size, tuple(obstacles))

    def find(
        self,
        start: Cell,
        goal: Cell,
        *,
        diagonals: Diagonals = Diagonals.NONE,
        arrive: PathGoal = PathGoal.AT,
        size: Cell = (1, 1),
        goal_size: Cell = (1, 1),
        obstacles: Iterable[Cell] = (),
        budget: int | None = None,
        fast: bool = False,
    ) -> Route:
        """The cheapest route. The same map and question always give the same one.

        `goal_size` is the size of what `NEXT_TO` touches. `budget` is the most cells to expand.
        With `fast`, it may be another of the equally cheap routes, which is found sooner.
        """
        most = None if budget is None else int(min(_bound(budget, "budget"), MAX_CELLS))
        rule, end = _value(diagonals, Diagonals), _value(arrive, PathGoal)
        if not self._board.is_plain:
            is_blocked, start = not self.fits(start, size=size), (int(start[0]), int(start[1]))
            if is_blocked:
                return Route(PathOutcome.BLOCKED_START, (), 0.0, start, self._board)
            return Storeys([self._map], self._board).find(
                (start, 0), (goal, 0), [obstacles],
                diagonals=diagonals, arrive=arrive, goal_size=goal_size, budget=most,
            )  # fmt: skip
        outcome, cells, cost = core.find(
            self._map,
            start,
            goal,
            rule,
            end,
            size,
            goal_size,
            tuple(obstacles),
            -1 if most is None else most,
            fast,
        )
        return Route(_OUTCOMES[outcome], cells, cost, (int(start[0]), int(start[1])))

    def distance_field(
        self,
        goals: Iterable[Cell],
        *,
        diagonals: Diagonals = Diagonals.NONE,
        size: Cell = (1, 1),
        obstacles: Iterable[Cell] = (),
        limit: float | None = None,
    ) -> DistanceField:
        """The way from every cell to the cheapest of `goals`, up to a cost of `limit`."""
        costs = np.full((self._height, self._width), math.inf)
        ways = np.zeros(costs.shape, np.uint8)
        rule, most = _value(diagonals, Diagonals), _bound(limit, "limit")
        core.fill_field(self._map, tuple(goals), rule, size, tuple(obstacles), most, costs, ways)
        costs.flags.writeable = ways.flags.writeable = False
        return DistanceField(costs, ways, self._origin)

    def line_of_sight(self, one: Cell, other: Cell) -> bool:
        """Whether no opaque cell lies between two cells of the map. Their order does not matter."""
        return core.line_of_sight(self._map, one, other)

    def field_of_view(self, cell: Cell, radius: float | None = None) -> frozenset[Cell]:
        """The cells in line of sight of `cell`, and the opaque ones that it sees a part of."""
        return frozenset(core.field_of_view(self._map, cell, _bound(radius, "radius")))

    @property
    @internal
    def native(self) -> object:
        """The map as the functions of the C library take it."""
        return self._map

    @internal
    def set_storey(self, x: int, y: int, ramps: ArrayLike, voids: ArrayLike) -> None:
        """Say in rows, from a top left cell, where it has ramps and where nothing to stand on."""
        flags = np.ascontiguousarray(np.where(ramps, RAMP, 0) | np.where(voids, VOID, 0), np.uint32)
        height, width = flags.shape
        column, row = self._place(x, y, width, height)
        core.set_area(self._map, column, row, width, height, np.empty(0), RAMP | VOID, flags)

    def _six_edges(self, directions: Iterable[FaceDirection]) -> int:
        return int(entry_flags(edge_mask(directions, self._board)))

    def _place(self, x: int, y: int, width: int, height: int) -> Cell:
        column, row = operator.index(x) - self._origin[0], operator.index(y) - self._origin[1]
        if not (0 <= column <= self._width - width and 0 <= row <= self._height - height):
            raise IndexError(f"{width} by {height} cells at ({x}, {y}) are not within {self}")
        return column, row


def _value(choice: Diagonals | PathGoal, kind: type[Diagonals | PathGoal]) -> int:
    if not isinstance(choice, kind):
        names = ", ".join(f"{kind.__name__}.{name}" for name in kind.__members__)
        raise TypeError(f"expected one of {names}, not {choice!r}")
    # `value` is a Python property, and adds a fifth to the time of a `can_step`.
    return int(choice._value_)


def _bound(most: float | None, name: str) -> float:
    if most is not None and not most >= 0:
        raise ValueError(f"a {name} must be 0 or more, or None, not {most}")
    return math.inf if most is None else most
