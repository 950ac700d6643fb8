"""Bodies, and what they meet."""

from __future__ import annotations

from enum import Enum
from math import inf
from operator import index
from typing import Any

from .._dataclass import dataclass
from .._unpromised import Internal, internal
from ..actors import Entity
from ..actors._internal import Point, checked_pair
from ..grid import Cell
from ..motion import Crowd
from ..paths._internal import core
from ..world import Hookable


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

    __slots__ = ("course",)

    def __init__(self, entity: Entity, gravity: Point, distance_limit: float | None) -> None:
        super().__init__()
        self.course: Internal[core.Course] = core.Course(
            entity, entity.place, entity.system.world.now
        )
        self.gravity, self.distance_limit = gravity, distance_limit

    @property
    def entity(self) -> Entity:
        """What it moves."""
        entity: Entity = self.course.entity
        return entity

    @property
    def velocity(self) -> Point:
        """Its entity's velocity, in cells a second. A stop takes away the blocked part."""
        return self.course.place.velocity

    @velocity.setter
    def velocity(self, velocity: Point) -> None:
        self.course.entity.velocity = velocity

    @property
    def gravity(self) -> Point:
        """What each second adds to its velocity."""
        return self.course.gravity

    @gravity.setter
    def gravity(self, gravity: Point) -> None:
        self.course.gravity = checked_pair("gravity", *gravity)

    @property
    def distance_limit(self) -> float | None:
        """The cells that it may still travel. At 0 it stays where it is; only None is unlimited."""
        return None if self.course.left == inf else self.course.left

    @distance_limit.setter
    def distance_limit(self, cells: float | None) -> None:
        if cells is not None and not cells >= 0:
            raise ValueError(f"a distance limit must be zero or more cells, or None, not {cells}")
        self.course.left, self.course.spent = inf if cells is None else float(cells), False

    @property
    def on_ground(self) -> bool:
        """Whether something held it up against its gravity in the latest tick."""
        return self.course.grounded

    def snapshot(self) -> dict[str, Any]:
        """Its state as plain data. Its place and velocity are its entity's."""
        return {
            "entity": self.course.entity.id,
            "born": self.course.born,
            "gravity": self.course.gravity,
            "distance_limit": self.distance_limit,
            "spent": self.course.spent,
            "on_ground": self.course.grounded,
        } | ({"passed": sorted(self.course.passed)} if self.course.passed else {})

    @internal
    def restore_state(self, data: dict[str, Any]) -> None:
        """Take back a snapshot."""
        self.gravity, self.distance_limit = data["gravity"], data["distance_limit"]
        self.course.passed = frozenset((str(key), index(id)) for key, id in data.get("passed", ()))
        self.course.born, self.course.spent = index(data["born"]), bool(data["spent"])
        self.course.grounded = bool(data["on_ground"])
        self.course.come_alive()
