"""Whether a move of the player, with all that it set off, is still under way."""

from __future__ import annotations

from ...motion import Realm, Steering, Walker
from ...motion._internal import in_trigger
from ...world import Task, World
from ...world._internal import current_task


class Move:
    """Made as a move begins. One `by_game` lasts at least as long as the coroutine that made it."""

    def __init__(self, world: World, *, by_game: bool) -> None:
        self._world, self.tick = world, world.ticks_played
        self._older = world.scheduler.tasks.copy()
        task = current_task()
        self._task = task if by_game and isinstance(task, Task) else None

    def is_under_way(self) -> bool:
        """Whether the hero, a box, a turn's step or a trigger's coroutine has yet to end."""
        world, asking = self._world, current_task()
        if self._task is not None and self._task is not asking and not self._task.done():
            return True
        realm = Realm.of(world)
        if realm is None:
            return False
        steering = world.get_state("steering")
        if isinstance(steering, Steering) and steering.is_acting():
            return True
        tasks = {task for task in world.scheduler.tasks if task not in self._older}
        for terrain in realm.open_terrains():
            for walker in terrain.walkers:
                if _is_carried_along(walker):
                    return True
                # A patrol that a lever began is the move's result, and not its rest.
                if (run := walker.mover.controller) is not None:
                    tasks.discard(run.task)
        return any(task.sees(in_trigger) for task in tasks)


def _is_carried_along(walker: Walker) -> bool:
    if walker is walker.realm.hero or walker.pushable:
        return walker.mover.moving or walker.reserved is not None
    return walker.reserved is not None and walker.realm.referee.turns.binds(walker)


def is_locked_from_outside(world: World) -> bool:
    """Whether something that no restore can end, such as a menu, has locked the steering."""
    steering = world.get_state("steering")
    return isinstance(steering, Steering) and steering.is_locked_from_outside()
