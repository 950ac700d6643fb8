"""What monsters and players share in a fight: reach, and a wait that counts time or turns."""

from __future__ import annotations

import math
from operator import index
from typing import NamedTuple

from ...grid import Cell, FaceDirection
from ...motion import Timing, Walker
from ...world._internal import SECOND
from .._core.system import BaseActor, Entity

_TURNS = Timing.TURNS


class Wait(NamedTuple):
    """Some seconds of the world's time. By turns, each turn counts as one second.

    Both ends are kept, since the realm's timing may change meanwhile.
    """

    time: int = 0
    turn: int = 0

    @staticmethod
    def begin(walker: Walker, seconds: float) -> Wait:
        """One that starts now."""
        realm = walker.realm
        time = realm.world.scheduler.now + round(seconds * SECOND)
        return tuple.__new__(Wait, (time, realm.referee.turns.count + math.ceil(seconds)))

    @staticmethod
    def read(data: list[int]) -> Wait:
        """One from a snapshot."""
        time, turn = data
        return Wait(index(time), index(turn))

    def over(self, walker: Walker) -> bool:
        """Whether it has passed."""
        realm = walker.realm
        if by_turns(walker):
            return realm.turn >= self.turn
        return realm.world.scheduler.now >= self.time


def read_cell(data: list[int]) -> Cell:
    """A cell from a snapshot."""
    x, y = data
    return index(x), index(y)


def by_turns(walker: Walker) -> bool:
    """Whether a walker acts once a turn."""
    timing = walker.realm.referee.turns.timing
    return (timing is _TURNS or walker.turn_keeper is not None) and walker.takes_turns


def walker_of(actor: BaseActor, entity: Entity | None) -> Walker:
    """The walker that a ready-made actor would have with an entity."""
    tile = None if entity is None else entity.tile
    if tile is None or (walker := tile.walker) is None:
        raise ValueError(f"{actor!r} needs an entity whose tile is a walker; use spawn_actor")
    return walker


def place_of(entity: Entity) -> tuple[Cell, Cell]:
    """The top left cell and the size. One who walks counts as being where its step ends."""
    if (tile := entity.place.tile) is not None and (walker := tile.walker) is not None:
        return walker.destination, walker.size
    return entity.cell, (1, 1)


def distance_in_sight(walker: Walker, other: Entity, most: float) -> float | None:
    """Between their nearest cells; None if that is over `most`, or something opaque is between."""
    mine, theirs = _nearest_cells(walker, place_of(other))
    ground = walker.occupancy.map
    distance = (
        math.dist(mine, theirs) if ground.board.is_plain else ground.board.length(mine, theirs)
    )
    if distance > most or other.place.floor != ground.floor.name:
        return None
    storey = ground.top and walker.spot[1]
    if ground.top:  # Two on different storeys meet only at a ramp.
        met_on = walker.storey_at(theirs) if distance <= 1 else storey
        if storey_of(other) not in (None, met_on):
            return None
    is_seen = distance <= 1 or ground.path_map(True, storey).line_of_sight(mine, theirs)
    return distance if is_seen else None


def storey_of(entity: Entity) -> int | None:
    """As `place_of` counts; None for one that is no walker."""
    tile = entity.place.tile
    return None if tile is None or tile.walker is None else tile.walker.spot[1]


def turn_to(walker: Walker, other: Entity | Walker) -> None:
    """Have a walker at rest face the side on which another is."""
    if not walker.mover.moving and (side := side_to(walker, other)):
        walker.tile.set_face_direction(side)


def side_to(walker: Walker, other: Entity | Walker) -> FaceDirection | None:
    """The side of a walker on which another is; None if they share a cell."""
    place = (other.destination, other.size) if isinstance(other, Walker) else place_of(other)
    return walker.occupancy.map.board.side_towards(*_nearest_cells(walker, place)) or None


def cells_of(entity: Entity) -> list[Cell]:
    """Those that it covers, as `place_of` counts."""
    (left, top), (width, height) = place_of(entity)
    return [(left + x, top + y) for y in range(height) for x in range(width)]


def _nearest_cells(walker: Walker, other: tuple[Cell, Cell]) -> tuple[Cell, Cell]:
    own, (cell, size) = walker.destination, other
    if size == (1, 1) == walker.size:
        return own, cell
    (x, y), (width, height), (left, top) = own, walker.size, cell
    x, y = min(max(left, x), x + width - 1), min(max(top, y), y + height - 1)
    return (x, y), (min(max(x, left), left + size[0] - 1), min(max(y, top), top + size[1] - 1))
