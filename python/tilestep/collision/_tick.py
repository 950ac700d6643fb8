"""Moves all bodies through one tick together, from each contact to the next."""

from __future__ import annotations

from collections.abc import Mapping
from heapq import heappop
from math import hypot

from ..actors import ActorSystem
from ..actors._internal import Place
from ..grid import Cell
from ..world._internal import SECOND
from ._body import Body, Contact, CrowdMember, Response, SolidRect
from ._contacts import Contacts
from ._course import MOST_TURNS, Course
from ._forecast import Event, Forecast
from ._sweep import Touch
from ._walls import Walls, edges


class Tick:
    """A body keeps its course until an event changes it, which makes its other events stale."""

    def __init__(
        self,
        system: ActorSystem,
        bodies: Mapping[int, Body],
        contacts: Contacts,
        walls: Walls,
        margin: float,
    ) -> None:
        self._entities, self._scheduler, self._contacts = (
            system.entities,
            system.world.scheduler,
            contacts,
        )
        # As they are now, since one that a handler removes may still have to be told of a stop.
        self._bodies, end = dict(bodies), system.world.now
        courses = [body.course for body in bodies.values()]
        self._courses = [it for it in courses if it.place.spatial and it.born < end]
        self._forecast = Forecast(system, contacts, walls, bodies, self._courses, margin)
        self._met: set[tuple[int, int | CrowdMember]] = set()

    def run(self) -> None:
        """Every body passes both loops on every tick, so they call as little as they can."""
        forecast = self._forecast
        start, span, events = forecast.start, forecast.span, forecast.events
        for it in self._courses:
            place = it.place
            it.since = (it.born - start) / SECOND if it.born > start else 0.0
            it.turns, it.grounded = 0, False
            pull_x, pull_y = it.gravity
            if (pull_x or pull_y) and it.left:
                (vx, vy), time = place.velocity, span - it.since
                it.entity.velocity = vx + pull_x * time, vy + pull_y * time
            it.x, it.y = it.seen = place.point
            it.vx, it.vy = place.velocity if it.left else (0.0, 0.0)
        forecast.add(self._courses)
        while events:
            self._happen(heappop(events))
        for it in self._courses:
            place, vx, vy, run = it.place, it.vx, it.vy, it.free
            if (vx or vy) and it.live and place.point is it.seen and place.listed:
                it.entity.glide_to(it.x + vx * run, it.y + vy * run)
                left = it.left - hypot(vx, vy) * run
                it.left = left if left > 0.0 else 0.0

    def _happen(self, event: Event) -> None:
        course, other = event.course, event.other
        if course.turns != event.turns or not course.holds():
            return
        if isinstance(other, Course):
            if other.turns == event.other_was and other.holds():
                self._meet(event, other.place, other)
        elif isinstance(other, Place):
            if other.point is event.other_was:
                self._meet(event, other, None)
        elif isinstance(other, CrowdMember):
            self._meet_member(event, other)
        else:
            self._halt(event, other)

    def _halt(self, event: Event, wall: SolidRect | Cell | None) -> None:
        """Stop at a wall, or with None at the end of the distance limit."""
        course = event.course
        course.advance(event.base, event.delay)
        if wall is None:
            course.left, course.spent, course.entity.velocity = 0.0, True, (0.0, 0.0)
            self._tell_of_halt(course, "on_spent")
        else:
            if event.touch != Touch.INSIDE:
                box = (
                    edges(wall)
                    if isinstance(wall, SolidRect)
                    else (*wall, wall[0] + 1, wall[1] + 1)
                )
                course.lay_against(box, event.normal)
            contact = Contact(self._clock(event), course.entity, wall, event.normal)
            course.block(event.normal, (0.0, 0.0))
            self._tell_of_halt(course, "on_blocked", contact)
        self._turn([course], event.time)

    def _meet(self, event: Event, other: Place, theirs: Course | None) -> None:
        course, (normal_x, normal_y) = event.course, event.normal
        place = course.place
        pair = min(place.id, other.id), max(place.id, other.id)
        if not self._contacts.matters(place, other):
            return
        if event.touch == Touch.INSIDE and pair in self._met:
            return
        self._met.add(pair)
        contact = Contact(self._clock(event), course.entity, self._entities[other.id], event.normal)
        sides = [(course, contact)]
        if theirs is not None:
            normal = -normal_x, -normal_y
            sides.append((theirs, Contact(contact.time, theirs.entity, course.entity, normal)))
        brought = [_bring(side, event) for side, _ in sides]

        if self._contacts.respond(contact) is Response.STOP:
            # The handler may have given either a new velocity.
            velocities = [theirs.pace() if theirs else event.other_velocity, course.pace()]
            stopped = [
                (side, seen)
                for (side, seen), velocity in zip(sides, velocities, strict=False)
                if side.holds() and side.block(seen.normal, velocity)
            ]
            for side, seen in stopped:
                self._tell_of_halt(side, "on_blocked", seen)
        self._go_on(brought, event.time)

    def _meet_member(self, event: Event, member: CrowdMember) -> None:
        course, place = event.course, event.course.place
        if (
            place.kind not in self._contacts.member_handlers
            or (member.crowd.member_arrays.key, member.id) in course.passed
            or (event.touch == Touch.INSIDE and (place.id, member) in self._met)
            or member.id not in member.crowd
        ):
            return
        self._met.add((place.id, member))
        contact = Contact(self._clock(event), course.entity, member, event.normal)
        brought = _bring(course, event)
        stops = self._contacts.respond_to_member(course, contact, member) is Response.STOP
        if stops and course.holds() and course.block(event.normal, event.other_velocity):
            self._tell_of_halt(course, "on_blocked", contact)
        self._go_on([brought], event.time)

    def _tell_of_halt(self, course: Course, hook: str, *args: object) -> None:
        body = self._bodies[course.place.id]
        body.notify_hooks(self._scheduler, hook, body, *args)
        if course.on_halt is not None and course.live:
            course.on_halt()

    def _go_on(self, brought: list[tuple[Course, float, float]], time: float) -> None:
        """After a contact, those that nothing has changed keep their course."""
        turned = []
        for course, before, shown in brought:
            if course.left == shown and course.pace() == (course.vx, course.vy) and course.holds():
                course.left = before  # It is counted from the start of the course.
            else:
                turned.append(course)
        self._turn(turned, time)

    def _turn(self, courses: list[Course], time: float) -> None:
        for course in courses:
            course.turn(min(time, self._forecast.span))
        for course in courses:
            if course.holds() and course.turns <= MOST_TURNS:
                self._forecast.add((course,))

    def _clock(self, event: Event) -> int:
        return self._forecast.start + round(event.time * SECOND)


def _bring(course: Course, event: Event) -> tuple[Course, float, float]:
    """Advance it to an event. With it comes the distance that was left before, and is now."""
    before = course.left
    course.advance(event.base, event.delay)
    return course, before, course.left
