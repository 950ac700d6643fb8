"""The collisions of one world: who may collide, what happens then, and the bodies."""

from __future__ import annotations

from collections.abc import Callable
from inspect import iscoroutinefunction
from typing import TYPE_CHECKING, Any

from .._data.words import quoted
from ..actors import ActorSystem, Entity
from ..actors._core.entity import Point
from ..actors._core.system import part_in_use
from ..world import World
from ..world._task import log
from ..world._world import SECOND
from ._body import Body, Contact, CrowdMember, Response, SolidRect
from ._landings import Landings
from ._members import MemberHandler
from ._pairs import PairRules
from ._rects import SolidRects
from ._tick import Tick

if TYPE_CHECKING:
    from ._sword import ThrownSword

_STATE = "space"

Handler = Callable[[Entity, Entity], Response]


class Space:
    """Moves a world's bodies on each tick, after its actors. A world has at most one."""

    _restore_order = 50

    def __init__(self, world: World) -> None:
        if world.has_state(_STATE):
            raise ValueError("this world already has a space; Space.of(world) finds it")
        self.world = world
        """The world that it belongs to."""
        self.system = ActorSystem.of(world)
        """The entities that collide in it."""
        self._rules = PairRules()
        # Filed under both kinds, with whether the first key is the handler's first argument.
        self._handlers: dict[str, dict[str, tuple[Handler, bool]]] = {}
        self._member_handlers: dict[str, MemberHandler] = {}
        self._bodies: dict[int, Body] = {}
        self._solid: dict[int, bool] = {}
        self._rects = SolidRects()
        # By floor: what takes the place of its terrain in saying which cells stop bodies.
        self._cell_tests: dict[str, Callable[[int, int], bool]] = {}
        self._kind_tests: dict[str, Callable[[str, int, int], bool]] = {}
        self._swords: dict[int, ThrownSword] = {}
        self._landings = Landings(self.system)
        self._contact: Contact | None = None
        world.add_state(_STATE, self)
        self.system.add_hook(on_update_end=self._update, on_remove_entity=self._forget)

    @staticmethod
    def of(world: World) -> Space:
        """A world's space, made if need be."""
        space = part_in_use(world, _STATE)
        return space if isinstance(space, Space) else Space(world)

    @property
    def rule_count(self) -> int:
        """The number of pairs that have a rule."""
        return len(self._rules)

    @property
    def contact(self) -> Contact | None:
        """While a handler runs, the contact that it is called for."""
        return self._contact

    def add_collision_rule(self, a: Entity | int, b: Entity | int, collide: bool) -> None:
        """Say whether two entities, given as such or by id, collide. It replaces an older rule."""
        first, second = self._present(a), self._present(b)
        if first is second:
            raise ValueError(f"{first!r} never collides with itself; a rule needs two entities")
        self._rules.put(first.id, second.id, bool(collide))

    def collision_rule(self, a: Entity | int, b: Entity | int) -> bool | None:
        """The pair's rule, or None."""
        return self._rules.get(self._id_of(a), self._id_of(b))

    def remove_collision_rule(self, a: Entity | int, b: Entity | int) -> None:
        """Take away the pair's rule, if it has one."""
        self._rules.discard(self._id_of(a), self._id_of(b))

    def clear_collision_rules(self, entity: Entity | int) -> None:
        """Take away all of one entity's rules, in a time that follows their number."""
        self._rules.clear(self._id_of(entity))

    def should_collide(self, a: Entity | int, b: Entity | int) -> bool:
        """Whether they are two spatial entities on one floor, with no rule against it."""
        entities = self.system.entities
        first, second = entities.get(self._id_of(a)), entities.get(self._id_of(b))
        return first is not None and second is not None and self._may_collide(first, second)

    def on_contact(self, kind_a: str, kind_b: str, handler: Handler | None) -> None:
        """Set the one `handler(a, b)` for two kinds, which returns a `Response`; or None."""
        if not (isinstance(kind_a, str) and isinstance(kind_b, str)):
            raise TypeError(f"kinds are names, not {kind_a!r} and {kind_b!r}")
        if handler is None:
            self._handlers.get(kind_a, {}).pop(kind_b, None)
            self._handlers.get(kind_b, {}).pop(kind_a, None)
            return
        _require_plain("a handler", handler)
        if kind_b in self._handlers.get(kind_a, ()):
            raise ValueError(
                f"{quoted(kind_a)} and {quoted(kind_b)} have a handler; set it to None first"
            )
        self._handlers.setdefault(kind_b, {})[kind_a] = handler, False
        self._handlers.setdefault(kind_a, {})[kind_b] = handler, True

    def on_crowd_contact(self, kind: str, handler: MemberHandler | None) -> None:
        """Set the one `handler(entity, member)` for bodies of a kind that meet a crowd; or None."""
        if not isinstance(kind, str):
            raise TypeError(f"a kind is a name, not {kind!r}")
        if handler is None:
            self._member_handlers.pop(kind, None)
            return
        _require_plain("a handler", handler)
        if kind in self._member_handlers:
            raise ValueError(f"{quoted(kind)} has a handler for crowds; set it to None first")
        self._member_handlers[kind] = handler

    def set_cell_test(self, kind: str, test: Callable[[str, int, int], bool] | None) -> None:
        """Let `test(floor, x, y)` say which cells stop bodies of a kind; None for the terrain."""
        if test is None:
            self._kind_tests.pop(kind, None)
        else:
            _require_plain("a test", test)
            self._kind_tests[kind] = test

    def is_solid(self, entity: Entity) -> bool:
        """Whether it blocks other solid entities. At first all do, except the kind "drop"."""
        return self._solid.get(entity._id, entity._kind != "drop")

    def set_solid(self, entity: Entity, solid: bool) -> None:
        """Say whether it blocks other solid entities. Handlers are called either way."""
        self._solid[self._present(entity).id] = bool(solid)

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
        if self._present(entity).tile is not None:
            raise ValueError(f"{entity!r} is moved by its tile, and cannot have a body")
        if entity.id in self._bodies:
            raise ValueError(f"{entity!r} has a body already; body_of finds it")
        body = Body(entity, gravity, distance_limit)
        if velocity is not None:
            body.velocity = velocity
        if solid is not None:
            self._solid[entity.id] = bool(solid)
        self._bodies[entity.id] = entity._body = body
        return body

    def body_of(self, entity: Entity | int) -> Body | None:
        """The entity's body, if it has one."""
        return self._bodies.get(self._id_of(entity))

    def remove_body(self, entity: Entity | int) -> None:
        """Leave the entity where it is, at rest. One with no body is left alone."""
        if (body := self._bodies.pop(self._id_of(entity), None)) is not None:
            body._live, body._entity._velocity = False, (0.0, 0.0)

    def add_solid(
        self, floor: str, left: float, top: float, right: float, bottom: float
    ) -> SolidRect:
        """Add a rectangle that stops every body on a floor."""
        return self._rects.add(floor, left, top, right, bottom)

    def remove_solid(self, rect: SolidRect) -> None:
        """Remove a rectangle. Doing so twice is harmless."""
        self._rects.discard(rect)

    def snapshot(self) -> dict[str, Any]:
        """Its rules, bodies, rectangles and swords as plain data."""
        return {
            "rules": self._rules.snapshot(),
            "bodies": [body.snapshot() for body in self._bodies.values()],
            "solid": sorted(self._solid.items()),
            "rects": self._rects.snapshot(),
            "swords": [sword.snapshot() for sword in self._swords.values()],
        }

    def restore(self, data: dict[str, Any]) -> None:
        """Take back a snapshot, whose entities are in place already. Handlers stay as they are."""
        from ._sword import ThrownSword

        self._rules = PairRules()
        for a, b, collide in data["rules"]:
            self.add_collision_rule(a, b, collide)
        self._solid = {self._present(id).id: bool(solid) for id, solid in data["solid"]}
        for body in self._bodies.values():
            body._live = False
        self._bodies.clear()
        for row in data["bodies"]:
            entity = self._present(row["entity"])
            body = entity._body if isinstance(entity._body, Body) else Body(entity, (0, 0), None)
            body._restore(row)
            self._bodies[entity.id] = entity._body = body
        self._swords.clear()
        for row in data["swords"]:
            ThrownSword._restore(self, row)
        self._rects.restore(data["rects"])
        self._landings.reset()

    def _restore_absent(self) -> None:
        self.restore({"rules": [], "bodies": [], "solid": [], "rects": [], "swords": []})

    def _id_of(self, entity: Entity | int) -> int:
        if isinstance(entity, int):
            return entity
        if not isinstance(entity, Entity):
            raise TypeError(f"expected an entity or its id, not {entity!r}")
        if entity._system is not self.system:
            raise ValueError(f"{entity!r} is in another world")
        return entity._id

    def _present(self, entity: Entity | int) -> Entity:
        found = self.system._entities.get(self._id_of(entity))
        if found is None:
            raise ValueError(f"the entity {entity!r} was removed, or never was in this world")
        return found

    def _may_collide(self, a: Entity, b: Entity) -> bool:
        return (
            a is not b
            and a._spatial
            and b._spatial
            and not (a._removed or b._removed)
            and a._floor == b._floor
            and self._rules.get(a._id, b._id) is not False
        )

    def _matters(self, a: Entity, b: Entity) -> bool:
        """Whether a contact of these two would have any effect."""
        return self._may_collide(a, b) and (
            b._kind in self._handlers.get(a._kind, ()) or (self.is_solid(a) and self.is_solid(b))
        )

    def _respond(self, contact: Contact) -> Response:
        a, b = contact.entity, contact.other
        assert isinstance(b, Entity)
        found = self._handlers.get(a._kind, {}).get(b._kind)
        if found is None:
            return Response.STOP
        handler, in_order = found
        if not in_order or (a._kind == b._kind and b._id < a._id):
            a, b = b, a
        bodies = self._bodies
        was_a, was_b = bodies.get(a._id), bodies.get(b._id)
        if (response := self._ask(handler, contact, a, b)) is None:
            response = Response.STOP if self.is_solid(a) and self.is_solid(b) else Response.PASS
        # One that the handler took out of the world must not be given a rule that nobody clears.
        # Nor one that it launched anew: this contact belongs to the flight before.
        now_a, now_b = bodies.get(a._id), bodies.get(b._id)
        is_anew = (was_a and now_a and now_a is not was_a) or (
            was_b and now_b and now_b is not was_b
        )
        if response is Response.PASS and self._may_collide(a, b) and not is_anew:
            self._rules.put(a._id, b._id, False)
        return response

    def _respond_to_member(self, body: Body, contact: Contact, member: CrowdMember) -> Response:
        handler = self._member_handlers[contact.entity._kind]
        response = self._ask(handler, contact, contact.entity, member) or Response.PASS
        if response is Response.PASS and member.id in member.crowd:
            body._passed |= {(member.crowd._key, member.id)}
        return response

    def _ask(
        self, handler: Callable[[Entity, Any], Response], contact: Contact, a: Entity, b: object
    ) -> Response | None:
        """A handler's answer. None if it failed, which is logged."""
        self._contact = contact
        try:
            response = handler(a, b)
            if not isinstance(response, Response):
                raise TypeError(f"it must return Response.STOP or Response.PASS, not {response!r}")
        except Exception as error:
            log.exception("the handler for %r and %r failed: %s", a, b, error)
            return None
        finally:
            self._contact = None
        return response

    def _update(self, system: ActorSystem) -> None:
        margin = self._landings.margin(needed=bool(self._bodies))
        if self._bodies:
            world = self.world
            Tick(self, (world.tick_count - 1) * SECOND // world.tick_rate, world.now, margin).run()

    def _forget(self, entity: Entity) -> None:
        if self.world.restoring and self.system.entities.get(entity.id):
            return  # Its id is another's now.
        self._rules.clear(entity.id)
        self.remove_body(entity)
        self._solid.pop(entity.id, None)
        self._swords.pop(entity.id, None)


def _require_plain(what: str, function: object) -> None:
    if not callable(function) or iscoroutinefunction(function):
        raise TypeError(f"{what} answers at once, so is a plain function, not {function!r}")


World._makers[_STATE] = lambda world, name: Space.of(world)
