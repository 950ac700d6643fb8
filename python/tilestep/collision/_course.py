"""The record on which the sweep works for one body."""

from __future__ import annotations

from collections.abc import Callable
from math import hypot, inf

from ..actors import Entity
from ..actors._internal import Box, Point

# A point would slip along the line between two solid cells.
_SMALLEST_HALF = 1e-6
_NOBODY: frozenset[tuple[str, int]] = frozenset()
MOST_TURNS = 64
"""A body that bounces in a gap of its own width would never reach the end of the tick."""


class Course:
    """A body's state, and its straight way within a tick.

    That leads from (`x`, `y`) at the time `since`, and is clear of walls for `free` seconds. `left`
    is the distance that it may still travel. It reads its entity's `place`, and moves the `entity`.
    """

    __slots__ = (
        "born", "entity", "free", "gravity", "grounded", "half_x", "half_y", "left", "live",
        "on_halt", "passed", "place", "seen", "since", "spent", "turns", "vx", "vy", "x", "y",
    )  # fmt: skip

    def __init__(self, entity: Entity, born: int) -> None:
        self.entity, self.place, self.born = entity, entity.place, born
        self.gravity, self.left = (0.0, 0.0), inf
        self.spent = self.grounded = False
        # For a stop or the limit. As a hook it would leave a cycle for the collector on each throw.
        self.on_halt: Callable[[], None] | None = None
        self.x = self.y = self.vx = self.vy = self.since = self.free = 0.0
        self.turns = 0
        # The members that it will not meet again, by their crowd's key and their id.
        self.passed = _NOBODY
        # The very tuple that the entity had from us. Any other means that a handler moved it.
        self.seen = self.place.point
        self.come_alive()

    def come_alive(self) -> None:
        """Take part in ticks, with its entity's size."""
        width, height = self.place.size
        self.half_x, self.half_y = max(width / 2, _SMALLEST_HALF), max(height / 2, _SMALLEST_HALF)
        self.live = True

    def holds(self) -> bool:
        """Whether nobody has moved or removed its entity meanwhile."""
        return self.live and self.place.spatial and self.place.point is self.seen

    def pace(self) -> Point:
        """Its entity's velocity, unless it has to stay where it is."""
        return self.place.velocity if self.left and self.turns < MOST_TURNS else (0.0, 0.0)

    def turn(self, time: float) -> None:
        """Begin anew from where its entity is, which makes its events stale."""
        self.turns += 1
        self.since, self.free = time, -1.0
        self.x, self.y = self.seen = self.place.point
        self.vx, self.vy = self.pace()

    def advance(self, base: float, delay: float) -> None:
        """Put its entity where it is at a time, and take the way there off what is `left`."""
        run = max(0.0, min(base - self.since + delay, self.free))
        self._put(self.x + self.vx * run, self.y + self.vy * run)
        self.left = max(0.0, self.left - hypot(self.vx, self.vy) * run)

    def lay_against(self, wall: Box, normal: tuple[int, int]) -> None:
        """Take the rounding error out of a stop."""
        (left, top, right, bottom), (x, y) = wall, self.seen
        if normal[0]:
            x = right + self.half_x if normal[0] > 0 else left - self.half_x
        else:
            y = bottom + self.half_y if normal[1] > 0 else top - self.half_y
        self._put(x, y)

    def block(self, normal: tuple[int, int], other: Point) -> bool:
        """Slow it along the normal to a stop, or to the pace at which the other gives way."""
        axis = 0 if normal[0] else 1
        side, velocity = normal[axis], list(self.place.velocity)
        allowed = other[axis] if other[axis] * side < 0 else 0.0
        if velocity[axis] * side >= allowed * side:
            return False
        velocity[axis] = allowed
        self.entity.velocity = velocity[0], velocity[1]
        self.grounded |= self.gravity[axis] * side < 0
        return True

    def _put(self, x: float, y: float) -> None:
        self.entity.move_to(x, y)
        self.seen = self.place.point
