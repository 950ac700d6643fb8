"""Finding the triggers of some cells, and calling their handlers."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from enum import Enum
from typing import NamedTuple

from ..._data.words import unknown
from ...grid import Cell, FaceDirection, MapLayer
from ...world._internal import log
from .._movers.endings import finish
from .._movers.tiles import DynamicTile
from .occupancy import Occupant
from .player_moves import in_trigger
from .turns import Turns


class TriggerEvent(Enum):
    """What sets a trigger off. The value is its key in a rule."""

    ENTER = "on_enter"
    LEAVE = "on_leave"
    HIT = "on_hit"
    INTERACT = "on_interact"


class Found(NamedTuple):
    """The fields of a `Trigger`, which the realm makes for the handler."""

    name: str
    event: TriggerEvent
    walker: Occupant
    cell: Cell
    direction: FaceDirection
    layer: MapLayer[DynamicTile] | None
    num: int
    tile: DynamicTile | None


class Triggers:
    """The handlers of one realm. Only its hero sets off those that are not `for_anyone`."""

    def __init__(self, turns: Turns) -> None:
        self.handlers: dict[str, Callable[[Found], object]] = {}
        self.for_anyone: set[str] = set()
        self._turns = turns

    def at(
        self, walker: Occupant, event: TriggerEvent, cells: Iterable[Cell], direction: FaceDirection
    ) -> list[Found]:
        """Those that a walker sets off. On each cell: static tiles, dynamic ones, then its own."""
        is_hero, seen, found = walker is self._turns.hero, {walker.tile}, []
        for cell in cells if is_hero or self.for_anyone else ():
            for rule, layer, num, tile in walker.occupancy.sources(*cell):
                if tile in seen:
                    continue
                if tile is not None:
                    seen.add(tile)
                for name in getattr(rule, event.value):
                    if is_hero or name in self.for_anyone:
                        found.append(Found(name, event, walker, cell, direction, layer, num, tile))
        return found

    async def fire(self, triggers: Iterable[Found]) -> None:
        """Call the handlers one after another, each to its end."""
        for trigger in triggers:
            if trigger.name in self.handlers:
                token = in_trigger.set(True)
                try:
                    await finish(self.handlers[trigger.name](trigger))
                finally:
                    with suppress(
                        ValueError
                    ):  # A dropped world's coroutines are closed from outside.
                        in_trigger.reset(token)
            else:
                why = unknown("trigger", trigger.name, self.handlers)
                log.error("at %s: %s (on_trigger gives it a handler)", trigger.cell, why)
