"""The thrown sword."""

from __future__ import annotations

from collections.abc import Iterable
from math import hypot, inf
from operator import index
from typing import Any, cast

from .._data.words import quoted
from ..actors import ActorSystem, Damageable, Entity
from ..actors._core.entity import Point, checked_pair
from ..grid import FaceDirection, get_face_movement
from ..world import Hookable
from ._body import CrowdMember, Response
from ._space import Space


class ThrownSword(Hookable, hooks=("on_hit", "on_hit_member", "on_land")):
    """Flies `distance` cells or to a wall, and hurts each of the `targets` kinds on its way once.

    Between flights its entity is non-spatial and has no rules. Its hooks, none of them awaited,
    are `on_hit(sword, entity)`, after the damage, `on_hit_member(sword, member)`, once a flight for
    each member of a crowd on its way, and `on_land(sword)`.
    """

    def __init__(
        self,
        system: ActorSystem,
        *,
        damage: int = 1,
        speed: float = 8.0,
        distance: float = 5.0,
        size: Point = (0.5, 0.5),
        targets: Iterable[str] = ("monster",),
        kind: str = "sword",
    ) -> None:
        super().__init__()
        if not (0 < speed < inf and 0 <= distance < inf):
            raise ValueError(
                f"a sword needs a finite speed above 0 and a finite distance of 0 or more, "
                f"not {speed} and {distance}"
            )
        self._damage, self._speed, self._distance = index(damage), float(speed), float(distance)
        self._targets = (targets,) if isinstance(targets, str) else tuple(targets)
        self._space = space = Space.of(system.world)
        self._set_handlers(kind)
        self._entity = system.spawn(kind, size=size)
        self._entity.spatial = False
        self._thrower: Entity | None = None
        space.set_solid(self._entity, False)
        space._swords[self._entity.id] = self._entity._sword = self

    @property
    def entity(self) -> Entity:
        """The same entity for all its flights."""
        return self._entity

    @property
    def thrower(self) -> Entity | None:
        """Who threw it, while it flies."""
        return self._thrower

    @property
    def flying(self) -> bool:
        """Whether it is in the air."""
        return self._entity.id in self._space._bodies

    def throw(self, thrower: Entity, direction: FaceDirection | Point) -> bool:
        """Throw it from an entity's centre, adding that one's velocity. False if it still flies."""
        space, entity = self._space, self._entity
        space._present(entity)
        if space._present(thrower) is entity:
            raise ValueError("a sword cannot throw itself")
        way = (
            get_face_movement(FaceDirection(direction)) if isinstance(direction, int) else direction
        )
        x, y = checked_pair("a direction", *way)
        if not (length := hypot(x, y)):
            raise ValueError(f"a throw needs a direction, not {direction!r}")
        if self.flying:
            return False
        own_x, own_y = thrower.velocity
        vx, vy = own_x + x / length * self._speed, own_y + y / length * self._speed
        # If the thrower's velocity cancels the throw, it would hang in the air for ever.
        limit = self._distance if hypot(vx, vy) > self._speed * 1e-6 else 0.0
        body = space.add_body(entity, velocity=(vx, vy), distance_limit=limit)
        body._on_halt = self.land
        entity.floor = thrower.floor
        entity.move_to(*thrower.position)
        entity.spatial, self._thrower = True, thrower
        space.add_collision_rule(entity, thrower, False)
        return True

    def land(self) -> None:
        """End its flight where it is. One that does not fly is left alone."""
        if self.flying:
            self._space.remove_body(self._entity)
            self._space.clear_collision_rules(self._entity)
            self._entity.spatial, self._thrower = False, None
            self._space.world._scheduler.notify(self._hooks["on_land"], self)

    def remove(self) -> None:
        """Take it out of the world."""
        self._space.system.remove_entity(self._entity)
        self._thrower = None

    def snapshot(self) -> dict[str, Any]:
        """Its numbers and its thrower as plain data."""
        thrower = self._thrower
        return {
            "entity": self._entity.id,
            "damage": self._damage,
            "speed": self._speed,
            "distance": self._distance,
            "targets": self._targets,
            "thrower": None if thrower is None or thrower.removed else thrower.id,
        }

    @classmethod
    def _restore(cls, space: Space, data: dict[str, Any]) -> None:
        entity = space._present(data["entity"])
        sword = entity._sword
        if not isinstance(sword, ThrownSword):
            sword = entity._sword = cls.__new__(cls)
            Hookable.__init__(sword)
        sword._space, sword._entity, sword._targets = space, entity, tuple(data["targets"])
        sword._damage = index(data["damage"])
        sword._speed, sword._distance = checked_pair("a flight", data["speed"], data["distance"])
        sword._thrower = None if data["thrower"] is None else space._present(data["thrower"])
        sword._set_handlers(entity.kind)
        space._swords[entity.id] = sword
        if (body := space.body_of(entity)) is not None:
            body._on_halt = sword.land

    def _set_handlers(self, kind: str) -> None:
        self._space._member_handlers.setdefault(kind, _strike_member)
        for target in self._targets:
            found = self._space._handlers.get(kind, {}).get(target)
            if found is None:
                self._space.on_contact(kind, target, _strike)
            elif found[0] is not _strike:
                raise ValueError(
                    f"{quoted(kind)} and {quoted(target)} have a handler already; "
                    "give the sword another kind"
                )


def _strike_member(entity: Entity, member: CrowdMember) -> Response:
    world = entity._system.world
    if (sword := Space.of(world)._swords.get(entity.id)) is not None:
        world._scheduler.notify(sword._hooks["on_hit_member"], sword, member)
    return Response.PASS


def _strike(entity: Entity, target: Entity) -> Response:
    """The one handler for all swords."""
    world = entity._system.world
    sword, actor = Space.of(world)._swords.get(entity.id), target.actor
    if isinstance(sword, ThrownSword) and target.kind in sword._targets:
        if hasattr(actor, "take_damage"):  # isinstance with a protocol is many times slower.
            damageable = cast(Damageable, actor)
            if damageable.is_dead:
                return Response.PASS
            damageable.take_damage(sword._damage)
        world._scheduler.notify(sword._hooks["on_hit"], sword, target)
    return Response.PASS
