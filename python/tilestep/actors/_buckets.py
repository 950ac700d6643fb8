"""A spatial hash of the entities of one kind on one floor."""

from __future__ import annotations

from collections.abc import Iterable
from math import floor, inf

from ._entity import Entity

Span = tuple[int, int, int, int]

_PER_CELL = 1 / 4
_FEW = 4
_MOST_BUCKETS = 256
_NOWHERE: Span = (0, 0, -1, -1)


class Buckets:
    """Each entity is in every bucket that its box touches, at rest or during its tile's step."""

    __slots__ = ("_grid", "_huge", "key", "members")

    def __init__(self, floor: str, kind: str) -> None:
        self.key = floor, kind
        self.members: dict[int, Entity] = {}
        self._grid: dict[tuple[int, int], dict[int, Entity]] = {}
        # Those that would fill too many buckets are looked at by every query instead.
        self._huge: dict[int, Entity] = {}

    def add(self, entity: Entity) -> None:
        self.members[entity._id] = entity
        entity._buckets, entity._span = self, _NOWHERE
        self.place(entity)

    def discard(self, entity: Entity) -> None:
        del self.members[entity._id]
        self._unlist(entity)
        entity._buckets = None

    def place(self, entity: Entity) -> None:
        """Bring a member's buckets up to date."""
        (x, y), (width, height) = entity._point, entity._size
        left, top, right, bottom = x - width / 2, y - height / 2, x + width / 2, y + height / 2
        if (motion := entity._motion) is not None:
            dx, dy = motion.target[0] - motion.origin[0], motion.target[1] - motion.origin[1]
            left, right = (left + dx, right) if dx < 0 else (left, right + dx)
            top, bottom = (top + dy, bottom) if dy < 0 else (top, bottom + dy)
        span = x0, y0, x1, y1 = (
            floor(left * _PER_CELL),
            floor(top * _PER_CELL),
            floor(right * _PER_CELL),
            floor(bottom * _PER_CELL),
        )
        if span == entity._span:
            return
        self._unlist(entity)
        if (x1 - x0 + 1) * (y1 - y0 + 1) > _MOST_BUCKETS:
            self._huge[entity._id], entity._span = entity, _NOWHERE
            return
        entity._span = span
        for column in range(x0, x1 + 1):
            for row in range(y0, y1 + 1):
                self._grid.setdefault((column, row), {})[entity._id] = entity

    def near(self, left: float, top: float, right: float, bottom: float) -> Iterable[Entity]:
        """All members that touch a box, and some that are close to it, in no useful order."""
        members = self.members
        if len(members) <= _FEW or not right - left + bottom - top < inf:
            return members.values()
        x0, x1 = floor(left * _PER_CELL), floor(right * _PER_CELL) + 1
        y0, y1 = floor(top * _PER_CELL), floor(bottom * _PER_CELL) + 1
        if x1 <= x0 or (x1 - x0) * (y1 - y0) > len(members):
            return members.values()
        found, grid = self._huge.copy(), self._grid
        for column in range(x0, x1):
            for row in range(y0, y1):
                if bucket := grid.get((column, row)):
                    found.update(bucket)
        return found.values()

    def _unlist(self, entity: Entity) -> None:
        self._huge.pop(entity._id, None)
        x0, y0, x1, y1 = entity._span
        for column in range(x0, x1 + 1):
            for row in range(y0, y1 + 1):
                bucket = self._grid[column, row]
                del bucket[entity._id]
                if not bucket:
                    del self._grid[column, row]
