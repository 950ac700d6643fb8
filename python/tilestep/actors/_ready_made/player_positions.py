"""Where the players are, worked out once a tick for all the monsters that look."""

from __future__ import annotations

from ...grid import Cell
from ...motion import Realm, Walker
from .._core.entity import Entity
from .._core.system import ActorSystem
from .combat import distance_in_sight, place_of

_SHIFT = 4
"""A square has 2 to this power cells a side."""

Squares = dict[Cell, list[tuple[int, int, Entity]]]


class Lookout:
    """The players of each floor by squares of the map. It only narrows a search."""

    def __init__(self, realm: Realm) -> None:
        self._realm, self._interest = realm, ActorSystem.of(realm.world).interest
        self._moment = -1, -1
        self._floors: dict[str, tuple[Squares, int]] = {}

    def forget(self) -> None:
        """Look again, though the tick may have the same number."""
        self._floors = {}

    def nearest_player(self, walker: Walker, sight: float) -> Entity | None:
        """The nearest living player that a walker sees; of several, the oldest."""
        moment = self._realm.world._tick_count, self._realm._turns.count
        if moment != self._moment:
            self._moment, self._floors = moment, {}
        floor = walker._terrain.floor.name
        squares, largest = self._floors.get(floor) or self._survey(floor)
        (x, y), (width, height), span = walker.destination, walker._size, int(sight)
        left, top = x - span - largest + 1, y - span - largest + 1
        right, bottom = x + width - 1 + span, y + height - 1 + span
        nearest, least = None, (sight + 1, 0)
        for column in range(left >> _SHIFT, (right >> _SHIFT) + 1):
            for row in range(top >> _SHIFT, (bottom >> _SHIFT) + 1):
                for at_x, at_y, player in squares.get((column, row), ()):
                    if not (left <= at_x <= right and top <= at_y <= bottom and is_prey(player)):
                        continue
                    distance = distance_in_sight(walker, player, sight)
                    if distance is not None and (distance, player._id) < least:
                        nearest, least = player, (distance, player._id)
        return nearest

    def _survey(self, floor: str) -> tuple[Squares, int]:
        squares: Squares = {}
        largest = 1
        for buckets in self._interest._select(floor, "player"):
            for player in buckets.members:
                (x, y), size = place_of(player)
                squares.setdefault((x >> _SHIFT, y >> _SHIFT), []).append((x, y, player))
                if size != (1, 1):
                    largest = max(largest, *size)
        self._floors[floor] = squares, largest
        return squares, largest


def is_prey(entity: Entity) -> bool:
    """Whether an entity is somewhere, and not dead."""
    return entity._buckets is not None and not getattr(entity._actor, "is_dead", False)
