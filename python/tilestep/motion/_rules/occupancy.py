"""Which walkers hold which cells of a floor: those under them, and those reserved."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ...grid import Cell

if TYPE_CHECKING:
    from .._crowd.members import Members
    from .walker import Walker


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
    """An index that only `hold`, `extend` and `release` write. Crowds keep their own cells."""

    def __init__(self) -> None:
        self._holders: dict[Cell, list[Walker]] = {}
        self._held: dict[Walker, tuple[Cell, ...]] = {}
        self.crowds: tuple[Members, ...] = ()

    def clear(self) -> None:
        """Forget all walkers."""
        cells = tuple(self._holders)
        self._holders, self._held = {}, {}
        self._tell_crowds(cells)

    def hold(self, walker: Walker, cells: Iterable[Cell]) -> None:
        """From now on, a walker holds these cells and no others."""
        self.release(walker)
        self._held[walker] = held = tuple(dict.fromkeys(cells))
        for cell in held:
            self._holders.setdefault(cell, []).append(walker)
        if self.crowds:
            self._tell_crowds(held)

    def extend(self, walker: Walker, cell: Cell) -> None:
        """A walker holds one more cell, which nobody held."""
        self._held[walker] += (cell,)
        self._holders[cell] = [walker]
        if self.crowds:
            self._tell_crowds((cell,))

    def release(self, walker: Walker) -> None:
        """Forget a walker."""
        for cell in (held := self._held.pop(walker, ())):
            holders = self._holders[cell]
            if len(holders) == 1:
                del self._holders[cell]
            else:
                holders.remove(walker)
        if self.crowds:
            self._tell_crowds(held)

    def walkers(self) -> tuple[Walker, ...]:
        """All, oldest tile first."""
        return tuple(sorted(self._held, key=_age))

    def at(self, cell: Cell) -> tuple[Walker, ...]:
        """Those that hold a cell, oldest tile first."""
        holders = self._holders.get(cell)
        return tuple(sorted(holders, key=_age)) if holders else ()

    def against(self, walker: Walker) -> set[Cell]:
        """The cells held by those that a walker collides with."""
        taken = self.walkers_against(walker)
        return taken | self.members_against(walker, 2**32) if self.crowds else taken

    def walkers_against(self, walker: Walker) -> set[Cell]:
        """Those of them that other walkers hold."""
        held = self._held.items()
        return {cell for other, cells in held if walker.collides_with(other) for cell in cells}

    def members_against(self, walker: Walker, reach: int) -> set[Cell]:
        """Those of them that crowds hold, at most `reach` columns and rows from its cell."""
        centre = walker.tile._x, walker.tile._y
        crowds = (crowd for crowd in self.crowds if crowd.blocks(walker))
        return {cell for crowd in crowds for cell in crowd.ground.held(centre, reach)}

    def is_crowded(self, cell: Cell, walker: Walker | None = None) -> bool:
        """Whether a crowd's member holds a cell against a walker, or else against a static box."""
        return any(
            crowd.ground.row_at(*cell) >= 0 and (crowd.blocks(walker) if walker else crowd.groups)
            for crowd in self.crowds
        )

    def _tell_crowds(self, cells: tuple[Cell, ...]) -> None:
        for crowd in self.crowds:
            crowd.see_walkers(cells)


def _age(walker: Walker) -> int:
    return walker.tile._id
