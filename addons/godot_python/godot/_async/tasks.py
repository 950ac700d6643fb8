"""Starts async callbacks as tasks, and ends each task with the object that it belongs to."""

import asyncio
import sys
from collections.abc import Coroutine
from functools import partial
from typing import Any

from godot._api import variant_types as vt
from godot._async import loop
from godot._log import report
from godot._objects.classes import engine_class

import _godot

Task = asyncio.Task[Any]

# Also keeps the tasks alive, which asyncio does not. The owner of a task with none is 0.
_owners: dict[Task, int] = {}
_tasks: dict[int, dict[Task, None]] = {}


def _find_owner(coroutine: Any) -> int:
    """The object whose method this is; else the one whose code is starting it."""
    frame = getattr(coroutine, "cr_frame", None)
    owner = frame.f_locals.get("self") if frame else None
    if not _godot.script_id(owner):
        calling = next(iter(_godot.running_owners()), 0)
        parent = asyncio.current_task(loop.running())
        owner = _godot.from_id(calling or (_owners.get(parent, 0) if parent else 0))
    return _godot.id_of(owner) if _godot.watch(owner) else 0


def _adopt(task: Task, owner: int) -> Task:
    _owners[task] = owner
    _tasks.setdefault(owner, {})[task] = None
    task.add_done_callback(_forget)
    return task


def _forget(task: Task) -> None:
    owner = _owners.pop(task)
    del _tasks[owner][task]
    if not _tasks[owner]:
        del _tasks[owner]


def make_task(event_loop: Any, coroutine: Any, **options: Any) -> Task:
    """The loop's task factory."""
    owner = _find_owner(coroutine)
    return _adopt(asyncio.Task(coroutine, loop=event_loop, **options), owner)


def cancel_tasks_of(owner: object) -> None:
    for task in tuple(_tasks.get(_godot.id_of(owner), ())):
        task.cancel()


def _start_now(coroutine: Coroutine[Any, Any, Any]) -> Task:
    """Run a new task up to its first wait, even from inside another task."""
    event_loop = loop.running()
    owner = _find_owner(coroutine)
    if sys.version_info >= (3, 12):
        task = asyncio.Task(coroutine, loop=event_loop, eager_start=True)
    else:
        task = asyncio.Task(coroutine, loop=event_loop)
        first_step = event_loop.take_last_scheduled()
        if outer := asyncio.current_task(event_loop):
            asyncio.tasks._leave_task(event_loop, outer)
        try:
            first_step._run()
        finally:
            if outer:
                asyncio.tasks._enter_task(event_loop, outer)
    if not task.done():
        _adopt(task, owner)
        if owner and not _godot.script_id(_godot.from_id(owner)):  # its first step freed it
            task.cancel()
    return task


def start_callback(coroutine: Coroutine[Any, Any, Any]) -> Any:
    """What the engine gets from an `async def`: its result, or else a Signal that will carry it."""
    task = _start_now(coroutine) if _godot.is_main_thread() else None
    if task and task.done():
        return None if task.cancelled() else task.result()
    emitter = engine_class("RefCounted")()
    emitter.add_user_signal("completed")
    finish = partial(_finish, emitter)
    if task:
        task.add_done_callback(finish)
    else:
        loop.running().call_soon_threadsafe(lambda: _start_now(coroutine).add_done_callback(finish))
    return _godot.construct(vt.SIGNAL, emitter, "completed")


def _finish(emitter: Any, task: Task) -> None:
    if task.cancelled():
        return
    if error := task.exception():
        report(error)
    if emitter.has_connections("completed"):
        emitter.emit_signal("completed", None if error else task.result())
