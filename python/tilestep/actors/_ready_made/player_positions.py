"""Where the players are, worked out once a tick for all the monsters that look."""

from __future__ import annotations

from ...grid import Cell
from ...motion import Realm, Walker
from .._core.system import ActorSystem, Entity
from .reach import distance_in_sight, place_of

_SHIFT = 4
"""A square has 2 to this power cells a side."""

Squares = dict[Cell, list[tuple[int, int, Entity]]]


class PlayerPositions:
    """The players of each floor by squares of the map. It only narrows a search."""

    def __init__(self, realm: Realm) -> None:
        self._realm, self._system = realm, ActorSystem.of(realm.world)
        self._moment = -1, -1
        self._floors: dict[str, tuple[Squares, int]] = {}

    def forget(self) -> None:
        """Look again, though the tick may have the same number."""
        self._floors = {}

    def nearest_player(self, walker: Walker, sight: float) -> Entity | None:
        """The nearest living player that a walker sees; of several, the oldest."""
        moment = self._realm.world.tick_count, self._realm.turn
        if moment != self._moment:
            self._moment, self._floors = moment, {}
        floor = walker.terrain.floor.name
        squares, largest = self._floors.get(floor) or self._survey(floor)
        (x, y), (width, height), span = walker.destination, walker.size, int(sight)
        if not walker.occupancy.map.board.is_plain:  # A step may change x or y by two.
            span = 2 * span + 2
        left, top = x - span - largest + 1, y - span - largest + 1
        right, bottom = x + width - 1 + span, y + height - 1 + span
        nearest, least = None, (sight + 1, 0)
        for column in range(left >> _SHIFT, (right >> _SHIFT) + 1):
            for row in range(top >> _SHIFT, (bottom >> _SHIFT) + 1):
                for at_x, at_y, player in squares.get((column, row), ()):
                    if not (left <= at_x <= right and top <= at_y <= bottom and is_prey(player)):
                        continue
                    distance = distance_in_sight(walker, player, sight)
                    if distance is not None and (rank := (distance, player.place.id)) < least:
                        nearest, least = player, rank
        return nearest

    def _survey(self, floor: str) -> tuple[Squares, int]:
        squares: Squares = {}
        largest, entities = 1, self._system.entities
        for buckets in self._system.places.select(floor, "player"):
            for place in buckets.members:
                player = entities[place.id]
                (x, y), size = place_of(player)
                squares.setdefault((x >> _SHIFT, y >> _SHIFT), []).append((x, y, player))
                if size != (1, 1):
                    largest = max(largest, *size)
        self._floors[floor] = squares, largest
        return squares, largest


def is_prey(entity: Entity) -> bool:
    """Whether an entity is somewhere, and not dead."""
    return entity.place.listed and not getattr(entity.actor, "is_dead", False)
