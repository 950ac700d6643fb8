"""Which contacts count, and what the handlers make of them."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from ..actors import Entity
from ..paths._internal import core
from ..world._internal import log
from ._body import Body, Contact, CrowdMember, Response

Handler = Callable[[Entity, Entity], Response]
MemberHandler = Callable[[Entity, CrowdMember], Response]

# Reading a member from an enum's class is slow.
_PASS = Response.PASS


class PairRules:
    """Each rule is filed under both ids, so that one id's rules are found without a search."""

    __slots__ = ("_count", "partners")

    def __init__(self) -> None:
        self.partners: dict[int, dict[int, bool]] = {}
        self._count = 0

    def __len__(self) -> int:
        return self._count

    def get(self, a: int, b: int) -> bool | None:
        """The pair's rule, if it has one."""
        rules = self.partners.get(a)
        return None if rules is None else rules.get(b)

    def put(self, a: int, b: int, collide: bool) -> None:
        """Add or overwrite the rule of two different ids."""
        rules = self.partners.setdefault(a, {})
        self._count += b not in rules
        rules[b] = self.partners.setdefault(b, {})[a] = collide

    def discard(self, a: int, b: int) -> None:
        """Remove the pair's rule, if it has one."""
        if self.get(a, b) is not None:
            self._unfile(a, b)
            self._unfile(b, a)
            self._count -= 1

    def clear(self, a: int) -> None:
        """Remove every rule that names this id."""
        for b in self.partners.pop(a, ()):
            self._unfile(b, a)
            self._count -= 1

    def snapshot(self) -> list[list[int]]:
        """Every rule once, in order of ids."""
        filed = self.partners.items()
        return sorted([a, b, rule] for a, rules in filed for b, rule in rules.items() if a < b)

    def _unfile(self, a: int, b: int) -> None:
        rules = self.partners[a]
        del rules[b]
        if not rules:
            del self.partners[a]


class Contacts:
    """The rules of pairs, the handlers of kinds, and who is `solid`, by id."""

    def __init__(self, bodies: Mapping[int, Body]) -> None:
        self._bodies = bodies
        self.pairs = PairRules()
        # Filed under both kinds, with whether the first key is the handler's first argument.
        self.handlers: dict[str, dict[str, tuple[Handler, bool]]] = {}
        self.member_handlers: dict[str, MemberHandler] = {}
        self.solid: dict[int, bool] = {}
        self.current: Contact | None = None

    def is_solid(self, place: core.Place) -> bool:
        """See `Space.is_solid`."""
        return self.solid.get(place.id, place.kind != "drop")

    def may_collide(self, a: core.Place, b: core.Place) -> bool:
        """See `Space.should_collide`."""
        return (
            a is not b
            and a.spatial
            and b.spatial
            and not (a.removed or b.removed)
            and a.floor == b.floor
            and self.pairs.get(a.id, b.id) is not False
        )

    def respond(self, contact: Contact) -> Response:
        """What becomes of two entities that meet."""
        first, second = contact.entity, contact.other
        assert isinstance(second, Entity)
        a, b = first.place, second.place
        found = self.handlers.get(a.kind, {}).get(b.kind)
        if found is None:
            return Response.STOP
        handler, in_order = found
        if not in_order or (a.kind == b.kind and b.id < a.id):
            a, b, first, second = b, a, second, first
        bodies = self._bodies
        was_a, was_b = bodies.get(a.id), bodies.get(b.id)
        if (response := self._ask(handler, contact, first, second)) is None:
            response = Response.STOP if self.is_solid(a) and self.is_solid(b) else Response.PASS
        # One that the handler took out of the world must not be given a rule that nobody clears.
        # Nor one that it launched anew: this contact belongs to the flight before.
        now_a, now_b = bodies.get(a.id), bodies.get(b.id)
        is_anew = (was_a and now_a and now_a is not was_a) or (
            was_b and now_b and now_b is not was_b
        )
        if response is _PASS and self.may_collide(a, b) and not is_anew:
            self.pairs.put(a.id, b.id, False)
        return response

    def respond_to_member(
        self, course: core.Course, contact: Contact, member: CrowdMember
    ) -> Response:
        """What becomes of a body that meets a crowd's member."""
        handler = self.member_handlers[contact.entity.kind]
        response = self._ask(handler, contact, contact.entity, member) or Response.PASS
        if response is Response.PASS and member.id in member.crowd:
            course.passed |= {(member.crowd.member_arrays.key, member.id)}
        return response

    def _ask(
        self, handler: Callable[[Entity, Any], Response], contact: Contact, a: Entity, b: object
    ) -> Response | None:
        """A handler's answer. None if it failed, which is logged."""
        self.current = contact
        try:
            response = handler(a, b)
            if not isinstance(response, Response):
                raise TypeError(f"it must return Response.STOP or Response.PASS, not {response!r}")
        except Exception as error:
            log.exception("the handler for %r and %r failed: %s", a, b, error)
            return None
        finally:
            self.current = None
        return response
