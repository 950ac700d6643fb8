"""The index of a world's boxes by floor and kind, in which each `core.Place` files itself."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from math import isfinite

from ...paths._internal import core
from ...world._internal import Scheduler

Point = tuple[float, float]
Box = tuple[float, float, float, float]


def checked_pair(what: str, x: float, y: float) -> Point:
    """Two finite numbers as floats."""
    if not (isfinite(x) and isfinite(y)):
        raise ValueError(f"{what} must be two finite numbers, not ({x}, {y})")
    return float(x), float(y)


class PlaceIndex:
    """The buckets of one world, by floor and kind."""

    def __init__(self, clock: Scheduler) -> None:
        self.clock = clock
        self._floors: dict[str, dict[str, core.SpatialHash[core.Place]]] = {}

    def kinds_on(self, floor: str) -> Mapping[str, core.SpatialHash[core.Place]]:
        """Those of a floor, by kind."""
        return self._floors.get(floor, {})

    def select(self, floor: str | None, kind: str | None) -> Iterable[core.SpatialHash[core.Place]]:
        """Those of a floor and a kind, where None stands for all."""
        if floor is None:
            return [buckets for name in self._floors for buckets in self.select(name, kind)]
        kinds = self._floors.get(floor)
        if kinds is None:
            return ()
        if kind is None:
            return kinds.values()
        return (kinds[kind],) if kind in kinds else ()

    def buckets_for(self, floor: str, kind: str) -> core.SpatialHash[core.Place]:
        """Where a place is to be filed."""
        kinds = self._floors.setdefault(floor, {})
        if kind not in kinds:
            kinds[kind] = core.SpatialHash((floor, kind))
        return kinds[kind]

    def drop(self, buckets: core.SpatialHash[core.Place]) -> None:
        """The last place has left them."""
        floor, kind = buckets.key
        del self._floors[floor][kind]
        if not self._floors[floor]:
            del self._floors[floor]

    def clear(self) -> None:
        """Hold nothing. Each place is then told to `forget`."""
        self._floors.clear()
