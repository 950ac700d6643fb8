"""Areas of interest: who is near, and who comes and goes."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from math import hypot, inf
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar, cast

from ..._unpromised import internal
from ...paths._internal import core
from ...world._internal import Scheduler
from .places import PlaceIndex, Point, checked_pair


class Placed(Protocol):
    """What the index needs of an entity."""

    place: core.Place
    remembered: dict[type, Any]


if TYPE_CHECKING:
    import typing_extensions

    # With a default, a game's annotations can name these classes without brackets.
    E = typing_extensions.TypeVar("E", bound=Placed, default=Any)
else:
    E = TypeVar("E", bound=Placed)

# Keeps what lies exactly on a circle among the candidates, however its bounds were rounded.
_MARGIN = 1e-6
# How many of its watches an entity keeps for a restore, ended ones among them.
_REMEMBERED = 32


def _checked_radius(radius: float) -> float:
    if not radius >= 0:
        raise ValueError(f"a radius must be zero or more cells, not {radius}")
    return radius


class InterestWatch(Generic[E]):
    """What `InterestIndex.watch` returns. It ends with `unload()`, or with its entity."""

    __slots__ = ("_active", "_entity", "_inside", "_kind", "_listeners", "_radius")

    def __init__(
        self, active: dict[InterestWatch[E], None], entity: E, radius: float, kind: str | None
    ) -> None:
        self._active, self._entity, self._radius, self._kind = active, entity, radius, kind
        self._inside: dict[int, E] = {}
        # None if a restore made it. The next like call of `watch` supplies the functions.
        self._listeners: tuple[Callable[[E], object] | None, ...] | None = None

    @property
    def inside(self) -> tuple[E, ...]:
        """The entities that have entered and not left, in the order of entering."""
        return tuple(self._inside.values())

    def unload(self) -> None:
        """End the watch, with no further event. Doing so twice is harmless."""
        self._active.pop(self, None)
        self._inside = {}

    @internal
    def is_like(self, entity: E, radius: float, kind: str | None) -> bool:
        """Whether it was made with these arguments."""
        return self._entity is entity and (self._radius, self._kind) == (radius, kind)

    @internal
    def claim(
        self, on_enter: Callable[[E], object] | None, on_leave: Callable[[E], object] | None
    ) -> bool:
        """Take these functions, unless it has been given some."""
        if is_free := self._listeners is None:
            self._listeners = on_enter, on_leave
        return is_free

    @internal
    def begin(self, inside: dict[int, E]) -> None:
        """Be active, with these entities inside."""
        self._inside, self._active[self] = inside, None

    @internal
    def row(self) -> dict[str, Any] | None:
        """Its state as plain data; None if its entity has gone."""
        if self._entity.place.removed:
            return None
        return {
            "entity": self._entity.place.id,
            "radius": None if self._radius == inf else float(self._radius),
            "kind": self._kind,
            "inside": [id for id, other in self._inside.items() if not other.place.removed],
        }

    @internal
    def update(self, index: InterestIndex[E], clock: Scheduler) -> None:
        """Tell of those who have left, and then of those who have entered."""
        place, inside = self._entity.place, self._inside
        if place.removed:
            self.unload()
        if self not in self._active:
            return
        now = {it.place.id: it for it in index.query(self._entity, self._radius, kind=self._kind)}
        if now.keys() == inside.keys():
            return
        for id in [*sorted(inside.keys() - now.keys()), *sorted(now.keys() - inside.keys())]:
            if self not in self._active or place.removed:  # By an earlier event.
                return
            on_enter, on_leave = self._listeners or (None, None)
            if id in inside:
                clock.notify(() if on_leave is None else (on_leave,), inside.pop(id))
            elif not now[id].place.removed:
                inside[id] = now[id]
                clock.notify(() if on_enter is None else (on_enter,), now[id])


class InterestIndex(Generic[E]):
    """Finds spatial entities by place, at a cost that follows the neighbours of that place.

    It is `ActorSystem.interest`, and keeps itself up to date.
    """

    def __init__(self, places: PlaceIndex, entities: Mapping[int, E]) -> None:
        self._places, self._entities = places, entities
        self._watches: dict[InterestWatch[E], None] = {}

    def query(
        self,
        entity_or_point: E | Point,
        radius: float,
        *,
        kind: str | None = None,
        floor: str | None = None,
    ) -> list[E]:
        """The entities whose centres are at most `radius` away: nearest first, then oldest first.

        Around an entity it searches that entity's floor, and leaves the entity out. Around a
        point it searches all floors. `floor` names the one to search instead.
        """
        reach = _checked_radius(radius) + _MARGIN
        centre: core.Place | None = getattr(entity_or_point, "place", None)
        if centre is None:
            x, y = checked_pair("a point", *cast(Point, entity_or_point))
        elif centre.spatial:
            x, y = centre.position()
            floor = centre.floor if floor is None else floor
        else:
            return []
        found = []
        for buckets in self._places.select(floor, kind):
            for other in core.places_touching(buckets, x - reach, y - reach, x + reach, y + reach):
                other_x, other_y = other.position()
                distance = hypot(other_x - x, other_y - y)
                if distance <= radius and other is not centre:
                    found.append((distance, other.id))
        if not found:
            return []
        found.sort()
        return [self._entities[id] for _, id in found]

    def in_box(
        self,
        floor: str,
        left: float,
        top: float,
        right: float,
        bottom: float,
        *,
        kind: str | None = None,
    ) -> list[E]:
        """The entities whose boxes overlap or touch a box, oldest first."""
        if not (left <= right and top <= bottom):
            raise ValueError(f"({left}, {top}, {right}, {bottom}) is not left, top, right, bottom")
        found = []
        for buckets in self._places.select(floor, kind):
            for other in core.places_touching(buckets, left, top, right, bottom):
                (x, y), (width, height) = other.position(), other.size
                if (
                    x - width / 2 <= right
                    and x + width / 2 >= left
                    and y - height / 2 <= bottom
                    and y + height / 2 >= top
                ):
                    found.append(other.id)
        return [self._entities[id] for id in sorted(found)]

    def watch(
        self,
        entity: E,
        radius: float,
        *,
        kind: str | None = None,
        on_enter: Callable[[E], object] | None = None,
        on_leave: Callable[[E], object] | None = None,
    ) -> InterestWatch[E]:
        """Call `on_leave(other)` and `on_enter(other)` when a tick changes `query`'s answer."""
        if self._entities.get(entity.place.id) is not entity:
            raise ValueError(f"{entity!r} was removed, or is in another world")
        for callback in on_enter, on_leave:
            if callback is not None and not callable(callback):
                raise TypeError(f"on_enter and on_leave must be functions, not {callback!r}")
        _checked_radius(radius)
        known: tuple[InterestWatch[E], ...] = entity.remembered.get(InterestWatch, ())
        alike = [it for it in known if it.is_like(entity, radius, kind)]
        for old in alike:
            if old in self._watches and old.claim(on_enter, on_leave):
                return old
        watch = InterestWatch(self._watches, entity, radius, kind)
        watch.claim(on_enter, on_leave)
        kept = (it for it in known if it in self._watches or it not in alike)
        entity.remembered[InterestWatch] = (*kept, watch)[-_REMEMBERED:]
        watch.begin({})
        return watch

    def snapshot(self) -> list[dict[str, Any]]:
        """Its watches as plain data."""
        return [row for watch in self._watches if (row := watch.row()) is not None]

    @internal
    def restore_watches(self, rows: list[dict[str, Any]]) -> None:
        """Take back a snapshot, whose entities are in place already."""
        before = tuple(self._watches)
        for watch in before:
            watch.unload()
        for row in rows:
            entity, kind = self._entities[row["entity"]], row["kind"]
            radius = inf if row["radius"] is None else _checked_radius(row["radius"])
            known = entity.remembered.get(InterestWatch, ())
            for watch in (*before, *known):
                if watch not in self._watches and watch.is_like(entity, radius, kind):
                    break
            else:
                watch = InterestWatch(self._watches, entity, radius, kind)
                entity.remembered[InterestWatch] = (*known, watch)
            watch.begin({id: self._entities[id] for id in row["inside"]})

    @internal
    def update_watches(self) -> None:
        """A tick has ended."""
        for watch in tuple(self._watches):
            watch.update(self, self._places.clock)
