"""Where the players are, worked out once a tick for all the monsters that look."""

from __future__ import annotations

from typing import Any

from ...grid import GridFloor
from ...motion import Realm, Walker
from ...paths._internal import core
from .._core.system import ActorSystem, Entity
from .reach import distance_in_sight, place_of

_Player = tuple[int, int, Entity]


class PlayerPositions:
    """The players of each floor by their cells. It only narrows a search."""

    def __init__(self, realm: Realm) -> None:
        self._realm, self._system = realm, ActorSystem.of(realm.world)
        self._tick = self._turn = -1
        self._floors: dict[GridFloor[Any], tuple[core.SpatialHash[_Player], int]] = {}

    def forget(self) -> None:
        """Look again, though the tick may have the same number."""
        self._floors = {}

    def nearest_player(self, walker: Walker, sight: float) -> Entity | None:
        """The nearest living player that a walker sees; of several, the oldest."""
        realm, ground = self._realm, walker.occupancy.map
        tick, turn = realm.world.tick_count, realm.turn
        if tick != self._tick or turn != self._turn:
            self._tick, self._turn, self._floors = tick, turn, {}
        floor = ground.floor
        players, largest = self._floors.get(floor) or self._survey(floor)
        (x, y), (width, height), span = walker.destination, walker.size, int(sight)
        if not ground.board.is_plain:  # A step may change x or y by two.
            span = 2 * span + 2
        left, top = x - span - largest + 1, y - span - largest + 1
        right, bottom = x + width - 1 + span, y + height - 1 + span
        nearest, least = None, (sight + 1, 0)
        for at_x, at_y, player in players.near((left, top, right, bottom)):
            if left <= at_x <= right and top <= at_y <= bottom and is_prey(player):
                distance = distance_in_sight(walker, player, sight)
                if distance is not None and (rank := (distance, player.place.id)) < least:
                    nearest, least = player, rank
        return nearest

    def _survey(self, floor: GridFloor[Any]) -> tuple[core.SpatialHash[_Player], int]:
        players: core.SpatialHash[_Player] = core.SpatialHash()
        largest, entities = 1, self._system.entities
        for buckets in self._system.places.select(floor.name, "player"):
            for place in buckets.members:
                player = entities[place.id]
                (x, y), size = place_of(player)
                players.add((x, y, player), (x, y, x, y))
                if size != (1, 1):
                    largest = max(largest, *size)
        self._floors[floor] = players, largest
        return players, largest


def is_prey(entity: Entity) -> bool:
    """Whether an entity is somewhere, and not dead."""
    return entity.place.listed and not getattr(entity.actor, "is_dead", False)
