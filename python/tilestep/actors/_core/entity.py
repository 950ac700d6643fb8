"""Entities: an identity and a box somewhere, with no behaviour."""

from __future__ import annotations

from math import floor as round_down
from math import isfinite
from typing import TYPE_CHECKING, Any

from ...grid import Cell
from ...motion import DynamicTile, Motion
from .._index.spatial_hash import NOWHERE

if TYPE_CHECKING:
    from .._index.buckets import Buckets
    from .actor import BaseActor
    from .interest import InterestWatch
    from .system import ActorSystem

Point = tuple[float, float]
Box = tuple[float, float, float, float]

NO_ROOM: Box = (0.0, 0.0, 0.0, 0.0)


def checked_pair(what: str, x: float, y: float) -> Point:
    """Two finite numbers as floats."""
    if not (isfinite(x) and isfinite(y)):
        raise ValueError(f"{what} must be two finite numbers, not ({x}, {y})")
    return float(x), float(y)


class Entity:
    """A box on a floor, measured in cells. It comes from `ActorSystem.spawn`."""

    # Outside this package, only `collision` touches these. It reads any of them; it writes
    # `_velocity`, `_point` (and calls `_buckets.place_loosely` when that leaves `_room`), and its
    # own `_body` and `_sword`. A new `_point` tuple is how it learns that someone moved the entity.
    __slots__ = (
        "__weakref__",
        "_actor",
        "_body",
        "_buckets",
        "_floor",
        "_id",
        "_kind",
        "_landed",
        "_motion",
        "_point",
        "_removed",
        "_room",
        "_scheduler",
        "_size",
        "_span",
        "_spatial",
        "_sword",
        "_system",
        "_tile",
        "_velocity",
        "_watches",
        "_x0",
        "_x1",
        "_y0",
        "_y1",
    )  # fmt: skip

    def __init__(
        self,
        system: ActorSystem,
        kind: str,
        point: Point,
        floor: str,
        size: Point,
        tile: DynamicTile | None,
        id: int | None = None,
    ) -> None:
        self._point, self._size = checked_pair("a position", *point), checked_pair("a size", *size)
        if min(self._size) < 0:
            raise ValueError(f"a size cannot be negative, as {size} is")
        self._system, self._scheduler = system, system.world._scheduler
        self._id = system.world.new_id() if id is None else id
        self._kind, self._floor, self._tile = kind, floor, tile
        # The latest that it had, with their hooks, for a restore to bring back.
        self._body: object = None
        self._sword: object = None
        self._watches: tuple[InterestWatch, ...] = ()
        self._velocity: Point = (0.0, 0.0)
        self._spatial, self._removed = True, False
        self._actor: BaseActor | None = None
        # With a tile, `_point` is the centre on the tile's cell, which a step changes on landing.
        self._motion: Motion | None = None
        self._landed: Motion | None = None
        self._buckets: Buckets | None = None
        # These belong to `_buckets`.
        self._span, self._room = NOWHERE, NO_ROOM
        self._x0 = self._x1 = self._y0 = self._y1 = 0.0

    def __repr__(self) -> str:
        x, y = self.position
        return f"<Entity {self._id}: {self._kind} at ({x:g}, {y:g})>"

    @property
    def id(self) -> int:
        """A number that nothing else in its world has."""
        return self._id

    @property
    def kind(self) -> str:
        """What it is, such as "monster"."""
        return self._kind

    @property
    def size(self) -> Point:
        """The width and height of its box."""
        return self._size

    @property
    def tile(self) -> DynamicTile | None:
        """The tile that carries it, if any."""
        return self._tile

    @property
    def actor(self) -> BaseActor | None:
        """The actor that is bound to it, if any."""
        return self._actor

    @property
    def removed(self) -> bool:
        """Whether it has left its system, which only a restore takes back."""
        return self._removed

    @property
    def floor(self) -> str:
        """The name of its floor. It can be set, unless a tile carries the entity."""
        return self._floor

    @floor.setter
    def floor(self, name: str) -> None:
        if name != self._floor:
            if self._tile is not None:
                raise ValueError(f"{self!r} is on its tile's floor; move the tile instead")
            self._floor = name
            self._system.interest._relist(self)

    @property
    def spatial(self) -> bool:
        """While False it is nowhere: no query finds it, and nothing collides with it."""
        return self._spatial

    @spatial.setter
    def spatial(self, spatial: bool) -> None:
        if bool(spatial) != self._spatial:
            self._spatial = bool(spatial)
            self._system.interest._relist(self)

    @property
    def position(self) -> Point:
        """The centre of its box now. On a tile in mid-step, that lies between two cells."""
        motion = self._motion
        if motion is None:
            return self._point
        share = (self._scheduler.now - motion.start) / motion.duration
        share = 0.0 if share < 0 else 1.0 if share > 1 else share
        (x, y), (from_x, from_y), (to_x, to_y) = self._point, motion.origin, motion.target
        return x + (to_x - from_x) * share, y + (to_y - from_y) * share

    def position_at(self, microseconds: int) -> Point:
        """The centre at a time of the world, along its tile's current step and the one before.

        Without a tile it is `position` at any time.
        """
        motion, landed = self._motion, self._landed
        if motion is not None and (landed is None or microseconds >= motion.start):
            share = motion.progress(microseconds)
        elif landed is not None:
            motion, share = landed, landed.progress(microseconds) - 1
        else:
            return self._point
        (x, y), (from_x, from_y), (to_x, to_y) = self._point, motion.origin, motion.target
        return x + (to_x - from_x) * share, y + (to_y - from_y) * share

    @property
    def cell(self) -> Cell:
        """Its tile's cell, or else the cell that holds its centre."""
        if (tile := self._tile) is not None:
            return tile._x, tile._y
        return round_down(self._point[0]), round_down(self._point[1])

    @property
    def velocity(self) -> Point:
        """Cells a second: that of its tile's step, or else what was set. It moves nothing."""
        if (motion := self._motion) is None:
            return self._velocity
        (from_x, from_y), (to_x, to_y) = motion.origin, motion.target
        rate = 1_000_000 / motion.duration
        return (to_x - from_x) * rate, (to_y - from_y) * rate

    @velocity.setter
    def velocity(self, velocity: Point) -> None:
        if self._tile is not None:
            raise ValueError(f"{self!r} has its tile's velocity; use the tile's mover")
        self._velocity = checked_pair("a velocity", *velocity)

    def move_to(self, x: float, y: float) -> None:
        """Put its centre on a point at once. A tile is put on the nearest whole cell."""
        x, y = point = checked_pair("a position", x, y)
        if (tile := self._tile) is None:
            self._point = point
            if self._buckets is not None:
                self._buckets.place(self)
        elif not self._removed:
            dx, dy = round_down(x - self._point[0] + 0.5), round_down(y - self._point[1] + 0.5)
            tile.set_pos(tile._x + dx, tile._y + dy)

    def move(self, dx: float, dy: float) -> None:
        """Shift it at once, as `move_to` does."""
        self.move_to(self._point[0] + dx, self._point[1] + dy)

    def snapshot(self) -> dict[str, Any]:
        """Its state as plain data. A tile's place is in its floor's snapshot."""
        data: dict[str, Any] = {"id": self._id, "kind": self._kind, "size": [*self._size]}
        if not self._spatial:
            data["spatial"] = False
        if self._tile is not None:
            data["tile"] = self._tile._id
            return data
        data["floor"], data["position"] = self._floor, [*self._point]
        data["velocity"] = [*self._velocity]
        return data

    def _fingerprint(self) -> object:
        if self._tile is None:  # A position of 0.0 equals one of -0.0.
            return None
        return self._id, self._kind, self._size, self._spatial, self._tile._id

    def _restore(self, data: dict[str, Any]) -> None:
        self._size, self._spatial = checked_pair("a size", *data["size"]), data.get("spatial", True)
        self._removed = False
        if self._tile is None:
            self._floor, self._point = data["floor"], checked_pair("a position", *data["position"])
            self._velocity = checked_pair("a velocity", *data["velocity"])

    def _follow_cell(self, tile: DynamicTile) -> None:
        if tile._walker is not None:
            width, height = tile._walker._size
        else:
            width, height = max(1, round(self._size[0])), max(1, round(self._size[1]))
        self._point = tile._x + width / 2, tile._y + height / 2
        # Only a step that has just run its time led here; anything else was a teleport.
        step, mover = self._motion, tile._mover
        if step is not None and (
            step.target != (tile._x, tile._y) or step.start + step.duration > self._scheduler.now
        ):
            step = None
        self._landed = step
        # A step that is landing is still the mover's, and would seem to lead one cell further.
        timing = None if mover is None else mover._timing
        under_way = timing is not None and timing[2] + timing[3] > self._scheduler.now
        self._follow_motion(tile.mover.motion if under_way else None)
        # The buckets of a step hold its end too, so only a teleport needs new ones.
        if step is None and self._buckets is not None:
            self._buckets.place(self)

    def _follow_motion(self, motion: Motion | None) -> None:
        if motion is None or not motion.duration or motion.origin == motion.target:
            self._motion = None
            return
        self._motion = motion
        if self._buckets is not None:
            self._buckets.place(self)
