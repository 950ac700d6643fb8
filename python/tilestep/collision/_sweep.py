"""When a moving box first meets another box, or a solid cell."""

from __future__ import annotations

from collections.abc import Callable
from enum import IntEnum
from math import ceil, floor, inf

# A box that was stopped at a face may lie a rounding error beyond it. That is still a touch.
SKIN = 1e-9


class Touch(IntEnum):
    """How two boxes meet, in the order in which contacts of one instant are handled.

    Faces come before corners, or a box that slides along two rectangles would snag on their seam.
    """

    FACE = 0
    CORNER = 1
    INSIDE = 2


Hit = tuple[float, Touch, int, int]
"""The time, the kind of touch, and the normal, which points at the moving box."""


def sweep_box(
    x: float, y: float, vx: float, vy: float, reach_x: float, reach_y: float, span: float
) -> Hit | None:
    """The first contact within `span` of a box whose place and velocity are relative to another.

    A reach is the sum of both half sizes. Boxes that only graze, or that part, have no contact.
    """
    gap_x, gap_y = abs(x) - reach_x, abs(y) - reach_y
    enter_x = enter_y = -inf
    leave = inf
    if gap_x >= -SKIN:
        if x * vx >= 0:
            return None
        enter_x = gap_x / abs(vx) if gap_x > SKIN else 0.0
    if gap_y >= -SKIN:
        if y * vy >= 0:
            return None
        enter_y = gap_y / abs(vy) if gap_y > SKIN else 0.0
    time = max(enter_x, enter_y)
    if time > span:
        return None
    side_x, side_y = 1 if x > 0 else -1, 1 if y > 0 else -1
    if time < 0:
        return (0.0, Touch.INSIDE, side_x, 0) if gap_x > gap_y else (0.0, Touch.INSIDE, 0, side_y)
    if vx:
        leave = (reach_x - SKIN - (x if vx > 0 else -x)) / abs(vx)
    if vy:
        leave = min(leave, (reach_y - SKIN - (y if vy > 0 else -y)) / abs(vy))
    if time >= leave:
        return None
    if enter_x > enter_y:
        return time, Touch.CORNER if abs(y + vy * time) >= reach_y - SKIN else Touch.FACE, side_x, 0
    return time, Touch.CORNER if abs(x + vx * time) >= reach_x - SKIN else Touch.FACE, 0, side_y


def sweep_cells(
    is_solid: Callable[[int, int], bool],
    x: float,
    y: float,
    vx: float,
    vy: float,
    half_x: float,
    half_y: float,
    span: float,
) -> tuple[Hit, tuple[int, int]] | None:
    """The first solid cell that a box enters within `span`. Cells under it at the start are free.

    It visits each column and row as the box's leading edge comes to it, so none is skipped.
    """
    step_x, column, next_x = _first_line(x, vx, half_x)
    step_y, row, next_y = _first_line(y, vy, half_y)
    while next_x <= span or next_y <= span:
        if next_x <= next_y:
            rows = _covered(y + vy * next_x, half_y, step_y, row)
            for other in rows:
                if is_solid(column, other):
                    return (next_x, Touch.FACE, -step_x, 0), (column, other)
            column += step_x
            next_x = (column + (step_x < 0) - x - step_x * half_x) / vx
        else:
            at = x + vx * next_y
            for other in _covered(at, half_x, step_x, column):
                if is_solid(other, row):
                    corner = abs(other + 0.5 - at) >= half_x + 0.5 - SKIN
                    touch = Touch.CORNER if corner else Touch.FACE
                    return (next_y, touch, 0, -step_y), (other, row)
            row += step_y
            next_y = (row + (step_y < 0) - y - step_y * half_y) / vy
    return None


def _first_line(centre: float, speed: float, half: float) -> tuple[int, int, float]:
    """The direction of travel, the first column or row to be entered, and when."""
    if speed > 0:
        line = ceil(centre + half - SKIN)
        gap = line - centre - half
        return 1, line, gap / speed if gap > SKIN else 0.0
    if speed < 0:
        line = floor(centre - half + SKIN)
        gap = centre - half - line
        return -1, line - 1, gap / -speed if gap > SKIN else 0.0
    return 0, 0, inf


def _covered(centre: float, half: float, step: int, ahead: int) -> range:
    """The columns or rows under a box, up to the one `ahead` that it has not entered yet."""
    return range(
        ahead + 1 if step < 0 else floor(centre - half + SKIN),
        ahead if step > 0 else ceil(centre + half - SKIN),
    )
