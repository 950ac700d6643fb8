"""Plans and distance fields as the bytes that members share: orders of five numbers each."""

from __future__ import annotations

import struct
from collections.abc import Iterable
from itertools import groupby

import numpy as np

from ...grid import get_face_movement
from ...paths import DistanceField
from .._movers.routes import Wander
from .._movers.steps import (
    AnimDir,
    Dir,
    DirFace,
    Face,
    Jump,
    ObjectMoveStep,
    Special,
    Speed,
    Teleport,
    checked_steps,
)
from .._rules.rule_book import SIDES
from .arrays import MAX_TIME, microseconds

_END, _LOOP, _WALK, _FORWARD, _BACKWARD, _FACE, _SPEED, _ANIMATE = range(8)
_TELEPORT, _JUMP, _WANDER, _FOLLOW = range(8, 12)
_GOAL = 9
_FAR = 2**30 - 1


def compile_plan(steps: Iterable[ObjectMoveStep], *, loop: bool) -> tuple[bytes, bool]:
    """The orders of a plan, and whether it never ends."""
    checked = checked_steps(tuple(steps))
    orders = [_orders(step, len(list(run))) for step, run in groupby(checked)]
    loops = loop and bool(checked)
    endless = loops or any(isinstance(step, Wander) and step.count is None for step in checked)
    return b"".join(orders) + _order(_LOOP if loops else _END), endless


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
    return _order(_FOLLOW, *field.origin, width, height) + codes.tobytes()


def _orders(step: ObjectMoveStep, count: int) -> bytes:
    match step:
        case Dir():
            return _order(_WALK, step.move, step.move, count)
        case DirFace():
            return _order(_WALK, step.move, step.face, count)
        case Special():
            return _order(_BACKWARD if step.direction else _FORWARD, 0, 0, count)
        case Face():
            return _order(_FACE, step.value)
        case Speed():
            return _order(_SPEED, int(microseconds(step.value)))
        case AnimDir():
            return _order(_ANIMATE, step.dir)
        case Teleport() | Jump():
            x, y = (max(-(2**31), min(2**31 - 1, value)) for value in (step.x, step.y))
            return _order(_JUMP if isinstance(step, Jump) else _TELEPORT, x, y, step.rel) * count
        case Wander():
            if (pause := round(step.pause * 1_000_000)) > MAX_TIME:
                raise ValueError(f"a member pauses for an hour at most, not {step.pause} s")
            radius, tries = (-1 if n is None else min(n, _FAR) for n in (step.radius, step.count))
            return _order(_WANDER, radius, tries, pause, step.diagonal) * count
    raise TypeError(
        f"a crowd cannot take the step {step!r}; to send members somewhere, "
        "give crowd.follow a distance field"
    )


def _order(kind: int, a: int = 0, b: int = 0, c: int = 0, d: int = 0) -> bytes:
    return struct.pack("<5I", *(value & 0xFFFFFFFF for value in (kind, a, b, c, d)))
