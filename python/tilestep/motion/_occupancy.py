"""Which walkers hold which cells of a floor: those under them, and those reserved."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ..grid import Cell

if TYPE_CHECKING:
    from ._walker import Walker


def footprint(cell: Cell, size: tuple[int, int]) -> tuple[Cell, ...]:
    """The cells, row by row, of something whose top left is `cell`."""
    if size == (1, 1):
        return (cell,)
    return tuple((cell[0] + x, cell[1] + y) for y in range(size[1]) for x in range(size[0]))


def cells_ahead(origin: Cell, target: Cell, size: tuple[int, int]) -> tuple[Cell, ...]:
    """The cells that something covers at `target` and not at `origin`."""
    behind = set(footprint(origin, size))
    return tuple(cell for cell in footprint(target, size) if cell not in behind)


def corners(origin: Cell, target: Cell, size: tuple[int, int]) -> tuple[Cell, ...]:
    """The two cells that a diagonal step passes between; none for any other step."""
    dx, dy = target[0] - origin[0], target[1] - origin[1]
    if abs(dx) != 1 or abs(dy) != 1:
        return ()
    left, top = min(origin[0], target[0]), min(origin[1], target[1])
    right, bottom = left + size[0], top + size[1]
    return ((right, top), (left, bottom)) if dx == dy else ((left, top), (right, bottom))


class Occupancy:
    """An index that only `hold`, `extend` and `release` write."""

    def __init__(self) -> None:
        self._holders: dict[Cell, list[Walker]] = {}
        self._held: dict[Walker, tuple[Cell, ...]] = {}

    def hold(self, walker: Walker, cells: Iterable[Cell]) -> None:
        """From now on, a walker holds these cells and no others."""
        self.release(walker)
        self._held[walker] = held = tuple(dict.fromkeys(cells))
        for cell in held:
            self._holders.setdefault(cell, []).append(walker)

    def extend(self, walker: Walker, cell: Cell) -> None:
        """A walker holds one more cell, which nobody held."""
        self._held[walker] += (cell,)
        self._holders[cell] = [walker]

    def release(self, walker: Walker) -> None:
        """Forget a walker."""
        for cell in self._held.pop(walker, ()):
            holders = self._holders[cell]
            if len(holders) == 1:
                del self._holders[cell]
            else:
                holders.remove(walker)

    def walkers(self) -> tuple[Walker, ...]:
        """All, oldest tile first."""
        return tuple(sorted(self._held, key=_age))

    def at(self, cell: Cell) -> tuple[Walker, ...]:
        """Those that hold a cell, oldest tile first."""
        holders = self._holders.get(cell)
        return tuple(sorted(holders, key=_age)) if holders else ()

    def against(self, walker: Walker) -> set[Cell]:
        """The cells held by those that a walker collides with."""
        held = self._held.items()
        return {cell for other, cells in held if walker.collides_with(other) for cell in cells}


def _age(walker: Walker) -> int:
    return walker.tile._id
