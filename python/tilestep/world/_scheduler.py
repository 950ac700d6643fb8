"""The queue of a world's coroutines and the timers that wake them."""

from __future__ import annotations

import asyncio
import heapq
from collections import deque
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from types import CoroutineType
from typing import Any, TypeVar

from ._task import LOOP_LIMIT, Alarm, Completion, Task, current_task, log, running_loop

T = TypeVar("T")

_CATCH_UP_LIMIT = 64
_HALT_ROUNDS = 100

EDITION = 2
"""The edition of the kit's rules. A fix that would change how a recording plays begins a new one.

2: a bump that changes nothing is no move; an NPC answers any hero;
`start()` first lands a last step that is due; a talk that is broken off gives its price back.
"""


class _Last(partial[None]):
    """Deferred work that waits for all other, but not for more of its own kind."""


class Scheduler:
    """Runs tasks first in, first out. One that is not `timed` serves what has no world."""

    # The C of plain steps reads and writes these, by name.
    __slots__ = ("__dict__", "__weakref__", "_dues", "_timers", "ready")

    def __init__(self, *, timed: bool) -> None:
        self.timed = timed
        self.now = 0
        # An older one while a recording that was made under it is played back.
        self.edition = EDITION
        self.busy = False
        self.on_spawn: Callable[[], object] | None = None
        # Called before the clock stops at a time. Crowds make their steps up to it there.
        self.before_time: Callable[[int], object] | None = None
        # Told how far the clock is about to go, if there are timers on the way. It changes nothing.
        self.look_ahead: Callable[[Scheduler, int], object] | None = None
        self.halts = 0
        # Work that waits until no other code of the world is under way, and whether it runs now.
        self.deferred: deque[Callable[[], object]] = deque()
        self.idle = False
        self.tasks: dict[Task[Any], None] = {}
        self.ready: deque[Task[Any]] = deque()
        # The timers of each time, oldest first, and a heap of those times.
        self._timers: dict[int, list[Completion[None]]] = {}
        self._dues: list[int] = []
        self._late: dict[object, tuple[int, int]] = {}

    def moment(self, subject: object = None) -> tuple[int, int]:
        """The time from which the running code counts, and its depth at that time.

        An asyncio task resumes only after the frame's time has passed. It counts from when it
        should have resumed, so that a loop of runs and sleeps loses nothing between them.
        """
        task = current_task()
        if isinstance(task, Task) and task.scheduler is self:
            return task.time, task.depth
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
                    self._late[key] = cause.time, cause.depth + 1

    def spawn(self, awaitable: Awaitable[T], subject: object = None) -> Task[T]:
        """Queue a new task. None of it runs before this returns."""
        if self.on_spawn is not None:
            self.on_spawn()
        time, depth = self.moment(subject)
        task = Task(self, awaitable, time, depth + 1)
        task.queue()
        if not self.timed:
            self.settle_soon()
        return task

    def launch(self, awaitable: Awaitable[T], parent: Task[Any] | None = None) -> Task[T]:
        """Run a new task at once, as far as its first wait."""
        task = Task(self, awaitable, *self.moment(), parent)
        task.step()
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
                if result is not None and isinstance(result, CoroutineType):
                    self.launch(result)

    def together(self, work: Iterable[Awaitable[Any]]) -> Awaitable[None]:
        """In a task: start each in turn, then wait for all. The first error cancels the rest."""
        parent = current_task()
        assert isinstance(parent, Task)
        return parent.together(work)

    def timer(self, due: int, depth: int = 0) -> Completion[None]:
        """Something to await that ends at the time `due`."""
        timer: Completion[None] = Completion(self, due, depth)
        self._add_timer(timer, due)
        return timer

    def set_alarm(self, alarm: Alarm, due: int) -> Alarm:
        """As `timer`, with an alarm that is new or has rung."""
        alarm.set(due)
        self._add_timer(alarm, due)
        return alarm

    def _add_timer(self, timer: Completion[None], due: int) -> None:
        if (together := self._timers.get(due)) is None:
            self._timers[due] = [timer]
            heapq.heappush(self._dues, due)
        else:
            together.append(timer)

    def settle_soon(self) -> None:
        """Settle on the next turn of the asyncio loop, if one is running."""
        loop = running_loop()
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

    def when_idle(self, work: Callable[[], object]) -> None:
        """Call `work` now, or when the tick's work is over. In it, a restore acts at once."""
        if self.busy and not self.idle:
            self.deferred.append(work)
            return
        work()
        if self.deferred:
            self.settle()

    def tick_end_hook(self, work: Callable[[], object]) -> Callable[..., None]:
        """A tick's hook that has `work` called last: after any restore and what that starts."""
        last = _Last(self._end_tick, work)
        return lambda *_: self.deferred.append(last)

    def _end_tick(self, work: Callable[[], object]) -> None:
        is_due = self.ready or self.before_time or (self._dues and self._dues[0] <= self.now)
        if is_due and not (self.deferred and self._has_earlier_work()):
            self.idle = False
            try:
                self.run_to(self.now)
            finally:
                self.idle = True
        if self.deferred and self._has_earlier_work():
            self.deferred.append(_Last(self._end_tick, work))
        else:
            work()

    def _has_earlier_work(self) -> bool:
        return not all(isinstance(it, _Last) for it in self.deferred)

    def run_deferred(self) -> None:
        """Do the work that was put off. An error is logged."""
        self.idle = True
        try:
            for _ in range(LOOP_LIMIT // 100):
                if not self.deferred:
                    return
                self.tell((self.deferred.popleft(),), ())
            self.deferred.clear()
            log.error("restores keep asking for further restores; the rest were dropped")
        finally:
            self.idle = False

    def run_to(self, time: int, *, stop: bool = False) -> bool:
        """Move the clock to `time`, stopping at each timer until all that it woke waits again.

        With `stop`, it returns False at the first instant that leaves deferred work.
        """
        ready, dues = self.ready, self._dues
        if time > self.now:
            self._late.clear()
            if self.look_ahead is not None and dues and dues[0] <= time:
                self.look_ahead(self, time)
        while True:
            while ready:
                ready.popleft().take_turn()
            if stop and self.deferred:
                return False
            if not dues or dues[0] > time:
                break
            due = dues[0]
            if self.before_time is not None:
                self.before_time(due)
            self.now = max(self.now, due)
            for timer in self._timers.pop(heapq.heappop(dues)):
                timer.expire()
        if self.before_time is not None:
            self.before_time(time)
        self.now = time
        return True

    def halt(self) -> None:
        """As `close`, but also for what the cancelled code starts or awaits on its way out."""
        for _ in range(_HALT_ROUNDS):
            self.close()
            if not self._timers and all(task.on_stack for task in self.tasks):
                break
        for task in list(self.tasks):
            if not task.on_stack:
                task.drop()
        self.halts += 1
        self.ready.clear()
        self._late.clear()

    def close(self) -> None:
        """Cancel every task, and every asyncio task's sleep."""
        for task in list(self.tasks):
            task.abort()
        timers = [timer for due in sorted(self._dues) for timer in self._timers[due]]
        self._timers.clear()
        self._dues.clear()
        for timer in timers:
            timer.finish(error=asyncio.CancelledError())
