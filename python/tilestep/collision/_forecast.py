"""What each body will meet in the rest of a tick, if it keeps its course."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from heapq import heappush
from itertools import count, pairwise
from math import hypot
from typing import TYPE_CHECKING, NamedTuple

from ..actors import Entity
from ..actors._entity import Point
from ..grid import Cell
from ..motion import Realm
from ..world._world import SECOND
from ._body import Body, CrowdMember, SolidRect
from ._buckets import Box, Buckets
from ._members import MemberSweep
from ._sweep import SKIN, Hit, Touch, sweep_box, sweep_cells

if TYPE_CHECKING:
    from ._space import Space

_NEAR = 2 * SKIN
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
        self._courses: Buckets[Body] = Buckets()
        self._crowds = MemberSweep.of(space.world, start, end) if space._member_handlers else None
        kinds = {body._entity._kind for body in bodies}
        self._sociable = {k for k in kinds if not kinds.isdisjoint(space._handlers.get(k, ()))}

    def add(self, body: Body) -> None:
        """Find the events on a body's course."""
        space, entity = self._space, body._entity
        x, y, vx, vy, floor = body._x, body._y, body._vx, body._vy, entity._floor
        half_x, half_y = body._half_x, body._half_y
        free = self.span - body._since
        speed, reach = hypot(vx, vy), body._left
        ends = reach <= speed * free + SKIN and not body._spent
        if ends:
            free = min(free, reach / speed) if speed else 0.0

        wall: tuple[Hit, SolidRect | Cell] | None = None
        is_solid = self._walls[floor] if floor in self._walls else self._find_walls(floor)
        if entity._kind in space._kind_tests:
            is_solid = partial(space._kind_tests[entity._kind], floor)
        if is_solid is not None:
            # On most ticks neither leading edge comes to a new column or row.
            edge_x, edge_y = (
                x + (half_x if vx > 0 else -half_x),
                y + (half_y if vy > 0 else -half_y),
            )
            ahead_x = -edge_x % 1 if vx > 0 else edge_x % 1
            ahead_y = -edge_y % 1 if vy > 0 else edge_y % 1
            if (
                (vx and not abs(vx) * free + _NEAR < ahead_x < 1 - _NEAR)
                or (vy and not abs(vy) * free + _NEAR < ahead_y < 1 - _NEAR)
            ) and (wall := sweep_cells(is_solid, x, y, vx, vy, half_x, half_y, free)):
                free = wall[0][0]
        to_x, to_y = x + vx * free, y + vy * free
        left, right = (x, to_x) if vx > 0 else (to_x, x)
        top, bottom = (y, to_y) if vy > 0 else (to_y, y)
        wide, high = half_x + SKIN, half_y + SKIN
        box = left, top, right, bottom = left - wide, top - high, right + wide, bottom + high
        if space._rects and (wall := self._first_rect(body, box, free, wall)):
            free = wall[0][0]
        body._free = free
        if wall is not None:
            self._push(body._since, wall[0], body, wall[1])
        elif ends:
            self._push(body._since, (free, _AFTER_CONTACTS, 0, 0), body, None)

        solid, kind = space.is_solid(entity), entity._kind
        handled = space._handlers.get(kind, ())
        if solid or kind in self._sociable:
            for other_body in self._courses.near(floor, box):
                if other_body._live and space._matters(entity, other_body._entity):
                    self._meet_body(body, other_body)
            self._courses.add(body, floor, box)

        if self._crowds is not None and kind in space._member_handlers:
            for base, hit, member, velocity in self._crowds.meet(body, box):
                self._push(base, hit, body, member, None, velocity)

        margin = self._margin
        left, top, right, bottom = left - margin, top - margin, right + margin, bottom + margin
        for other_kind, index in self._indexes.get(floor, {}).items():
            if not (solid or other_kind in handled):
                continue
            for other in index.near(left, top, right, bottom):
                # Most are far off, so each side is ruled out with as little reading as can be.
                (x, y), (width, height), step = other._point, other._size, other._motion
                if step is None:
                    if not left - width / 2 <= x <= right + width / 2:
                        continue
                    slack = height / 2
                else:
                    (from_x, from_y), (to_x, to_y), duration = (
                        step.origin,
                        step.target,
                        step.duration,
                    )
                    # Its place in the middle of the tick, and how far from there it can have been.
                    share, spread = (self._middle - step.start) / duration, self._half / duration
                    dx, dy = to_x - from_x, to_y - from_y
                    slack = width / 2 + abs(dx) * spread
                    if not left - slack <= x + dx * share <= right + slack:
                        continue
                    y, slack = y + dy * share, height / 2 + abs(dy) * spread
                if (
                    top - slack <= y <= bottom + slack
                    and space._rules.get(entity._id, other._id) is not False
                    and other._id not in space._bodies
                    and space._matters(entity, other)
                ):
                    self._meet_entity(body, other)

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
        for rect in self._space._rect_index.near(body._entity._floor, box):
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
        times = {start, end}
        for step in other._landed, other._motion:
            if step is not None:
                times.update(t for t in (step.start, step.start + step.duration) if start < t < end)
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
        order = base + delay, delay, touch, serial
        heappush(self.events, Event(*order, base, body, body._turns, other, was, velocity, hit[2:]))
