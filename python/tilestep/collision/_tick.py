"""Moves all bodies through one tick together, from each contact to the next."""

from __future__ import annotations

from heapq import heappop
from math import hypot
from typing import TYPE_CHECKING

from ..actors import Entity
from ..actors._core.entity import Point
from ..world._world import SECOND
from ._body import Body, Contact, CrowdMember, Response, SolidRect
from ._forecast import Event, Forecast
from ._sweep import Touch

if TYPE_CHECKING:
    from ._space import Space

# A body that bounces in a gap of its own width would never reach the end of the tick.
_MOST_TURNS = 64


class Tick:
    """A body keeps its course until an event changes it, which makes its other events stale."""

    def __init__(self, space: Space, start: int, end: int, margin: float) -> None:
        self._space, self._notify = space, space.world._scheduler.notify
        self._bodies = [b for b in space._bodies.values() if b._entity._spatial and b._born < end]
        self._forecast = Forecast(space, self._bodies, start, end, margin)
        self._met: set[tuple[int, int | CrowdMember]] = set()

    def run(self) -> None:
        forecast = self._forecast
        start, span, events = forecast.start, forecast.span, forecast.events
        for body in self._bodies:
            entity = body._entity
            body._since = (body._born - start) / SECOND if body._born > start else 0.0
            body._turns, body._grounded = 0, False
            pull_x, pull_y = body._gravity
            if (pull_x or pull_y) and body._left:
                (vx, vy), time = entity._velocity, span - body._since
                entity._velocity = vx + pull_x * time, vy + pull_y * time
            body._x, body._y = body._seen = entity._point
            body._vx, body._vy = entity._velocity if body._left else (0.0, 0.0)
        forecast.add(self._bodies)
        while events:
            self._happen(heappop(events))
        for body in self._bodies:
            entity, vx, vy, run = body._entity, body._vx, body._vy, body._free
            # This is `_on_course` and `_place`, written out: every body comes here on every tick.
            if (vx or vy) and body._live and entity._point is body._seen and entity._buckets:
                x, y = body._x + vx * run, body._y + vy * run
                entity._point, (x0, y0, x1, y1) = (x, y), entity._room
                if not (x0 < x < x1 and y0 < y < y1):
                    entity._buckets.place_loosely(entity)
                left = body._left - hypot(vx, vy) * run
                body._left = left if left > 0.0 else 0.0

    def _happen(self, event: Event) -> None:
        body, other = event.body, event.other
        if body._turns != event.turns or not _on_course(body):
            return
        if isinstance(other, Body):
            if other._turns == event.other_was and _on_course(other):
                self._meet(event, other._entity, other)
        elif isinstance(other, Entity):
            if other._point is event.other_was:
                self._meet(event, other, None)
        elif isinstance(other, CrowdMember):
            self._meet_member(event, other)
        else:
            run = self._bring(body, event)
            if other is None:
                body._left, body._spent, body._entity._velocity = 0.0, True, (0.0, 0.0)
                self._notify(body._hooks["on_spent"], body)
            else:
                body._left = max(0.0, body._left - hypot(body._vx, body._vy) * run)
                if event.touch != Touch.INSIDE:
                    _lay_against(body, other, event.normal)
                contact = Contact(self._clock(event), body._entity, other, event.normal)
                _block(body, event.normal, (0.0, 0.0))
                self._notify(body._hooks["on_blocked"], body, contact)
            self._halted(body)
            self._turn([body], event.time)

    def _meet(self, event: Event, other: Entity, other_body: Body | None) -> None:
        body, space, (normal_x, normal_y) = event.body, self._space, event.normal
        entity = body._entity
        pair = min(entity._id, other._id), max(entity._id, other._id)
        if not space._matters(entity, other) or (event.touch == Touch.INSIDE and pair in self._met):
            return
        self._met.add(pair)
        contact = Contact(self._clock(event), entity, other, event.normal)
        sides = [(body, contact, event.other_velocity)]
        if other_body is not None:
            mirrored = Contact(contact.time, other, entity, (-normal_x, -normal_y))
            sides.append((other_body, mirrored, (body._vx, body._vy)))
        before = []
        for side, _, _ in sides:
            run, left = self._bring(side, event), side._left
            side._left = max(0.0, left - hypot(side._vx, side._vy) * run)
            before.append((side, left, side._left))

        if space._respond(contact) is Response.STOP:
            # The handler may have given either a new velocity.
            velocities = [_pace(other_body) if other_body else event.other_velocity, _pace(body)]
            stopped = [
                (side, seen)
                for (side, seen, _), velocity in zip(sides, velocities, strict=False)
                if _on_course(side) and _block(side, seen.normal, velocity)
            ]
            for side, seen in stopped:
                self._notify(side._hooks["on_blocked"], side, seen)
                self._halted(side)

        turned = []
        for side, left, shown in before:
            same = _pace(side) == (side._vx, side._vy) and side._left == shown
            if same and _on_course(side):
                side._left = left  # It is counted from the start of the course, which goes on.
            else:
                turned.append(side)
        self._turn(turned, event.time)

    def _meet_member(self, event: Event, member: CrowdMember) -> None:
        body, space = event.body, self._space
        entity = body._entity
        if (
            entity._kind not in space._member_handlers
            or (member.crowd._key, member.id) in body._passed
            or (event.touch == Touch.INSIDE and (entity._id, member) in self._met)
            or member.id not in member.crowd
        ):
            return
        self._met.add((entity._id, member))
        contact = Contact(self._clock(event), entity, member, event.normal)
        run, left = self._bring(body, event), body._left
        body._left = shown = max(0.0, left - hypot(body._vx, body._vy) * run)
        stops = space._respond_to_member(body, contact, member) is Response.STOP
        if stops and _on_course(body) and _block(body, event.normal, event.other_velocity):
            self._notify(body._hooks["on_blocked"], body, contact)
            self._halted(body)
        if _on_course(body) and _pace(body) == (body._vx, body._vy) and body._left == shown:
            body._left = left  # It is counted from the start of the course, which goes on.
        else:
            self._turn([body], event.time)

    def _halted(self, body: Body) -> None:
        if body._on_halt is not None and body._live:
            body._on_halt()

    def _turn(self, bodies: list[Body], time: float) -> None:
        """Begin new courses from where the entities are."""
        for body in bodies:
            entity = body._entity
            body._turns += 1
            body._since, body._free = min(time, self._forecast.span), -1.0
            body._x, body._y = body._seen = entity._point
            body._vx, body._vy = _pace(body)
        for body in bodies:
            if _on_course(body) and body._turns <= _MOST_TURNS:
                self._forecast.add((body,))

    def _bring(self, body: Body, event: Event) -> float:
        """Put the entity where it is at an event, and return the time that it has run."""
        run = max(0.0, min(event.base - body._since + event.delay, body._free))
        self._place(body, run)
        return run

    def _place(self, body: Body, run: float) -> None:
        body._entity.move_to(body._x + body._vx * run, body._y + body._vy * run)
        body._seen = body._entity._point

    def _clock(self, event: Event) -> int:
        return self._forecast.start + round(event.time * SECOND)


def _on_course(body: Body) -> bool:
    entity = body._entity
    return body._live and entity._spatial and entity._point is body._seen


def _pace(body: Body) -> Point:
    """Its velocity, unless it has to stay where it is."""
    return body._entity._velocity if body._left and body._turns < _MOST_TURNS else (0.0, 0.0)


def _lay_against(body: Body, wall: SolidRect | tuple[int, int], normal: tuple[int, int]) -> None:
    """Take the rounding error out of a stop."""
    if isinstance(wall, SolidRect):
        left, top, right, bottom = wall.left, wall.top, wall.right, wall.bottom
    else:
        left, top, right, bottom = wall[0], wall[1], wall[0] + 1, wall[1] + 1
    x, y = body._seen
    if normal[0]:
        x = right + body._half_x if normal[0] > 0 else left - body._half_x
    else:
        y = bottom + body._half_y if normal[1] > 0 else top - body._half_y
    body._entity.move_to(x, y)
    body._seen = body._entity._point


def _block(body: Body, normal: tuple[int, int], other: Point) -> bool:
    """Slow it along the normal to a stop, or to the pace at which the other gives way."""
    axis = 0 if normal[0] else 1
    side, velocity = normal[axis], list(body._entity._velocity)
    allowed = other[axis] if other[axis] * side < 0 else 0.0
    if velocity[axis] * side >= allowed * side:
        return False
    velocity[axis] = allowed
    body._entity._velocity = velocity[0], velocity[1]
    body._grounded |= body._gravity[axis] * side < 0
    return True
