"""What each body will meet in the rest of a tick, if it keeps its course."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Container, Iterable
from heapq import heappush
from itertools import count, pairwise
from math import hypot
from typing import NamedTuple

from ..actors import ActorSystem
from ..actors._internal import Box, Place, Point, SpatialHash, span_of
from ..grid import Cell
from ..motion import Crowd
from ..motion._internal import Ways
from ..world._internal import SECOND
from ._body import CrowdMember, SolidRect
from ._contacts import Contacts
from ._course import Course
from ._sweep import SKIN, Hit, Touch, sweep_box, sweep_cells
from ._walls import CellTest, Walls

_NEAR = 2 * SKIN
_NEARLY_ONE = 1 - _NEAR
_AFTER_CONTACTS = len(Touch)

Other = Course | Place | CrowdMember | SolidRect | Cell | None
Path = list[tuple[int, float, float]]


class Event(NamedTuple):
    """A contact, or the end of a distance limit if there is no `other`. The earliest sorts first.

    Its time is also kept as `base` and `delay`, since their sum is too coarse for a fast body.
    """

    time: float
    delay: float
    touch: int
    serial: int
    base: float
    course: Course
    turns: int
    other: Other
    other_was: object
    other_velocity: Point
    normal: tuple[int, int]


class Forecast:
    """The events of one tick, as a heap. Times are seconds since `start`."""

    def __init__(
        self,
        system: ActorSystem,
        contacts: Contacts,
        walls: Walls,
        moved: Container[int],
        courses: list[Course],
        margin: float,
    ) -> None:
        """`moved` has the ids of all entities with a body, whether or not among the `courses`."""
        world = system.world
        start, end = (world.tick_count - 1) * SECOND // world.tick_rate, world.now
        self.events: list[Event] = []
        self.start, self.end, self.span = start, end, (end - start) / SECOND
        self._middle, self._half = (start + end) / 2, (end - start) / 2
        self._places, self._contacts, self._walls, self._moved = (
            system.places,
            contacts,
            walls,
            moved,
        )
        self._margin, self._serials = margin, count()
        self._terrains: dict[str, CellTest | None] = {}
        self._courses: defaultdict[str, SpatialHash[Course]] = defaultdict(SpatialHash)
        self._crowds = Crowd.all_of(world) if contacts.member_handlers else ()
        self._ways: dict[Crowd, Ways] = {}
        kinds = {it.place.kind for it in courses}
        self._sociable = {k for k in kinds if not kinds.isdisjoint(contacts.handlers.get(k, ()))}

    def add(self, courses: Iterable[Course]) -> None:
        """Find the events on some courses.

        Every body comes here on every tick, so what they share is looked up once, and the way of
        one that meets nothing has few calls.
        """
        contacts, span, margin = self._contacts, self.span, self._margin
        solids, rects = contacts.solid, self._walls.rects.present
        floor = kind = ""
        known = False
        for course in courses:
            place = course.place
            if not known or place.floor != floor or place.kind != kind:
                floor, kind, known = place.floor, place.kind, True
                is_solid = self._walls.cell_test(floor, kind, self._terrains)
                kinds, handlers = self._places.kinds_on(floor), contacts.handlers.get(kind, ())
                everyone, handled = kinds.values(), [kinds[it] for it in kinds if it in handlers]
                sociable, usually_solid = kind in self._sociable, kind != "drop"
                meets_crowds = self._crowds and kind in contacts.member_handlers
            x, y, vx, vy = course.x, course.y, course.vx, course.vy
            half_x, half_y = course.half_x, course.half_y
            free = span - course.since
            speed, reach = hypot(vx, vy), course.left
            if ends := reach <= speed * free + SKIN and not course.spent:
                free = min(free, reach / speed) if speed else 0.0

            wall: tuple[Hit, SolidRect | Cell] | None = None
            # On most ticks neither leading edge comes to a new column or row.
            ahead_x = -(x + half_x) % 1.0 if vx > 0.0 else (x - half_x) % 1.0
            ahead_y = -(y + half_y) % 1.0 if vy > 0.0 else (y - half_y) % 1.0
            if (
                is_solid is not None
                and (
                    (vx and not abs(vx) * free + _NEAR < ahead_x < _NEARLY_ONE)
                    or (vy and not abs(vy) * free + _NEAR < ahead_y < _NEARLY_ONE)
                )
                and (wall := sweep_cells(is_solid, x, y, vx, vy, half_x, half_y, free))
            ):
                free = wall[0][0]
            wide, high = half_x + SKIN, half_y + SKIN
            if vx > 0.0:
                left, right = x - wide, x + vx * free + wide
            else:
                left, right = x + vx * free - wide, x + wide
            if vy > 0.0:
                top, bottom = y - high, y + vy * free + high
            else:
                top, bottom = y + vy * free - high, y + high
            if rects and (wall := self._first_rect(course, (left, top, right, bottom), free, wall)):
                free = wall[0][0]
            course.free = free
            if wall is not None:
                self._push(course.since, wall[0], course, wall[1])
            elif ends:
                self._push(course.since, (free, _AFTER_CONTACTS, 0, 0), course, None)

            solid = solids.get(place.id, usually_solid)
            if solid or sociable:
                self._meet_bodies(course, (left, top, right, bottom))
            if meets_crowds:
                self._meet_members(course, (left, top, right, bottom))
            left, right = left - margin, right + margin
            top, bottom = top - margin, bottom + margin
            for index in everyone if solid else handled:
                if near := index.touching(left, top, right, bottom):
                    self._meet_near(course, near, left, top, right, bottom)

    def _meet_near(
        self,
        course: Course,
        near: Iterable[Place],
        left: float,
        top: float,
        right: float,
        bottom: float,
    ) -> None:
        place, contacts = course.place, self._contacts
        rules = contacts.pairs.of(place.id)
        for other in near:
            if (
                rules.get(other.id) is not False
                and self._passes_through(other, left, top, right, bottom)
                and other.id not in self._moved
                and contacts.matters(place, other)
            ):
                self._meet_entity(course, other)

    def _passes_through(
        self, other: Place, left: float, top: float, right: float, bottom: float
    ) -> bool:
        """Whether an entity can touch a box in this tick."""
        (x, y), (width, height), step = other.point, other.size, other.motion
        wide, high = width * 0.5, height * 0.5
        if step is not None:
            (from_x, from_y), (to_x, to_y), duration = step.origin, step.target, step.duration
            # Its place in the middle of the tick, and how far from there it can have been.
            share, spread = (self._middle - step.start) / duration, self._half / duration
            if dx := to_x - from_x:
                x, wide = x + dx * share, wide + abs(dx) * spread
            if dy := to_y - from_y:
                y, high = y + dy * share, high + abs(dy) * spread
        return left - wide <= x <= right + wide and top - high <= y <= bottom + high

    def _meet_bodies(self, course: Course, box: Box) -> None:
        place, span = course.place, span_of(*box)
        courses = self._courses[place.floor]
        for other in courses.near(span):
            if other.live and self._contacts.matters(place, other.place):
                self._meet_body(course, other)
        courses.file(course, span)

    def _meet_members(self, course: Course, box: Box) -> None:
        """A crowd's member has no entity, and is a box of one cell."""
        for crowd in self._crowds:
            if crowd.layer.floor.name != course.place.floor:
                continue
            members = crowd.member_arrays
            ways = self._ways.get(crowd) or self._ways.setdefault(crowd, Ways(members))
            for row in ways.near(*box):
                if (members.key, id := members.minds["id"].item(row)) not in course.passed:
                    path = ways.path(row, self.start, self.end)
                    self._meet_way(course, path, (1.0, 1.0), CrowdMember(crowd, id))

    def _first_rect(
        self, course: Course, box: Box, span: float, first: tuple[Hit, SolidRect | Cell] | None
    ) -> tuple[Hit, SolidRect | Cell] | None:
        vx, vy = course.vx, course.vy
        for rect in self._walls.rects.near(course.place.floor, box):
            half_x, half_y = (rect.right - rect.left) / 2, (rect.bottom - rect.top) / 2
            x, y = course.x - rect.left - half_x, course.y - rect.top - half_y
            hit = sweep_box(x, y, vx, vy, half_x + course.half_x, half_y + course.half_y, span)
            # One that begins inside may leave, but not go deeper.
            if hit and vx * hit[2] + vy * hit[3] < 0 and (first is None or hit < first[0]):
                first = hit, rect
        return first

    def _meet_body(self, a: Course, b: Course) -> None:
        base = max(a.since, b.since)
        run_a, run_b = base - a.since, base - b.since
        hit = sweep_box(
            a.x + a.vx * run_a - b.x - b.vx * run_b,
            a.y + a.vy * run_a - b.y - b.vy * run_b,
            a.vx - b.vx,
            a.vy - b.vy,
            a.half_x + b.half_x,
            a.half_y + b.half_y,
            min(a.free - run_a, b.free - run_b),
        )
        if hit is not None:
            self._push(base, hit, a, b, b.turns, (b.vx, b.vy))

    def _meet_entity(self, course: Course, other: Place) -> None:
        start, end = self.start, self.end
        times = [start, end]
        for step in other.landed, other.motion:
            if step is not None:
                for time in step.start, step.start + step.duration:
                    if start < time < end and time not in times:
                        times.append(time)
        path = [(time, *other.position_at(time)) for time in sorted(times)]
        self._meet_way(course, path, other.size, other, other.point)

    def _meet_way(
        self, course: Course, path: Path, size: Point, other: Other, was: object = None
    ) -> None:
        """Sweep against each straight stretch of the other's way through this tick."""
        start, reach_x, reach_y = (
            self.start,
            course.half_x + size[0] / 2,
            course.half_y + size[1] / 2,
        )
        for (begin, x, y), (finish, to_x, to_y) in pairwise(path):
            opens, closes = (begin - start) / SECOND, (finish - start) / SECOND
            vx, vy = (to_x - x) / (closes - opens), (to_y - y) / (closes - opens)
            base = max(opens, course.since)
            run = base - course.since
            span = min(closes - base, course.free - run)
            x = course.x + course.vx * run - x - vx * (base - opens)
            y = course.y + course.vy * run - y - vy * (base - opens)
            if span >= 0 and (
                hit := sweep_box(x, y, course.vx - vx, course.vy - vy, reach_x, reach_y, span)
            ):
                self._push(base, hit, course, other, was, (vx, vy))

    def _push(
        self,
        base: float,
        hit: tuple[float, int, int, int],
        course: Course,
        other: Other,
        was: object = None,
        velocity: Point = (0.0, 0.0),
    ) -> None:
        delay, touch, serial = hit[0], hit[1], next(self._serials)
        event = base + delay, delay, touch, serial, base, course, course.turns, other, was, velocity
        heappush(self.events, Event(*event, hit[2:]))
