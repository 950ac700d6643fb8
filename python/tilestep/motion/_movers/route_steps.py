"""The steps that find their own way, as data for plans. `_journeys` carries them out."""

import math
from dataclasses import KW_ONLY, field
from enum import Enum
from operator import index

from ..._dataclass import dataclass
from ..._unpromised import internal
from ...grid import GridTile
from ...paths import PathGoal
from .steps import LATER
from .unfolding import RouteStep

TIMEOUT = 5.0
BUDGET = 8192


class WhenBlocked(Enum):
    """What a route does when its way is closed."""

    WAIT = "wait"
    """Wait for it to open, until the timeout."""
    REROUTE = "reroute"
    """Find another way."""
    GIVE_UP = "give_up"
    """End the run."""


@dataclass(frozen=True, slots=True)
class MoveTo(RouteStep):
    """Walk to a cell by the cheapest way."""

    x: int
    y: int
    _: KW_ONLY
    arrive: PathGoal = PathGoal.AT
    when_blocked: WhenBlocked = WhenBlocked.REROUTE
    timeout: float | None = TIMEOUT
    foresee_ice: bool = field(default=False, metadata=LATER)
    """Whether it chooses its way by where slides will end."""
    max_slides: int | None = field(default=None, metadata=LATER)
    """How many times a route that foresees ice may step onto it; None for any number."""
    storey: int | None = field(default=None, metadata=LATER)
    """The storey of the goal; None for the highest there that it can reach."""

    def __post_init__(self) -> None:
        _at_least(0, max_slides=self.max_slides, storey=self.storey)
        if self.max_slides is not None and not self.foresee_ice:
            raise ValueError("max_slides needs foresee_ice=True")
        self._convert(index, "x", "y")
        self._convert(PathGoal, "arrive")
        self._convert(WhenBlocked, "when_blocked")
        self._convert(_span, "timeout")


@dataclass(frozen=True, slots=True)
class Follow(RouteStep):
    """Keep within `distance` steps of a tile; of the hero if `target` is None."""

    target: GridTile | None = None
    _: KW_ONLY
    distance: int = 1
    until_reached: bool = False
    when_blocked: WhenBlocked = WhenBlocked.REROUTE
    timeout: float | None = None
    budget: int = BUDGET
    foresee_ice: bool = field(default=False, metadata=LATER)
    """Whether it chooses its way by where slides will end."""

    def __post_init__(self) -> None:
        if self.target is not None and not isinstance(self.target, GridTile):
            raise TypeError(f"follow takes a dynamic tile, not {self.target!r}")
        _at_least(1, distance=self.distance)
        _at_least(2, budget=self.budget)
        self._convert(WhenBlocked, "when_blocked")
        self._convert(_span, "timeout")

    @internal
    def is_endless(self) -> bool:
        return not self.until_reached


@dataclass(frozen=True, slots=True)
class Wander(RouteStep):
    """Take random steps, at most `radius` cells from where it began."""

    radius: int | None = None
    _: KW_ONLY
    count: int | None = None
    pause: float = 0.0

    def __post_init__(self) -> None:
        _at_least(0, radius=self.radius, count=self.count)
        self._convert(_span, "pause")

    @internal
    def is_endless(self) -> bool:
        return self.count is None

    @internal
    def may_rest(self) -> bool:
        return self.count is None


def _span(value: float | None) -> float | None:
    if value is not None and not 0 <= value < math.inf:
        raise ValueError(f"a time must be zero or more seconds or turns, not {value}")
    return None if value is None else float(value)


def _at_least(least: int, **values: int | None) -> None:
    for name, value in values.items():
        if value is not None and index(value) < least:
            raise ValueError(f"{name} must be {least} or more, not {value}")
