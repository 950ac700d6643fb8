"""Plans and distance fields as the bytes that members share: orders of five numbers each."""

from __future__ import annotations

import struct
from collections.abc import Iterable, Iterator
from enum import IntEnum
from itertools import groupby

import numpy as np

from ...grid import Cell, FaceDirection, get_face_movement
from ...paths import DistanceField
from .._movers.plans import MAX_STEPS
from .._movers.route_steps import MoveTo, Wander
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
    checked_steps,
)
from .._rules.rule_book import SIDES
from .arrays import MAX_TIME, microseconds


class _Kind(IntEnum):
    """The first number of an order, as native/crowd.h has them."""

    END, LOOP, WALK, FORWARD, BACKWARD, FACE, SPEED, ANIMATE = range(8)
    TELEPORT, JUMP, WANDER, FOLLOW = range(8, 12)


_GOAL = 9
_FAR = 2**30 - 1
_ORDER_SIZE = 20

Order = tuple[int, int, int, int, int]

_ANY, _WAY, _TIMES = (-(2**31), 2**31 - 1), (0, max(FaceDirection)), (1, 10 * MAX_STEPS)
_NONE, _FLAG, _TIME, _SIDE = (0, 0), (0, 1), (0, MAX_TIME), (0, 2**31 - 1)
_LIMITS: dict[int, tuple[tuple[int, int], ...]] = {
    _Kind.END: (_NONE, _NONE, _NONE, _NONE),
    _Kind.LOOP: (_SIDE, _NONE, _NONE, _NONE),
    _Kind.WALK: (_WAY, _WAY, _TIMES, _NONE),
    _Kind.FORWARD: (_NONE, _NONE, _TIMES, _NONE),
    _Kind.BACKWARD: (_NONE, _NONE, _TIMES, _NONE),
    _Kind.FACE: (_WAY, _NONE, _NONE, _NONE),
    _Kind.SPEED: (_TIME, _NONE, _NONE, _NONE),
    _Kind.ANIMATE: (_FLAG, _NONE, _NONE, _NONE),
    _Kind.TELEPORT: (_ANY, _ANY, _FLAG, _NONE),
    _Kind.JUMP: (_ANY, _ANY, _FLAG, _NONE),
    _Kind.WANDER: ((-1, _FAR), (-1, _FAR), _TIME, _FLAG),
    _Kind.FOLLOW: (_ANY, _ANY, _SIDE, _SIDE),
}


def compile_plan(steps: Iterable[ObjectMoveStep], *, loop: bool) -> tuple[bytes, bool]:
    """The orders of a plan, and whether it never ends."""
    checked = checked_steps(tuple(steps))
    orders = [_orders(step, len(list(run))) for step, run in groupby(checked)]
    loops = loop and bool(checked)
    endless = loops or any(isinstance(step, Wander) and step.count is None for step in checked)
    return b"".join(orders) + _order(_Kind.LOOP if loops else _Kind.END), endless


def compile_run(
    rest: list[ObjectMoveStep], cycle: list[ObjectMoveStep], field: DistanceField | None
) -> tuple[bytes, bool]:
    """As `compile_plan`, for steps after which comes a loop, or else a field."""
    plan, endless = compile_plan(rest, loop=False)
    lead = plan[:-_ORDER_SIZE]
    if cycle:
        loop = compile_plan(cycle, loop=False)[0][:-_ORDER_SIZE]
        return lead + loop + _order(_Kind.LOOP, len(lead) // _ORDER_SIZE), True
    return plan if field is None else lead + compile_field(field), endless


def compile_field(field: DistanceField) -> bytes:
    """The order to follow a field, and a byte a cell: its way, and the sides that are nearer."""
    costs = field.costs
    height, width = costs.shape
    codes = np.where(costs == 0, np.uint8(_GOAL), field.directions)
    around = np.pad(costs, 1, constant_values=np.inf)
    for side in SIDES:
        dx, dy = get_face_movement(side)
        is_nearer = around[1 + dy : 1 + dy + height, 1 + dx : 1 + dx + width] < costs
        codes |= is_nearer.view(np.uint8) * np.uint8(8 << side)
    return _order(_Kind.FOLLOW, *field.origin, width, height) + codes.tobytes()


def _orders(step: ObjectMoveStep, count: int) -> bytes:
    match step:
        case Dir():
            return _order(_Kind.WALK, step.move, step.move, count)
        case DirFace():
            return _order(_Kind.WALK, step.move, step.face, count)
        case Special():
            return _order(_Kind.BACKWARD if step.direction else _Kind.FORWARD, 0, 0, count)
        case Face():
            return _order(_Kind.FACE, step.value)
        case Speed():
            return _order(_Kind.SPEED, int(microseconds(step.value)))
        case AnimDir():
            return _order(_Kind.ANIMATE, step.dir)
        case Teleport() | Jump():
            x, y = (max(-(2**31), min(2**31 - 1, value)) for value in (step.x, step.y))
            return (
                _order(_Kind.JUMP if isinstance(step, Jump) else _Kind.TELEPORT, x, y, step.rel)
                * count
            )
        case Wander():
            if (pause := round(step.pause * 1_000_000)) > MAX_TIME:
                raise ValueError(f"a member pauses for an hour at most, not {step.pause} s")
            radius, tries = (-1 if n is None else min(n, _FAR) for n in (step.radius, step.count))
            return _order(_Kind.WANDER, radius, tries, pause, step.diagonal) * count
    raise TypeError(
        f"a crowd cannot take the step {step!r}; to send members somewhere, "
        "give crowd.follow a distance field"
    )


def _order(kind: int, a: int = 0, b: int = 0, c: int = 0, d: int = 0) -> bytes:
    return struct.pack("<5I", *(value & 0xFFFFFFFF for value in (kind, a, b, c, d)))


def check_program(plan: bytes) -> int:
    """The number of its orders. Raises `ValueError` unless it is a whole plan."""
    for count, (kind, *values) in enumerate(_read_orders(plan), 1):
        limits = _LIMITS.get(kind)
        if not limits or any(not a <= n <= b for n, (a, b) in zip(values, limits, strict=True)):
            break
        if kind in (_Kind.END, _Kind.LOOP, _Kind.FOLLOW):
            field = values[2] * values[3]
            is_whole = len(plan) == count * _ORDER_SIZE + field
            if is_whole and (kind != _Kind.LOOP or values[0] < count - 1):
                return count
    raise ValueError("the plan of a crowd's member is damaged")


def steps_left(
    plan: bytes, place: int, done: int, cell: Cell
) -> tuple[list[ObjectMoveStep], list[ObjectMoveStep]]:
    """The steps from an order on, of which `done` is the member's count; and those that loop."""
    *orders, (ending, first, *_) = all_orders = list(_read_orders(plan))
    rest: list[ObjectMoveStep] = []
    for at, order in enumerate(orders[place:]):
        rest += _steps(order, 0 if at else done)
    if ending == _Kind.FOLLOW:
        rest += _to_goal(all_orders[-1], plan[len(all_orders) * _ORDER_SIZE :], cell)
    cycle = orders[first:] if ending == _Kind.LOOP else []
    return rest, [step for order in cycle for step in _steps(order, 0)]


def _read_orders(plan: bytes) -> Iterator[Order]:
    for kind, a, b, c, d in struct.iter_unpack("<5i", plan[: len(plan) - len(plan) % _ORDER_SIZE]):
        # Times have no sign.
        yield (
            kind,
            a % 2**32 if kind == _Kind.SPEED else a,
            b,
            c % 2**32 if kind == _Kind.WANDER else c,
            d,
        )
        if kind in (_Kind.END, _Kind.LOOP, _Kind.FOLLOW):
            return


def _steps(order: Order, done: int) -> list[ObjectMoveStep]:
    kind, a, b, c, d = order
    match kind:
        case _Kind.WALK:
            move, face = FaceDirection(a), FaceDirection(b)
            return [Dir(move) if a == b else DirFace(move, face)] * (c - done)
        case _Kind.FORWARD | _Kind.BACKWARD:
            return [Special(ObjectSpecialStep(kind == _Kind.BACKWARD))] * (c - done)
        case _Kind.FACE:
            return [Face(FaceDirection(a))]
        case _Kind.SPEED:
            return [Speed(a / 1000)]
        case _Kind.ANIMATE:
            return [AnimDir(ObjectAnimDirection(a))]
        case _Kind.TELEPORT | _Kind.JUMP:
            return [(Jump if kind == _Kind.JUMP else Teleport)(a, b, bool(c))]
    count = None if b < 0 else max(0, b - done // 2)
    return [Wander(None if a < 0 else a, count=count, pause=c / 1_000_000, diagonal=bool(d))]


def _to_goal(order: Order, field: bytes, cell: Cell) -> list[ObjectMoveStep]:
    """A route to the goal to which a field leads from a cell; none if it leads nowhere."""
    (_, left, top, width, height), (x, y), diagonal = order, cell, False
    for _ in field:
        is_on = 0 <= x - left < width and 0 <= y - top < height
        way = field[(y - top) * width + x - left] & 15 if is_on else 0
        if way == _GOAL:
            return [MoveTo(x, y, diagonal=diagonal)]
        if not 0 < way < _GOAL:
            break
        dx, dy = get_face_movement(FaceDirection(way))
        x, y, diagonal = x + dx, y + dy, diagonal or bool(dx and dy)
    return []
