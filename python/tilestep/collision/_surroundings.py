"""What lies around the bodies of one tick, as the sweep in `native/foresight.c` asks for it."""

from __future__ import annotations

from ..actors import ActorSystem
from ..actors._internal import Box
from ..motion import Crowd
from ..motion._internal import Ways
from ..paths._internal import core
from ._body import CrowdMember, SolidRect
from ._contacts import Contacts
from ._walls import Walls

Path = list[tuple[int, float, float]]


class Surroundings:
    """Those of the tick from `start` to `end`, in the world's microseconds."""

    def __init__(
        self, system: ActorSystem, contacts: Contacts, walls: Walls, start: int, end: int
    ) -> None:
        self._places, self._contacts, self._walls = system.places, contacts, walls
        self._start, self._end = start, end
        self._terrains: dict[str, object] = {}
        self._crowds = Crowd.all_of(system.world) if contacts.member_handlers else ()
        self._ways: dict[Crowd, Ways] = {}

    def of(
        self, floor: str, kind: str
    ) -> tuple[
        object,
        core.SpatialHash[SolidRect] | None,
        list[core.SpatialHash[core.Place]],
        list[core.SpatialHash[core.Place]],
        bool,
    ]:
        """For bodies of a kind on a floor: the cells and rectangles that stop them, all entities,
        those with which they have a handler, and whether they meet crowds.
        """
        kinds, handlers = self._places.kinds_on(floor), self._contacts.handlers.get(kind, ())
        return (
            self._walls.cell_test(floor, kind, self._terrains),
            self._walls.rects.on(floor),
            list(kinds.values()),
            [kinds[it] for it in kinds if it in handlers],
            bool(self._crowds) and kind in self._contacts.member_handlers,
        )

    def members_near(self, course: core.Course, box: Box) -> list[tuple[CrowdMember, Path]]:
        """The members of crowds that a course may meet in a box, each with its way."""
        found = []
        for crowd in self._crowds:
            if crowd.layer.floor.name != course.place.floor:
                continue
            members = crowd.member_arrays
            ways = self._ways.get(crowd) or self._ways.setdefault(crowd, Ways(members))
            for row in ways.near(*box):
                if (members.key, id := members.ids.item(row)) not in course.passed:
                    found.append((CrowdMember(crowd, id), ways.path(row, self._start, self._end)))
        return found
