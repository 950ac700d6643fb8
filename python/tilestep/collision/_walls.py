"""What stops bodies without being an entity: solid rectangles and solid cells."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

from ..actors._internal import Box, checked_pair
from ..motion import Realm
from ..paths._internal import core
from ..world import World
from ._body import SolidRect

CellTest = Callable[[int, int], bool]


class Walls:
    """Those of one world. A test for a body's kind comes before one for its floor."""

    def __init__(self, world: World) -> None:
        self._world = world
        self.rects = SolidRects()
        self.floor_tests: dict[str, CellTest] = {}
        self.kind_tests: dict[str, Callable[[str, int, int], bool]] = {}

    def cell_test(self, floor: str, kind: str, terrains: dict[str, object]) -> object:
        """Which cells stop a kind on a floor: a `CellTest`, a native path map, or None.

        `terrains` keeps the floors' own maps for a tick.
        """
        if floor not in terrains and floor not in self.floor_tests:
            realm = Realm.of(self._world) if self._world.has_state(f"floor:{floor}") else None
            terrains[floor] = None if realm is None else realm.terrain(floor).path_map.native
        if kind in self.kind_tests:
            return partial(self.kind_tests[kind], floor)
        return terrains[floor] if floor in terrains else self.floor_tests[floor]


class SolidRects:
    """They are found by place, and a restore brings back the very objects that a game holds."""

    def __init__(self) -> None:
        self.present: dict[SolidRect, None] = {}
        self.edits = 0
        """Goes up whenever `present` changes."""
        # Removed ones that someone still holds, and would remove again after a restore.
        self._former: WeakKeyDictionary[SolidRect, None] = WeakKeyDictionary()
        self._floors: dict[str, core.SpatialHash[SolidRect]] = {}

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
            self.edits += 1
            self._former[rect] = None
            self._floors[rect.floor].remove(rect, edges(rect))

    def near(self, floor: str, box: Box) -> list[SolidRect]:
        """All that touch a box, and perhaps others."""
        return list(self._floors[floor].near(box)) if floor in self._floors else []

    def on(self, floor: str) -> core.SpatialHash[SolidRect] | None:
        """Those of a floor, if it has had any."""
        return self._floors.get(floor)

    def snapshot(self) -> list[list[Any]]:
        """The floor and edges of each, oldest first."""
        return [[rect.floor, *edges(rect)] for rect in self.present]

    def restore(self, rows: list[list[Any]]) -> None:
        """Take back a snapshot."""
        if rows == self.snapshot():
            return
        known: dict[tuple[Any, ...], list[SolidRect]] = {}
        for rect in (*self._former, *reversed(self.present)):
            known.setdefault((rect.floor, *edges(rect)), []).append(rect)
        self._former.update(self.present)
        self.present, self._floors = {}, {}
        self.edits += 1
        for row in rows:
            if alike := known.get(tuple(row)):
                del self._former[rect := alike.pop()]
                self._file(rect)
            else:
                self.add(*row)

    def _file(self, rect: SolidRect) -> None:
        self.present[rect] = None
        self.edits += 1
        if rect.floor not in self._floors:
            self._floors[rect.floor] = core.SpatialHash()
        self._floors[rect.floor].add(rect, edges(rect))


def edges(rect: SolidRect) -> Box:
    """Its left, top, right and bottom."""
    return rect.left, rect.top, rect.right, rect.bottom
