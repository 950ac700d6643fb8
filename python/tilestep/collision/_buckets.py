"""A coarse grid that finds the boxes near a box."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Generic, TypeVar

T = TypeVar("T")
Box = tuple[float, float, float, float]

_SIDE = 4
_MOST = 256


class Buckets(Generic[T]):
    """Items by floor and box. Those too large to file are near everything on their floor."""

    __slots__ = ("_all", "_filed", "_large")

    def __init__(self) -> None:
        self._filed: dict[tuple[str, int, int], dict[T, None]] = {}
        self._large: dict[str, dict[T, None]] = {}
        self._all: dict[str, dict[T, None]] = {}

    def add(self, item: T, floor: str, box: Box) -> None:
        """File an item. Filing it again adds a place, and keeps the old one."""
        self._all.setdefault(floor, {})[item] = None
        keys = _keys(floor, box)
        if keys is None:
            self._large.setdefault(floor, {})[item] = None
        for key in keys or ():
            self._filed.setdefault(key, {})[item] = None

    def remove(self, item: T, floor: str, box: Box) -> None:
        """Take out an item that was filed once, under this box."""
        del self._all[floor][item]
        keys = _keys(floor, box)
        if keys is None:
            del self._large[floor][item]
        for key in keys or ():
            del self._filed[key][item]
            if not self._filed[key]:
                del self._filed[key]

    def near(self, floor: str, box: Box) -> Iterator[T]:
        """Every item that may touch the box, and some that do not; each once."""
        keys = _keys(floor, box)
        if keys is None:
            return iter(self._all.get(floor, ()))
        found = dict(self._large.get(floor, ()))
        for key in keys:
            if key in self._filed:
                found |= self._filed[key]
        return iter(found)


def _keys(floor: str, box: Box) -> list[tuple[str, int, int]] | None:
    left, top = int(box[0] // _SIDE), int(box[1] // _SIDE)
    right, bottom = int(box[2] // _SIDE) + 1, int(box[3] // _SIDE) + 1
    if (right - left) * (bottom - top) > _MOST:
        return None
    return [(floor, x, y) for x in range(left, right) for y in range(top, bottom)]
