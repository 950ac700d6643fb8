"""The top implementation that follows a realm's tile rules."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...grid import Cell
from .occupancy import cells_ahead
from .stairs import change_floor
from .top import BlockReason, HeroMoveTopHandler, PassPredicate
from .triggers import Trigger, TriggerEvent, fire, triggers_at

if TYPE_CHECKING:
    from .realm import Realm
    from .walker import Walker


class DefaultHeroMoveTopImpl:
    """Tile rules, occupancy, pushing, triggers and stairs. Subclass or wrap it to change a part.

    A blocked step is a hit if a walker is in the way, or something with a hit trigger.
    """

    def __init__(self, realm: Realm) -> None:
        self.realm = realm
        """The realm that it belongs to."""

    def predicate(self) -> PassPredicate:
        """Itself: it has `can_pass` and `should_hit`."""
        return self

    def can_pass(self, handler: HeroMoveTopHandler) -> bool:
        """Whether the step leads anywhere: to its target, or to a hit."""
        walker = _walker(handler)
        blocked = walker._obstruction(handler)
        if blocked is None or blocked.reason is BlockReason.OCCUPIED:
            return True
        return self._hits_a_trigger(handler)

    def should_hit(self, handler: HeroMoveTopHandler) -> bool:
        """Whether something is in the way."""
        return _walker(handler)._obstruction(handler) is not None

    def in_bound(self, x: int, y: int, floor_id: str) -> bool:
        """Whether a cell lies in the box around the floor's layers."""
        return self.realm.terrain(floor_id).in_bounds(x, y)

    async def enter(self, handler: HeroMoveTopHandler) -> None:
        """Fire the enter triggers. Then the hero, if still there, takes any stairs."""
        walker = _walker(handler)
        terrain, tile = walker.terrain, handler.tile
        await fire(walker, _triggers(handler, TriggerEvent.ENTER))
        if walker is not self.realm.hero or walker.terrain is not terrain:
            return
        for cell in _entered(handler) if (tile.x, tile.y) == handler.next_loc else ():
            rules = (rule for rule, _, _, other in terrain._sources(*cell) if other is not tile)
            if flights := [rule.stairs for rule in rules if rule.stairs is not None]:
                stairs = flights[-1]
                there = self.realm.terrain(stairs.floor)
                change_floor(walker, there, stairs.cell or handler.next_loc, stairs.face)
                return

    async def leave(self, handler: HeroMoveTopHandler) -> None:
        """Fire the leave triggers."""
        walker = _walker(handler)
        cells = cells_ahead(handler.next_loc, handler.curr_loc, walker.size)
        await fire(walker, triggers_at(walker, TriggerEvent.LEAVE, cells, handler.direction))

    async def hit(self, handler: HeroMoveTopHandler) -> None:
        """Fire the hit triggers."""
        await fire(_walker(handler), _triggers(handler, TriggerEvent.HIT))

    async def cannot_enter(self, handler: HeroMoveTopHandler) -> None:
        """Nothing."""

    def _hits_a_trigger(self, handler: HeroMoveTopHandler) -> bool:
        return bool(_triggers(handler, TriggerEvent.HIT))


def _walker(handler: HeroMoveTopHandler) -> Walker:
    if handler.tile.walker is None:
        raise RuntimeError(f"{handler.tile!r} is in no realm; call realm.add(tile) first")
    return handler.tile.walker


def _entered(handler: HeroMoveTopHandler) -> tuple[Cell, ...]:
    return cells_ahead(handler.curr_loc, handler.next_loc, _walker(handler).size)


def _triggers(handler: HeroMoveTopHandler, event: TriggerEvent) -> list[Trigger]:
    return triggers_at(_walker(handler), event, _entered(handler), handler.direction)
