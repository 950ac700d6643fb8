"""`await` on signals, tweens, timers and GDScript's coroutines."""

import asyncio
import inspect
from functools import partial
from typing import Any

from godot._api.constants import CONNECT_ONE_SHOT
from godot._api.errors import FreedObjectError
from godot._api.variant_types import SIGNAL
from godot._async import loop
from godot._objects.base import Base, engine_name
from godot._objects.freeing import EMITTING, RESUMING
from godot._values.callables import to_callable
from godot._values.types import value_class

import _godot

Future = asyncio.Future[Any]

# A killed tween emits nothing, and keeps its connections for as long as anyone holds it.
_tweens: dict[Future, int] = {}


# The engine emits these from its main loop, with no node's method on the stack.
_CALM = {
    *(("SceneTree", "process_frame"), ("SceneTree", "physics_frame")),
    *(("SceneTreeTimer", "timeout"), ("Tween", "finished")),
    *(("RenderingServer", "frame_pre_draw"), ("RenderingServer", "frame_post_draw")),
}


class _Listener:
    """Only its connection holds this, so it goes when the emitter does."""

    __slots__ = ("_future", "_hazard")

    def __init__(self, future: Future, is_calm: bool) -> None:
        self._future: Future | None = future
        self._hazard = RESUMING if is_calm else RESUMING | EMITTING

    def __call__(self, *args: Any) -> None:
        future, self._future = self._future, None
        if future is None:
            return
        # As in GDScript: nothing, the one argument, or all of them.
        settle = partial(_settle, future, args[0] if len(args) == 1 else args or None)
        if _godot.is_main_thread():
            _godot.set_hazard(self._hazard)
            loop.running().run_at_once(settle)
        else:
            loop.running().call_soon_threadsafe(settle)

    def __del__(self) -> None:
        if self._future is not None:
            reason = "the object whose signal was awaited is gone"
            loop.running().call_later_this_frame(self._future.cancel, reason)


def _settle(future: Future, result: object) -> None:
    if not future.done():
        future.set_result(result)


def next_emission(signal: Any) -> Future:
    """A future for the signal's next emission. It is cancelled if the emitter goes first."""
    if not _godot.is_main_thread():
        raise RuntimeError("signals are awaited on the main thread, not in a loop of another one")
    emitter = signal.get_object()
    if emitter is None:
        raise FreedObjectError(f"the object of the signal {str(signal.get_name())!r} was freed")
    future = loop.running().create_future()
    emitter_class = engine_name(type(emitter))
    listener = _Listener(future, (emitter_class, signal.get_name()) in _CALM)
    if signal.connect(to_callable(listener), CONNECT_ONE_SHOT):
        raise AttributeError(f"{emitter!r} has no signal {str(signal.get_name())!r}")
    future.add_done_callback(partial(_hang_up, signal, id(listener)))
    if emitter_class == "Tween":
        if not _tweens:
            loop.running().each_frame.append(_cancel_killed_tweens)
        _tweens[future] = _godot.id_of(emitter)
    return future


def _hang_up(signal: Any, listener_id: int, future: Future) -> None:
    """A wait that was given up must not leave its connection behind."""
    if _tweens.pop(future, None) and not _tweens:
        loop.running().each_frame.remove(_cancel_killed_tweens)
    if future.cancelled() and signal.get_object() is not None:
        twin = _godot.custom_callable(None, 0, listener_id, 0, None)  # equal to it, yet empty
        if signal.is_connected(twin):
            signal.disconnect(twin)


def _cancel_killed_tweens() -> None:
    for future, tween_id in _tweens.items():
        tween = _godot.from_id(tween_id)
        if tween is not None and not tween.is_valid():
            future.cancel("the awaited tween was killed")


async def end_of(target: Any) -> Any:
    """`await tween`, `await timer`, or `await` on a GDScript function that has suspended."""
    if target.is_class("Tween"):
        is_over = not target.is_valid() or (not target.is_running() and not target.get_loops_left())
        return None if is_over else await target.finished
    if target.is_class("SceneTreeTimer") or target.is_class("Timer"):
        return await target.timeout
    if target.is_class("GDScriptFunctionState"):
        return await _godot.get_named(target, "completed")
    raise TypeError(f"{target!r} cannot be awaited; await one of its signals")


async def awaited(value: Any) -> Any:
    """GDScript's `await`, which lets a value that is not awaitable through.

    Use it on the result of a GDScript function that only sometimes suspends.
    """
    if isinstance(value, _godot.Wrapper) and not value.is_class("GDScriptFunctionState"):  # type: ignore[attr-defined]
        return value
    return await value if inspect.isawaitable(value) else value


def install() -> None:
    """Make signals and objects awaitable. The layers that define them know nothing of tasks."""
    value_class(SIGNAL).__await__ = lambda self: next_emission(self).__await__()
    Base.__await__ = lambda self: end_of(self).__await__()
