"""Where a click leads. The kit's routes foresee no slide or hop, so these are planned here."""

from __future__ import annotations

from collections.abc import Iterator
from math import dist
from typing import TYPE_CHECKING

from tilestep import Cell, Dir, FaceDirection, Walker

from .sides import ahead

if TYPE_CHECKING:
    from .dungeon import Dungeon

SIDES = FaceDirection.LEFT, FaceDirection.UP, FaceDirection.RIGHT, FaceDirection.DOWN
"""Of two ways of one length, a click takes the one that comes first here."""
LEDGES = "ledge_left", "ledge_up", "ledge_right", "ledge_down"

Ways = dict[Cell, tuple[FaceDirection, ...]]


def plan_click(dungeon: Dungeon, hero: Walker, goal: Cell) -> list[Dir] | None:
    """The steps for a click, or None if the kit's own route will do.

    A click on a box beside the hero pushes it. A click makes one slide or hop at most, so it
    solves no puzzle, and only one that gets there, since there may be no way back.
    """
    for side in SIDES:
        if ahead(dungeon.cell, side) == goal and dungeon.has_box(goal):
            return [Dir(side)]
    if not (leaps := set(dungeon.tiles.cells("ice", *LEDGES))):
        return None
    return [Dir(side) for side in _Search(dungeon, goal, leaps).best_way()]


class _Search:
    def __init__(self, dungeon: Dungeon, goal: Cell, leaps: set[Cell]) -> None:
        self.dungeon, self.goal, self.leaps = dungeon, goal, leaps
        self.map = dungeon.hero.terrain.path_map
        self.stairs = set(dungeon.tiles.cells("stairs_down"))
        self.taken = dungeon.hero.obstacles()

    def best_way(self) -> tuple[FaceDirection, ...]:
        start, goal = self.dungeon.cell, self.goal
        on_foot = self.spread({start: ()})
        if (way := self.arrival(on_foot)) is not None:
            return way
        landings: Ways = {}
        for way, passed in self.leaps_from(on_foot):
            if goal in passed:
                return way
            if self.stairs.isdisjoint(passed):
                landings.setdefault(passed[-1], way)
        if (way := self.arrival(self.spread(landings))) is not None:
            return way
        if start in self.leaps:  # In the middle of the ice, a rough direction is enough.
            on_foot |= {cell: way for cell, way in landings.items() if len(way) == 1}
        return on_foot[min(on_foot, key=lambda cell: dist(cell, goal))]

    def arrival(self, ways: Ways) -> tuple[FaceDirection, ...] | None:
        """The shortest of these ways onto the goal, or beside one that cannot be entered."""
        goal = self.goal
        is_free = self.map.fits(goal) and goal not in self.taken
        ends = [goal] if is_free else [ahead(goal, side) for side in SIDES]
        return min((ways[end] for end in ends if end in ways), key=len, default=None)

    def spread(self, starts: Ways) -> Ways:
        """The ways to all cells that can be reached from these over firm ground."""
        ways, queue = dict(starts), list(starts)
        for cell in queue:
            for side in SIDES:
                near = ahead(cell, side)
                if near in ways or near in self.leaps or not self.can_step(cell, side):
                    continue
                if near == self.goal or near not in self.stairs:
                    ways[near] = (*ways[cell], side)
                    queue.append(near)
        return ways

    def leaps_from(self, ways: Ways) -> Iterator[tuple[tuple[FaceDirection, ...], list[Cell]]]:
        """Each way that ends in a slide or hop, with the cells that this passes."""
        for cell, way in ways.items():
            for side in SIDES:
                if ahead(cell, side) in self.leaps and (passed := self.follow(cell, side)):
                    yield (*way, side), passed

    def follow(self, cell: Cell, side: FaceDirection) -> list[Cell]:
        footing, passed = self.dungeon.footing, list[Cell]()
        while self.can_step(cell, side):
            cell = ahead(cell, side)
            if footing.is_ledge(cell):
                landing = [cell, ahead(cell, side)] if footing.can_land(cell, side) else []
                return passed + landing
            passed.append(cell)
            if cell not in self.leaps:
                break
        return passed

    def can_step(self, cell: Cell, side: FaceDirection) -> bool:
        return self.map.can_step(cell, side) and ahead(cell, side) not in self.taken
