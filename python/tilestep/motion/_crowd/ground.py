"""A floor as one crowd sees it: who holds each cell, and where ice and triggers lie."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...grid import Cell
from ...paths._internal import core
from .._rules.rule_book import TileRule
from .._rules.rule_map import RuleMap
from .arrays import ROW_BITS, WALKER_BIT


class Ground:
    """Arrays of rows with a border of one cell, like those of the terrain's path map.

    A mark has ice in its lowest bit, and above it a place in `triggers`.
    """

    def __init__(self, rules: RuleMap, triggers: list[tuple[str, ...]]) -> None:
        self._rules, self._triggers = rules, triggers
        self.map = rules.path_map()
        self.left, self.top, self.width, self.height = rules.box
        self.cells = np.zeros((self.height + 2, self.width + 2), np.int32)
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

    def row_at(self, x: int, y: int) -> int:
        """The row of the member that holds a cell, or -1."""
        x, y = x - self.left, y - self.top
        if 0 <= x < self.width and 0 <= y < self.height:
            return (self.cells.item(y + 1, x + 1) & ROW_BITS) - 1
        return -1

    def held(self, centre: Cell, reach: int) -> list[Cell]:
        """The cells that members hold, at most `reach` columns and rows from a cell."""
        x, y = centre[0] - self.left + 1, centre[1] - self.top + 1
        left, top, right, bottom = (
            max(0, edge) for edge in (x - reach, y - reach, x + reach + 1, y + reach + 1)
        )
        rows, columns = np.nonzero(self.cells[top:bottom, left:right] & ROW_BITS)
        xs, ys = (columns + left + self.left - 1).tolist(), (rows + top + self.top - 1).tolist()
        return list(zip(xs, ys, strict=True))

    def set_walker(self, cell: Cell, *, is_there: bool) -> None:
        """Note whether an ordinary walker holds a cell against the crowd."""
        x, y = cell[0] - self.left, cell[1] - self.top
        if 0 <= x < self.width and 0 <= y < self.height:
            row = self.cells.item(y + 1, x + 1) & ROW_BITS
            self.cells[y + 1, x + 1] = row | WALKER_BIT if is_there else row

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
            self.marks = np.zeros(self.cells.shape, np.uint16)
        return self.marks

    def _mark(self, rule: TileRule) -> int:
        if rule.on_enter not in self._triggers:
            self._triggers.append(rule.on_enter)
        return self._triggers.index(rule.on_enter) << 1 | rule.slippery
