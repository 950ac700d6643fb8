"""A coarse grid that finds the items near a box."""

from __future__ import annotations

from math import floor
from typing import Generic, TypeVar

T = TypeVar("T")
Span = tuple[int, int, int, int]
"""The first column and row of some buckets, and the last."""

SIDE = 4
PER_CELL = 1 / SIDE
NOWHERE: Span = (0, 0, -1, -1)
_MOST_BUCKETS = 256


def span_of(left: float, top: float, right: float, bottom: float) -> Span:
    """The buckets that a box touches."""
    return (
        floor(left * PER_CELL),
        floor(top * PER_CELL),
        floor(right * PER_CELL),
        floor(bottom * PER_CELL),
    )


class SpatialHash(Generic[T]):
    """Items by bucket. The order of its answers breaks ties of contacts, so replays rely on it."""

    __slots__ = ("_grid", "_huge", "members")

    def __init__(self) -> None:
        self.members: dict[T, None] = {}
        self._grid: dict[tuple[int, int], dict[T, None]] = {}
        # Those that would fill too many buckets are near everything instead.
        self._huge: dict[T, None] = {}

    def file(self, item: T, span: Span) -> bool:
        """Add a place to those that an item has. False if it is too large for buckets."""
        self.members[item] = None
        x0, y0, x1, y1 = span
        if (x1 - x0 + 1) * (y1 - y0 + 1) > _MOST_BUCKETS:
            self._huge[item] = None
            return False
        grid = self._grid
        while x0 <= x1:  # Most spans have one or two buckets, for which a range is slow.
            row = y0
            while row <= y1:
                if (bucket := grid.get((x0, row))) is None:
                    grid[x0, row] = {item: None}
                else:
                    bucket[item] = None
                row += 1
            x0 += 1
        return True

    def unfile(self, item: T, span: Span) -> None:
        """Take an item out of its only place. It stays among the members."""
        if item in self._huge:
            del self._huge[item]
            return
        (x0, y0, x1, y1), grid = span, self._grid
        while x0 <= x1:
            row = y0
            while row <= y1:
                bucket = grid[x0, row]
                del bucket[item]
                if not bucket:
                    del grid[x0, row]
                row += 1
            x0 += 1

    def remove(self, item: T, span: Span) -> None:
        """Take out an item that has only this place."""
        del self.members[item]
        self.unfile(item, span)

    def near(self, span: Span) -> list[T]:
        """Every item in these buckets, and perhaps others; each once."""
        x0, y0, x1, y1 = span
        if (x1 - x0 + 1) * (y1 - y0 + 1) > _MOST_BUCKETS:
            return list(self.members)
        found, grid = self._huge.copy(), self._grid
        for column in range(x0, x1 + 1):
            for row in range(y0, y1 + 1):
                if bucket := grid.get((column, row)):
                    found |= bucket
        return list(found)
