"""The collisions of one world, and the thrown swords that are saved and made anew with them."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from inspect import iscoroutinefunction
from math import hypot, inf
from operator import index
from typing import Any

from .._data.words import quoted
from .._unpromised import Internal, internal
from ..actors import ActorSystem, Entity
from ..actors._internal import Box, Point, checked_pair
from ..grid import FaceDirection, GridFloor, get_face_movement
from ..world import Hookable, World
from ..world._internal import Order, Part, made_from
from ._body import Body, Contact, CrowdMember, Response, SolidRect
from ._contacts import Contacts, Handler, MemberHandler, PairRules
from ._form import SpaceForm
from ._landings import Landings
from ._tick import Tick
from ._walls import Walls

_PASS = Response.PASS


class Space(Part, part="space", order=Order.COLLISION, form=SpaceForm()):
    """Moves a world's bodies on each tick, after its actors. A world has at most one."""

    def __init__(self, world: World) -> None:
        if world.has_state(self.part_name):
            raise ValueError("this world already has a space; Space.of(world) finds it")
        self.world = world
        """The world that it belongs to."""
        self.system = ActorSystem.of(world)
        """The entities that collide in it."""
        self._entities = self.system.entities
        self._bodies: dict[int, Body] = {}
        self.contacts: Internal[Contacts] = Contacts(self._bodies)
        self.swords: Internal[dict[int, ThrownSword]] = {}
        self._walls = Walls(world)
        self._landings = Landings(self.system)
        world.add_state(self.part_name, self)
        self.system.add_hook(on_update_end=self._update, on_remove_entity=self._forget)

    @staticmethod
    def of(world: World) -> Space:
        """A world's space, made if need be."""
        return world.part(Space, use=True) or Space(world)

    @property
    def rule_count(self) -> int:
        """The number of pairs that have a rule."""
        return len(self.contacts.pairs)

    @property
    def contact(self) -> Contact | None:
        """While a handler runs, the contact that it is called for."""
        return self.contacts.current

    def add_collision_rule(self, a: Entity | int, b: Entity | int, collide: bool) -> None:
        """Say whether two entities, given as such or by id, collide. It replaces an older rule."""
        first, second = self.present(a), self.present(b)
        if first is second:
            raise ValueError(f"{first!r} never collides with itself; a rule needs two entities")
        self.contacts.pairs.put(first.place.id, second.place.id, bool(collide))

    def collision_rule(self, a: Entity | int, b: Entity | int) -> bool | None:
        """The pair's rule, or None."""
        return self.contacts.pairs.get(self._id_of(a), self._id_of(b))

    def remove_collision_rule(self, a: Entity | int, b: Entity | int) -> None:
        """Take away the pair's rule, if it has one."""
        self.contacts.pairs.discard(self._id_of(a), self._id_of(b))

    def clear_collision_rules(self, entity: Entity | int) -> None:
        """Take away all of one entity's rules, in a time that follows their number."""
        self.contacts.pairs.clear(self._id_of(entity))

    def should_collide(self, a: Entity | int, b: Entity | int) -> bool:
        """Whether they are two spatial entities on one floor, with no rule against it."""
        entities = self.system.entities
        first, second = entities.get(self._id_of(a)), entities.get(self._id_of(b))
        return (
            first is not None
            and second is not None
            and self.contacts.may_collide(first.place, second.place)
        )

    def on_contact(self, kind_a: str, kind_b: str, handler: Handler | None) -> None:
        """Set the one `handler(a, b)` for two kinds, which returns a `Response`; or None."""
        handlers = self.contacts.handlers
        if not (isinstance(kind_a, str) and isinstance(kind_b, str)):
            raise TypeError(f"kinds are names, not {kind_a!r} and {kind_b!r}")
        if handler is None:
            handlers.get(kind_a, {}).pop(kind_b, None)
            handlers.get(kind_b, {}).pop(kind_a, None)
            return
        _require_plain("a handler", handler)
        if kind_b in handlers.get(kind_a, ()):
            raise ValueError(
                f"{quoted(kind_a)} and {quoted(kind_b)} have a handler; set it to None first"
            )
        handlers.setdefault(kind_b, {})[kind_a] = handler, False
        handlers.setdefault(kind_a, {})[kind_b] = handler, True

    def on_crowd_contact(self, kind: str, handler: MemberHandler | None) -> None:
        """Set the one `handler(entity, member)` for bodies of a kind that meet a crowd; or None."""
        if not isinstance(kind, str):
            raise TypeError(f"a kind is a name, not {kind!r}")
        if handler is None:
            self.contacts.member_handlers.pop(kind, None)
            return
        _require_plain("a handler", handler)
        if kind in self.contacts.member_handlers:
            raise ValueError(f"{quoted(kind)} has a handler for crowds; set it to None first")
        self.contacts.member_handlers[kind] = handler

    def set_cell_test(self, kind: str, test: Callable[[str, int, int], bool] | None) -> None:
        """Let `test(floor, x, y)` say which cells stop bodies of a kind; None for the terrain."""
        if test is None:
            self._walls.kind_tests.pop(kind, None)
        else:
            _require_plain("a test", test)
            self._walls.kind_tests[kind] = test

    def is_solid(self, entity: Entity) -> bool:
        """Whether it blocks other solid entities. At first all do, except the kind "drop"."""
        return self.contacts.is_solid(entity.place)

    def set_solid(self, entity: Entity, solid: bool) -> None:
        """Say whether it blocks other solid entities. Handlers are called either way."""
        self.contacts.solid[self.present(entity).id] = bool(solid)

    def add_body(
        self,
        entity: Entity,
        *,
        velocity: Point | None = None,
        gravity: Point = (0.0, 0.0),
        distance_limit: float | None = None,
        solid: bool | None = None,
    ) -> Body:
        """Let an entity move freely from now on. `velocity` and `solid` are by default its own."""
        if (place := self.present(entity).place).tile is not None:
            raise ValueError(f"{entity!r} is moved by its tile, and cannot have a body")
        if place.id in self._bodies:
            raise ValueError(f"{entity!r} has a body already; body_of finds it")
        if isinstance(floor := self.world.get_state(f"floor:{place.floor}"), GridFloor):
            floor.board.refuse_unless_plain("a body that moves freely", floor.name)
        body = Body(entity, gravity, distance_limit)
        if velocity is not None:
            body.velocity = velocity
        if solid is not None:
            self.contacts.solid[entity.id] = bool(solid)
        self._bodies[place.id] = entity.remembered[Body] = body
        return body

    def body_of(self, entity: Entity | int) -> Body | None:
        """The entity's body, if it has one."""
        return self._bodies.get(self._id_of(entity))

    def remove_body(self, entity: Entity | int) -> None:
        """Leave the entity where it is, at rest. One with no body is left alone."""
        if (body := self._bodies.pop(self._id_of(entity), None)) is not None:
            body.course.live, body.course.place.velocity = False, (0.0, 0.0)

    def add_solid(
        self, floor: str, left: float, top: float, right: float, bottom: float
    ) -> SolidRect:
        """Add a rectangle that stops every body on a floor."""
        return self._walls.rects.add(floor, left, top, right, bottom)

    def remove_solid(self, rect: SolidRect) -> None:
        """Remove a rectangle. Doing so twice is harmless."""
        self._walls.rects.discard(rect)

    @made_from(
        "_walls.rects.edits",
        inside=["contacts.pairs.partners", "contacts.solid", "_bodies", "swords"],
    )
    def snapshot(self) -> dict[str, Any]:
        """Its rules, bodies, rectangles and swords as plain data."""
        return {
            "rules": self.contacts.pairs.snapshot(),
            "bodies": [body.snapshot() for body in self._bodies.values()],
            "solid": sorted(self.contacts.solid.items()),
            "rects": self._walls.rects.snapshot(),
            "swords": [sword.snapshot() for sword in self.swords.values()],
        }

    def restore(self, data: dict[str, Any]) -> None:
        """Take back a snapshot, whose entities are in place already. Handlers stay as they are."""
        self.contacts.pairs = PairRules()
        for a, b, collide in data["rules"]:
            self.add_collision_rule(a, b, collide)
        self.contacts.solid = {self.present(id).id: bool(solid) for id, solid in data["solid"]}
        for body in self._bodies.values():
            body.course.live = False
        self._bodies.clear()
        for row in data["bodies"]:
            entity = self.present(row["entity"])
            body = entity.remembered.get(Body) or Body(entity, (0, 0), None)
            body.restore_state(row)
            self._bodies[entity.id] = entity.remembered[Body] = body
        self.swords.clear()
        for row in data["swords"]:
            ThrownSword.restore_into(self, row)
        self._walls.rects.restore(data["rects"])
        self._landings.reset()

    def empty_state(self) -> None:
        self.restore({"rules": [], "bodies": [], "solid": [], "rects": [], "swords": []})

    @internal
    def set_floor_test(self, floor: str, test: Callable[[int, int], bool] | None) -> None:
        """Let `test(x, y)` say which cells of a floor stop bodies; None for its terrain."""
        if test is None:
            self._walls.floor_tests.pop(floor, None)
        else:
            self._walls.floor_tests[floor] = test

    @internal
    def solid_rects(self, floor: str, box: Box | None = None) -> list[SolidRect]:
        """A floor's rectangles, oldest first; or all that touch a box, and perhaps others."""
        rects = self._walls.rects
        return (
            [it for it in rects.present if it.floor == floor]
            if box is None
            else rects.near(floor, box)
        )

    @internal
    def present(self, entity: Entity | int) -> Entity:
        """The entity, which must be in this world."""
        if type(entity) is Entity and entity.system is self.system and not entity.place.removed:
            return entity
        found = self._entities.get(self._id_of(entity))
        if found is None:
            raise ValueError(f"the entity {entity!r} was removed, or never was in this world")
        return found

    def _id_of(self, entity: Entity | int) -> int:
        if isinstance(entity, int):
            return entity
        if not isinstance(entity, Entity):
            raise TypeError(f"expected an entity or its id, not {entity!r}")
        if entity.system is not self.system:
            raise ValueError(f"{entity!r} is in another world")
        return entity.place.id

    def _update(self, system: ActorSystem) -> None:
        if self._bodies:
            Tick(system, self._bodies, self.contacts, self._walls, self._landings.margin()).run()
        else:
            self._landings.reset()

    def _forget(self, entity: Entity) -> None:
        if self.world.restoring and self.system.entities.get(entity.id):
            return  # Its id is another's now.
        self.contacts.pairs.clear(entity.id)
        self.remove_body(entity)
        self.contacts.solid.pop(entity.id, None)
        self.swords.pop(entity.id, None)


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
        space.swords[self._entity.id] = self._entity.remembered[ThrownSword] = self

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
        return self._space.body_of(self._entity.place.id) is not None

    def throw(self, thrower: Entity, direction: FaceDirection | Point) -> bool:
        """Throw it from an entity's centre, adding that one's velocity. False if it still flies."""
        space, entity = self._space, self._entity
        space.present(entity)
        if space.present(thrower) is entity:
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
        body.course.on_halt = self.land
        entity.floor = thrower.floor
        entity.move_to(*thrower.position)
        entity.spatial, self._thrower = True, thrower
        space.contacts.pairs.put(entity.place.id, thrower.place.id, False)
        return True

    def land(self) -> None:
        """End its flight where it is. One that does not fly is left alone."""
        if self.flying:
            self._space.remove_body(id := self._entity.place.id)
            self._space.contacts.pairs.clear(id)
            self._entity.spatial, self._thrower = False, None
            self.notify_hooks(self._space.world.scheduler, "on_land", self)

    def remove(self) -> None:
        """Take it out of the world."""
        self._space.system.remove_entity(self._entity)
        self._thrower = None

    @made_from(
        "_entity.place.id",
        "_damage",
        "_speed",
        "_distance",
        "_targets",
        "_thrower.place.id",
        "_thrower.place.removed",
    )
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
    @internal
    def restore_into(cls, space: Space, data: dict[str, Any]) -> None:
        """Bring back the sword of a snapshot, or make it anew."""
        entity = space.present(data["entity"])
        if ThrownSword not in entity.remembered:
            Hookable.__init__(entity.remembered.setdefault(ThrownSword, cls.__new__(cls)))
        sword: ThrownSword = entity.remembered[ThrownSword]
        sword._space, sword._entity, sword._targets = space, entity, tuple(data["targets"])
        sword._damage = index(data["damage"])
        sword._speed, sword._distance = checked_pair("a flight", data["speed"], data["distance"])
        sword._thrower = None if data["thrower"] is None else space.present(data["thrower"])
        sword._set_handlers(entity.kind)
        space.swords[entity.id] = sword
        if (body := space.body_of(entity)) is not None:
            body.course.on_halt = sword.land

    def _set_handlers(self, kind: str) -> None:
        contacts, strike = self._space.contacts, ThrownSword._strike_entity
        contacts.member_handlers.setdefault(kind, ThrownSword._strike_member)
        for target in self._targets:
            found = contacts.handlers.get(kind, {}).get(target)
            if found is None:
                self._space.on_contact(kind, target, strike)
            elif found[0] is not strike:
                raise ValueError(
                    f"{quoted(kind)} and {quoted(target)} have a handler already; "
                    "give the sword another kind"
                )

    @staticmethod
    def _strike_member(entity: Entity, member: CrowdMember) -> Response:
        world = entity.system.world
        if (sword := Space.of(world).swords.get(entity.id)) is not None:
            sword.notify_hooks(world.scheduler, "on_hit_member", sword, member)
        return Response.PASS

    @staticmethod
    def _strike_entity(entity: Entity, target: Entity) -> Response:
        """The one handler for all swords."""
        if (found := entity.remembered.get(ThrownSword)) is None:
            return _PASS
        sword: ThrownSword = found
        if sword._space.swords.get(entity.place.id) is not sword:
            return _PASS
        if target.place.kind in sword._targets:
            actor: Any = target.actor
            if hasattr(actor, "take_damage"):  # isinstance with a protocol is many times slower.
                if actor.is_dead:
                    return _PASS
                actor.take_damage(sword._damage)
            sword.notify_hooks(entity.system.world.scheduler, "on_hit", sword, target)
        return _PASS


def _require_plain(what: str, function: object) -> None:
    if not callable(function) or iscoroutinefunction(function):
        raise TypeError(f"{what} answers at once, so is a plain function, not {function!r}")
