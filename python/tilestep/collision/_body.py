"""Bodies, and what they meet."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from math import inf
from operator import index
from typing import Any

from ..actors import Entity
from ..actors._core.entity import Point, checked_pair
from ..grid import Cell
from ..motion import Crowd
from ..world import Hookable

# A point would slip along the line between two solid cells.
_SMALLEST_HALF = 1e-6
_NOBODY: frozenset[tuple[str, int]] = frozenset()


class Response(Enum):
    """What a handler decides: `STOP` at the contact, or `PASS` and never meet again."""

    STOP = "stop"
    PASS = "pass"


@dataclass(frozen=True, slots=True, eq=False, weakref_slot=True)
class SolidRect:
    """A rectangle that stops every body on its floor, from `Space.add_solid`."""

    floor: str
    left: float
    top: float
    right: float
    bottom: float


@dataclass(frozen=True, slots=True)
class CrowdMember:
    """The member of a crowd that a body has met."""

    crowd: Crowd
    id: int


@dataclass(frozen=True, slots=True)
class Contact:
    """A body's `entity` meets an entity, a crowd's member, a solid rectangle or a solid cell.

    `time` is in the world's microseconds, and `normal` points from `other` at `entity`.
    """

    time: int
    entity: Entity
    other: Entity | CrowdMember | SolidRect | Cell
    normal: tuple[int, int]


class Body(Hookable, hooks=("on_blocked", "on_spent")):
    """Moves an entity by its velocity on each tick. It comes from `Space.add_body`.

    Its hooks, none of them awaited, are `on_blocked(body, contact)`, when something has stopped
    it, and `on_spent(body)`, when its distance limit has run out.
    """

    __slots__ = (
        "_born", "_entity", "_free", "_gravity", "_grounded", "_half_x", "_half_y", "_left",
        "_live", "_on_halt", "_passed", "_seen", "_since", "_spent", "_turns", "_vx", "_vy", "_x",
        "_y",
    )  # fmt: skip

    def __init__(self, entity: Entity, gravity: Point, distance_limit: float | None) -> None:
        super().__init__()
        self._entity, self._born = entity, entity._scheduler.now
        self.gravity, self.distance_limit = gravity, distance_limit
        self._half_x = max(entity.size[0] / 2, _SMALLEST_HALF)
        self._half_y = max(entity.size[1] / 2, _SMALLEST_HALF)
        self._grounded, self._live = False, True
        # For a stop or the limit. As a hook it would leave a cycle for the collector on each throw.
        self._on_halt: Callable[[], None] | None = None
        # Its course within a tick: from (_x, _y) at `_since`, clear of walls for `_free` seconds.
        self._x = self._y = self._vx = self._vy = self._since = self._free = 0.0
        self._turns = 0
        # The members that it will not meet again, by their crowd's key and their id.
        self._passed: frozenset[tuple[str, int]] = _NOBODY
        # The very tuple that the entity had from us. Any other means that a handler moved it.
        self._seen = entity._point

    @property
    def entity(self) -> Entity:
        """What it moves."""
        return self._entity

    @property
    def velocity(self) -> Point:
        """Its entity's velocity, in cells a second. A stop takes away the blocked part."""
        return self._entity._velocity

    @velocity.setter
    def velocity(self, velocity: Point) -> None:
        self._entity.velocity = velocity

    @property
    def gravity(self) -> Point:
        """What each second adds to its velocity."""
        return self._gravity

    @gravity.setter
    def gravity(self, gravity: Point) -> None:
        self._gravity = checked_pair("gravity", *gravity)

    @property
    def distance_limit(self) -> float | None:
        """The cells that it may still travel. At 0 it stays where it is; only None is unlimited."""
        return None if self._left == inf else self._left

    @distance_limit.setter
    def distance_limit(self, cells: float | None) -> None:
        if cells is not None and not cells >= 0:
            raise ValueError(f"a distance limit must be zero or more cells, or None, not {cells}")
        self._left, self._spent = inf if cells is None else float(cells), False

    @property
    def on_ground(self) -> bool:
        """Whether something held it up against its gravity in the latest tick."""
        return self._grounded

    def snapshot(self) -> dict[str, Any]:
        """Its state as plain data. Its place and velocity are its entity's."""
        return {
            "entity": self._entity.id,
            "born": self._born,
            "gravity": self._gravity,
            "distance_limit": self.distance_limit,
            "spent": self._spent,
            "on_ground": self._grounded,
        } | ({"passed": sorted(self._passed)} if self._passed else {})

    def _restore(self, data: dict[str, Any]) -> None:
        self.gravity, self.distance_limit = data["gravity"], data["distance_limit"]
        self._passed = frozenset((str(key), index(id)) for key, id in data.get("passed", ()))
        self._born, self._spent = index(data["born"]), bool(data["spent"])
        self._grounded, self._live = bool(data["on_ground"]), True
        self._half_x, self._half_y = (max(side / 2, _SMALLEST_HALF) for side in self._entity.size)
