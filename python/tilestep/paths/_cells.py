"""What a cell holds, checked and packed as `native/map.h` has it."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..grid import Board, FaceDirection
from ..grid._internal import SQUARE

NO_ENTER, NO_LEAVE, OPAQUE, RAMP, VOID = 0x0F000F, 0xF000F0, 0x400, 0x800, 0x1000
_SLANTS = 16
# Within these, no sum of costs overflows.
_LEAST_COST, _MOST_COST = 1e-6, 1e9
_WAYS = tuple(FaceDirection)[1:]


def edge_mask(directions: Iterable[FaceDirection], board: Board = SQUARE) -> int:
    """Sides of a board's cells as one number, for the arrays of `PathMap.set_area`."""
    mask = 0
    for direction in directions:
        if direction not in board.sides:
            *others, last = (side.name for side in board.sides)
            raise ValueError(
                f"an edge is crossed {', '.join(others)} or {last}, not {direction!r}, "
                f"where cells have {len(board.sides)} sides"
            )
        mask |= 1 << (direction - 1)
    return mask


def entry_flags(mask: Any) -> Any:
    """An edge mask, or an array of them, as the bits of `NO_ENTER`. `NO_LEAVE` is four higher."""
    return mask & 0x0F | mask >> 4 << _SLANTS


def edge_directions(flags: int) -> frozenset[FaceDirection]:
    """The directions in the bits of `NO_ENTER`."""
    mask = flags & 0x0F | flags >> _SLANTS << 4
    return frozenset(way for way in _WAYS if mask >> (way - 1) & 1)


def checked_cost(cost: float) -> float:
    """`cost`, if a cell can have it."""
    if not (_LEAST_COST <= cost <= _MOST_COST or cost == math.inf):
        raise ValueError(
            f"a cost must be from {_LEAST_COST:g} to {_MOST_COST:g}, or math.inf for a solid "
            f"cell, not {cost}"
        )
    return cost


def checked_costs(rows: ArrayLike) -> NDArray[np.float64]:
    """The costs as the core reads them."""
    costs = np.ascontiguousarray(rows, np.float64)
    checked_cost(costs.min(initial=1))
    checked_cost(costs.max(initial=1, where=costs != math.inf))
    return costs


def checked_masks(rows: ArrayLike, board: Board) -> NDArray[np.uint32]:
    """The edge masks as the core reads them."""
    masks, every = np.asarray(rows), edge_mask(board.sides, board)
    if masks.size and (masks.dtype.kind not in "iu" or (masks.astype(np.int64) & ~every).any()):
        raise ValueError(
            f"edges must be whole numbers from 0 to {every}, as edge_mask() gives them"
        )
    flags: NDArray[np.uint32] = masks.astype(np.uint32)
    return entry_flags(flags) if board.has_six_sides else flags
