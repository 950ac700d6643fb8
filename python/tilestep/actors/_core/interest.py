"""Areas of interest: who is near, and who comes and goes."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from math import hypot, inf
from operator import attrgetter
from typing import Any

from ...world import World
from .._index.buckets import Buckets
from .entity import Entity, Point, checked_pair

_BY_ID = attrgetter("_id")
# Keeps what lies exactly on a circle among the candidates, however its bounds were rounded.
_MARGIN = 1e-6
# How many of its watches an entity keeps for a restore, ended ones among them.
_REMEMBERED = 32


def _checked_radius(radius: float) -> float:
    if not radius >= 0:
        raise ValueError(f"a radius must be zero or more cells, not {radius}")
    return radius


class InterestWatch:
    """What `InterestIndex.watch` returns. It ends with `unload()`, or with its entity."""

    __slots__ = (
        "_entity", "_index", "_inside", "_kind", "_on_enter", "_on_leave", "_radius", "_unclaimed",
    )  # fmt: skip

    def __init__(
        self,
        index: InterestIndex,
        entity: Entity,
        radius: float,
        kind: str | None,
        on_enter: Callable[[Entity], object] | None,
        on_leave: Callable[[Entity], object] | None,
    ) -> None:
        self._index, self._entity, self._radius, self._kind = index, entity, radius, kind
        self._on_enter = () if on_enter is None else (on_enter,)
        self._on_leave = () if on_leave is None else (on_leave,)
        self._inside: dict[int, Entity] = {}
        # A restore made it, without functions. The next like call of `watch` supplies them.
        self._unclaimed = False

    @property
    def inside(self) -> tuple[Entity, ...]:
        """The entities that have entered and not left, in the order of entering."""
        return tuple(self._inside.values())

    def unload(self) -> None:
        """End the watch, with no further event. Doing so twice is harmless."""
        self._index._watches.pop(self, None)
        self._inside = {}

    def _update(self) -> None:
        index, inside = self._index, self._inside
        if self._entity._removed:
            self.unload()
        if self not in index._watches:
            return
        now = {
            other._id: other for other in index.query(self._entity, self._radius, kind=self._kind)
        }
        if now.keys() == inside.keys():
            return
        for id in [*sorted(inside.keys() - now.keys()), *sorted(now.keys() - inside.keys())]:
            if self not in index._watches or self._entity._removed:  # By an earlier event.
                return
            if id in inside:
                index._scheduler.notify(self._on_leave, inside.pop(id))
            elif not now[id]._removed:
                inside[id] = now[id]
                index._scheduler.notify(self._on_enter, now[id])


class InterestIndex:
    """Finds spatial entities by place, at a cost that follows the neighbours of that place.

    It is `ActorSystem.interest`, and keeps itself up to date.
    """

    def __init__(self, world: World) -> None:
        self._scheduler = world._scheduler
        self._floors: dict[str, dict[str, Buckets]] = {}
        self._watches: dict[InterestWatch, None] = {}

    def query(
        self,
        entity_or_point: Entity | Point,
        radius: float,
        *,
        kind: str | None = None,
        floor: str | None = None,
    ) -> list[Entity]:
        """The entities whose centres are at most `radius` away: nearest first, then oldest first.

        Around an entity it searches that entity's floor, and leaves the entity out. Around a
        point it searches all floors. `floor` names the one to search instead.
        """
        reach = _checked_radius(radius) + _MARGIN
        if isinstance(entity_or_point, Entity):
            if not entity_or_point._spatial:
                return []
            x, y = entity_or_point.position
            floor = entity_or_point._floor if floor is None else floor
        else:
            x, y = checked_pair("a point", *entity_or_point)
        found = []
        for buckets in self._select(floor, kind):
            for other in buckets.touching(x - reach, y - reach, x + reach, y + reach):
                other_x, other_y = other.position
                distance = hypot(other_x - x, other_y - y)
                if distance <= radius and other is not entity_or_point:
                    found.append((distance, other._id, other))
        if not found:
            return []
        found.sort()
        return [entry[2] for entry in found]

    def in_box(
        self,
        floor: str,
        left: float,
        top: float,
        right: float,
        bottom: float,
        *,
        kind: str | None = None,
    ) -> list[Entity]:
        """The entities whose boxes overlap or touch a box, oldest first."""
        if not (left <= right and top <= bottom):
            raise ValueError(f"({left}, {top}, {right}, {bottom}) is not left, top, right, bottom")
        found = []
        for buckets in self._select(floor, kind):
            for other in buckets.touching(left, top, right, bottom):
                (x, y), (width, height) = other.position, other._size
                if (
                    x - width / 2 <= right
                    and x + width / 2 >= left
                    and y - height / 2 <= bottom
                    and y + height / 2 >= top
                ):
                    found.append(other)
        found.sort(key=_BY_ID)
        return found

    def watch(
        self,
        entity: Entity,
        radius: float,
        *,
        kind: str | None = None,
        on_enter: Callable[[Entity], object] | None = None,
        on_leave: Callable[[Entity], object] | None = None,
    ) -> InterestWatch:
        """Call `on_leave(other)` and `on_enter(other)` when a tick changes `query`'s answer."""
        if entity._removed or entity._system.interest is not self:
            raise ValueError(f"{entity!r} was removed, or is in another world")
        for callback in on_enter, on_leave:
            if callback is not None and not callable(callback):
                raise TypeError(f"on_enter and on_leave must be functions, not {callback!r}")
        watch = InterestWatch(self, entity, _checked_radius(radius), kind, on_enter, on_leave)
        alike = [w for w in entity._watches if (w._radius, w._kind) == (radius, kind)]
        for old in alike:
            if old._unclaimed and old in self._watches:
                old._on_enter, old._on_leave = watch._on_enter, watch._on_leave
                old._unclaimed = False
                return old
        kept = (w for w in entity._watches if w in self._watches or w not in alike)
        entity._watches = (*kept, watch)[-_REMEMBERED:]
        self._watches[watch] = None
        return watch

    def snapshot(self) -> list[dict[str, Any]]:
        """Its watches as plain data."""
        return [
            {
                "entity": watch._entity._id,
                "radius": None if watch._radius == inf else float(watch._radius),
                "kind": watch._kind,
                "inside": [id for id, other in watch._inside.items() if not other._removed],
            }
            for watch in self._watches
            if not watch._entity._removed
        ]

    def _restore(self, rows: list[dict[str, Any]], entities: Mapping[int, Entity]) -> None:
        before = tuple(self._watches)
        for watch in before:
            watch.unload()
        for row in rows:
            entity, kind = entities[row["entity"]], row["kind"]
            radius = inf if row["radius"] is None else _checked_radius(row["radius"])
            for watch in (*(w for w in before if w._entity is entity), *entity._watches):
                if (watch._radius, watch._kind) == (radius, kind) and watch not in self._watches:
                    break
            else:
                watch = InterestWatch(self, entity, radius, kind, None, None)
                watch._unclaimed, entity._watches = True, (*entity._watches, watch)
            watch._inside = {id: entities[id] for id in row["inside"]}
            self._watches[watch] = None

    def _select(self, floor: str | None, kind: str | None) -> Iterable[Buckets]:
        if floor is None:
            return [buckets for name in self._floors for buckets in self._select(name, kind)]
        kinds = self._floors.get(floor)
        if kinds is None:
            return ()
        if kind is None:
            return kinds.values()
        return (kinds[kind],) if kind in kinds else ()

    def _relist(self, entity: Entity) -> None:
        """Follow a change of an entity's floor, or of whether it is anywhere at all."""
        if (buckets := entity._buckets) is not None:
            buckets.discard(entity)
            if not buckets.members:
                floor, kind = buckets.key
                del self._floors[floor][kind]
                if not self._floors[floor]:
                    del self._floors[floor]
        if entity._spatial and not entity._removed:
            kinds = self._floors.setdefault(entity._floor, {})
            if entity._kind not in kinds:
                kinds[entity._kind] = Buckets(entity._floor, entity._kind)
            kinds[entity._kind].add(entity)

    def _update_watches(self) -> None:
        for watch in tuple(self._watches):
            watch._update()
