"""Bodies against the members of crowds, which have no entities."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import pairwise

from ..actors._internal import Box, Point
from ..motion import Crowd
from ..motion._internal import Ways
from ..world import World
from ..world._internal import SECOND
from ._body import CrowdMember
from ._course import Course
from ._sweep import Hit, sweep_box


class MemberSweep:
    """The crowds of one tick. A member is a box of one cell."""

    def __init__(self, crowds: Iterable[Crowd], start: int, end: int) -> None:
        self._start, self._end = start, end
        self._floors: dict[str, list[Crowd]] = {}
        self._ways: dict[Crowd, Ways] = {}
        for crowd in crowds:
            self._floors.setdefault(crowd.layer.floor.name, []).append(crowd)

    @classmethod
    def of(cls, world: World, start: int, end: int) -> MemberSweep | None:
        """None for a world without crowds."""
        return cls(crowds, start, end) if (crowds := Crowd.all_of(world)) else None

    def meet(self, course: Course, box: Box) -> Iterator[tuple[float, Hit, CrowdMember, Point]]:
        """Each contact on a body's course, which lies in `box`: from when, and at what velocity."""
        start = self._start
        for crowd in self._floors.get(course.place.floor, ()):
            members = crowd.member_arrays
            if crowd not in self._ways:
                self._ways[crowd] = Ways(members)
            ways, ids = self._ways[crowd], members.minds["id"]
            for row in ways.near(*box):
                if (members.key, id := ids.item(row)) in course.passed:
                    continue
                path = ways.path(row, start, self._end)
                for (begin, x, y), (finish, to_x, to_y) in pairwise(path):
                    opens, closes = (begin - start) / SECOND, (finish - start) / SECOND
                    vx, vy = (to_x - x) / (closes - opens), (to_y - y) / (closes - opens)
                    base = max(opens, course.since)
                    run = base - course.since
                    span = min(closes - base, course.free - run)
                    hit = span >= 0 and sweep_box(
                        course.x + course.vx * run - x - vx * (base - opens),
                        course.y + course.vy * run - y - vy * (base - opens),
                        course.vx - vx,
                        course.vy - vy,
                        course.half_x + 0.5,
                        course.half_y + 0.5,
                        span,
                    )
                    if hit:
                        yield base, hit, CrowdMember(crowd, id), (vx, vy)
