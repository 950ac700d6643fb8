"""The solid rectangles of one world."""

from collections import defaultdict
from typing import Any
from weakref import WeakKeyDictionary

from ..actors._core.entity import Box, checked_pair
from ..actors._index.spatial_hash import SpatialHash, span_of
from ._body import SolidRect


class SolidRects:
    """They are found by place, and a restore brings back the very objects that a game holds."""

    def __init__(self) -> None:
        self.present: dict[SolidRect, None] = {}
        # Removed ones that someone still holds, and would remove again after a restore.
        self._former: WeakKeyDictionary[SolidRect, None] = WeakKeyDictionary()
        self._floors: defaultdict[str, SpatialHash[SolidRect]] = defaultdict(SpatialHash)

    def add(self, floor: str, left: float, top: float, right: float, bottom: float) -> SolidRect:
        """Make a new one."""
        box = (*checked_pair("a corner", left, top), *checked_pair("a corner", right, bottom))
        if not (left <= right and top <= bottom):
            raise ValueError(f"{box} is not left, top, right, bottom")
        self._file(rect := SolidRect(floor, *box))
        return rect

    def discard(self, rect: SolidRect) -> None:
        """Remove one, if it is here."""
        if rect in self.present:
            del self.present[rect]
            self._former[rect] = None
            self._floors[rect.floor].remove(rect, span_of(*_edges(rect)))

    def near(self, floor: str, box: Box) -> list[SolidRect]:
        """All that touch a box, and perhaps others."""
        return self._floors[floor].near(span_of(*box))

    def snapshot(self) -> list[list[Any]]:
        """The floor and edges of each, oldest first."""
        return [[rect.floor, *_edges(rect)] for rect in self.present]

    def restore(self, rows: list[list[Any]]) -> None:
        """Take back a snapshot."""
        if rows == self.snapshot():
            return
        known: dict[tuple[Any, ...], list[SolidRect]] = {}
        for rect in (*self._former, *reversed(self.present)):
            known.setdefault((rect.floor, *_edges(rect)), []).append(rect)
        self._former.update(self.present)
        self.present, self._floors = {}, defaultdict(SpatialHash)
        for row in rows:
            if alike := known.get(tuple(row)):
                del self._former[rect := alike.pop()]
                self._file(rect)
            else:
                self.add(*row)

    def _file(self, rect: SolidRect) -> None:
        self.present[rect] = None
        self._floors[rect.floor].file(rect, span_of(*_edges(rect)))


def _edges(rect: SolidRect) -> Box:
    return rect.left, rect.top, rect.right, rect.bottom
