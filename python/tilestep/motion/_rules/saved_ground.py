"""Where one can stand on a floor of a snapshot, which a load must know before it restores."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from ...grid import TILE_MASK, Cell
from ...world._internal import State

_FAR_ENOUGH = 400
"""An area of this many cells is taken to be the open floor, and no closed pocket."""


class SavedGround:
    """The walls, boxes and bounds of one floor."""

    def __init__(self, state: State, floor: str) -> None:
        terrain = state["realm"]["floors"][floor]
        self._layers = [it for it in state[f"floor:{floor}"]["layers"] if all(it["size"])]
        self._tiles: dict[int, Any] = dict(terrain["tiles"])
        self._cells = {(x, y): rule for x, y, rule in terrain["cells"]}
        boxes = [(*it["origin"], *it["size"]) for it in self._layers] or [(0, 0, 0, 0)]
        self._xs = range(min(b[0] for b in boxes), max(b[0] + b[2] for b in boxes))
        self._ys = range(min(b[1] for b in boxes), max(b[1] + b[3] for b in boxes))

    def is_open(self, cell: Cell) -> bool:
        """Whether a cell is on the floor, and has no wall or box."""
        x, y = cell
        if x not in self._xs or y not in self._ys or self._cells.get(cell, {}).get("solid"):
            return False
        for layer in self._layers:
            (left, top), (width, height) = layer["origin"], layer["size"]
            if 0 <= x - left < width and 0 <= y - top < height:
                num = int(layer["cells"][y - top][x - left])
                rule = self._tiles.get(num, self._tiles.get(num & TILE_MASK, {}))
                if num and (rule.get("solid") or rule.get("pushable")):
                    return False
        return True

    def nearest(self, start: Cell, is_free: Callable[[Cell], bool]) -> Cell | None:
        """The free cell that is the fewest steps away; of several, one in the largest open area."""
        xs, ys = self._xs, self._ys
        if not (xs and ys):
            return None
        start = min(max(start[0], xs[0]), xs[-1]), min(max(start[1], ys[0]), ys[-1])
        for distance in range(len(xs) + len(ys)):
            if found := sorted(set(filter(is_free, _ring(start, distance)))):
                return max(found[:8], key=self._room)
        return None

    def _room(self, start: Cell) -> int:
        cells, seen = [start], {start}
        for cell in cells:
            if len(cells) >= _FAR_ENOUGH:
                return _FAR_ENOUGH
            near = [it for it in dict.fromkeys(_ring(cell, 1)) if it not in seen]
            seen.update(near)
            cells += filter(self.is_open, near)
        return len(cells)


def _ring(middle: Cell, distance: int) -> Iterator[Cell]:
    x, y = middle
    for dx in range(-distance, distance + 1):
        yield x + dx, y - (distance - abs(dx))
        yield x + dx, y + (distance - abs(dx))
