"""A walker's searches: over the storeys of its floor, and off a cell that has turned solid."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ..._dataclass import dataclass
from ...grid import Cell
from ...paths import Diagonals, PathGoal, PathOutcome, Route
from ...paths._internal import Spot
from .occupancy import ANY_STOREY, CROWDS, NOWHERE, WALKERS, Occupant
from .rule_map import Area

_FARTHEST = 2**31 - 1


@dataclass(frozen=True, slots=True)
class Others:
    """Those whom a walker's search goes round, as its floor's holdings have them when asked."""

    walker: Occupant
    spared: tuple[Cell, ...] = ()
    """Cells on which walkers do not count."""
    reach: int | None = None
    """Members of crowds count up to so many columns and rows from it; with None not at all."""

    def cells(self) -> set[Cell]:
        """For the searches that look at them in Python."""
        held, holder = self.walker.occupancy.holdings.held_cells, self.walker.holder
        walkers = held(holder, WALKERS, ANY_STOREY, NOWHERE).difference(self.spared)
        return walkers | held(holder, CROWDS, 0, self._near())

    def packed(self) -> Any:
        """The same as one obstacle that stands for all, with no object for each cell."""
        holdings = self.walker.occupancy.holdings
        return holdings.packed_obstacles(self.walker.holder, self.spared, self._near())

    def _near(self) -> Area:
        if self.reach is None:
            return NOWHERE
        tile, side = self.walker.tile, 2 * self.reach + 1
        left, top = tile.x - self.reach, tile.y - self.reach
        return (left, top, side, side) if max(abs(left), abs(top)) <= _FARTHEST else NOWHERE


def find_route(
    walker: Occupant,
    start: Spot,
    goal: Cell,
    obstacles: Iterable[Cell],
    storey: int | None = None,
    others: Others | None = None,
    **options: Any,
) -> Route:
    """As `PathMap.find`. Without a `storey`, the goal is on the highest that can be reached."""
    ground, (cell, own) = walker.occupancy.map, start
    if others is not None:
        obstacles = (*others.cells(), *obstacles) if ground.top else (others.packed(), *obstacles)
    if ground.top:
        each = _by_storey(walker, obstacles)
        if walker.size == (1, 1):
            end = _highest_in_reach(walker, start, goal) if storey is None else storey
            return ground.storeys().find(start, (goal, end), each, **options)
        obstacles = each[own]
    route = ground.path_map(True, own).find(
        cell, goal, size=walker.size, obstacles=obstacles, fast=ground.fast_routes, **options
    )
    # In a recording of the first release, a walker who was walled in stays so.
    if route.outcome is PathOutcome.BLOCKED_START and ground.floor.scheduler.edition > 1:
        alone = ground.one_storey(own)
        return alone.find((cell, 0), (goal, 0), [obstacles], size=walker.size, **options)
    return route


def routes_within(walker: Occupant, cost: float, diagonals: Diagonals) -> dict[Cell, Route]:
    """The cheapest route to each cell that it can walk to for a cost, round everybody else."""
    if not cost >= 0:
        raise ValueError(f"a cost must be 0 or more, not {cost}")
    occupancy, (cell, own) = walker.occupancy, walker.spot
    others = occupancy.on_any_storey(walker)
    each, ground = _by_storey(walker, others), occupancy.map
    if walker.size == (1, 1):
        return ground.storeys().spread((cell, own), cost, each, diagonals, (1, 1))
    return ground.one_storey(own).spread((cell, 0), cost, [each[own]], diagonals, walker.size)


def _by_storey(walker: Occupant, obstacles: Iterable[Cell]) -> list[list[Cell]]:
    """A cell counts on the storeys of those who hold it, and on all if nobody does."""
    occupancy = walker.occupancy
    each: list[list[Cell]] = [[] for _ in range(occupancy.map.top + 1)]
    for cell in obstacles:
        storeys = {it.storey_held(cell) for it in occupancy.at(cell) if walker.collides_with(it)}
        if occupancy.holdings.is_held(walker.holder, CROWDS, 0, cell):
            storeys.add(0)
        for storey, cells in enumerate(each):
            if storey in storeys or not storeys:
                cells.append(cell)
    return each


def _highest_in_reach(walker: Occupant, start: Spot, goal: Cell) -> int:
    ground = walker.occupancy.map
    storeys = [it for it in range(ground.top, -1, -1) if ground.has_surface(goal, it)] or [0]
    for storey in storeys if len(storeys) > 1 else ():
        is_free = ground.path_map(True, storey).fits(goal)
        arrive, nobody = PathGoal.AT if is_free else PathGoal.NEXT_TO, [()] * (ground.top + 1)
        if ground.storeys().find(start, (goal, storey), nobody, arrive=arrive).reached:
            return storey
    return storeys[0]
