"""An asyncio loop that the engine turns, instead of the other way round.

It counts as running from start-up on. The core drains it whenever the outermost call into Python
returns. A signal's awaiter runs inside the emission, as in GDScript, or it would miss the next one.
Timers, sockets and other threads are looked at before drawing and after each frame.
"""

import asyncio
import sys
import threading
from asyncio.events import _set_running_loop
from asyncio.tasks import _enter_task, _leave_task
from collections import deque
from collections.abc import Callable, Coroutine
from typing import Any

from godot._api.singletons import singleton
from godot._log import report
from godot._values.callables import to_callable

import _godot

# Tasks that wake each other without end must not freeze the game: the rest waits for a frame.
MOST_STEPS_A_DRAIN = 1_000_000


class EngineLoop(asyncio.SelectorEventLoop):
    """Uses private parts of asyncio, which are the same from 3.11 to 3.14."""

    _ready: deque[asyncio.Handle]
    _scheduled: list[asyncio.TimerHandle]
    _selector: Any
    _run_once: Callable[[], None]
    _asyncgen_firstiter_hook: Any
    _asyncgen_finalizer_hook: Any
    _default_executor: Any

    def __init__(self) -> None:
        super().__init__()
        self._thread_id = threading.get_ident()  # it is running
        self._stopping = True  # so `_run_once` never waits
        self._next_frame: list[asyncio.Handle] = []
        self._at_once: deque[asyncio.Handle] | None = None
        self._deferred_turn = to_callable(self._take_deferred_turn)
        self._turning = self._closing = self._is_deferred = False
        self.each_frame: list[Callable[[], None]] = []

    if sys.platform == "emscripten":  # a browser has no sockets, and no thread to wake the loop

        def _make_self_pipe(self) -> None: ...
        def _close_self_pipe(self) -> None: ...
        def _write_to_self(self) -> None: ...

    def call_soon(self, callback: Any, *args: Any, context: Any = None) -> asyncio.Handle:  # type: ignore[override]
        task = getattr(callback, "__self__", None)
        if not args and task is not None and task is asyncio.current_task(self):
            # A task that only yields, as `sleep(0)` does, would otherwise spin within one frame.
            handle = asyncio.Handle(callback, args, self, context)
            self._next_frame.append(handle)
            return handle
        if self._at_once is not None:
            self._at_once.append(handle := asyncio.Handle(callback, args, self, context))
            return handle
        _godot.wake()
        return super().call_soon(callback, *args, context=context)

    def run_at_once(self, wake: Callable[[], object]) -> None:
        """Call `wake`, then run what it schedules, and what that does, even from inside a task."""
        outer, self._at_once = self._at_once, deque()
        try:
            wake()
            self._run_beside_tasks(self._at_once)
            self._ready.extend(self._at_once)
        finally:
            self._at_once = outer

    def start_now(self, coroutine: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        """A new task that has run up to its first wait, even from inside another task."""
        if sys.version_info >= (3, 12):
            return asyncio.Task(coroutine, loop=self, eager_start=True)
        first_step: deque[asyncio.Handle] = deque()
        outer, self._at_once = self._at_once, first_step
        try:
            task = asyncio.Task(coroutine, loop=self)
        finally:
            self._at_once = outer
        self._run_beside_tasks(first_step)
        return task

    def _run_beside_tasks(self, handles: deque[asyncio.Handle]) -> None:
        """asyncio lets no task take a step while it counts another as running."""
        if running := asyncio.current_task(self):
            _leave_task(self, running)
        try:
            _run_all(handles)
        finally:
            if running:
                _enter_task(self, running)

    def call_later_this_frame(self, callback: Callable[..., object], *args: object) -> None:
        """From any thread, and from a place where no task may run, such as a destructor."""
        if _godot.is_main_thread():
            self._ready.append(asyncio.Handle(callback, args, self))
            self.defer_turn()
        else:
            self.call_soon_threadsafe(callback, *args)

    def defer_turn(self) -> None:
        """Turn with the engine's next deferred calls, which it makes several times a frame."""
        if not self._is_deferred and not self._closing:
            self._is_deferred = True
            self._deferred_turn.call_deferred()

    def _take_deferred_turn(self) -> None:
        self._is_deferred = False
        _godot.set_hazard(0)
        self.turn()

    def turn(self, *, poll: bool = False, new_frame: bool = False) -> None:
        # The editor draws frames from inside long calls, and so from inside a task.
        if self._turning or asyncio.current_task(self) is not None:
            return
        self._turning = True
        try:
            if new_frame:
                self._ready.extend(self._next_frame)
                self._next_frame.clear()
            if poll and (self._scheduled or self._ready or len(self._selector.get_map()) > 1):
                self._run_once()
            _run_all(self._ready)
        finally:
            self._turning = False

    def count_as_running(self) -> None:
        asyncio.set_event_loop(self)
        _set_running_loop(self)
        sys.set_asyncgen_hooks(self._asyncgen_firstiter_hook, self._asyncgen_finalizer_hook)

    def end_tasks(self) -> None:
        self._closing = True
        for _ in range(10):  # cleaning up may wait again, but not for ever
            for task in asyncio.all_tasks(self):
                task.cancel()
            self.turn(new_frame=True)
        for task in asyncio.all_tasks(self):
            task._log_destroy_pending = False  # type: ignore[attr-defined]  # noqa: SLF001
        if self._default_executor:
            self._default_executor.shutdown(wait=False, cancel_futures=True)

    def default_exception_handler(self, context: dict[str, Any]) -> None:
        if "exception" in context:
            report(context["exception"])
        else:
            super().default_exception_handler(context)


def _run_all(handles: deque[asyncio.Handle]) -> None:
    for _ in range(MOST_STEPS_A_DRAIN):
        if not handles:
            break
        if not (handle := handles.popleft()).cancelled():
            handle._run()  # noqa: SLF001 (asyncio has no public way)


_loop: EngineLoop


def running() -> EngineLoop:
    return _loop


def install(task_factory: Any) -> None:
    global _loop
    _loop = EngineLoop()
    _loop.set_task_factory(task_factory)
    _loop.each_frame.append(_follow_drawing)
    _loop.count_as_running()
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
    if _follow_drawing not in _loop.each_frame:
        singleton("RenderingServer").frame_pre_draw.disconnect(_before_drawing)
    _loop.end_tasks()
