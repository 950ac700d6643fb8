"""Where the players are, worked out once a tick for all the monsters that look."""

from __future__ import annotations

from typing import Any

from ...grid import GridFloor
from ...motion import Realm, Walker
from ...paths._internal import core
from .._core.system import ActorSystem, Entity
from .reach import distance_in_sight


class PlayerPositions:
    """The players of each floor by their cells. It only narrows a search."""

    def __init__(self, realm: Realm) -> None:
        self._world, self._turns = realm.world, realm.referee.turns
        system = ActorSystem.of(realm.world)
        self._places, self._entities = system.places, system.entities
        self._tick = self._turn = -1
        self._floors: dict[GridFloor[Any], core.Survey] = {}

    def forget(self) -> None:
        """Look again, though the tick may have the same number."""
        self._floors = {}

    def nearest_player(self, walker: Walker, sight: float) -> Entity | None:
        """The nearest living player that a walker sees; of several, the oldest."""
        ground, tick, turn = walker.occupancy.map, self._world.tick_count, self._turns.count
        if tick != self._tick or turn != self._turn:
            self._tick, self._turn, self._floors = tick, turn, {}
        survey = self._floors.get(ground.floor) or self._survey(ground.floor)
        # Among other cells than squares, a step may change x or y by two.
        span = sight // 1 if ground.board.is_plain else 2 * (sight // 1) + 2
        nearest, least = None, None
        for place in survey.near(walker, span):
            if place.listed and is_prey(player := self._entities[place.id]):
                distance = distance_in_sight(walker, player, sight)
                if distance is not None and (least is None or (distance, place.id) < least):
                    nearest, least = player, (distance, place.id)
        return nearest

    def _survey(self, floor: GridFloor[Any]) -> core.Survey:
        players = self._places.kinds_on(floor.name).get("player")
        survey = self._floors[floor] = core.Survey({} if players is None else players.members)
        return survey


def is_prey(entity: Entity) -> bool:
    """Whether an entity is somewhere, and not dead."""
    return entity.place.listed and not getattr(entity.actor, "is_dead", False)
