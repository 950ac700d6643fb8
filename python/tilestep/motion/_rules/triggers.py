"""Finding the triggers of some cells, and calling their handlers."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from typing import TYPE_CHECKING

from ..._data.words import unknown
from ...grid import Cell, FaceDirection, MapLayer
from ...world._task import log
from .._movers.endings import finish
from .player_moves import in_trigger

if TYPE_CHECKING:
    from .._movers.tiles import DynamicTile
    from .walker import Walker


class TriggerEvent(Enum):
    """What sets a trigger off. The value is its key in a rule."""

    ENTER = "on_enter"
    LEAVE = "on_leave"
    HIT = "on_hit"
    INTERACT = "on_interact"


@dataclass(frozen=True, slots=True)
class Trigger:
    """What a trigger's handler gets: `walker` set it off on `cell`, going or facing `direction`.

    A tile's trigger has that tile's `layer` and `num`, and also `tile` if it is a dynamic one.
    """

    name: str
    event: TriggerEvent
    walker: Walker
    cell: Cell
    direction: FaceDirection
    layer: MapLayer[DynamicTile] | None = None
    num: int = 0
    tile: DynamicTile | None = None


def triggers_at(
    walker: Walker, event: TriggerEvent, cells: Iterable[Cell], direction: FaceDirection
) -> list[Trigger]:
    """Those that a walker sets off. On each cell: static tiles, dynamic tiles, the cell itself."""
    terrain, realm, found = walker.terrain, walker.realm, []
    seen = {walker.tile}
    for cell in cells:
        for rule, layer, num, tile in terrain._sources(*cell):
            if tile in seen:
                continue
            if tile is not None:
                seen.add(tile)
            for name in getattr(rule, event.value):
                if walker is realm.hero or name in realm._for_anyone:
                    found.append(Trigger(name, event, walker, cell, direction, layer, num, tile))
    return found


async def fire(walker: Walker, triggers: Iterable[Trigger]) -> None:
    """Call the handlers one after another, each to its end."""
    handlers = walker.realm._handlers
    for trigger in triggers:
        if trigger.name in handlers:
            token = in_trigger.set(True)
            try:
                await finish(handlers[trigger.name](trigger))
            finally:
                with suppress(ValueError):  # A dropped world's coroutines are closed from outside.
                    in_trigger.reset(token)
        else:
            why = unknown("trigger", trigger.name, handlers)
            log.error("at %s: %s (on_trigger gives it a handler)", trigger.cell, why)
