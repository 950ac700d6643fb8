"""The orders of the crowd in the great hall. It needs no engine."""

from enum import IntEnum

import numpy as np

from tilestep import Crowd, PathMap, Walker

_THINKS_EVERY = 10
"""Ticks."""
_EARSHOT = 20
"""Within this many cells of the hero, they follow her."""
_FRIGHT = 12
"""Within this many, they flee."""
_CELLS_EACH = 4
"""Newcomers are spread over this many cells for each member, round the hero."""


class Mood(IntEnum):
    """What those near the hero do. The others always wander."""

    WANDER = 0
    FOLLOW = 1
    FLEE = 2


class Throng:
    """Keeps a crowd at a size, and has it mind the hero."""

    def __init__(self, crowd: Crowd, hero: Walker, nums: list[int]) -> None:
        self.crowd, self.hero, self.mood = crowd, hero, Mood.WANDER
        self._nums, self._ticks = nums, 0
        self._led = np.zeros(0, np.int32)
        world = crowd.realm.world
        self._random = np.random.default_rng(world.random.getrandbits(64))
        world.add_hook(on_tick=lambda _: self._think())

    def resize(self, count: int) -> None:
        """Send the farthest away, or call newcomers to where the crowd is thin."""
        crowd, here = self.crowd, (self.hero.tile.x, self.hero.tile.y)
        if (wanted := count - len(crowd)) < 0:
            crowd.remove(crowd.ids[np.argsort(_remoteness(crowd.cells - here))[count:]])
            self._led = np.intersect1d(self._led, crowd.ids)
        elif wanted:
            free = crowd.free_cells()
            outer = min(count * _CELLS_EACH - len(crowd), len(free)) - 1
            inner = max(0, outer + 1 - wanted * _CELLS_EACH)
            ring = np.argpartition(_remoteness(free - here), (inner, outer))[inner : outer + 1]
            cells = free[np.sort(self._random.choice(ring, wanted, replace=False))]
            nums, speeds = (
                self._random.choice(self._nums, wanted),
                self._random.uniform(size=wanted),
            )
            crowd.wander(crowd.add(nums, cells, speed=180 + 140 * speeds))

    def _think(self) -> None:
        self._ticks += 1
        if self._ticks % _THINKS_EVERY or not (self.mood or len(self._led)):
            return
        crowd, x, y = self.crowd, self.hero.tile.x, self.hero.tile.y
        led = self._led[:0]
        if self.mood:
            across, along = (crowd.cells - np.array([x, y], np.int32)).T
            reach = _EARSHOT if self.mood is Mood.FOLLOW else _FRIGHT
            squares = across * across + along * along
            led = crowd.ids[squares <= reach**2]
            crowd.follow(self._map_around(x, y, reach + 3).distance_field(self._goals(x, y)), led)
        crowd.wander(np.setdiff1d(self._led, led))
        self._led = led

    def _goals(self, x: int, y: int) -> list[tuple[int, int]]:
        """The ring of cells to flee to, or to gather on without walling the hero in."""
        radius = 3 if self.mood is Mood.FOLLOW else _FRIGHT + 1
        span = range(-radius - 1, radius + 2)
        ring = ((dx, dy) for dx in span for dy in span if 0 <= np.hypot(dx, dy) - radius < 1)
        return [(x + dx, y + dy) for dx, dy in ring]

    def _map_around(self, x: int, y: int, reach: int) -> PathMap:
        """A field over the whole hall would cost many frames' worth of walking."""
        side, left, top = 2 * reach + 1, x - reach, y - reach
        layer, paths = self.crowd.layer, PathMap(side, side, origin=(left, top))
        xs, ys = np.arange(side) + left - layer.origin[0], np.arange(side) + top - layer.origin[1]
        is_open = layer.cells[np.ix_(ys % layer.height, xs % layer.width)] == 0
        is_open &= np.outer(ys % layer.height == ys, xs % layer.width == xs)
        paths.set_area(left, top, cost=np.where(is_open, 1.0, np.inf))
        return paths


def _remoteness(offsets: np.ndarray) -> np.ndarray:
    """It is the same all along an ellipse of the screen's shape."""
    return np.asarray(np.hypot(offsets[:, 0] * 9, offsets[:, 1] * 16))
