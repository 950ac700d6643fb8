"""Coroutines that run on a world's clock, and how they meet asyncio's."""

from __future__ import annotations

import asyncio
import contextvars
import logging
import threading
import types
from collections import deque
from collections.abc import Awaitable, Generator, Iterable
from typing import Any, Generic, Protocol, TypeVar, cast

from .._unpromised import Internal, internal

T = TypeVar("T")

LOOP_LIMIT = 100_000
"""How often code may go round at one instant before that counts as an endless loop."""

log = logging.getLogger("tilestep")


class TimeLoopError(RuntimeError):
    """A plan or coroutine goes round and round while no time passes."""


class DeadlockError(RuntimeError):
    """Code awaits something that cannot end until that code has ended."""


class Queue(Protocol):
    """What a task needs of the `Scheduler` that runs it."""

    timed: bool
    now: int
    halts: int
    tasks: dict[Task[Any], None]
    ready: deque[Task[Any]]

    def moment(self) -> tuple[int, int]: ...

    def note_late(self, cause: Completion[Any], *keys: object) -> None: ...

    def settle(self) -> None: ...

    def settle_soon(self) -> None: ...


class _Running(threading.local):
    task: Task[Any] | None = None


_running = _Running()
# asyncio offers these to other implementations of a task, under private names.
running_loop, _enter_task, _leave_task = (
    asyncio._get_running_loop,  # noqa: SLF001
    asyncio._enter_task,  # noqa: SLF001
    asyncio._leave_task,  # noqa: SLF001
)


def current_task() -> Task[Any] | asyncio.Task[Any] | None:
    """The world's task or the asyncio task whose code is running now."""
    loop = running_loop()
    # With a loop, only asyncio knows: an engine callback may start its task inside one of ours.
    return _running.task if loop is None else asyncio.current_task(loop)


class Completion(Generic[T]):
    """Something that happens once. Both kinds of task can await it."""

    __slots__ = ("_done", "_error", "_value", "_waiters", "depth", "scheduler", "time")

    def __init__(self, scheduler: Queue, time: int = 0, depth: int = 0) -> None:
        self.scheduler: Internal[Queue] = scheduler
        # The time from which those who wait for it go on.
        self.time: Internal[int] = time
        # How many wake-ups led here since time last passed.
        self.depth: Internal[int] = depth
        self._done = False
        self._value: T | None = None
        self._error: BaseException | None = None
        self._waiters: list[Task[Any] | asyncio.Future[None]] = []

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

    @internal
    def finish(self, value: T | None = None, error: BaseException | None = None) -> bool:
        """Wake all who wait, and tell whether there was anyone."""
        self._done, self._value, self._error = True, value, error
        waiters, self._waiters = self._waiters, []
        heard = False
        for waiter in waiters:
            if isinstance(waiter, Task):
                if waiter.awaits(self):  # One woken before it may have cancelled it.
                    waiter.wake(self)
                    heard = True
            elif not waiter.done() and not waiter.get_loop().is_closed():
                waiter.set_result(None)
                heard = True
        return heard

    @internal
    def finish_now(self, value: T | None = None) -> None:
        """As `finish`, at the clock's present time."""
        self.time = self.scheduler.now
        self.finish(value)

    @internal
    def add_waiter(self, task: Task[Any]) -> None:
        """Have `finish` wake a task."""
        self._waiters.append(task)

    @internal
    def remove_waiter(self, task: Task[Any]) -> None:
        """Take `add_waiter` back."""
        if not self._done:
            self._waiters.remove(task)

    @internal
    def expire(self) -> None:
        """It is a timer, and its time has come."""
        self.finish()

    def _wait(self, subject: object = None) -> Generator[Any, None, T]:
        if not self._done:
            waiter = current_task()
            if isinstance(waiter, Task):
                yield self
            else:
                future = asyncio.get_running_loop().create_future()
                self._waiters.append(future)
                halts = self.scheduler.halts
                yield from future
                if halts != self.scheduler.halts:  # It would go on in a world that is gone.
                    raise asyncio.CancelledError
                self.scheduler.note_late(self, waiter, subject)
        return self.result()

    def __await__(self) -> Generator[Any, None, T]:
        return self._wait()


class Alarm(Completion[None]):
    """A timer that one task of its own scheduler awaits again and again: a run, for its steps."""

    __slots__ = ("_waiter",)

    def __init__(self, scheduler: Queue) -> None:
        super().__init__(scheduler)
        self._waiter: Task[Any] | None = None

    def add_waiter(self, task: Task[Any]) -> None:
        self._waiter = task

    def remove_waiter(self, task: Task[Any]) -> None:
        self._waiter = None

    def set(self, due: int) -> None:
        """Make one that is new or has rung wait for another time."""
        self.time, self._done = due, False

    def finish(self, value: None = None, error: BaseException | None = None) -> bool:
        self._done, task, self._waiter = True, self._waiter, None
        if task is not None:
            task.ring(self.time, error)
        return task is not None

    def __await__(self) -> Generator[Any, None, None]:
        yield self


class Task(Completion[T]):
    """A coroutine that a world runs. Await it for its result, or `cancel()` it.

    It needs no asyncio loop. While one runs, it stands as the loop's current task, so that
    `asyncio.timeout` and `asyncio.TaskGroup` cancel this coroutine and not the caller of `tick`.
    """

    __slots__ = (
        "__weakref__", "_awaitable", "_awaiting", "_cancels", "_children", "_claimed",
        "_context", "_on_stack", "_parent", "_queued", "_steps", "_throw", "_yields",
    )  # fmt: skip

    def __init__(
        self,
        scheduler: Queue,
        awaitable: Awaitable[T],
        time: int,
        depth: int,
        parent: Task[Any] | None = None,
    ) -> None:
        super().__init__(scheduler, time, depth)
        self._awaitable: Any = awaitable
        self._steps: Generator[Any, None, T] | None = None
        self._context = contextvars.copy_context()
        self._awaiting: Completion[Any] | asyncio.Future[Any] | None = None
        self._throw: BaseException | None = None
        self._queued = self._on_stack = self._claimed = False
        self._cancels = 0
        # Counts waits for things outside the world, during which real time passes.
        self._yields = 0
        self._parent = parent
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
            self.wake(None)
            self.scheduler.settle_soon()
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
            return (yield from self.join())
        except asyncio.CancelledError:
            self.abort()
            raise

    @property
    @internal
    def started(self) -> bool:
        """Whether any of its code has run, until it ends."""
        return self._steps is not None

    @property
    @internal
    def queued(self) -> bool:
        """Whether it is to run at the present instant."""
        return self._queued

    @property
    @internal
    def on_stack(self) -> bool:
        """Whether its code is running, or has called the code that is."""
        return self._on_stack

    @property
    @internal
    def instant(self) -> tuple[int, int]:
        """The same for as long as no time passes for it, in the world or outside."""
        return self.time, self._yields

    @internal
    def sees(self, flag: contextvars.ContextVar[bool]) -> bool:
        """Whether a flag is set in its context."""
        return self._context.get(flag, False)

    @internal
    def join(self, subject: object = None) -> Generator[Any, None, T]:
        """As awaiting it, but it is not cancelled with the one who waits."""
        waiter = current_task()
        if self.waits_for(waiter):
            raise DeadlockError(f"{self.get_name()} cannot end while it awaits its own end")
        if not self.scheduler.timed and not isinstance(waiter, asyncio.Task):
            # There may be no loop to run it.
            self._claimed = True
            self.scheduler.settle()
            self._claimed = False
        return (yield from self._wait(subject))

    @internal
    def awaits(self, completion: Completion[Any]) -> bool:
        """Whether this is what it is suspended on."""
        return self._awaiting is completion

    @internal
    def waits_for(self, other: object) -> bool:
        """Whether this task is `other`, or cannot go on until `other` ends."""
        if self is other:
            return True
        if isinstance(self._awaiting, Task) and self._awaiting.waits_for(other):
            return True
        return self._awaiting is other is not None or any(
            child.waits_for(other) for child in self._children
        )

    @internal
    @types.coroutine
    def together(self, work: Iterable[Awaitable[Any]]) -> Generator[Any, None, None]:
        """In its own code: start each in turn, then wait for all. An error cancels the rest."""
        children: list[Task[Any]] = []
        self._children = children
        child: Task[Any]
        try:
            for awaitable in work:
                # Listed before it runs, so that it is known to be a part of its parent.
                child = Task(self.scheduler, awaitable, self.time, self.depth, self)
                children.append(child)
                child.step()
                if child.done():
                    child.result()
            while True:
                for child in children:
                    if child.done():
                        child.result()
                waiting = next((child for child in children if not child.done()), None)
                if waiting is None:
                    return
                yield waiting
        except GeneratorExit:
            raise  # The coroutine is being collected, and must run nothing.
        except BaseException as error:
            self._give_up(children, error)
            raise
        finally:
            self._children = ()
            self._yields += sum(child.instant[1] for child in children)

    @internal
    def queue(self) -> None:
        """Have the scheduler run it at the present instant."""
        if not self._queued:
            self._queued = True
            self.scheduler.ready.append(self)

    @internal
    def wake(self, cause: Completion[Any] | None) -> None:
        """Queue it, to go on from the time of its `cause`."""
        scheduler = self.scheduler
        self._detach()
        if cause is not None and cause.scheduler is scheduler:
            self.time, self.depth = max(cause.time, self.time), cause.depth + 1
        else:
            self.time, self.depth = scheduler.now, 0
            self._yields += 1
        self.queue()
        if not scheduler.timed and cause is not None and not self._on_stack:
            scheduler.settle()

    @internal
    def ring(self, time: int, error: BaseException | None) -> None:
        """As `wake`, less all that cannot be the case for an alarm. Every step comes this way."""
        self._awaiting, self.depth = None, 1
        if error is not None:
            self._throw = error
        if time > self.time:
            self.time = time
        if not self._queued:
            self._queued = True
            self.scheduler.ready.append(self)

    @internal
    def take_turn(self) -> None:
        """Its place in the queue has come. It may have been run since it was queued."""
        if self._queued and not self._on_stack:
            if self.depth > LOOP_LIMIT:
                self._throw = self._end_of_loop()
            self.step()

    @internal
    def abort(self) -> None:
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
            self.time, self.depth = self.scheduler.moment()
            self.step()

    @internal
    def disown(self) -> None:
        """Its parent waits for it no longer."""
        self._parent = None

    @internal
    def abort_for(self, error: BaseException) -> None:
        """As `abort`, for a sibling's error. One of its own would go unseen, so is logged."""
        if self._error not in (None, error) and not self.cancelled():
            self._report()
        self.abort()

    @internal
    def drop(self) -> None:
        """End a coroutine that catches every cancellation."""
        log.error("%s goes on after being cancelled, and was dropped", self.get_name())
        self._detach()
        self._queued = False
        self._end(None, asyncio.CancelledError())

    @internal
    def step(self) -> None:
        """Run the coroutine until it next waits."""
        loop, outer = running_loop(), _running.task
        this: Any = self
        host = None
        if loop is not None:
            host = asyncio.current_task(loop)
            if host is not None:
                _leave_task(loop, host)
            _enter_task(loop, this)
        _running.task, self._on_stack, self._queued = self, True, False
        value = error = None
        try:
            if self._throw is None and self._steps is not None:
                awaited = self._context.run(next, self._steps)
            else:
                awaited = self._context.run(self._resume)
            if isinstance(awaited, Alarm) and self._throw is None:
                self._awaiting = awaited
                awaited.add_waiter(self)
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
                _leave_task(loop, this)
                if host is not None:
                    _enter_task(loop, host)
        self._end(value, error)

    def _detach(self) -> None:
        awaited, self._awaiting = self._awaiting, None
        if isinstance(awaited, Completion):
            awaited.remove_waiter(self)
        elif awaited is not None:
            awaited.remove_done_callback(self._on_future)

    def _resume(self) -> Any:
        if self._steps is None:
            self._steps = self._awaitable.__await__()
        error, self._throw = self._throw, None
        return next(self._steps) if error is None else self._steps.throw(error)

    def _suspend(self, awaited: object) -> bool:
        """Wait for what the coroutine yielded. False if it has an exception to take first."""
        if awaited is None and (loop := running_loop()) is not None:
            awaited = loop.create_future()  # asyncio.sleep(0) asks for one turn of the loop.
            loop.call_soon(lambda turn: None if turn.done() else turn.set_result(None), awaited)
        if asyncio.isfuture(awaited):
            # Whoever takes a future from a coroutine clears this, by asyncio's protocol.
            awaited._asyncio_future_blocking = False  # noqa: SLF001
        if self._throw is not None:
            if isinstance(awaited, asyncio.Future):
                awaited.cancel()
            return False
        if isinstance(awaited, Completion):
            self._awaiting = awaited
            awaited.add_waiter(self)
        elif asyncio.isfuture(awaited):
            self._awaiting = awaited
            awaited.add_done_callback(self._on_future)
        elif awaited is None:
            self.wake(self)
        else:
            self._throw = TypeError(f"a world's coroutine cannot wait for {awaited!r}")
            return False
        return True

    def _on_future(self, future: asyncio.Future[Any]) -> None:
        if future is self._awaiting:
            self.wake(None)
            self.scheduler.settle()

    def _end(self, value: T | None, error: BaseException | None) -> None:
        del self.scheduler.tasks[self]
        if error is None:
            # A run refers back to its task; without the cycle it is freed at once.
            self._awaitable = self._steps = None
        heard = self._claimed or self._parent is not None
        heard = self.finish(value, error) or heard
        if isinstance(error, KeyboardInterrupt | SystemExit):
            raise error
        if error is None or isinstance(error, asyncio.CancelledError):
            return
        if not heard:
            self._report()
        elif self._parent is not None:
            parent: Task[Any] = self._parent
            if parent._awaiting is not None:  # It may be waiting for a sibling that never ends.
                parent.wake(self)

    def _give_up(self, children: list[Task[Any]], error: BaseException) -> None:
        for child in children:
            child.disown()
        for child in children:
            child.abort_for(error)

    def _end_of_loop(self) -> BaseException:
        if self.depth > LOOP_LIMIT + 100:
            return asyncio.CancelledError()  # It catches the error and goes on.
        return TimeLoopError(
            f"{self.get_name()} went round {LOOP_LIMIT:,} times while no time passed; "
            "put a walking step or a sleep in the loop"
        )

    def _report(self) -> None:
        log.error("%s failed: %s", self.get_name(), self._error, exc_info=self._error)
