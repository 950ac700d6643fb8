"""What happened to a crowd's members since the last tick."""

from __future__ import annotations

from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from ..._dataclass import dataclass
from ...world._internal import Hook, Scheduler, log
from .._rules.top import BlockReason
from .arrays import ARRIVED, BLOCKED, ENTERED, LOOPED
from .members import Members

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


class Listened(Protocol):
    """A crowd, as that which has the hooks."""

    def hooks_named(self, name: str) -> tuple[Hook, ...] | None: ...

    def notify_hooks(self, scheduler: Scheduler, name: str, *args: object) -> None: ...


def batch(events: NDArray[np.void]) -> CrowdEvents:
    """The public form of some rows of `EVENT`."""
    return CrowdEvents(*(events[name].copy() for name in ("id", "x", "y", "time")))


def tell(crowd: Listened, members: Members) -> None:
    """Call a crowd's hooks, each with its part of what has happened since the last call."""
    events, scheduler = members.take_events(), members.terrain.floor.scheduler
    kinds, details = events["kind"], events["detail"]
    named: dict[str, list[int]] = {}
    for place in np.unique(details[kinds == ENTERED]).tolist():
        for name in members.triggers[place]:
            named.setdefault(name, []).append(place)
    for name, places in sorted(named.items()):
        entered = events[(kinds == ENTERED) & np.isin(details, places)]
        crowd.notify_hooks(scheduler, "on_trigger", crowd, batch(entered), name)
    for code, reason in REASONS.items():
        if len(blocked := events[(kinds == BLOCKED) & (details == code)]):
            crowd.notify_hooks(scheduler, "on_blocked", crowd, batch(blocked), reason)
    if len(arrived := events[kinds == ARRIVED]):
        crowd.notify_hooks(scheduler, "on_arrive", crowd, batch(arrived))
    if len(looped := events[kinds == LOOPED]):
        log.error(
            "%r: the plan of member %d loops while no time passes, and was stopped; "
            "it needs a step that takes time",
            crowd,
            looped["id"][0],
        )
