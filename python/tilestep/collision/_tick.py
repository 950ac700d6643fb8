"""Moves all bodies through one tick together, from each contact to the next."""

from __future__ import annotations

from ..actors import ActorSystem
from ..actors._internal import Point
from ..grid import Cell
from ..paths._internal import core
from ..world._internal import SECOND
from ._body import Body, Contact, CrowdMember, Response, SolidRect
from ._contacts import Contacts
from ._surroundings import Surroundings
from ._walls import Walls, edges

_STOP = Response.STOP


class Tick:
    """Carries out the events that the forecast finds, which is in `native`."""

    def __init__(
        self,
        system: ActorSystem,
        bodies: dict[int, Body],
        contacts: Contacts,
        walls: Walls,
        margin: float,
    ) -> None:
        world = system.world
        self._entities, self._scheduler, self._contacts = system.entities, world.scheduler, contacts
        self._bodies = bodies
        self._met: set[tuple[int, int | CrowdMember]] = set()
        start, end = (world.tick_count - 1) * SECOND // world.tick_rate, world.now
        surroundings = Surroundings(system, contacts, walls, start, end)
        rules = contacts.pairs.partners, contacts.handlers, contacts.solid
        self._forecast = core.Forecast(surroundings, bodies, *rules, start, end, margin)

    def run(self) -> None:
        """Handle each event in its turn, and then take all bodies to the tick's end."""
        place_type, course_type = core.Place, core.Course
        for course, other, time, is_inside, normal, velocity in self._forecast:
            if isinstance(other, place_type):
                if self._counts(course.place.id, other.id, is_inside):
                    contact = Contact(time, course.entity, self._entities[other.id], normal)
                    self._meet_entity(course, contact, velocity)
            elif isinstance(other, course_type):
                if self._counts(course.place.id, other.place.id, is_inside):
                    self._meet_body(
                        course, other, Contact(time, course.entity, other.entity, normal)
                    )
            elif other is None:
                self._spend(course)
            elif not isinstance(other, CrowdMember):
                self._halt(course, other, Contact(time, course.entity, other, normal), is_inside)
            elif self._may_meet(course, other, is_inside):
                contact = Contact(time, course.entity, other, normal)
                self._meet_member(course, other, contact, velocity)
        self._forecast.finish()

    def _counts(self, a: int, b: int, is_inside: bool) -> bool:
        """Two that overlap meet only once in a tick."""
        pair = (a, b) if a < b else (b, a)
        if is_inside and pair in self._met:
            return False
        self._met.add(pair)
        return True

    def _spend(self, course: core.Course) -> None:
        self._forecast.bring(course)
        course.left, course.spent, course.place.velocity = 0.0, True, (0.0, 0.0)
        self._tell_of_halt(self._bodies[course.place.id], "on_spent")
        self._forecast.turn(course)

    def _halt(
        self, course: core.Course, wall: SolidRect | Cell, contact: Contact, is_inside: bool
    ) -> None:
        self._forecast.bring(course)
        if not is_inside:
            box = edges(wall) if isinstance(wall, SolidRect) else (*wall, wall[0] + 1, wall[1] + 1)
            course.lay_against(box, contact.normal)
        course.block(contact.normal, (0.0, 0.0))
        self._tell_of_halt(self._bodies[course.place.id], "on_blocked", contact)
        self._forecast.turn(course)

    def _meet_entity(self, course: core.Course, contact: Contact, velocity: Point) -> None:
        self._forecast.bring(course)
        if self._contacts.respond(contact) is _STOP:
            self._stop(course, contact, velocity)
        self._forecast.go_on()

    def _meet_body(self, course: core.Course, other: core.Course, contact: Contact) -> None:
        self._forecast.bring(course)
        self._forecast.bring(other)
        if self._contacts.respond(contact) is _STOP:
            normal = -contact.normal[0], -contact.normal[1]
            theirs = Contact(contact.time, other.entity, course.entity, normal)
            # The handler may have given either a new velocity.
            sides = (course, contact, other.pace()), (other, theirs, course.pace())
            stopped = [
                (self._bodies[side.place.id], seen)
                for side, seen, velocity in sides
                if side.holds() and side.block(seen.normal, velocity)
            ]
            for body, seen in stopped:  # The hooks of the first may remove the second.
                self._tell_of_halt(body, "on_blocked", seen)
        self._forecast.go_on()

    def _may_meet(self, course: core.Course, member: CrowdMember, is_inside: bool) -> bool:
        return (
            course.place.kind in self._contacts.member_handlers
            and (member.crowd.member_arrays.key, member.id) not in course.passed
            and not (is_inside and (course.place.id, member) in self._met)
            and member.id in member.crowd
        )

    def _meet_member(
        self, course: core.Course, member: CrowdMember, contact: Contact, velocity: Point
    ) -> None:
        self._met.add((course.place.id, member))
        self._forecast.bring(course)
        if self._contacts.respond_to_member(course, contact, member) is _STOP:
            self._stop(course, contact, velocity)
        self._forecast.go_on()

    def _stop(self, course: core.Course, contact: Contact, other_velocity: Point) -> None:
        if course.holds() and course.block(contact.normal, other_velocity):
            self._tell_of_halt(self._bodies[course.place.id], "on_blocked", contact)

    def _tell_of_halt(self, body: Body, hook: str, *args: object) -> None:
        body.notify_hooks(self._scheduler, hook, body, *args)
        if (course := body.course).on_halt is not None and course.live:
            course.on_halt()
