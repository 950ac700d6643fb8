"""What stands in the way of a step, and which boxes give way to it. It changes nothing."""

from __future__ import annotations

from functools import partial

from ...grid import Cell, FaceDirection
from .footprints import cells_ahead, corners
from .occupancy import Box, Occupant, Pushing
from .top import Blocked, BlockReason


def end_storey(walker: Occupant, origin: Cell, target: Cell, walks: bool) -> int:
    """The storey on which a walk, or else a leap, from the walker's own would end."""
    if not (ground := walker.occupancy.map).top:
        return 0
    if walks:
        return ground.storey_after((origin, walker.storey), target, walker.size)
    return ground.storey_for(target, walker.storey)


class Obstacles:
    """All that one step meets, looked up once. One that is no walk has no `direction`."""

    __slots__ = ("_crowded", "_direction", "_origin", "_others", "_target", "_walker", "boxes")

    def __init__(
        self,
        walker: Occupant,
        origin: Cell,
        target: Cell,
        direction: FaceDirection | None,
        push: bool,
    ) -> None:
        if direction is not None:
            direction = walker.occupancy.map.board.way(origin, direction)
        self._walker, self._origin, self._target, self._direction = (
            walker,
            origin,
            target,
            direction,
        )
        self._others, self._crowded = _in_the_way(walker, origin, target, direction is not None)
        self.boxes = _plan_push(walker, direction) if push and direction is not None else []
        """Those that it would move, nearest first. Empty if any of them cannot move."""

    def obstruction(self) -> Blocked | None:
        """What stops a walking step by the realm's rules."""
        walker, target, direction = self._walker, self._target, self._direction
        if self._origin == target or direction is None or self.boxes:
            return None
        ground = walker.occupancy.map
        open_ground = ground.can_step(self._origin, direction, walker.size, storey=walker.storey)
        if (self._others or self._crowded) and (open_ground or direction in ground.board.sides):
            tile = self._others[0].tile if self._others else None
            return Blocked(BlockReason.OCCUPIED, target, tile)
        return None if open_ground else Blocked(BlockReason.TERRAIN, target)

    def collision(self) -> Blocked | None:
        """What stops it whatever a top implementation says: none can put two on one cell."""
        if self._crowded:
            return Blocked(BlockReason.OCCUPIED, self._target)
        if self._others and not self.boxes:
            return Blocked(BlockReason.OCCUPIED, self._target, self._others[0].tile)
        return None


def _in_the_way(
    walker: Occupant, origin: Cell, target: Cell, walks: bool = True
) -> tuple[list[Occupant], bool]:
    """The walkers that block a step, and whether a crowd's members do."""
    occupancy, size = walker.occupancy, walker.size
    # Only cells that are new to it count, so that two who were put on one cell can part.
    ahead = cells_ahead(origin, target, size)
    ground, storey = occupancy.map, end_storey(walker, origin, target, walks)
    found = [other for cell in ahead for other in occupancy.on_storey(cell, storey)]
    crowded = bool(occupancy.crowds) and any(occupancy.is_crowded(c, walker) for c in ahead)
    if walks and (sides := corners(ground.board, origin, target, size)):
        # Others count as walls at a corner. One who crosses the other way holds both sides.
        way = ground.board.step_between(origin, target) or FaceDirection.UNKNOWN
        can_pass = partial(ground.can_step, origin, way, size, storey=walker.storey)
        held = tuple(
            c for c in sides if any(map(walker.collides_with, occupancy.on_storey(c, storey)))
        )
        if held and not can_pass(obstacles=held):
            found += [other for cell in held for other in occupancy.on_storey(cell, storey)]
        if not crowded and (thronged := tuple(c for c in sides if occupancy.is_crowded(c, walker))):
            crowded = not can_pass(obstacles=thronged + held)
    return [other for other in dict.fromkeys(found) if walker.collides_with(other)], crowded


def _plan_push(pusher: Occupant, direction: FaceDirection) -> list[Box]:
    occupancy, ground = pusher.occupancy, pusher.occupancy.map
    if pusher.pushing is Pushing.NONE or direction not in ground.board.sides:
        return []
    # The pusher may take a ramp. Boxes keep to the storey on which he meets them.
    start = pusher.tile.x, pusher.tile.y
    storey = end_storey(pusher, start, ground.board.neighbour(start, direction), True)
    movers: list[Box] = [pusher]
    seen: set[Box] = {pusher}
    for mover in movers:
        if isinstance(mover, tuple):
            origin, size = mover[1], (1, 1)
            target = ground.board.neighbour(origin, direction)
            others = [other for other in occupancy.on_storey(target, storey) if other.groups]
            crowded = not storey and occupancy.is_crowded(target)
        else:
            origin, size = (mover.tile.x, mover.tile.y), mover.size
            target = ground.board.neighbour(origin, direction)
            others, crowded = _in_the_way(mover, origin, target)
        ahead, own = cells_ahead(origin, target, size), pusher.storey if mover is pusher else storey
        found: list[Box] = [
            *others,
            *((it, c) for c in ahead for it in ground.boxes_at(*c, storey)),
        ]
        if (
            crowded
            or (mover is pusher and not found)
            or not all(ground.in_bounds(*cell) for cell in ahead)
            or not ground.can_step(origin, direction, size, boxes=False, storey=own)
            or ground.storey_after((origin, own), target, size) != storey
        ):
            return []
        for box in found:
            if box not in seen:
                if (mover is not pusher and pusher.pushing is Pushing.SINGLE) or not _loose(box):
                    return []
                seen.add(box)
                movers.append(box)
    return movers[1:]


def _loose(box: Box) -> bool:
    return isinstance(box, tuple) or (box.pushable and not box.mover.moving and not box.pushed_by)
