"""A floor as one crowd sees it: who holds each cell, and where ice and triggers lie."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...paths._internal import core
from .._rules.rule_book import TileRule
from .._rules.rule_map import RuleMap


class Ground:
    """Arrays of rows with a border of one cell, like those of the terrain's path map.

    `bits` are the cells that members hold, and are lent to the floor's holdings. Where one is set,
    `rows` has the holder's row, once somebody has needed that: see `Members.row_on`.
    A mark has ice in its lowest bit, and above it a place in `triggers`.
    """

    def __init__(self, rules: RuleMap, triggers: list[tuple[str, ...]]) -> None:
        self._rules, self._triggers = rules, triggers
        self.map = rules.path_map()
        self.left, self.top, self.width, self.height = rules.box
        self.size = (self.height + 2) * (self.width + 2)
        self.bits = np.zeros(self.size // 64 + 1, np.uint64)
        self.rows: NDArray[np.int32] | None = None
        self.marks: NDArray[np.uint16] | None = None
        self.mark_area(*rules.box)

    def places(self, x: NDArray[Any], y: NDArray[Any]) -> NDArray[np.int64]:
        """Where cells lie in the flattened arrays; 0, a corner of the border, if off the map."""
        x, y = x.astype(np.int64) - self.left, y.astype(np.int64) - self.top
        inside = (x >= 0) & (x < self.width) & (y >= 0) & (y < self.height)
        return np.where(inside, (y + 1) * (self.width + 2) + x + 1, 0)

    def solid(self) -> NDArray[np.bool_]:
        """For each place in the flattened arrays, whether it cannot be entered."""
        return np.frombuffer(core.solid_cells(self.map.native), np.bool_)

    def held_place(self, x: int, y: int) -> int | None:
        """The place of a cell, if a member holds it."""
        x, y = x - self.left, y - self.top
        if 0 <= x < self.width and 0 <= y < self.height:
            place = (y + 1) * (self.width + 2) + x + 1
            if self.bits.item(place // 64) >> place % 64 & 1:
                return place
        return None

    def held_along(self, place: int, count: int) -> Iterator[int]:
        """Those that members hold, of so many places from one on."""
        words = self.bits[place // 64 : (place + count) // 64 + 1].tobytes()
        held = int.from_bytes(words, "little") >> place % 64 & (1 << count) - 1
        while held:
            last = held.bit_length() - 1
            held ^= 1 << last
            yield place + last

    def held(self) -> NDArray[np.bool_]:
        """For each place in the flattened arrays, whether a member holds it."""
        bits = np.unpackbits(self.bits.view(np.uint8), count=self.size, bitorder="little")
        return bits.view(np.bool_)

    def take(self, places: NDArray[np.int64], rows: NDArray[np.int64]) -> None:
        """Members take some places."""
        np.bitwise_or.at(self.bits, places >> 6, _bits_of(places))
        if self.rows is not None:
            self.rows[places] = rows

    def let_go(self, places: NDArray[np.int64]) -> None:
        """No member holds these places any more."""
        np.bitwise_and.at(self.bits, places >> 6, ~_bits_of(places))

    def mark_cell(self, x: int, y: int) -> None:
        """Follow an edit of one cell."""
        if self._rules.in_bounds(x, y):
            mark = self._mark(self._rules.rule_at(x, y))
            if mark or self.marks is not None:
                self._marks()[y - self.top + 1, x - self.left + 1] = mark

    def mark_area(self, x: int, y: int, width: int, height: int) -> None:
        """Follow an edit of a rectangle."""
        rules = self._rules.rules.tiles.values()
        if width and height and any(rule.slippery or rule.on_enter for rule in rules):
            found, kinds = self._rules.rules_in(x, y, width, height)
            marks = np.array([self._mark(rule) for rule in found], np.uint16)[kinds]
            left, top = x - self.left + 1, y - self.top + 1
            self._marks()[top : top + height, left : left + width] = marks
        for column, row in self._rules.cells:
            if 0 <= column - x < width and 0 <= row - y < height:
                self.mark_cell(column, row)

    def _marks(self) -> NDArray[np.uint16]:
        if self.marks is None:
            self.marks = np.zeros((self.height + 2, self.width + 2), np.uint16)
        return self.marks

    def _mark(self, rule: TileRule) -> int:
        if rule.on_enter not in self._triggers:
            self._triggers.append(rule.on_enter)
        return self._triggers.index(rule.on_enter) << 1 | rule.slippery


def _bits_of(places: NDArray[np.int64]) -> NDArray[np.uint64]:
    return np.uint64(1) << (places & 63).astype(np.uint64)
