"""The bytes of a plan read back: checked for a load, and as steps for an ordinary mover."""

from __future__ import annotations

import struct
from collections.abc import Iterator

from ...grid import Cell, FaceDirection, get_face_movement
from .._movers.plans import MAX_STEPS
from .._movers.routes import MoveTo, Wander
from .._movers.steps import (
    AnimDir,
    Dir,
    DirFace,
    Face,
    Jump,
    ObjectAnimDirection,
    ObjectMoveStep,
    ObjectSpecialStep,
    Special,
    Speed,
    Teleport,
)
from . import programs as code
from .arrays import MAX_TIME

ORDER_SIZE = 20

Order = tuple[int, int, int, int, int]

_ANY, _WAY, _TIMES = (-(2**31), 2**31 - 1), (0, max(FaceDirection)), (1, 10 * MAX_STEPS)
_NONE, _FLAG, _TIME, _SIDE = (0, 0), (0, 1), (0, MAX_TIME), (0, 2**31 - 1)
_LIMITS = {
    code._END: (_NONE, _NONE, _NONE, _NONE),
    code._LOOP: (_SIDE, _NONE, _NONE, _NONE),
    code._WALK: (_WAY, _WAY, _TIMES, _NONE),
    code._FORWARD: (_NONE, _NONE, _TIMES, _NONE),
    code._BACKWARD: (_NONE, _NONE, _TIMES, _NONE),
    code._FACE: (_WAY, _NONE, _NONE, _NONE),
    code._SPEED: (_TIME, _NONE, _NONE, _NONE),
    code._ANIMATE: (_FLAG, _NONE, _NONE, _NONE),
    code._TELEPORT: (_ANY, _ANY, _FLAG, _NONE),
    code._JUMP: (_ANY, _ANY, _FLAG, _NONE),
    code._WANDER: ((-1, code._FAR), (-1, code._FAR), _TIME, _FLAG),
    code._FOLLOW: (_ANY, _ANY, _SIDE, _SIDE),
}


def check_program(plan: bytes) -> int:
    """The number of its orders. Raises `ValueError` unless it is a whole plan."""
    for count, (kind, *values) in enumerate(_orders(plan), 1):
        limits = _LIMITS.get(kind)
        if not limits or any(not a <= n <= b for n, (a, b) in zip(values, limits, strict=True)):
            break
        if kind in (code._END, code._LOOP, code._FOLLOW):
            field = values[2] * values[3]
            is_whole = len(plan) == count * ORDER_SIZE + field
            if is_whole and (kind != code._LOOP or values[0] < count - 1):
                return count
    raise ValueError("the plan of a crowd's member is damaged")


def steps_left(
    plan: bytes, place: int, done: int, cell: Cell
) -> tuple[list[ObjectMoveStep], list[ObjectMoveStep]]:
    """The steps from an order on, of which `done` is the member's count; and those that loop."""
    *orders, (ending, first, *_) = all_orders = list(_orders(plan))
    rest: list[ObjectMoveStep] = []
    for at, order in enumerate(orders[place:]):
        rest += _steps(order, 0 if at else done)
    if ending == code._FOLLOW:
        rest += _to_goal(all_orders[-1], plan[len(all_orders) * ORDER_SIZE :], cell)
    cycle = orders[first:] if ending == code._LOOP else []
    return rest, [step for order in cycle for step in _steps(order, 0)]


def _orders(plan: bytes) -> Iterator[Order]:
    for kind, a, b, c, d in struct.iter_unpack("<5i", plan[: len(plan) - len(plan) % ORDER_SIZE]):
        # Times have no sign.
        yield (
            kind,
            a % 2**32 if kind == code._SPEED else a,
            b,
            c % 2**32 if kind == code._WANDER else c,
            d,
        )
        if kind in (code._END, code._LOOP, code._FOLLOW):
            return


def _steps(order: Order, done: int) -> list[ObjectMoveStep]:
    kind, a, b, c, d = order
    match kind:
        case code._WALK:
            move, face = FaceDirection(a), FaceDirection(b)
            return [Dir(move) if a == b else DirFace(move, face)] * (c - done)
        case code._FORWARD | code._BACKWARD:
            return [Special(ObjectSpecialStep(kind == code._BACKWARD))] * (c - done)
        case code._FACE:
            return [Face(FaceDirection(a))]
        case code._SPEED:
            return [Speed(a / 1000)]
        case code._ANIMATE:
            return [AnimDir(ObjectAnimDirection(a))]
        case code._TELEPORT | code._JUMP:
            return [(Jump if kind == code._JUMP else Teleport)(a, b, bool(c))]
    count = None if b < 0 else max(0, b - done // 2)
    return [Wander(None if a < 0 else a, count=count, pause=c / 1_000_000, diagonal=bool(d))]


def _to_goal(order: Order, field: bytes, cell: Cell) -> list[ObjectMoveStep]:
    """A route to the goal to which a field leads from a cell; none if it leads nowhere."""
    (_, left, top, width, height), (x, y), diagonal = order, cell, False
    for _ in field:
        is_on = 0 <= x - left < width and 0 <= y - top < height
        way = field[(y - top) * width + x - left] & 15 if is_on else 0
        if way == code._GOAL:
            return [MoveTo(x, y, diagonal=diagonal)]
        if not 0 < way < code._GOAL:
            break
        dx, dy = get_face_movement(FaceDirection(way))
        x, y, diagonal = x + dx, y + dy, diagonal or bool(dx and dy)
    return []
