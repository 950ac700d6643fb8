"""A hero mover's settings, and what it holds during a step."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from typing import Any

from .top import Blocked, HeroMoveTopHandler, HeroMoveTopImpl


@dataclass(frozen=True, slots=True)
class HeroMoverConfig:
    """A hero mover's three settings."""

    ignore_terrain: bool = False
    """Go through everything on the map, and tell the top implementation of nothing."""
    auto_save: bool = False
    """Call the `on_auto_save` hooks."""
    allow_out_bound: bool = False
    """Allow steps off the map."""


class AutoSaveMoment(Enum):
    """Why `on_auto_save` is called."""

    BEFORE_HIT = "before_hit"
    FLOOR_CHANGED = "floor_changed"


@dataclass(slots=True)
class HeroState:
    """What a hero mover has beyond a tile's mover."""

    config: HeroMoverConfig = HeroMoverConfig()
    top: HeroMoveTopImpl | None = None
    handler: HeroMoveTopHandler | None = None
    quiet: bool = False
    was_plain: bool = False
    blocked: Blocked | None = None
    saved: Mapping[str, Any] | None = None
    """What a restore has left for the realm to start."""
