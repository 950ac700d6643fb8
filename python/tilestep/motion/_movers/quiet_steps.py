"""The short way from one walking step to the next, for a tile that no code is watching.

It leaves the state that a run's own loop would, without waking the run's coroutine. Whatever
could call a script's code, or is not a plain step, is left to that loop.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...grid import Dir8FaceHandler
from ...grid._direction import _OFFSETS
from .steps import Dir, Motion

if TYPE_CHECKING:
    from .tiles import DynamicTileMover


def step_on_quietly(mover: DynamicTileMover, now: int) -> int:
    """Land the step, begin the next, and return that one's end. 0, with no change, if it cannot."""
    run, tile = mover._controller, mover.tile
    layer = tile._layer
    display, floor_hooks = layer._display, layer._floor._hooks
    if (
        run is None
        or not run._queue
        or type(step := run._queue[0]) is not Dir
        or type(run._current) is not Dir
        or mover._hook_controllers
        or type(mover.face_handler) is not Dir8FaceHandler
        or tile._watcher is not None
        or layer._journal.active
        or len(layer._hook_controllers) != (display is not None)
        or floor_hooks["on_dynamic_tile_motion"]
        or floor_hooks["on_move_dynamic_tile"]
        or floor_hooks["on_update_dynamic_tile"]
    ):
        return 0
    face, move, duration = mover._face, step.move, round(mover._speed * 1000)
    if not (move and duration and mover._move):
        return 0
    if layer._binder and not tile._num == tile.num_facing(face) == tile.num_facing(move):
        return 0
    (dx, dy), (next_dx, next_dy) = _OFFSETS[mover._move], _OFFSETS[move]
    x, y = cell = tile._x + dx, tile._y + dy
    if display is not None:
        motion = Motion(step, cell, (x + next_dx, y + next_dy), now, duration)
        if not display.show_quietly(tile, motion):
            return 0
    layer._relist(tile, cell)
    tile._face, mover._face, mover._move = face, move, move
    run._current, mover._timing = run._queue.popleft(), (0, step, now, duration)
    return now + duration
