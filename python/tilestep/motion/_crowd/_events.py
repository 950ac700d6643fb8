"""What happened to a crowd's members since the last tick."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .._top import BlockReason

REASONS = {1: BlockReason.BOUNDS, 2: BlockReason.TERRAIN, 3: BlockReason.OCCUPIED}


@dataclass(frozen=True, slots=True, eq=False)
class CrowdEvents:
    """Events of one kind, in their order: the members' `ids`, the cells, and the world's `times`.

    A member may be in it twice, or have been removed since.
    """

    ids: NDArray[np.int32]
    x: NDArray[np.int32]
    y: NDArray[np.int32]
    times: NDArray[np.int64]

    def __len__(self) -> int:
        return len(self.ids)


def batch(events: NDArray[np.void]) -> CrowdEvents:
    """The public form of some rows of `EVENT`."""
    return CrowdEvents(*(events[name].copy() for name in ("id", "x", "y", "time")))
