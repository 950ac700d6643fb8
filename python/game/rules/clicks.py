"""Where a click leads. The kit's routes foresee no slide or hop, so these are planned here."""

from collections.abc import Iterator
from math import dist

from tilestep import Cell, Dir, FaceDirection, Walker

from .footing import Footing
from .hero import Hero
from .sides import ahead
from .tiles import Tiles

SIDES = FaceDirection.LEFT, FaceDirection.UP, FaceDirection.RIGHT, FaceDirection.DOWN
"""Of two ways of one length, a click takes the one that comes first here."""
LEDGES = "ledge_left", "ledge_up", "ledge_right", "ledge_down"

Ways = dict[Cell, tuple[FaceDirection, ...]]


class Clicks:
    """Its `plan` is the steering's planner."""

    def __init__(self, hero: Hero, tiles: Tiles, footing: Footing) -> None:
        self._hero, self._tiles, self._footing = hero, tiles, footing

    def plan(self, walker: Walker, goal: Cell) -> list[Dir] | None:
        """The steps for a click, or None if the kit's own route will do.

        A click on a box beside the hero pushes it. A click makes one slide or hop at most, so it
        solves no puzzle, and only one that gets there, since there may be no way back.
        """
        start = self._hero.cell
        for side in SIDES:
            if ahead(start, side) == goal and self._tiles.has_box(goal):
                return [Dir(side)]
        if not (leaps := set(self._tiles.cells("ice", *LEDGES))):
            return None
        stairs = set(self._tiles.cells("stairs_down"))
        search = _Search(self._hero.walker, self._footing, goal, leaps, stairs)
        return [Dir(side) for side in search.best_way(start)]


class _Search:
    def __init__(
        self, walker: Walker, footing: Footing, goal: Cell, leaps: set[Cell], stairs: set[Cell]
    ) -> None:
        self.footing, self.goal, self.leaps, self.stairs = footing, goal, leaps, stairs
        self.map, self.taken = walker.terrain.path_map, walker.obstacles()

    def best_way(self, start: Cell) -> tuple[FaceDirection, ...]:
        goal = self.goal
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
        footing, passed = self.footing, list[Cell]()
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
