"""The rows of a crowd's arrays, byte for byte as native/crowd.h has them."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...grid import FaceDirection

Rows = NDArray[np.int64]

# A member's `state`. One that steps or pauses acts again at its `due`. One that waits does so
# for a turn, or for its floor to wake. The row of one that is gone stays until rows are packed.
IDLE, STEPPING, PAUSING, WAITING, GONE = range(5)
# Its `flags`: its step holds two corners; its step is a walk; its plan rests with its floor.
SWEEPS, WALKS, ENDLESS = 1, 2, 4

MAX_MEMBERS = 10_000_000
"""Those that are gone add up to a third more rows. The agenda has 24 bits for a row."""
MAX_TIME = 3_600_000_000
"""The longest step or pause, in microseconds."""

POSE = np.dtype(
    [
        ("x", "<i4"), ("y", "<i4"), ("start", "<i8"), ("duration", "<u4"), ("num", "<u4"),
        ("dx", "<i2"), ("dy", "<i2"), ("face", "u1"), ("anim", "u1"), ("state", "u1"),
        ("move", "u1"),
    ]
)  # fmt: skip
"""All that a view needs. At rest `dx` and `dy` are 0. A jump's `move` is 0."""

MIND = np.dtype(
    [
        ("due", "<i8"), ("order", "<u4"), ("speed", "<u4"), ("luck", "<u4"), ("id", "<i4"),
        ("plan", "<i4"), ("place", "<i4"), ("count", "<i4"), ("home_x", "<i4"), ("home_y", "<i4"),
        ("turn", "<i4"), ("skip", "<u2"), ("flags", "<u2"), ("came_x", "<i2"), ("came_y", "<i2"),
    ]
)  # fmt: skip
"""The rest. Of those due together the oldest `order` acts first. A `plan` of -1 is none."""

EVENT = np.dtype(
    [
        ("time", "<i8"), ("id", "<i4"), ("x", "<i4"), ("y", "<i4"), ("kind", "<i4"),
        ("detail", "<i4"), ("kept", "<i4"),
    ]
)  # fmt: skip
ARRIVED, BLOCKED, ENTERED, LOOPED = range(4)

# The places in a crowd's counts: the last `order` given out, and sums that only grow.
ORDER, TRIES, STEPS, CHANGES = range(4)


def poses_in(memory: NDArray[np.uint8]) -> NDArray[np.void]:
    """Poses in all but 32 of some bytes, placed so that none lies across two lines of the cache."""
    skipped = -memory.__array_interface__["data"][0] % POSE.itemsize
    return memory[skipped : skipped - POSE.itemsize].view(POSE)


def whole_numbers(values: ArrayLike, what: str, low: int, high: int) -> NDArray[np.int64]:
    """One whole number or many, each from `low` to `high`."""
    array = np.asarray(list(values) if isinstance(values, set | frozenset) else values)
    if array.size and array.dtype.kind not in "iu":
        raise TypeError(f"{what} must be whole numbers, not {array.dtype} values")
    if array.size and not low <= int(array.min()) <= int(array.max()) <= high:
        raise ValueError(f"{what} must be from {low:,} to {high:,}")
    return array.astype(np.int64)


def microseconds(speeds: ArrayLike) -> NDArray[np.int64]:
    """The time that a step takes at speeds in milliseconds a cell."""
    times = np.rint(np.asarray(speeds, np.float64) * 1000)
    if not ((times >= 0) & (times <= MAX_TIME)).all():
        raise ValueError(f"a speed is from 0 to {MAX_TIME // 1000:,} milliseconds a cell")
    return np.asarray(times, np.int64)


def milliseconds(cells_per_second: ArrayLike) -> NDArray[np.float64]:
    """Speeds in cells a second as milliseconds a cell."""
    speeds = np.asarray(cells_per_second, np.float64)
    if not (speeds >= 1_000_000 / MAX_TIME).all():
        raise ValueError("a speed is more than zero cells a second, and at least one cell an hour")
    return np.asarray(1000 / speeds)


def one_each(values: NDArray[Any], count: int, what: str) -> NDArray[Any]:
    """A value for each of `count` members, from one for all or one for each."""
    if values.ndim and values.shape != (count,):
        raise ValueError(f"expected one {what}, or one for each of {count:,}, not {values.size:,}")
    return np.broadcast_to(values, count)


def facings(face: ArrayLike, count: int) -> NDArray[np.int64]:
    """A facing for each of `count` members, from one for all or one for each."""
    return one_each(whole_numbers(face, "facings", 0, max(FaceDirection)), count, "facing")
