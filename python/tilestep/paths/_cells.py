"""What a cell holds, checked and packed as `native/map.h` has it."""

import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..grid import FaceDirection

NO_ENTER, NO_LEAVE, OPAQUE = 0x0F, 0xF0, 0x400
# Within these, no sum of costs overflows.
_LEAST_COST, _MOST_COST = 1e-6, 1e9
_STRAIGHT = (FaceDirection.LEFT, FaceDirection.UP, FaceDirection.RIGHT, FaceDirection.DOWN)


def edge_mask(directions: Iterable[FaceDirection]) -> int:
    """Straight directions as one number, for the arrays of `PathMap.set_area`."""
    mask = 0
    for direction in directions:
        if direction not in _STRAIGHT:
            raise ValueError(f"an edge is crossed LEFT, UP, RIGHT or DOWN, not {direction!r}")
        mask |= 1 << (direction - 1)
    return mask


def edge_directions(mask: int) -> frozenset[FaceDirection]:
    """The directions in the low four bits of `mask`."""
    return frozenset(direction for direction in _STRAIGHT if mask >> (direction - 1) & 1)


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


def checked_masks(rows: ArrayLike) -> NDArray[np.uint16]:
    """The edge masks as the core reads them."""
    masks = np.asarray(rows)
    if masks.size and (masks.dtype.kind not in "iu" or masks.min() < 0 or masks.max() > NO_ENTER):
        raise ValueError("edges must be whole numbers from 0 to 15, as edge_mask() gives them")
    return masks.astype(np.uint16)
