"""Coroutines that run on a world's clock, and how they meet asyncio's."""

from __future__ import annotations

import asyncio
import contextvars
import logging
import threading
from collections.abc import Awaitable, Callable, Generator
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

if TYPE_CHECKING:
    from ._scheduler import Scheduler

T = TypeVar("T")

log = logging.getLogger("tilestep")


class TimeLoopError(RuntimeError):
    """A plan or coroutine goes round and round while no time passes."""


class DeadlockError(RuntimeError):
    """Code awaits something that cannot end until that code has ended."""


class _Running(threading.local):
    task: Task[Any] | None = None


_running = _Running()


def current_task() -> Task[Any] | asyncio.Task[Any] | None:
    """The world's task or the asyncio task whose code is running now."""
    loop = asyncio._get_running_loop()
    # With a loop, only asyncio knows: an engine callback may start its task inside one of ours.
    return _running.task if loop is None else asyncio.current_task(loop)


class Completion(Generic[T]):
    """Something that happens once. Both kinds of task can await it."""

    __slots__ = ("_depth", "_done", "_error", "_scheduler", "_time", "_value", "_waiters")

    def __init__(self, scheduler: Scheduler, time: int = 0, depth: int = 0) -> None:
        self._scheduler = scheduler
        self._done = False
        self._value: T | None = None
        self._error: BaseException | None = None
        self._waiters: list[Task[Any] | asyncio.Future[None]] = []
        self._time = time
        # How many wake-ups led here since time last passed.
        self._depth = depth

    def done(self) -> bool:
        """Whether it has ended, in any way."""
        return self._done

    def result(self) -> T:
        """The value that it ended with. Raises its error, if it has one."""
        if not self._done:
            raise asyncio.InvalidStateError("the task has not ended; tick the world or await it")
        if self._error is not None:
            raise self._error
        return cast(T, self._value)

    def _finish(self, value: T | None = None, error: BaseException | None = None) -> bool:
        """Wake all who wait, and tell whether there was anyone."""
        self._done, self._value, self._error = True, value, error
        waiters, self._waiters = self._waiters, []
        heard = False
        for waiter in waiters:
            if isinstance(waiter, Task):
                if waiter._awaiting is self:  # One woken before it may have cancelled it.
                    waiter._scheduler.wake(waiter, self)
                    heard = True
            elif not waiter.done() and not waiter.get_loop().is_closed():
                waiter.set_result(None)
                heard = True
        return heard

    def _wait(self, subject: object = None) -> Generator[Any, None, T]:
        if not self._done:
            waiter = current_task()
            if isinstance(waiter, Task):
                yield self
            else:
                future = asyncio.get_running_loop().create_future()
                self._waiters.append(future)
                halts = self._scheduler.halts
                yield from future
                if halts != self._scheduler.halts:  # It would go on in a world that is gone.
                    raise asyncio.CancelledError
                self._scheduler.note_late(self, waiter, subject)
        return self.result()

    def __await__(self) -> Generator[Any, None, T]:
        return self._wait()


class Alarm(Completion[None]):
    """A timer that one task of its own scheduler awaits again and again: a run, for its steps.

    When the task's turn comes, `snooze(time)` may do its work in its place. It returns the time
    for which to set the alarm again, or 0 to have the task run.
    """

    __slots__ = ("snooze",)

    def __init__(self, scheduler: Scheduler, snooze: Callable[[int], int]) -> None:
        super().__init__(scheduler)
        self.snooze = snooze

    def _finish(self, value: None = None, error: BaseException | None = None) -> bool:
        self._done = True
        if not self._waiters:
            return False
        # The scheduler's `wake`, less all that cannot be the case here.
        task: Any = self._waiters.pop()
        task._awaiting, task._rung, task._depth = None, self, 1
        if error is not None:
            task._throw = error
        if self._time > task._time:
            task._time = self._time
        if not task._queued:
            task._queued = True
            self._scheduler._ready.append(task)
        return True

    def __await__(self) -> Generator[Any, None, None]:
        yield self


class Task(Completion[T]):
    """A coroutine that a world runs. Await it for its result, or `cancel()` it.

    It needs no asyncio loop. While one runs, it stands as the loop's current task, so that
    `asyncio.timeout` and `asyncio.TaskGroup` cancel this coroutine and not the caller of `tick`.
    """

    __slots__ = (
        "__weakref__", "_awaitable", "_awaiting", "_cancels", "_children", "_claimed",
        "_context", "_on_stack", "_parent", "_queued", "_rung", "_steps", "_throw", "_yields",
    )  # fmt: skip

    def __init__(self, scheduler: Scheduler, awaitable: Awaitable[T], time: int, depth: int):
        super().__init__(scheduler, time, depth)
        self._awaitable: Any = awaitable
        self._steps: Generator[Any, None, T] | None = None
        self._context = contextvars.copy_context()
        self._awaiting: Completion[Any] | asyncio.Future[Any] | None = None
        # The alarm that has woken it, until it runs.
        self._rung: Alarm | None = None
        self._throw: BaseException | None = None
        self._queued = self._on_stack = self._claimed = False
        self._cancels = 0
        # Counts waits for things outside the world, during which real time passes.
        self._yields = 0
        self._parent: Task[Any] | None = None
        self._children: list[Task[Any]] | tuple[()] = ()
        scheduler.tasks[self] = None

    def cancel(self, msg: object = None) -> bool:
        """Raise `CancelledError` in the coroutine when it next runs. False if it has ended."""
        if self._done:
            return False
        self._cancels += 1
        if isinstance(self._awaiting, asyncio.Future) and self._awaiting.cancel(msg):
            return True
        self._throw = asyncio.CancelledError()
        if not self._on_stack:
            self._scheduler.wake(self, None)
            self._scheduler.settle_soon()
        return True

    def cancelled(self) -> bool:
        """Whether it ended by being cancelled."""
        return isinstance(self._error, asyncio.CancelledError)

    def cancelling(self) -> int:
        """The number of pending requests to cancel, as on an asyncio task."""
        return self._cancels

    def uncancel(self) -> int:
        """Withdraw one request to cancel, as on an asyncio task."""
        self._cancels = max(0, self._cancels - 1)
        return self._cancels

    def get_name(self) -> str:
        """The name of its coroutine, until that has returned."""
        return str(getattr(self._awaitable, "__qualname__", self._awaitable or "a finished task"))

    def __await__(self) -> Generator[Any, None, T]:
        try:
            return (yield from self._join())
        except asyncio.CancelledError:
            self._abort()
            raise

    def _join(self, subject: object = None) -> Generator[Any, None, T]:
        waiter = current_task()
        if self._waits_for(waiter):
            raise DeadlockError(f"{self.get_name()} cannot end while it awaits its own end")
        if not self._scheduler.timed and not isinstance(waiter, asyncio.Task):
            # There may be no loop to run it.
            self._claimed = True
            self._scheduler.settle()
            self._claimed = False
        return (yield from self._wait(subject))

    def _waits_for(self, other: object) -> bool:
        """Whether this task is `other`, or cannot go on until `other` ends."""
        if self is other:
            return True
        if isinstance(self._awaiting, Task) and self._awaiting._waits_for(other):
            return True
        return self._awaiting is other is not None or any(
            child._waits_for(other) for child in self._children
        )

    def _abort(self) -> None:
        """Cancel it before returning, unless it is the very code that is running."""
        if self._done:
            return
        self._cancels += 1
        self._throw = asyncio.CancelledError()
        if not self._on_stack:
            awaited = self._awaiting
            self._detach()
            if isinstance(awaited, asyncio.Future) and not awaited.get_loop().is_closed():
                awaited.cancel()
            self._time, self._depth = self._scheduler.moment()
            self._step()

    def _drop(self) -> None:
        """End a coroutine that catches every cancellation."""
        log.error("%s goes on after being cancelled, and was dropped", self.get_name())
        self._detach()
        self._queued = False
        self._end(None, asyncio.CancelledError())

    def _detach(self) -> None:
        awaited, self._awaiting = self._awaiting, None
        if isinstance(awaited, Completion):
            if not awaited._done:
                awaited._waiters.remove(self)
        elif awaited is not None:
            awaited.remove_done_callback(self._on_future)

    def _step(self) -> None:
        """Run the coroutine until it next waits."""
        loop, outer = asyncio._get_running_loop(), _running.task
        this: Any = self
        self._rung = None
        host = None
        if loop is not None:
            host = asyncio.current_task(loop)
            if host is not None:
                asyncio._leave_task(loop, host)
            asyncio._enter_task(loop, this)
        _running.task, self._on_stack, self._queued = self, True, False
        value = error = None
        try:
            if self._throw is None and self._steps is not None:
                awaited = self._context.run(next, self._steps)
            else:
                awaited = self._context.run(self._resume)
            if type(awaited) is Alarm and self._throw is None:
                self._awaiting = awaited
                awaited._waiters.append(self)
                return
            while not self._suspend(awaited):
                awaited = self._context.run(self._resume)
            return
        except StopIteration as stop:
            value = stop.value
        except BaseException as raised:
            error = raised
        finally:
            _running.task, self._on_stack = outer, False
            if loop is not None:
                asyncio._leave_task(loop, this)
                if host is not None:
                    asyncio._enter_task(loop, host)
        self._end(value, error)

    def _resume(self) -> Any:
        if self._steps is None:
            self._steps = self._awaitable.__await__()
        error, self._throw = self._throw, None
        return next(self._steps) if error is None else self._steps.throw(error)

    def _suspend(self, awaited: object) -> bool:
        """Wait for what the coroutine yielded. False if it has an exception to take first."""
        if awaited is None and (loop := asyncio._get_running_loop()) is not None:
            awaited = loop.create_future()  # asyncio.sleep(0) asks for one turn of the loop.
            loop.call_soon(lambda turn: None if turn.done() else turn.set_result(None), awaited)
        if isinstance(awaited, asyncio.Future):
            awaited._asyncio_future_blocking = False
            if self._throw is not None:
                awaited.cancel()
        if self._throw is not None:
            return False
        if isinstance(awaited, Completion):
            self._awaiting = awaited
            awaited._waiters.append(self)
        elif asyncio.isfuture(awaited):
            awaited._asyncio_future_blocking = False
            self._awaiting = awaited
            awaited.add_done_callback(self._on_future)
        elif awaited is None:
            self._scheduler.wake(self, self)
        else:
            self._throw = TypeError(f"a world's coroutine cannot wait for {awaited!r}")
            return False
        return True

    def _on_future(self, future: asyncio.Future[Any]) -> None:
        if future is self._awaiting:
            self._scheduler.wake(self, None)
            self._scheduler.settle()

    def _end(self, value: T | None, error: BaseException | None) -> None:
        del self._scheduler.tasks[self]
        if error is None:
            # A run refers back to its task; without the cycle it is freed at once.
            self._awaitable = self._steps = None
        heard = self._claimed or self._parent is not None
        heard = self._finish(value, error) or heard
        if isinstance(error, KeyboardInterrupt | SystemExit):
            raise error
        if error is None or isinstance(error, asyncio.CancelledError):
            return
        if not heard:
            self._report()
        elif self._parent is not None and self._parent._awaiting is not None:
            # The parent may be waiting for a sibling that never ends.
            self._scheduler.wake(self._parent, self)

    def _report(self) -> None:
        log.error("%s failed: %s", self.get_name(), self._error, exc_info=self._error)
