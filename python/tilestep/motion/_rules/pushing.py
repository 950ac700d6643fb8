"""Pushing: which boxes give way, and how they travel on their pusher's step."""

from __future__ import annotations

from enum import Enum
from typing import TYPE_CHECKING

from ...grid import Cell, FaceDirection, MapLayer, get_face_movement
from .._movers.steps import Slide
from .occupancy import cells_ahead
from .rule_book import SIDES
from .top import HeroMoveTopHandler
from .triggers import TriggerEvent, fire, triggers_at

if TYPE_CHECKING:
    from .._movers.tiles import DynamicTile
    from .walker import Walker

    Box = Walker | tuple[MapLayer[DynamicTile], Cell]


class Pushing(Enum):
    """What a walker can push."""

    NONE = "none"
    SINGLE = "single"
    """Boxes that it touches, with nothing behind them."""
    CHAIN = "chain"
    """Any number of boxes in a row."""


def plan_push(pusher: Walker, handler: HeroMoveTopHandler) -> list[Box]:
    """The boxes that a step would move, nearest first. Empty if any of them cannot move."""
    direction, terrain = handler.direction, pusher.terrain
    if pusher.pushing is Pushing.NONE or handler.sliding or direction not in SIDES:
        return []
    dx, dy = get_face_movement(direction)
    movers: list[Box] = [pusher]
    seen: set[Box] = {pusher}
    for mover in movers:
        found: list[Box]
        if isinstance(mover, tuple):
            origin, size = mover[1], (1, 1)
            target = origin[0] + dx, origin[1] + dy
            found = [other for other in terrain.walkers_at(*target) if other.groups]
            if terrain._occupancy.is_crowded(target):
                return []
        else:
            origin, size = (mover.tile.x, mover.tile.y), mover.size
            target = origin[0] + dx, origin[1] + dy
            found = list(mover._in_the_way(origin, target))
            if mover._meets_crowd(origin, target):
                return []
        for cell in cells_ahead(origin, target, size):
            found += [(layer, cell) for layer in terrain._boxes_at(*cell)]
        if mover is pusher and not found:
            return []
        if not all(terrain.in_bounds(*cell) for cell in cells_ahead(origin, target, size)):
            return []
        if not terrain._can_step(origin, direction, size, boxes=False):
            return []
        for box in found:
            if box not in seen:
                if (mover is not pusher and pusher.pushing is Pushing.SINGLE) or not _loose(box):
                    return []
                seen.add(box)
                movers.append(box)
    return movers[1:]


def _loose(box: Box) -> bool:
    return isinstance(box, tuple) or (box.pushable and not box.mover.moving and not box._pusher)


def lift(pusher: Walker, boxes: list[Box], direction: FaceDirection) -> None:
    """Make static boxes dynamic, and reserve every box's next cell."""
    dx, dy = get_face_movement(direction)
    for entry in boxes:
        box = _lifted(pusher, *entry) if isinstance(entry, tuple) else entry
        if box is None or box.tile.deleted:
            continue
        box._pusher, box._target = pusher, (box.tile.x + dx, box.tile.y + dy)
        box.mover._move, box._stranded = direction, False
        box._hold()
        pusher._load.append(box)


def _lifted(pusher: Walker, layer: MapLayer[DynamicTile], cell: Cell) -> Walker | None:
    tile = layer.dynamic_layer.transfer_to_dynamic(*cell)
    if tile is None or tile.deleted:  # By a hook on its creation.
        return None
    box = tile.walker or pusher.realm.add(tile, pushable=True)
    box._lifted = True
    return box


def carry(pusher: Walker) -> None:
    """Put a push's boxes on their targets, the farthest first, just before their pusher lands."""
    for box in pusher._load[::-1]:
        if box._pusher is pusher:
            box._landing = True
            box.tile.set_pos(*box.destination)


def put_down(pusher: Walker) -> None:
    """End a push, which may have been given up: its boxes slide on, or turn static again."""
    while pusher._load:
        box = pusher._load.pop()
        arrived, box._pusher = box._landing, None
        box._end_step()
        if box.mover._timing is not None:
            box.mover._end_motion()
        if arrived and not box.tile.deleted:
            _arrive(box, pusher.mover.current_speed)
        else:
            rest(box)


def _arrive(box: Walker, speed: float) -> None:
    mover, direction, target = box.mover, box.mover.move_direction, box.destination
    dx, dy = get_face_movement(direction)
    origin = target[0] - dx, target[1] - dy
    left, entered = cells_ahead(target, origin, box.size), cells_ahead(origin, target, box.size)
    triggers = triggers_at(box, TriggerEvent.LEAVE, left, direction)
    triggers += triggers_at(box, TriggerEvent.ENTER, entered, direction)
    if triggers:
        # The pusher does not wait, so handlers that take time leave it free to walk on.
        mover._scheduler.launch(fire(box, triggers))
    if box.tile.deleted or mover.moving or box.destination != target or not box._slides(direction):
        rest(box)
        return
    rest_after_run(box)
    mover.clear().speed(speed).push([Slide(direction, mover.face_direction)]).start()


def rest_after_run(box: Walker) -> None:
    """Have a sliding box `rest` when its run ends."""

    def stopped(*_: object) -> None:
        hooks.unload()
        rest(box)

    hooks = box._slide_hooks = box.mover.add_hook(on_move_end=stopped)


def rest(box: Walker) -> None:
    """Turn a lifted box static again."""
    # On another tile of its own layer it stays dynamic, since neither of them may be lost.
    tile = box.tile
    if box._lifted and not tile.deleted and tile.layer.map_layer.in_bounds(tile.x, tile.y):
        tile.to_static_if_safe()
    box._stranded = box._lifted and not tile.deleted
