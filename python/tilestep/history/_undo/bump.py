"""Tells whether a bump or an interaction has changed anything."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ...grid import FaceDirection, GridFloor
from ...motion import Realm, Steering, Walker
from ...motion._internal import in_trigger
from ...world import Change, Command, Restored, Task
from ...world._internal import current_task, in_order


class Bump:
    """Made just before a walker runs into something, or interacts. Calls `on_end(changed)` once.

    It lasts as long as the handlers and the coroutines that they start. The clock, what is pressed
    and the way that the walker faces do not count as changes. After a restore nothing is called.
    """

    def __init__(self, walker: Walker, on_end: Callable[[bool], object]) -> None:
        world = self._world = walker.realm.world
        self._walker, self._before = walker, _state(walker)
        self._on_end: Callable[[bool], object] | None = on_end
        self._older = world.scheduler.tasks.copy()
        self._started: list[Task[Any]] | None = None
        self._is_journalled = False
        self._unsubscribe = world.journal.subscribe(self._note)
        self._ticks = world.add_hook(on_tick_end=self._look)
        walker.realm.referee.moves.after_bump.setdefault(walker, []).append(self._handled)

    def settle(self) -> None:
        """The answer is needed now. A bump that is still under way counts as a change."""
        if (on_end := self._on_end) is not None:
            self._close()
            is_open = self._is_journalled or self._is_under_way()
            on_end(is_open or self._walker.tile.deleted or _state(self._walker) != self._before)

    def _close(self) -> None:
        self._on_end = None
        self._unsubscribe()
        self._ticks.unload()

    def _note(self, change: Change) -> None:
        if isinstance(change, Restored):
            self._close()
        elif not isinstance(change, Command):
            self._is_journalled |= getattr(change, "tile", None) is not self._walker.tile

    def _handled(self) -> None:
        self._started = self._new_tasks()
        self._look()

    def _look(self, *_: object) -> None:
        if self._on_end is not None and (self._is_journalled or not self._is_under_way()):
            self.settle()

    def _new_tasks(self) -> list[Task[Any]]:
        tasks, asking = self._world.scheduler.tasks, current_task()
        return [task for task in tasks if task not in self._older and task is not asking]

    def _is_under_way(self) -> bool:
        if self._started is None or not all(task.done() for task in self._started):
            return True
        return any(task.sees(in_trigger) for task in self._new_tasks())


def _state(walker: Walker) -> list[object]:
    """What a change would show in. Cells are left to the journal."""
    world, own, mover = walker.realm.world, walker.tile, walker.mover
    state: list[object] = [world.random.getstate(), world.last_id, own.layer, own.x, own.y]
    state += own.num_facing(FaceDirection.DOWN), mover.get_config(), mover.current_speed
    for name, part in world.state_parts.items():
        if isinstance(part, GridFloor):
            layers = (layer.dynamic_layer for layer in part.layers)
            tiles = (pair for it in layers for pair in zip(it, it.texts(in_order), strict=True))
            state.append([text for tile, text in tiles if tile is not own])
        elif isinstance(part, Realm):
            state.append(part.state_text(in_order, tile_rules=False))
        elif name == "conversations":  # Its count of prompts only tells one answer from the next.
            state.append(part.active)
        elif not isinstance(part, Steering):
            state.append((name, world.state_parts[name].state_text(in_order)))
    return [it for it in state if it is not False]
