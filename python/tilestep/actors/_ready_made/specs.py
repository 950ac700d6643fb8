"""The numbers of the ready-made actors. Distances are in cells, and times in seconds."""

from __future__ import annotations

import math
from enum import Enum

from ..._data.words import unknown
from ..._dataclass import dataclass
from ...grid import Cell

MAX_AMOUNT = 1_000_000_000
MAX_SECONDS = 86_400
MAX_SIZE = 64

RANGES: dict[str, tuple[float, float]] = {
    "max_hp": (1, MAX_AMOUNT),
    "damage": (0, MAX_AMOUNT),
    "reach": (1, 256),
    "sight": (0, 256),
    "speed": (0.01, 1000),
    "chase_speed": (0.01, 1000),
    "cooldown": (0, MAX_SECONDS),
    "wind_up": (0, MAX_SECONDS),
    "patience": (0, MAX_SECONDS),
    "pause": (0, MAX_SECONDS),
    "revive_after": (0, MAX_SECONDS),
    "roam": (0, 1_000_000),
    "rolls": (0, 1000),
    "weight": (0, MAX_AMOUNT),
}


def _check(spec: object) -> None:
    for name, (low, high) in RANGES.items():
        value = getattr(spec, name, None)
        if value is not None and not (math.isfinite(value) and low <= value <= high):
            raise ValueError(f"{name} must be from {low} to {high}, not {value}")
    size = getattr(spec, "size", (1, 1))
    if len(size) != 2 or not all(1 <= side <= MAX_SIZE for side in size):
        raise ValueError(f"size must be a width and a height from 1 to {MAX_SIZE}, not {size}")


class Patrol(Enum):
    """What a monster without waypoints does while it has no target."""

    RANDOM = "random"
    """It strolls about its first cell."""
    STAND = "stand"
    """It stays where it is."""


@dataclass(frozen=True, slots=True)
class DropChance:
    """A row of a drop table: from `count[0]` to `count[1]` of `item`, or nothing if it is None.

    `num` is the number of a tile that shows the drop.
    """

    item: str | None
    weight: float = 1
    count: tuple[int, int] = (1, 1)
    num: int | None = None

    def __post_init__(self) -> None:
        _check(self)
        if isinstance(self.count, int):  # As in a file.
            object.__setattr__(self, "count", (self.count, self.count))
        if not 1 <= self.count[0] <= self.count[1]:
            raise ValueError(f"count must be a range from 1 up, such as (1, 3), not {self.count}")


@dataclass(frozen=True, slots=True)
class MonsterSpec:
    """A kind of monster. Speeds are cells a second; `chase_speed` is `speed` unless it is given."""

    name: str = "monster"
    max_hp: int = 10
    """Its hit points at the start, and at most."""
    damage: int = 1
    """The hit points that one attack takes."""
    reach: float = 1
    """How many cells far it hits, in line of sight; 1.5 includes the corners."""
    cooldown: float = 1
    """The seconds between two attacks."""
    sight: float = 6
    """How many cells far it sees."""
    patience: float = 3
    """The seconds for which it chases a player whom it no longer sees."""
    speed: float = 2
    chase_speed: float | None = None
    patrol: Patrol | tuple[Cell, ...] = Patrol.RANDOM
    """What it does while it has no target, or the cells that it walks round."""
    roam: int = 4
    """How many columns and rows a stroll strays from its first cell."""
    pause: float = 1
    """The seconds of rest at a waypoint, or after a stroll."""
    drops: tuple[DropChance, ...] = ()
    """The table of what it leaves behind."""
    rolls: int = 1
    """How many times a row of `drops` is drawn at its death."""
    size: tuple[int, int] = (1, 1)
    """The columns and rows that it covers."""
    wind_up: float = 0
    """The seconds between choosing the cells of an attack and striking them."""

    def __post_init__(self) -> None:
        _check(self)
        if isinstance(self.patrol, str):  # As in a file.
            words = [patrol.value for patrol in Patrol]
            if self.patrol not in words:
                raise ValueError(unknown("patrol", self.patrol, words))
            object.__setattr__(self, "patrol", Patrol(self.patrol))


@dataclass(frozen=True, slots=True)
class PlayerSpec:
    """A kind of player, who starts with `items`. With no `revive_after` it waits for `revive()`."""

    name: str = "player"
    max_hp: int = 100
    """Its hit points at the start, and at most."""
    damage: int = 1
    """The hit points that one attack takes."""
    reach: float = 1
    """How many cells far it hits, in line of sight; 1.5 includes the corners."""
    cooldown: float = 0.5
    """The seconds between two attacks."""
    revive_after: float | None = None
    items: tuple[tuple[str, int], ...] = ()
    size: tuple[int, int] = (1, 1)
    """The columns and rows that it covers."""
    in_party: bool = False
    """Whether it begins in the hero's party, and so is not made the hero itself."""

    def __post_init__(self) -> None:
        _check(self)


@dataclass(frozen=True, slots=True)
class NpcSpec:
    """A kind of NPC."""

    name: str = "npc"
    dialogue: str | None = None
    """The name of the dialogue that it says. Prefer `load_stories`.

    A story that is `on: talk`, with this NPC as its `who`, goes on after a load.
    """
    speaker: str = ""
    """The name that is shown with its lines."""
    size: tuple[int, int] = (1, 1)
    """The columns and rows that it covers."""
    in_party: bool = False
    """Whether it begins in the hero's party."""

    def __post_init__(self) -> None:
        _check(self)


ActorSpec = MonsterSpec | PlayerSpec | NpcSpec
