"""Starts async callbacks as tasks, and ends each task with the object that it belongs to."""

import asyncio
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


def start_task(coroutine: Coroutine[Any, Any, Any]) -> Task:
    """Start a coroutine as GDScript does: it runs up to its first wait before this returns.

    The result is its asyncio task, which is kept alive, and ends with the node that it belongs to.
    """
    if not asyncio.iscoroutine(coroutine):
        raise TypeError(f"start_task() takes the call of an `async def`, not {coroutine!r}")
    if not _godot.is_main_thread():
        coroutine.close()
        raise RuntimeError("start_task() is for the main thread; from another, use call_deferred()")
    owner = _find_owner(coroutine)
    task = loop.running().start_now(coroutine)
    if not task.done():
        _adopt(task, owner)
        if owner and not _is_in_play(_godot.from_id(owner)):  # its first step freed it
            task.cancel()
    return task


def _is_in_play(owner: object) -> bool:
    return _godot.is_alive(owner) and bool(_godot.script_id(owner))


def start_callback(coroutine: Coroutine[Any, Any, Any]) -> Any:
    """What the engine gets from an `async def`: its result, or else a Signal that will carry it."""
    task = start_task(coroutine) if _godot.is_main_thread() else None
    if task and task.done():
        return None if task.cancelled() else task.result()
    emitter = engine_class("RefCounted")()
    emitter.add_user_signal("completed")
    finish = partial(_finish, emitter)
    if task:
        task.add_done_callback(finish)
    else:
        loop.running().call_soon_threadsafe(lambda: start_task(coroutine).add_done_callback(finish))
    return _godot.construct(vt.SIGNAL, emitter, "completed")


def _finish(emitter: Any, task: Task) -> None:
    if task.cancelled():
        return
    if error := task.exception():
        report(error)
    if emitter.has_connections("completed"):
        emitter.emit_signal("completed", None if error else task.result())
