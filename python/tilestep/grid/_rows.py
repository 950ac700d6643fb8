"""A layer's cells as plain data, kept so that what has not changed costs nothing."""

from __future__ import annotations

from typing import Any

from ..world._internal import expect
from ._cells import MAX_NUM, Cells


class Rows:
    """The rows of one array. No list that it has given out is ever changed."""

    __slots__ = ("_cells", "_rows", "_stale", "edits")

    def __init__(self, cells: Cells) -> None:
        self._cells = cells
        self._rows: list[list[int]] | None = None
        self._stale: set[int] = set()
        self.edits = 0
        """How often it has been written."""

    def touch(self, row: int, count: int = 1) -> None:
        """Note that rows were written."""
        self.edits += 1
        if self._rows is not None:
            self._stale.update(range(row, row + count))

    def lists(self) -> list[list[int]]:
        """All rows. One that was not written is the same object as the last time."""
        if self._rows is None:
            self._rows = self._cells.tolist()
        elif self._stale:
            self._rows = self._rows.copy()
            for row in self._stale:
                self._rows[row] = self._cells[row].tolist()
            self._stale.clear()
        assert self._rows is not None
        return self._rows

    def differing(self, rows: list[Any]) -> list[int]:
        """The indices of those of as many `rows` that are not as here."""
        own = self.lists()
        if own is rows:
            return []
        pairs = enumerate(zip(own, rows, strict=True))
        return [y for y, (mine, row) in pairs if mine is not row and mine != row]


def check_row(row: object, width: int) -> None:
    """Refuse anything but `width` tile numbers."""
    nums = expect(row, list, "a row of cells")
    if len(nums) != width:
        raise ValueError(f"a row has {len(nums):,} cells, in a layer {width:,} wide")
    if nums and (set(map(type, nums)) != {int} or min(nums) < 0 or max(nums) > MAX_NUM):
        raise ValueError(f"a cell must be a whole number from 0 to {MAX_NUM}")
