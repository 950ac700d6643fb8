"""How a scene's crowds come into a world, for the node and for `Scene.build` alike."""

import numpy as np

from ..._dataclass import dataclass
from ...grid import Cell, MapLayer
from ...motion import Crowd, DynamicTile, Realm
from ...motion._internal import pick, within
from .placing import cells_with


@dataclass(frozen=True, slots=True)
class CrowdSpec:
    """What the inspector of a `CrowdNode` says."""

    name: str
    nums: tuple[int, ...]
    count: int
    area: tuple[int, int, int, int] | None
    speed: float
    speed_spread: float
    wanders: bool
    pause: float
    roam: int | None
    spared_cells: tuple[Cell, ...]
    """No member begins on these, nor where one of `spared_tiles` is painted."""
    spared_tiles: tuple[int, ...]


def place_crowd(realm: Realm, layer: MapLayer[DynamicTile], spec: CrowdSpec) -> Crowd:
    """Make a crowd, and scatter its first members by the world's random source."""
    if not (spec.speed > 0 and 0 <= spec.speed_spread < 1):
        raise ValueError(f"{spec.name} needs a speed above 0, and a speed_spread from 0 to below 1")
    crowd = Crowd(realm, layer, name=spec.name)
    try:
        if spec.count:
            _scatter(crowd, spec)
    except Exception:
        crowd.close()
        raise
    return crowd


def _scatter(crowd: Crowd, spec: CrowdSpec) -> None:
    free, spared = crowd.free_cells(), list(spec.spared_cells)
    for layer in crowd.layer.floor.layers:
        spared += cells_with(layer, spec.spared_tiles)
    as_one = np.array([1 << 32, 1])
    fits = ~np.isin(free @ as_one, np.array(spared, np.int64).reshape(-1, 2) @ as_one)
    free, count, members = within(free[fits], spec.area), spec.count, crowd.member_arrays
    if not 0 <= count <= len(free):
        raise ValueError(f"{spec.name} has room for 0 to {len(free):,} members, not {count:,}")
    cells = pick(members, free, count)
    nums = np.array(spec.nums)[members.roll(count) % len(spec.nums)]
    speeds = spec.speed * (1 + spec.speed_spread * (members.roll(count) / 2**31 - 1))
    crowd.add(nums, cells, speed=1000 / speeds)
    if spec.wanders:
        crowd.wander(radius=spec.roam, pause=spec.pause)
