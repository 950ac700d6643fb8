"""The shape of a floor's cells, and so which of them are neighbours.

Every board is a lattice with two axes, on which a direction is one offset wherever it is taken. A
layout is only a way of numbering that lattice. `paths/native/board.h` has the same arithmetic.
"""

from __future__ import annotations

import math
from dataclasses import field
from enum import Enum
from typing import Any

from .._dataclass import dataclass
from .._unpromised import Internal, internal
from ._direction import BY_OFFSET, OFFSETS, Cell, FaceDirection


class BoardShape(Enum):
    """A TileSet's Tile Shape, in the engine's order. Half-offset squares meet as hexagons do."""

    SQUARE = "square"
    ISOMETRIC = "isometric"
    HALF_OFFSET = "half_offset"
    HEXAGON = "hexagon"


class BoardLayout(Enum):
    """A TileSet's Tile Layout, in the engine's order: how cells that are not square are counted."""

    STACKED = "stacked"
    STACKED_OFFSET = "stacked_offset"
    STAIRS_RIGHT = "stairs_right"
    STAIRS_DOWN = "stairs_down"
    DIAMOND_RIGHT = "diamond_right"
    DIAMOND_DOWN = "diamond_down"


_ALL = tuple(FaceDirection)
_LEFT, _UP, _RIGHT, _DOWN, _LEFT_UP, _RIGHT_UP, _LEFT_DOWN, _RIGHT_DOWN = _ALL[1:]
_SLANTS = {_LEFT_UP: (-1, 0), _RIGHT_UP: (0, -1), _LEFT_DOWN: (0, 1), _RIGHT_DOWN: (1, 0)}
_FOUR = {side: OFFSETS[side] for side in _ALL[1:5]}
_ROWS = {_LEFT: (-1, 1), _RIGHT: (1, -1)} | _SLANTS
_COLUMNS = {_UP: (-1, -1), _DOWN: (1, 1)} | _SLANTS
_DIAMONDS = (BoardLayout.DIAMOND_RIGHT, BoardLayout.DIAMOND_DOWN)


@dataclass(frozen=True, slots=True)
class Board:
    """Square, isometric or six-sided cells, as a TileSet describes them. It is `floor.board`.

    `vertical` is the Vertical Offset axis: columns are shifted, and not rows.
    """

    shape: BoardShape = BoardShape.SQUARE
    layout: BoardLayout = BoardLayout.STACKED
    vertical: bool = False
    # Whether a step adds the same to x and y as it does among squares.
    is_plain: Internal[bool] = field(init=False, repr=False, compare=False)
    has_six_sides: Internal[bool] = field(init=False, repr=False, compare=False)
    _listed: tuple[FaceDirection, ...] = field(init=False, repr=False, compare=False)
    _sides: dict[FaceDirection, Cell] = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        shape, layout = BoardShape(self.shape), BoardLayout(self.layout)
        is_square = shape is BoardShape.SQUARE
        six = not is_square and shape is not BoardShape.ISOMETRIC
        sides = (_COLUMNS if self.vertical else _ROWS) if six else _FOUR
        values = {
            "shape": shape,
            "layout": BoardLayout.STACKED if is_square else layout,
            "vertical": bool(self.vertical) and not is_square,
            "is_plain": is_square or (not six and layout in _DIAMONDS),
            "has_six_sides": six,
            "_sides": sides,
            "_listed": tuple(sides),
        }
        for name, value in values.items():
            object.__setattr__(self, name, value)

    def __str__(self) -> str:
        if self.shape is BoardShape.SQUARE:
            return "square"
        words = f"{self.shape.value} ({self.layout.value}{', vertical' * self.vertical})"
        return words.replace("_", " ")

    @property
    def sides(self) -> tuple[FaceDirection, ...]:
        """The four or six directions that lead to a cell with a side in common."""
        return self._listed

    def neighbour(self, cell: Cell, direction: FaceDirection) -> Cell:
        """Where one step leads. Towards the corner of a hexagon it zigzags, by one of two sides."""
        if self.is_plain:
            dx, dy = OFFSETS[direction]
            return cell[0] + dx, cell[1] + dy
        (a, b), way = self.to_axes(cell), self.way(cell, direction)
        da, db = self._sides.get(way) or OFFSETS[way]
        return self.from_axes((a + da, b + db))

    def neighbours(self, cell: Cell) -> tuple[Cell, ...]:
        """The cell across each of the `sides`."""
        return tuple(self.neighbour(cell, side) for side in self._sides)

    def distance(self, one: Cell, other: Cell, *, diagonal: bool = False) -> int:
        """The fewest steps from one cell to another, with nothing in the way."""
        a, b = self._gap(one, other)
        if self.has_six_sides:
            return max(abs(a), abs(b), abs(a - b if self.vertical else a + b))
        return max(abs(a), abs(b)) if diagonal else abs(a) + abs(b)

    def side_towards(self, cell: Cell, other: Cell) -> FaceDirection:
        """The one of the `sides` that points most nearly at another cell; `UNKNOWN` at itself."""
        a, b = gap = self._gap(cell, other)
        if not (a or b):
            return FaceDirection.UNKNOWN
        if self.has_six_sides:
            return max(self._sides, key=lambda side: self._dot(self._sides[side], gap))
        if abs(a) >= abs(b):
            return _RIGHT if a > 0 else _LEFT
        return _DOWN if b > 0 else _UP

    @internal
    def way(self, cell: Cell, direction: FaceDirection) -> FaceDirection:
        """The direction that a step really takes: the same, but for a hexagon's corners."""
        if not self.has_six_sides or not direction or direction in self._sides:
            return direction
        lean = -1 if sum(self.to_axes(cell)) % 2 else 1
        if self.layout is BoardLayout.STACKED_OFFSET:
            lean = -lean  # So that it keeps to its column, or row, here too.
        dx, dy = OFFSETS[direction]
        return BY_OFFSET[dx or lean, dy or lean]

    @internal
    def seen_as(self, on_screen: FaceDirection) -> FaceDirection:
        """The direction that the picture shows as `on_screen`. An isometric board is turned."""
        if self.shape is not BoardShape.ISOMETRIC:
            return on_screen
        x, y = OFFSETS[on_screen]
        a, b = (x - y, x + y) if self.layout is BoardLayout.DIAMOND_RIGHT else (x + y, y - x)
        return BY_OFFSET[(a > 0) - (a < 0), (b > 0) - (b < 0)]

    @internal
    def step_between(self, cell: Cell, other: Cell) -> FaceDirection | None:
        """The direction of the one step, by a side or a corner, that leads to another cell."""
        gap = self._gap(cell, other)
        if self.has_six_sides:
            return next((side for side, offset in self._sides.items() if offset == gap), None)
        return BY_OFFSET.get(gap) or None

    @internal
    def length(self, one: Cell, other: Cell) -> float:
        """How far apart two cells are for sight and reach: straight across, or else in hexagons."""
        if self.is_plain:
            return math.dist(one, other)
        if self.has_six_sides:
            return self.distance(one, other)
        return math.hypot(*self._gap(one, other))

    @internal
    def ahead(self, cell: Cell, direction: FaceDirection, other: Cell) -> int:
        """More than 0 if another cell lies before someone who faces that way; less if behind."""
        offset = self._sides.get(direction) or OFFSETS[direction]
        if self.has_six_sides and direction not in self._sides:
            offset = offset[0] + offset[1], offset[1] - offset[0]
        return self._dot(offset, self._gap(cell, other))

    @internal
    def refuse_unless_plain(self, what: str, floor: str) -> None:
        """Raise `ValueError` for something that works among squares only."""
        if not self.is_plain:
            raise ValueError(
                f"{what} needs square cells, or isometric ones in a diamond layout, "
                f'and floor "{floor}" is {self}'
            )

    @internal
    def to_axes(self, cell: Cell) -> Cell:
        """A cell's place on the lattice."""
        (x, y), layout = cell, self.layout
        if self.is_plain or layout is BoardLayout.DIAMOND_DOWN:
            return x, y
        if layout is BoardLayout.DIAMOND_RIGHT:
            return y, -x
        if layout is BoardLayout.STAIRS_RIGHT:
            return x + y, -x
        if layout is BoardLayout.STAIRS_DOWN:
            return x + y, y
        up = int(layout is BoardLayout.STACKED)
        if self.vertical:
            a = y + (x + up >> 1)
            return a, a - x
        a = x + (y + up >> 1)
        return a, y - a

    @internal
    def from_axes(self, place: Cell) -> Cell:
        """The reverse of `to_axes`."""
        (a, b), layout = place, self.layout
        if self.is_plain or layout is BoardLayout.DIAMOND_DOWN:
            return a, b
        if layout is BoardLayout.DIAMOND_RIGHT:
            return -b, a
        if layout is BoardLayout.STAIRS_RIGHT:
            return -b, a + b
        if layout is BoardLayout.STAIRS_DOWN:
            return a - b, b
        up = int(layout is BoardLayout.STACKED)
        if self.vertical:
            return a - b, a - (a - b + up >> 1)
        return a - (a + b + up >> 1), a + b

    @internal
    def snapshot(self) -> list[Any]:
        """As plain data."""
        return [self.shape.value, self.layout.value, self.vertical]

    def _gap(self, one: Cell, other: Cell) -> Cell:
        if not self.is_plain:
            one, other = self.to_axes(one), self.to_axes(other)
        return other[0] - one[0], other[1] - one[1]

    def _dot(self, one: Cell, other: Cell) -> int:
        """Twice the scalar product. The axes of hexagons are 60 or 120 degrees apart."""
        (a, b), (c, d) = one, other
        skew = (-1 if self.vertical else 1) * self.has_six_sides
        return 2 * (a * c + b * d) + skew * (a * d + b * c)


SQUARE = Board()


def read_board(data: object) -> Board:
    """The reverse of `Board.snapshot`. Raises `ValueError` for damaged data."""
    match data:
        case [str(shape), str(layout), bool(vertical)]:
            return Board(BoardShape(shape), BoardLayout(layout), vertical)
    raise ValueError('"board" must be a shape, a layout, and true or false')
