"""What the rules tell the view."""

from enum import StrEnum, auto
from typing import Protocol

from tilestep import Cell


class Event(StrEnum):
    """Something to be heard or seen. Its value is the name of its sound and of its effects."""

    BATTLE = auto()
    BREAK = auto()
    BUMP = auto()
    CATCH = auto()
    CAUGHT = auto()
    CHEST = auto()
    CLEARED = auto()
    COIN = auto()
    CRYSTAL = auto()
    DEATH = auto()
    DOOR = auto()
    DRINK = auto()
    GATE = auto()
    HEART = auto()
    HIT = auto()
    HOP = auto()
    HURT = auto()
    KEY = auto()
    LOCKED = auto()
    PLATE = auto()
    PUSH = auto()
    RESTART = auto()
    ROAR = auto()
    SHIELD = auto()
    SHOOT = auto()
    SLAIN = auto()
    SLAM = auto()
    SLIDE = auto()
    STAIRS = auto()
    STEP = auto()
    THROW = auto()
    WON = auto()


class Emit(Protocol):
    """Tells of something that has happened on a cell, or else where the hero stands."""

    def __call__(self, event: Event, cell: Cell | None = None, /) -> None: ...
