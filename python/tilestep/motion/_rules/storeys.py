"""Which of a floor's cells have something to stand on above the ground."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from ...grid import TILE_MASK, Cell, MapLayer
from .rule_book import RuleBook, TileRule, stacked

AIR = TileRule(solid=True)
"""The rule of an upper storey where it has no tile. It is told from a wall by its identity."""
ROCK = TileRule(solid=True, opaque=True)
"""The same for the ground under raised tiles, where no tile is painted beneath them."""


def rule_on(storey: int, nums: Iterable[int], rules: RuleBook) -> TileRule:
    """The rule that the tiles of one cell, from back to front, give to one of its storeys."""
    every = [rules.rule_of(num) for num in nums if num]
    own = tuple(rule for rule in every if rule.storey == storey)
    if storey:  # A box is nothing to stand on.
        return AIR if all(rule.pushable for rule in own) else stacked(own)
    # The rule of number 0 is for a cell that is empty on every layer.
    return stacked(own or (rules.rule_of(0),)) if own or not every else ROCK


class RaisedCells:
    """The highest storey of each cell that has more than the ground, and the `top` of them all."""

    def __init__(self, rules: RuleBook) -> None:
        self._rules = rules
        self._nums = [num & TILE_MASK for num, rule in rules.tiles.items() if rule.storey]
        self._highest: dict[Cell, int] = {}
        self.top = 0
        self.has_raised_tiles = bool(self._nums)

    def survey(self, layers: Sequence[MapLayer[Any]], own: Mapping[Cell, TileRule]) -> None:
        """Look at a whole floor."""
        cells = {cell for cell, rule in own.items() if rule.storey}
        for layer in layers if self._nums else ():
            rows, columns = np.nonzero(np.isin(layer.cells & TILE_MASK, self._nums))
            left, top = layer.origin
            cells.update(zip((columns + left).tolist(), (rows + top).tolist(), strict=True))
        self._highest = {cell: self._highest_on(cell, layers, own) for cell in cells}
        self.top = max(self._highest.values(), default=0)

    def look_at(
        self, cell: Cell, layers: Sequence[MapLayer[Any]], own: Mapping[Cell, TileRule]
    ) -> None:
        """Follow an edit of one cell."""
        old, new = self._highest.pop(cell, 0), self._highest_on(cell, layers, own)
        if new:
            self._highest[cell] = new
        if new != old:
            self.top = max(self._highest.values(), default=0)

    def _highest_on(
        self, cell: Cell, layers: Sequence[MapLayer[Any]], own: Mapping[Cell, TileRule]
    ) -> int:
        rules = [self._rules.rule_of(num) for layer in layers if (num := layer.get_block(*cell))]
        return max([own[cell].storey if cell in own else 0, *(rule.storey for rule in rules)])
