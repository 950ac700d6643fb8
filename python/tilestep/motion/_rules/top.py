"""What the hero's mover asks of its top implementation, and the answers that a step can get."""

from __future__ import annotations

from collections.abc import Awaitable
from enum import Enum, IntEnum
from typing import Protocol

from ..._dataclass import dataclass
from ...grid import Cell, FaceDirection
from ...world import World
from .._movers.tiles import DynamicTile


@dataclass(frozen=True, slots=True)
class HeroMoverConfig:
    """A hero mover's three settings."""

    ignore_terrain: bool = False
    """Go through everything on the map, and tell the top implementation of nothing."""
    auto_save: bool = False
    """Call the `on_auto_save` hooks."""
    allow_out_bound: bool = False
    """Allow steps off the map."""


class HeroMoveCode(IntEnum):
    """The `code` that a hero mover's step hooks get. Any but `STEP` ends the run."""

    STEP = 0
    """The step happens."""
    STOP = 1
    """It is dropped, and the top implementation is not told."""
    HIT = 2
    """It runs into something."""
    CANNOT_MOVE = 3
    """It is refused."""


class BlockReason(Enum):
    """Why a step cannot be made."""

    BOUNDS = "bounds"
    """It leaves the map."""
    TERRAIN = "terrain"
    """A solid cell, a one-way edge, a corner, or a box that does not give way."""
    OCCUPIED = "occupied"
    """Another walker or a crowd's member stands there, or is on its way there."""
    RULE = "rule"
    """A top implementation of the game's own refuses it, or there is none."""


@dataclass(frozen=True, slots=True)
class Blocked:
    """A step to `cell` cannot be made. `tile` is the walker's tile in the way, if there is one."""

    reason: BlockReason
    cell: Cell
    tile: DynamicTile | None = None


@dataclass(frozen=True, slots=True)
class HeroMoveTopHandler:
    """One step, from `curr_loc` to `next_loc`. `face` is the facing, and `state` the world."""

    curr_loc: Cell
    next_loc: Cell
    direction: FaceDirection
    floor_id: str
    face: FaceDirection
    state: World | None
    tile: DynamicTile
    sliding: bool = False


class _WithoutPush(HeroMoveTopHandler):
    __slots__ = ()


def handler_kind(push: bool) -> type[HeroMoveTopHandler]:
    """A handler's class carries `push` through a game's top implementation to the default one."""
    return HeroMoveTopHandler if push else _WithoutPush


def may_push(handler: HeroMoveTopHandler) -> bool:
    """Whether the step may move boxes."""
    return not handler.sliding and not isinstance(handler, _WithoutPush)


class PassPredicate(Protocol):
    """Judges walking steps. It may be asked at any time, so it must change nothing."""

    def can_pass(self, handler: HeroMoveTopHandler) -> bool:
        """False refuses the step."""

    def should_hit(self, handler: HeroMoveTopHandler) -> bool:
        """Asked if it can pass. True makes the step a hit, and the hero stays."""


class HeroMoveTopImpl(Protocol):
    """Decides a hero's steps and hears of them. The four events may be plain or async."""

    def predicate(self) -> PassPredicate:
        """What judges walking steps."""

    def in_bound(self, x: int, y: int, floor_id: str) -> bool:
        """Whether a cell is on the map."""

    def enter(self, handler: HeroMoveTopHandler) -> Awaitable[None] | None:
        """The hero has come to `next_loc`. Called after `leave`."""

    def leave(self, handler: HeroMoveTopHandler) -> Awaitable[None] | None:
        """The hero has left `curr_loc`."""

    def hit(self, handler: HeroMoveTopHandler) -> Awaitable[None] | None:
        """The hero ran into `next_loc`."""

    def cannot_enter(self, handler: HeroMoveTopHandler) -> Awaitable[None] | None:
        """The step was refused."""
