"""What each body will meet in the rest of a tick, if it keeps its course."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import partial
from heapq import heappush
from itertools import count, pairwise
from math import hypot
from typing import TYPE_CHECKING, NamedTuple

from ..actors import Entity
from ..actors._core.entity import Box, Point
from ..actors._index.buckets import Buckets
from ..actors._index.spatial_hash import SpatialHash, span_of
from ..grid import Cell
from ..motion import Realm
from ..world._world import SECOND
from ._body import Body, CrowdMember, SolidRect
from ._members import MemberSweep
from ._sweep import SKIN, Hit, Touch, sweep_box, sweep_cells

if TYPE_CHECKING:
    from ._space import Space

_NEAR = 2 * SKIN
_NEARLY_ONE = 1 - _NEAR
_NO_RULES: dict[int, bool] = {}
_AFTER_CONTACTS = len(Touch)


class Event(NamedTuple):
    """A contact, or the end of a distance limit if there is no `other`. The earliest sorts first.

    Its time is also kept as `base` and `delay`, since their sum is too coarse for a fast body.
    """

    time: float
    delay: float
    touch: int
    serial: int
    base: float
    body: Body
    turns: int
    other: Body | Entity | CrowdMember | SolidRect | Cell | None
    other_was: object
    other_velocity: Point
    normal: tuple[int, int]


class Forecast:
    """The events of one tick, as a heap. Times are seconds since `start`."""

    def __init__(
        self, space: Space, bodies: list[Body], start: int, end: int, margin: float
    ) -> None:
        self.events: list[Event] = []
        self.start, self.end, self.span = start, end, (end - start) / SECOND
        self._middle, self._half = (start + end) / 2, (end - start) / 2
        self._space, self._serials = space, count()
        self._margin, self._indexes = margin, space.system.interest._floors
        self._walls: dict[str, Callable[[int, int], bool] | None] = {}
        self._courses: defaultdict[str, SpatialHash[Body]] = defaultdict(SpatialHash)
        self._crowds = MemberSweep.of(space.world, start, end) if space._member_handlers else None
        kinds = {body._entity._kind for body in bodies}
        self._sociable = {k for k in kinds if not kinds.isdisjoint(space._handlers.get(k, ()))}

    def add(self, bodies: Iterable[Body]) -> None:
        """Find the events on the courses of some bodies.

        Every body comes here on every tick, so what they share is looked up once, and the way of
        one that meets nothing has few calls.
        """
        space, span, margin = self._space, self.span, self._margin
        solids, rects, rules = space._solid, space._rects.present, space._rules._partners
        floor = kind = ""
        known = False
        for body in bodies:
            entity = body._entity
            if not known or entity._floor != floor or entity._kind != kind:
                floor, kind, known = entity._floor, entity._kind, True
                is_solid, everyone, handled = self._surroundings(floor, kind)
                sociable, usually_solid = kind in self._sociable, kind != "drop"
            x, y, vx, vy = body._x, body._y, body._vx, body._vy
            half_x, half_y = body._half_x, body._half_y
            free = span - body._since
            speed, reach = hypot(vx, vy), body._left
            if ends := reach <= speed * free + SKIN and not body._spent:
                free = min(free, reach / speed) if speed else 0.0

            wall: tuple[Hit, SolidRect | Cell] | None = None
            if is_solid is not None:
                # On most ticks neither leading edge comes to a new column or row.
                ahead_x = -(x + half_x) % 1.0 if vx > 0.0 else (x - half_x) % 1.0
                ahead_y = -(y + half_y) % 1.0 if vy > 0.0 else (y - half_y) % 1.0
                if (
                    (vx and not abs(vx) * free + _NEAR < ahead_x < _NEARLY_ONE)
                    or (vy and not abs(vy) * free + _NEAR < ahead_y < _NEARLY_ONE)
                ) and (wall := sweep_cells(is_solid, x, y, vx, vy, half_x, half_y, free)):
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
            if rects and (wall := self._first_rect(body, (left, top, right, bottom), free, wall)):
                free = wall[0][0]
            body._free = free
            if wall is not None:
                self._push(body._since, wall[0], body, wall[1])
            elif ends:
                self._push(body._since, (free, _AFTER_CONTACTS, 0, 0), body, None)

            solid = solids.get(entity._id, usually_solid)
            if solid or sociable:
                self._meet_bodies(body, (left, top, right, bottom))
            if self._crowds is not None and kind in space._member_handlers:
                for base, hit, member, pace in self._crowds.meet(body, (left, top, right, bottom)):
                    self._push(base, hit, body, member, None, pace)
            left, right = left - margin, right + margin
            top, bottom = top - margin, bottom + margin
            for index in everyone if solid else handled:
                for other in index.touching(left, top, right, bottom):
                    if (
                        rules.get(entity._id, _NO_RULES).get(other._id) is not False
                        and self._passes_through(other, left, top, right, bottom)
                        and other._id not in space._bodies
                        and space._matters(entity, other)
                    ):
                        self._meet_entity(body, other)

    def _surroundings(
        self, floor: str, kind: str
    ) -> tuple[Callable[[int, int], bool] | None, Iterable[Buckets], list[Buckets]]:
        """What stops a kind on a floor: its cells, all entities, and those with a handler."""
        space = self._space
        is_solid = self._walls[floor] if floor in self._walls else self._find_walls(floor)
        if kind in space._kind_tests:
            is_solid = partial(space._kind_tests[kind], floor)
        indexes, handled = self._indexes.get(floor, {}), space._handlers.get(kind, ())
        return is_solid, indexes.values(), [it for key, it in indexes.items() if key in handled]

    def _passes_through(
        self, other: Entity, left: float, top: float, right: float, bottom: float
    ) -> bool:
        """Whether an entity can touch a box in this tick."""
        (x, y), (width, height), step = other._point, other._size, other._motion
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

    def _meet_bodies(self, body: Body, box: Box) -> None:
        entity, span = body._entity, span_of(*box)
        courses = self._courses[entity._floor]
        for other in courses.near(span):
            if other._live and self._space._matters(entity, other._entity):
                self._meet_body(body, other)
        courses.file(body, span)

    def _find_walls(self, floor: str) -> Callable[[int, int], bool] | None:
        if floor in self._space._cell_tests:
            return self._space._cell_tests[floor]
        world = self._space.world
        realm = Realm.of(world) if world.has_state(f"floor:{floor}") else None
        self._walls[floor] = None if realm is None else realm.terrain(floor).path_map.is_solid
        return self._walls[floor]

    def _first_rect(
        self, body: Body, box: Box, span: float, first: tuple[Hit, SolidRect | Cell] | None
    ) -> tuple[Hit, SolidRect | Cell] | None:
        vx, vy = body._vx, body._vy
        for rect in self._space._rects.near(body._entity._floor, box):
            half_x, half_y = (rect.right - rect.left) / 2, (rect.bottom - rect.top) / 2
            x, y = body._x - rect.left - half_x, body._y - rect.top - half_y
            hit = sweep_box(x, y, vx, vy, half_x + body._half_x, half_y + body._half_y, span)
            # One that begins inside may leave, but not go deeper.
            if hit and vx * hit[2] + vy * hit[3] < 0 and (first is None or hit < first[0]):
                first = hit, rect
        return first

    def _meet_body(self, a: Body, b: Body) -> None:
        base = max(a._since, b._since)
        run_a, run_b = base - a._since, base - b._since
        hit = sweep_box(
            a._x + a._vx * run_a - b._x - b._vx * run_b,
            a._y + a._vy * run_a - b._y - b._vy * run_b,
            a._vx - b._vx,
            a._vy - b._vy,
            a._half_x + b._half_x,
            a._half_y + b._half_y,
            min(a._free - run_a, b._free - run_b),
        )
        if hit is not None:
            self._push(base, hit, a, b, b._turns, (b._vx, b._vy))

    def _meet_entity(self, body: Body, other: Entity) -> None:
        """Sweep against each straight stretch of the other's way through this tick."""
        start, end = self.start, self.end
        times = [start, end]
        for step in other._landed, other._motion:
            if step is not None:
                for time in step.start, step.start + step.duration:
                    if start < time < end and time not in times:
                        times.append(time)
        reach_x, reach_y = body._half_x + other._size[0] / 2, body._half_y + other._size[1] / 2
        for begin, finish in pairwise(sorted(times)):
            (x, y), (to_x, to_y) = other.position_at(begin), other.position_at(finish)
            opens, closes = (begin - start) / SECOND, (finish - start) / SECOND
            vx, vy = (to_x - x) / (closes - opens), (to_y - y) / (closes - opens)
            base = max(opens, body._since)
            run = base - body._since
            span = min(closes - base, body._free - run)
            x = body._x + body._vx * run - x - vx * (base - opens)
            y = body._y + body._vy * run - y - vy * (base - opens)
            if span >= 0 and (
                hit := sweep_box(x, y, body._vx - vx, body._vy - vy, reach_x, reach_y, span)
            ):
                self._push(base, hit, body, other, other._point, (vx, vy))

    def _push(
        self,
        base: float,
        hit: tuple[float, int, int, int],
        body: Body,
        other: Body | Entity | CrowdMember | SolidRect | Cell | None,
        was: object = None,
        velocity: Point = (0.0, 0.0),
    ) -> None:
        delay, touch, serial = hit[0], hit[1], next(self._serials)
        event = base + delay, delay, touch, serial, base, body, body._turns, other, was, velocity
        heappush(self.events, Event(*event, hit[2:]))
