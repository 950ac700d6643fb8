"""What someone on watch sees, and the order in which a patrol visits its points."""

import math
from collections.abc import Sequence

from ...grid import Cell, FaceDirection
from ...paths import PathMap


def round_of(start: Cell, points: Sequence[Cell], *, back_and_forth: bool) -> tuple[Cell, ...]:
    """The cells that a patrol walks to, over and over. Back and forth, it returns to `start`."""
    if not (back_and_forth and points):
        return tuple(points)
    return *points, *reversed(points[:-1]), *([] if points[0] == start else [start])


def sees(
    ground: PathMap, cell: Cell, face: FaceDirection, other: Cell, sight: float, angle: float
) -> bool:
    """Whether `other` is in a view that is `angle` degrees wide, with nothing opaque between."""
    board = ground.board
    if other == cell or board.length(cell, other) > sight:
        return False
    if angle < 360:
        face, first = board.way(cell, face or FaceDirection.DOWN), board.sides[0]
        # The squares of a vector's shadows on the sides add up to its length, on any board.
        shadows = sum(board.ahead(cell, side, other) ** 2 for side in board.sides)
        own, usual = (board.ahead(cell, it, board.neighbour(cell, it)) for it in (face, first))
        length = math.sqrt(2 * shadows / len(board.sides) * own / usual)
        if board.ahead(cell, face, other) < length * math.cos(math.radians(angle / 2)) - 1e-9:
            return False
    return ground.line_of_sight(cell, other)


def is_between(one: Cell, cell: Cell, other: Cell) -> bool:
    """Whether the line from one cell to another passes within half a cell of a third's centre."""
    (dx, dy), (x, y) = ((it[0] - one[0], it[1] - one[1]) for it in (other, cell))
    length = math.hypot(dx, dy)
    return 0 < x * dx + y * dy < dx * dx + dy * dy and abs(x * dy - y * dx) < length / 2


def seen_cells(
    ground: PathMap, cell: Cell, face: FaceDirection, sight: float, angle: float
) -> list[Cell]:
    """All the cells on which `sees` would find the hero, row by row."""
    near = sorted(ground.field_of_view(cell, sight), key=lambda it: it[::-1])
    return [it for it in near if sees(ground, cell, face, it, sight, angle)]
