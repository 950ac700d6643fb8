"""Steps that unfold into plain ones as they are run. How they do so is no concern of a mover."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import KW_ONLY
from functools import singledispatch
from typing import Any, Protocol

from ..._dataclass import dataclass
from ..._unpromised import internal
from .endings import EndReason
from .steps import Dir, ObjectMoveStep, ObjectMoveType


@dataclass(frozen=True, slots=True)
class RouteStep(ObjectMoveStep):
    """Base of the steps that a run turns into `Dir` steps, one at a time."""

    type = ObjectMoveType.ROUTE
    _: KW_ONLY
    diagonal: bool = False
    """Whether it takes those diagonal steps that its realm allows."""

    @internal
    def is_endless(self) -> bool:
        """Whether it never ends by itself. Such a run outlasts a restore."""
        return False

    @internal
    def may_rest(self) -> bool:
        """Whether rules may hold it back, as they do a plan that loops."""
        return False


@dataclass(frozen=True, slots=True)
class RouteReport:
    """How a `move_to`, `follow` or `wander` has gone so far."""

    arrived: bool
    """Whether it is at its goal, and not just as near as it can get."""
    steps: int
    detours: int
    """How often it took another way because its own was closed."""
    waited: float
    """The seconds, or turns, for which a closed way held it up."""


class Unfolding(Protocol):
    """One such step under way."""

    step: Any
    over: bool

    @property
    def report(self) -> RouteReport: ...

    async def advance(self) -> Dir | EndReason | None:
        """The next step; `FINISHED` or why it failed; or None after some waiting."""

    def snapshot(self) -> dict[str, Any]: ...

    def restore(self, data: Mapping[str, Any]) -> None: ...


@singledispatch
def unfold(step: RouteStep, tile: Any) -> Unfolding:
    """Begin a step on what is to make it. `_journeys` registers a way for each kind."""
    raise TypeError(f"no mover knows how to take the step {step!r}")
