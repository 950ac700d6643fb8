"""Finding free cells for new members of a crowd, and putting them there."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._rules.occupancy import CROWDS, WALKERS
from .arrays import (
    MAX_MEMBERS,
    MIND,
    POSE,
    facings,
    microseconds,
    one_each,
    whole_numbers,
)
from .members import Members

Pairs = NDArray[np.int64]

_INT32 = -(2**31), 2**31 - 1


def open_places(members: Members, places: Any = slice(None)) -> NDArray[np.bool_]:
    """For some places in the ground, or for all, whether a member could be put there."""
    ground, floor = members.ground, members.terrain.occupancy
    pairs = floor.holdings.held_pairs(members.holder, WALKERS | CROWDS, 0, floor.map.box)
    closed = ground.solid() | ground.held()
    closed[ground.places(*np.frombuffer(pairs, np.int32).reshape(-1, 2).T)] = True
    return np.asarray(~closed[places], np.bool_)


def free_cells(members: Members) -> Pairs:
    """See `Crowd.free_cells`."""
    ground = members.ground
    rows, columns = np.divmod(np.flatnonzero(open_places(members)), ground.width + 2)
    return np.stack([columns + ground.left - 1, rows + ground.top - 1], axis=1)


def within(cells: Pairs, area: tuple[int, int, int, int] | None) -> Pairs:
    """Those in (x, y, width, height); with None, all."""
    if area is None:
        return cells
    offsets = cells - area[:2]
    inside: Pairs = cells[((offsets >= 0) & (offsets < area[2:])).all(axis=1)]
    return inside


def pick(members: Members, cells: Pairs, count: int) -> Pairs:
    """`count` of the cells at random, in the order that they had."""
    # The keys differ in their low half, so every way of finding the least gives the same.
    keys = members.roll(len(cells)).astype(np.uint64) << 32 | np.arange(len(cells), dtype=np.uint64)
    return cells[np.sort(np.argpartition(keys, count - 1)[:count])] if count else cells[:0]


def add(
    members: Members, num: ArrayLike, cells: ArrayLike, speed: ArrayLike, face: ArrayLike | None
) -> NDArray[np.int32]:
    """See `Crowd.add`."""
    pairs = whole_numbers(cells, "cells", *_INT32)
    if pairs.size and (pairs.ndim > 2 or pairs.shape[-1:] != (2,)):
        raise ValueError(f"cells must be pairs of x and y, not of the shape {pairs.shape}")
    x, y = pairs.reshape(-1, 2).T
    count = len(x)
    if (
        len(members.poses) - members.gone + count > MAX_MEMBERS
        or members.last_id + count > _INT32[1]
    ):
        raise ValueError(f"a crowd has at most {MAX_MEMBERS:,} members, and 2**31 ids in all")
    poses, minds = np.zeros(count, POSE), np.zeros(count, MIND)
    poses["x"], poses["y"], minds["plan"] = x, y, -1
    poses["num"] = one_each(whole_numbers(num, "tile numbers", 0, 2**32 - 1), count, "number")
    minds["speed"] = one_each(microseconds(speed), count, "speed")
    faces = None if face is None else facings(face, count)
    _check_free(members, x, y)
    if (binder := members.layer.dynamic_layer.face_binder) is not None:
        nums, kinds = np.unique(poses["num"], return_inverse=True)
        poses["face"] = np.array([binder.get_face_direction(n) for n in nums.tolist()])[kinds]
    minds["luck"] = members.roll(count)
    rows = members.append(poses, minds)
    if faces is not None:
        members.turn(rows, faces)
    ids: NDArray[np.int32] = members.ids[rows]
    return ids


def _check_free(members: Members, x: NDArray[np.int64], y: NDArray[np.int64]) -> None:
    terrain, places = members.terrain, members.ground.places(x, y)
    is_first = np.zeros(len(places), bool)
    is_first[np.unique(places, return_index=True)[1]] = True
    if len(bad := np.flatnonzero(~(is_first & open_places(members, places)))):
        cell = x.item(bad[0]), y.item(bad[0])
        why = "taken" if is_first[bad[0]] else "given twice"
        if terrain.path_map.is_solid(*cell):
            why = "solid" if terrain.in_bounds(*cell) else "outside the floor"
        raise ValueError(f"no member can be put on {cell}: it is {why}")
