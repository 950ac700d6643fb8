"""Finding the triggers of some cells, and calling their handlers."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from enum import Enum
from typing import Any, NamedTuple

from ..._data.words import unknown
from ...grid import Cell, FaceDirection, MapLayer
from ...world._internal import log
from .._movers.endings import finish
from .._movers.tiles import DynamicTile
from .footprints import cells_ahead
from .occupancy import Occupant
from .player_moves import in_trigger
from .trigger_calls import NO_ARGUMENTS, split_trigger, trigger_name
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
    args: Mapping[str, Any] = NO_ARGUMENTS


class Triggers:
    """The handlers of one realm. Only its hero sets off those that are not `for_anyone`."""

    # The C of plain steps reads these, by name.
    __slots__ = ("__dict__", "for_anyone")

    def __init__(self, turns: Turns) -> None:
        self.handlers: dict[str, Callable[[Found], object]] = {}
        self.for_anyone: set[str] = set()
        self._turns = turns

    def at(
        self, walker: Occupant, event: TriggerEvent, cells: Iterable[Cell], direction: FaceDirection
    ) -> list[Found]:
        """Those that a walker sets off. On each cell: static tiles, dynamic ones, then its own."""
        is_hero, seen, found = walker is self._turns.hero, {walker.tile}, []
        key = event.value
        for cell in cells if is_hero or self.for_anyone else ():
            storey = walker.occupancy.map.top and (
                walker.storey_left if event is TriggerEvent.LEAVE else walker.storey_at(cell)
            )
            for rule, layer, num, tile in walker.occupancy.sources(*cell, storey):
                if tile in seen:
                    continue
                if tile is not None:
                    seen.add(tile)
                for name in getattr(rule, key):
                    if is_hero or self.name_in(name) in self.for_anyone:
                        found.append(Found(name, event, walker, cell, direction, layer, num, tile))
        return found

    def meet(self, walker: Occupant, old: Cell, new: Cell) -> bool:
        """Whether a step of one who is not the hero sets any off."""
        size, way = walker.size, FaceDirection.UNKNOWN
        return bool(self.for_anyone) and bool(
            self.at(walker, TriggerEvent.LEAVE, cells_ahead(new, old, size), way)
            or self.at(walker, TriggerEvent.ENTER, cells_ahead(old, new, size), way)
        )

    def name_in(self, text: str) -> str:
        """Whose handler a rule's text calls. A handler's own name may have brackets."""
        return text if text in self.handlers else trigger_name(text)

    async def fire(self, triggers: Iterable[Found]) -> None:
        """Call the handlers one after another, each to its end."""
        for trigger in triggers:
            if trigger.name not in self.handlers:
                name, args = split_trigger(trigger.name)
                trigger = trigger._replace(name=name, args=args)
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
