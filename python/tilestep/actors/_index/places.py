"""The boxes of a world, each of which keeps itself filed in the index of its floor and kind."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from math import floor, inf, isfinite

from ...motion import DynamicTile, Motion
from ...world._internal import Scheduler
from .spatial_hash import NOWHERE, PER_CELL, SIDE, SpatialHash

Point = tuple[float, float]
Box = tuple[float, float, float, float]

_NO_ROOM: Box = (0.0, 0.0, 0.0, 0.0)
_FEW = 4
# More than the rounding error of a position between two cells.
_PAD = 1e-6
# Beyond this many buckets from the origin, that no longer holds.
_FAR = 1 << 26


def checked_pair(what: str, x: float, y: float) -> Point:
    """Two finite numbers as floats."""
    if not (isfinite(x) and isfinite(y)):
        raise ValueError(f"{what} must be two finite numbers, not ({x}, {y})")
    return float(x), float(y)


class Place:
    """An entity's box and its way, as the index and the sweep of collision read them.

    Its fields are there to be read. A new `point` tuple is how the sweep learns of a move.
    With a `tile`, `point` is the centre on the tile's cell, which a step changes on landing;
    `motion` is the step in progress, and `landed` the one before.
    """

    __slots__ = (
        "_buckets", "_clock", "_index", "_span", "floor", "id", "kind", "landed", "listed",
        "motion", "point", "removed", "room", "size", "spatial", "tile", "tile_id", "velocity",
        "x0", "x1", "y0", "y1",
    )  # fmt: skip

    def __init__(
        self,
        index: PlaceIndex,
        id: int,
        kind: str,
        floor: str,
        point: Point,
        size: Point,
        tile: DynamicTile | None,
    ) -> None:
        self._index, self._clock = index, index.clock
        self.id, self.kind, self.floor, self.tile = id, kind, floor, tile
        self.tile_id = None if tile is None else tile.id
        self.point, self.size, self.velocity = point, size, (0.0, 0.0)
        self.spatial, self.removed, self.listed = True, False, False
        self.motion: Motion | None = None
        self.landed: Motion | None = None
        self._buckets: Buckets | None = None
        self._span, self.room = NOWHERE, _NO_ROOM
        # Bounds around its box and its step, by which a search rules most neighbours out at once.
        self.x0 = self.x1 = self.y0 = self.y1 = 0.0

    def position(self) -> Point:
        """Its centre now."""
        motion = self.motion
        if motion is None:
            return self.point
        share = (self._clock.now - motion.start) / motion.duration
        share = 0.0 if share < 0 else 1.0 if share > 1 else share
        (x, y), (from_x, from_y), (to_x, to_y) = self.point, motion.origin, motion.target
        return x + (to_x - from_x) * share, y + (to_y - from_y) * share

    def position_at(self, microseconds: int) -> Point:
        """Its centre at a time, along the step in progress and the one before."""
        motion, landed = self.motion, self.landed
        if motion is not None and (landed is None or microseconds >= motion.start):
            share = motion.progress(microseconds)
        elif landed is not None:
            motion, share = landed, landed.progress(microseconds) - 1
        else:
            return self.point
        (x, y), (from_x, from_y), (to_x, to_y) = self.point, motion.origin, motion.target
        return x + (to_x - from_x) * share, y + (to_y - from_y) * share

    def move_to(self, point: Point) -> None:
        """Put the centre of one that has no tile on a point."""
        self.point = point
        self._refile()

    def refile_with_room(self) -> None:
        """Follow a new `point`, and note the `room` in which that may move in the same buckets."""
        self._refile()
        x0, y0, x1, y1 = span = self._span
        if span is NOWHERE or not (-_FAR < x0 < _FAR and -_FAR < y0 < _FAR):
            return
        left, top, right, bottom = x0 * SIDE, y0 * SIDE, (x1 + 1) * SIDE, (y1 + 1) * SIDE
        self.x0, self.x1 = float(left), float(right)
        self.y0, self.y1 = float(top), float(bottom)
        half_x, half_y = self.size[0] * 0.5, self.size[1] * 0.5
        self.room = (
            max(left + half_x, right - SIDE - half_x) + _PAD,
            max(top + half_y, bottom - SIDE - half_y) + _PAD,
            min(right - half_x, left + SIDE + half_x) - _PAD,
            min(bottom - half_y, top + SIDE + half_y) - _PAD,
        )

    def relist(self) -> None:
        """Follow a change of its floor, or of whether it is anywhere at all."""
        if (buckets := self._buckets) is not None:
            buckets.remove(self, self._span)
            self._index.drop_if_empty(buckets)
        self.listed = self.spatial and not self.removed
        self._buckets = self._index.buckets_for(self.floor, self.kind) if self.listed else None
        self._span, self.room = NOWHERE, _NO_ROOM
        self._refile()

    def forget(self) -> None:
        """Be removed, from an index that has been cleared."""
        self.removed, self.listed = True, False
        self._buckets = self.motion = self.landed = None

    def settle_on_tile(self, tile: DynamicTile) -> None:
        """Take the floor and cell of its tile, which is new to it or to the layer."""
        self.floor, self.motion = tile.layer.map_layer.floor.name, None
        self.follow_cell(tile)
        self.relist()

    def leave_tile(self) -> None:
        """Stay where it is now."""
        self.point, self.motion, self.landed = self.position(), None, None

    def follow_cell(self, tile: DynamicTile) -> None:
        """Its tile is on another cell."""
        if (walker := tile.walker) is not None:
            width, height = walker.size
        else:
            width, height = max(1, round(self.size[0])), max(1, round(self.size[1]))
        x, y, now = tile.x, tile.y, self._clock.now
        self.point = x + width / 2, y + height / 2
        # Only a step that has just run its time led here; anything else was a teleport.
        step = self.motion
        if step is not None and (step.target != (x, y) or step.start + step.duration > now):
            step = None
        self.landed, self.motion = step, None
        # A step that is landing is still the mover's, and would seem to lead one cell further.
        if tile.step_end > now:
            self.follow_motion(tile.mover.motion)
        # The buckets of a step hold its end too, so only a teleport needs new ones.
        if step is None:
            self._refile()

    def follow_motion(self, motion: Motion | None) -> None:
        """Its tile has begun a step, or has none any more."""
        if motion is None or not motion.duration or motion.origin == motion.target:
            self.motion = None
        else:
            self.motion = motion
            self._refile()

    def _refile(self) -> None:
        """Be in every bucket that its box touches, at rest or during its tile's step."""
        if (buckets := self._buckets) is None:
            return
        (x, y), (width, height) = self.point, self.size
        width, height = width * 0.5, height * 0.5
        left, top, right, bottom = x - width, y - height, x + width, y + height
        if (motion := self.motion) is not None:
            (from_x, from_y), (to_x, to_y) = motion.origin, motion.target
            if to_x < from_x:
                left += to_x - from_x
            else:
                right += to_x - from_x
            if to_y < from_y:
                top += to_y - from_y
            else:
                bottom += to_y - from_y
        self.x0, self.x1 = left - _PAD, right + _PAD
        self.y0, self.y1 = top - _PAD, bottom + _PAD
        self.room = _NO_ROOM
        span = (
            floor(left * PER_CELL),
            floor(top * PER_CELL),
            floor(right * PER_CELL),
            floor(bottom * PER_CELL),
        )
        if span != self._span:
            buckets.unfile(self, self._span)
            self._span = span if buckets.file(self, span) else NOWHERE


class Buckets(SpatialHash[Place]):
    """The places of one kind on one floor."""

    __slots__ = ("key",)

    def __init__(self, floor: str, kind: str) -> None:
        super().__init__()
        self.key = floor, kind

    def touching(self, left: float, top: float, right: float, bottom: float) -> Collection[Place]:
        """All members that touch a box, and some that are close to it."""
        members = self.members
        if len(members) <= _FEW or not right - left + bottom - top < inf:
            return members
        column, x1 = floor(left * PER_CELL), floor(right * PER_CELL)
        y0, y1 = floor(top * PER_CELL), floor(bottom * PER_CELL)
        if x1 < column or (x1 - column + 1) * (y1 - y0 + 1) > len(members):
            return members
        found, grid = self._huge.copy() if self._huge else {}, self._grid
        while column <= x1:
            row = y0
            while row <= y1:
                for it in grid.get((column, row), ()):
                    if it.x0 <= right and it.x1 >= left and it.y0 <= bottom and it.y1 >= top:
                        found[it] = None
                row += 1
            column += 1
        return found


class PlaceIndex:
    """The buckets of one world, by floor and kind."""

    def __init__(self, clock: Scheduler) -> None:
        self.clock = clock
        self._floors: dict[str, dict[str, Buckets]] = {}

    def kinds_on(self, floor: str) -> Mapping[str, Buckets]:
        """Those of a floor, by kind."""
        return self._floors.get(floor, {})

    def select(self, floor: str | None, kind: str | None) -> Iterable[Buckets]:
        """Those of a floor and a kind, where None stands for all."""
        if floor is None:
            return [buckets for name in self._floors for buckets in self.select(name, kind)]
        kinds = self._floors.get(floor)
        if kinds is None:
            return ()
        if kind is None:
            return kinds.values()
        return (kinds[kind],) if kind in kinds else ()

    def buckets_for(self, floor: str, kind: str) -> Buckets:
        """Where a place is to be filed."""
        kinds = self._floors.setdefault(floor, {})
        if kind not in kinds:
            kinds[kind] = Buckets(floor, kind)
        return kinds[kind]

    def drop_if_empty(self, buckets: Buckets) -> None:
        """A place has left them."""
        if not buckets.members:
            floor, kind = buckets.key
            del self._floors[floor][kind]
            if not self._floors[floor]:
                del self._floors[floor]

    def clear(self) -> None:
        """Hold nothing. Each place is then told to `forget`."""
        self._floors.clear()
