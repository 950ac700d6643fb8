"""The queue of a world's coroutines and the timers that wake them."""

from __future__ import annotations

import asyncio
import heapq
import inspect
import itertools
import types
from collections import deque
from collections.abc import Awaitable, Callable, Generator, Iterable
from typing import Any, TypeVar

from ._task import Alarm, Completion, Task, TimeLoopError, current_task, log

T = TypeVar("T")

LOOP_LIMIT = 100_000
"""How often code may go round at one instant before that counts as an endless loop."""

_CATCH_UP_LIMIT = 64
_HALT_ROUNDS = 100


class Scheduler:
    """Runs tasks first in, first out. One that is not `timed` serves what has no world."""

    def __init__(self, *, timed: bool) -> None:
        self.timed = timed
        self.now = 0
        self.busy = False
        self.on_spawn: Callable[[], object] | None = None
        # Called before the clock stops at a time. Crowds make their steps up to it there.
        self.before_time: Callable[[int], object] | None = None
        self.halts = 0
        # Work that waits until no other code of the world is under way, and whether it runs now.
        self.deferred: deque[Callable[[], object]] = deque()
        self.idle = False
        self.tasks: dict[Task[Any], None] = {}
        self._ready: deque[Task[Any]] = deque()
        self._timers: list[tuple[int, int, Completion[None]]] = []
        self._order = itertools.count()
        self._late: dict[object, tuple[int, int]] = {}

    def moment(self, subject: object = None) -> tuple[int, int]:
        """The time from which the running code counts, and its depth at that time.

        An asyncio task resumes only after the frame's time has passed. It counts from when it
        should have resumed, so that a loop of runs and sleeps loses nothing between them.
        """
        task = current_task()
        if isinstance(task, Task) and task._scheduler is self:
            return task._time, task._depth
        if self._late and not self.busy:
            late = self._late.get(task) or self._late.get(subject)
            if late is not None and late[1] < _CATCH_UP_LIMIT:
                self.settle_soon()
                return late
        return self.now, 0

    def note_late(self, cause: Completion[Any], *keys: object) -> None:
        """Remember, until the clock moves, when an asyncio task should have resumed."""
        if self.timed:
            for key in keys:
                if key is not None:
                    self._late[key] = cause._time, cause._depth + 1

    def spawn(self, awaitable: Awaitable[T], subject: object = None) -> Task[T]:
        """Queue a new task. None of it runs before this returns."""
        if self.on_spawn is not None:
            self.on_spawn()
        time, depth = self.moment(subject)
        task = Task(self, awaitable, time, depth + 1)
        task._queued = True
        self._ready.append(task)
        if not self.timed:
            self.settle_soon()
        return task

    def launch(self, awaitable: Awaitable[T], parent: Task[Any] | None = None) -> Task[T]:
        """Run a new task at once, as far as its first wait."""
        task = Task(self, awaitable, *self.moment())
        task._parent = parent
        task._step()
        return task

    def notify(self, listeners: Iterable[Callable[..., object]], *args: object) -> None:
        """Call each listener. None is waited for, and one's error does not stop the rest."""
        self.tell(listeners, args)

    def tell(self, listeners: Iterable[Callable[..., object]], args: tuple[object, ...]) -> None:
        """As `notify`, for the callers that every step goes through."""
        for listener in listeners:
            try:
                result = listener(*args)
            except Exception as error:
                name = getattr(listener, "__qualname__", listener)
                log.exception("%s failed: %s", name, error)
            else:
                if result is not None and inspect.iscoroutine(result):
                    self.launch(result)

    @types.coroutine
    def together(self, work: Iterable[Awaitable[Any]]) -> Generator[Any, None, None]:
        """In a task: start each in turn, then wait for all. The first error cancels the rest."""
        parent = current_task()
        assert isinstance(parent, Task)
        children: list[Task[Any]] = []
        parent._children = children
        try:
            for awaitable in work:
                # Listed before it runs, so that it is known to be a part of its parent.
                children.append(child := Task(self, awaitable, parent._time, parent._depth))
                child._parent = parent
                child._step()
                if child._done:
                    child.result()
            while True:
                for child in children:
                    if child._done:
                        child.result()
                waiting = next((child for child in children if not child._done), None)
                if waiting is None:
                    return
                yield waiting
        except GeneratorExit:
            raise  # The coroutine is being collected, and must run nothing.
        except BaseException as error:
            for child in children:
                child._parent = None
            for child in children:
                if child._error not in (None, error) and not child.cancelled():
                    child._report()
                child._abort()
            raise
        finally:
            parent._children = ()
            parent._yields += sum(child._yields for child in children)

    def timer(self, due: int, depth: int = 0) -> Completion[None]:
        """Something to await that ends at the time `due`."""
        timer: Completion[None] = Completion(self, due, depth)
        heapq.heappush(self._timers, (due, next(self._order), timer))
        return timer

    def set_alarm(self, alarm: Alarm, due: int) -> Alarm:
        """As `timer`, with an alarm that is new or has rung."""
        alarm._time, alarm._done = due, False
        heapq.heappush(self._timers, (due, next(self._order), alarm))
        return alarm

    def wake(self, task: Task[Any], cause: Completion[Any] | None) -> None:
        """Queue a waiting task, to go on from the time of its `cause`."""
        task._detach()
        if cause is not None and cause._scheduler is self:
            task._time, task._depth = max(cause._time, task._time), cause._depth + 1
        else:
            task._time, task._depth = self.now, 0
            task._yields += 1
        if not task._queued:
            task._queued = True
            self._ready.append(task)
        if not self.timed and cause is not None and not task._on_stack:
            self.settle()

    def settle_soon(self) -> None:
        """Settle on the next turn of the asyncio loop, if one is running."""
        loop = asyncio._get_running_loop()
        if loop is not None:
            loop.call_soon(self.settle)

    def settle(self) -> None:
        """Run what is ready or overdue, without moving the clock."""
        if not self.busy:
            self.busy = True
            try:
                while not self.run_to(self.now, stop=True):
                    self.run_deferred()
            finally:
                self.busy = False

    def run_deferred(self) -> None:
        """Do the work that was put off. An error is logged."""
        self.idle = True
        try:
            for _ in range(LOOP_LIMIT // 100):
                if not self.deferred:
                    return
                self.notify([self.deferred.popleft()])
            self.deferred.clear()
            log.error("restores keep asking for further restores; the rest were dropped")
        finally:
            self.idle = False

    def run_to(self, time: int, *, stop: bool = False) -> bool:
        """Move the clock to `time`, stopping at each timer until all that it woke waits again.

        With `stop`, it returns False at the first instant that leaves deferred work.
        """
        ready, timers = self._ready, self._timers
        if time > self.now:
            self._late.clear()
        while True:
            while ready:
                task = ready.popleft()
                if task._queued and not task._on_stack:
                    alarm = task._rung
                    if alarm and task._throw is None and (due := alarm.snooze(task._time)):
                        task._rung, task._queued, task._awaiting = None, False, alarm
                        self.set_alarm(alarm, due)._waiters.append(task)
                        continue
                    if task._depth > LOOP_LIMIT:
                        task._throw = _end_of_loop(task)
                    task._step()
            if stop and self.deferred:
                return False
            if not timers or timers[0][0] > time:
                break
            due = timers[0][0]
            if self.before_time is not None:
                self.before_time(due)
            self.now = max(self.now, due)
            while timers and timers[0][0] == due:
                heapq.heappop(timers)[2]._finish()
        if self.before_time is not None:
            self.before_time(time)
        self.now = time
        return True

    def halt(self) -> None:
        """As `close`, but also for what the cancelled code starts or awaits on its way out."""
        for _ in range(_HALT_ROUNDS):
            self.close()
            if not self._timers and all(task._on_stack for task in self.tasks):
                break
        for task in list(self.tasks):
            if not task._on_stack:
                task._drop()
        self.halts += 1
        self._ready.clear()
        self._late.clear()

    def close(self) -> None:
        """Cancel every task, and every asyncio task's sleep."""
        for task in list(self.tasks):
            task._abort()
        timers = self._timers[:]
        self._timers.clear()
        for _, _, timer in timers:
            timer._finish(error=asyncio.CancelledError())


def _end_of_loop(task: Task[Any]) -> BaseException:
    if task._depth > LOOP_LIMIT + 100:
        return asyncio.CancelledError()  # It catches the error and goes on.
    return TimeLoopError(
        f"{task.get_name()} went round {LOOP_LIMIT:,} times while no time passed; "
        "put a walking step or a sleep in the loop"
    )
