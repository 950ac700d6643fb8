"""An asyncio loop that the engine turns, instead of the other way round.

It counts as running from start-up on. The core drains it whenever the outermost call into Python
returns. A signal that the engine emits reaches its awaiter through a deferred call, so in the same
frame, yet when the emitter may safely be freed. Timers, sockets and other threads are
looked at before drawing and after each frame.
"""

import asyncio
import sys
import threading
from collections import deque
from collections.abc import Callable
from typing import Any

from godot._objects.classes import singleton
from godot._values.callables import to_callable

import _godot

# Tasks that wake each other without end must not freeze the game: the rest waits for a frame.
MOST_STEPS_A_DRAIN = 1_000_000


class EngineLoop(asyncio.SelectorEventLoop):
    """Uses four private parts of the standard loop, which are the same from 3.11 to 3.14."""

    _ready: deque[asyncio.Handle]
    _scheduled: list[asyncio.TimerHandle]
    _selector: Any
    _run_once: Callable[[], None]

    def __init__(self) -> None:
        super().__init__()
        self._thread_id = threading.get_ident()  # it is running
        self._stopping = True  # so `_run_once` never waits
        self._next_frame: list[asyncio.Handle] = []
        self._after_emission: deque[tuple[Callable[..., None], tuple[object, ...]]] = deque()
        self._deferred_turn = to_callable(self._take_deferred_turn)
        self._turning = self._closing = self._is_deferred = False
        self.each_frame: list[Callable[[], None]] = []

    def call_soon(self, callback: Any, *args: Any, context: Any = None) -> asyncio.Handle:  # type: ignore[override]
        task = getattr(callback, "__self__", None)
        if not args and task is not None and task is asyncio.current_task(self):
            # A task that only yields, as `sleep(0)` does, would otherwise spin within one frame.
            handle = asyncio.Handle(callback, args, self, context)
            self._next_frame.append(handle)
            return handle
        _godot.wake()
        return super().call_soon(callback, *args, context=context)

    def call_after_emission(self, callback: Callable[..., None], *args: object) -> None:
        """For a signal's listener: its awaiter resumes in this frame, but not inside `emit`."""
        if not _godot.is_main_thread():
            self.call_soon_threadsafe(callback, *args)
        elif len(_godot.running_owners()) > 1:  # Python emits; the drain follows its return
            callback(*args)
        else:
            self._after_emission.append((callback, args))
            self.defer_turn()

    def defer_turn(self) -> None:
        """Turn with the engine's next deferred calls, which it makes several times a frame."""
        if not self._is_deferred and not self._closing:
            self._is_deferred = True
            self._deferred_turn.call_deferred()

    def _take_deferred_turn(self) -> None:
        self._is_deferred = False
        _godot.calm()
        self.turn()  # what was woken before these signals goes first
        self._release_emissions()
        self.turn()

    def _release_emissions(self) -> None:
        while self._after_emission:
            callback, args = self._after_emission.popleft()
            callback(*args)

    def take_last_scheduled(self) -> asyncio.Handle:
        return self._ready.pop()

    def turn(self, *, poll: bool = False, new_frame: bool = False) -> None:
        # The editor draws frames from inside long calls, and so from inside a task.
        if self._turning or asyncio.current_task(self) is not None:
            return
        self._turning = True
        try:
            if poll:
                self._release_emissions()
            if new_frame:
                self._ready.extend(self._next_frame)
                self._next_frame.clear()
            if poll and (self._scheduled or self._ready or len(self._selector.get_map()) > 1):
                self._run_once()
            for _ in range(MOST_STEPS_A_DRAIN):
                if not self._ready:
                    break
                if not (handle := self._ready.popleft()).cancelled():
                    handle._run()
        finally:
            self._turning = False

    def default_exception_handler(self, context: dict[str, Any]) -> None:
        from godot._log import report

        if "exception" in context:
            report(context["exception"])
        else:
            super().default_exception_handler(context)


_loop: EngineLoop


def running() -> EngineLoop:
    return _loop


def install(task_factory: Any) -> None:
    global _loop
    _loop = EngineLoop()
    _loop.set_task_factory(task_factory)
    _loop.each_frame.append(_follow_drawing)
    asyncio.set_event_loop(_loop)
    asyncio._set_running_loop(_loop)
    hooks: Any = _loop
    sys.set_asyncgen_hooks(hooks._asyncgen_firstiter_hook, hooks._asyncgen_finalizer_hook)
    _godot.want_frames(True)


def _follow_drawing() -> None:
    """Runs once: the rendering server does not exist yet when the loop is made."""
    _loop.each_frame.remove(_follow_drawing)
    singleton("RenderingServer").frame_pre_draw.connect(_before_drawing)


def _before_drawing() -> None:
    _loop.turn(poll=True)


def drain(later: bool = False) -> None:
    """`later` if the engine is changing the tree or emitting, and would refuse what a task does."""
    if later:
        _loop.defer_turn()
    else:
        _loop.turn()


def frame() -> None:
    for callback in tuple(_loop.each_frame):
        callback()
    _loop.turn(poll=True, new_frame=True)


def close() -> None:
    """Cancel every task, and let their `finally` blocks run."""
    _godot.want_frames(False)
    _loop._closing = True
    if _follow_drawing not in _loop.each_frame:
        singleton("RenderingServer").frame_pre_draw.disconnect(_before_drawing)
    for _ in range(10):  # cleaning up may wait again, but not for ever
        for task in asyncio.all_tasks(_loop):
            task.cancel()
        _loop.turn(new_frame=True)
    for task in asyncio.all_tasks(_loop):
        task._log_destroy_pending = False  # type: ignore[attr-defined]
    if executor := getattr(_loop, "_default_executor", None):
        executor.shutdown(wait=False, cancel_futures=True)
