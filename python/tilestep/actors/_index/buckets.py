"""The spatial hash of the entities of one kind on one floor."""

from __future__ import annotations

from collections.abc import Collection
from math import floor, inf

from .._core.entity import NO_ROOM, Entity
from .spatial_hash import NOWHERE, PER_CELL, SIDE, SpatialHash

_FEW = 4
# More than the rounding error of a position between two cells.
_PAD = 1e-6
# Beyond this many buckets from the origin, that no longer holds.
_FAR = 1 << 26


class Buckets(SpatialHash[Entity]):
    """Each entity is in every bucket that its box touches, at rest or during its tile's step.

    It also has bounds around all of that, by which a search rules most neighbours out at once.
    """

    __slots__ = ("key",)

    def __init__(self, floor: str, kind: str) -> None:
        super().__init__()
        self.key = floor, kind

    def add(self, entity: Entity) -> None:
        entity._buckets, entity._span = self, NOWHERE
        self.place(entity)

    def discard(self, entity: Entity) -> None:
        self.remove(entity, entity._span)
        entity._buckets, entity._room = None, NO_ROOM

    def place(self, entity: Entity) -> None:
        """Bring a member's buckets and bounds up to date."""
        (x, y), (width, height) = entity._point, entity._size
        width, height = width * 0.5, height * 0.5
        left, top, right, bottom = x - width, y - height, x + width, y + height
        if (motion := entity._motion) is not None:
            (from_x, from_y), (to_x, to_y) = motion.origin, motion.target
            if to_x < from_x:
                left += to_x - from_x
            else:
                right += to_x - from_x
            if to_y < from_y:
                top += to_y - from_y
            else:
                bottom += to_y - from_y
        entity._x0, entity._x1 = left - _PAD, right + _PAD
        entity._y0, entity._y1 = top - _PAD, bottom + _PAD
        entity._room = NO_ROOM
        span = (
            floor(left * PER_CELL),
            floor(top * PER_CELL),
            floor(right * PER_CELL),
            floor(bottom * PER_CELL),
        )
        if span != entity._span:
            self.unfile(entity, entity._span)
            entity._span = span if self.file(entity, span) else NOWHERE

    def place_loosely(self, entity: Entity) -> None:
        """Place one that has no tile, and note the `_room` in which its centre may move freely."""
        self.place(entity)
        x0, y0, x1, y1 = span = entity._span
        if span is NOWHERE or not (-_FAR < x0 < _FAR and -_FAR < y0 < _FAR):
            return
        left, top, right, bottom = x0 * SIDE, y0 * SIDE, (x1 + 1) * SIDE, (y1 + 1) * SIDE
        entity._x0, entity._x1 = float(left), float(right)
        entity._y0, entity._y1 = float(top), float(bottom)
        half_x, half_y = entity._size[0] * 0.5, entity._size[1] * 0.5
        entity._room = (
            max(left + half_x, right - SIDE - half_x) + _PAD,
            max(top + half_y, bottom - SIDE - half_y) + _PAD,
            min(right - half_x, left + SIDE + half_x) - _PAD,
            min(bottom - half_y, top + SIDE + half_y) - _PAD,
        )

    def touching(self, left: float, top: float, right: float, bottom: float) -> Collection[Entity]:
        """All members that touch a box, and some that are close to it."""
        members = self.members
        if len(members) <= _FEW or not right - left + bottom - top < inf:
            return members
        column, x1 = floor(left * PER_CELL), floor(right * PER_CELL)
        y0, y1 = floor(top * PER_CELL), floor(bottom * PER_CELL)
        if x1 < column or (x1 - column + 1) * (y1 - y0 + 1) > len(members):
            return members
        found, grid = self._huge.copy(), self._grid
        while column <= x1:
            row = y0
            while row <= y1:
                for it in grid.get((column, row), ()):
                    if it._x0 <= right and it._x1 >= left and it._y0 <= bottom and it._y1 >= top:
                        found[it] = None
                row += 1
            column += 1
        return found
