"""Bodies against the members of crowds, which have no entities."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import pairwise

from ..actors import Entity
from ..actors._core.entity import Box, Point
from ..motion import Crowd
from ..motion._crowd.saving import open_crowds
from ..motion._crowd.ways import Ways
from ..world import World
from ..world._world import SECOND
from ._body import Body, CrowdMember, Response
from ._sweep import Hit, sweep_box

MemberHandler = Callable[[Entity, CrowdMember], Response]


class MemberSweep:
    """The crowds of one tick. A member is a box of one cell."""

    def __init__(self, crowds: list[Crowd], start: int, end: int) -> None:
        self._start, self._end = start, end
        self._floors: dict[str, list[Crowd]] = {}
        self._ways: dict[Crowd, Ways] = {}
        for crowd in crowds:
            self._floors.setdefault(crowd.layer.floor.name, []).append(crowd)

    @classmethod
    def of(cls, world: World, start: int, end: int) -> MemberSweep | None:
        """None for a world without crowds."""
        return cls(crowds, start, end) if (crowds := open_crowds(world)) else None

    def meet(self, body: Body, box: Box) -> Iterator[tuple[float, Hit, CrowdMember, Point]]:
        """Each contact on a body's course, which lies in `box`: from when, and at what velocity."""
        start = self._start
        for crowd in self._floors.get(body._entity._floor, ()):
            if crowd not in self._ways:
                self._ways[crowd] = Ways(crowd._members)
            ways, ids = self._ways[crowd], crowd._members.minds["id"]
            for row in ways.near(*box):
                if (crowd._key, id := ids.item(row)) in body._passed:
                    continue
                path = ways.path(row, start, self._end)
                for (begin, x, y), (finish, to_x, to_y) in pairwise(path):
                    opens, closes = (begin - start) / SECOND, (finish - start) / SECOND
                    vx, vy = (to_x - x) / (closes - opens), (to_y - y) / (closes - opens)
                    base = max(opens, body._since)
                    run = base - body._since
                    span = min(closes - base, body._free - run)
                    hit = span >= 0 and sweep_box(
                        body._x + body._vx * run - x - vx * (base - opens),
                        body._y + body._vy * run - y - vy * (base - opens),
                        body._vx - vx,
                        body._vy - vy,
                        body._half_x + 0.5,
                        body._half_y + 0.5,
                        span,
                    )
                    if hit:
                        yield base, hit, CrowdMember(crowd, id), (vx, vy)
