"""One run of a mover: the order of its steps and hooks, and the handle to it."""

from __future__ import annotations

import asyncio
import types
from collections import deque
from collections.abc import Awaitable, Generator, Iterator
from inspect import isawaitable
from typing import TYPE_CHECKING, Any

from ..._unpromised import internal
from ...world import DeadlockError, Task, TimeLoopError
from ...world._hooks import Hook
from ...world._scheduler import LOOP_LIMIT
from ...world._task import Alarm, current_task
from .._journeys import Journey, begin_journey
from .endings import DEADLOCK, EndReason, OwnEnd, is_work
from .routes import RouteReport, RouteStep, Wander
from .steps import Dir, ObjectMoveStep, Slide, checked_steps, step_data

if TYPE_CHECKING:
    from .mover import ObjectMover


class MoverController:
    """The handle of one run, from a mover's `start()`. Awaiting it gives the `EndReason`."""

    __slots__ = (
        "_aborted", "_current", "_cycle", "_journey", "_mover", "_queue", "_reason", "_resting",
        "_rounds", "_since", "_task",
    )  # fmt: skip

    def __init__(
        self,
        mover: ObjectMover[Any],
        steps: list[ObjectMoveStep],
        cycle: list[ObjectMoveStep],
    ) -> None:
        self._mover = mover
        self._queue, self._cycle = deque(steps), cycle
        self._reason: EndReason | None = None
        self._aborted = False
        # The step that has left the queue and not landed. A restore makes it again.
        self._current: ObjectMoveStep | None = None
        self._journey: Journey[Any] | None = None
        # While it rests, an object that stands for this one rest.
        self._resting: object = None
        self._since, self._rounds = (-1, 0), 0
        self._task: Task[None] = mover._scheduler.spawn(_Run(self), mover)
        # A late start may count from the past, but not from before the last run's end.
        self._task._time = max(self._task._time, mover._free_since)

    @property
    def done(self) -> bool:
        """Whether the run has ended and the mover is free."""
        return self._task._done

    @property
    def end_reason(self) -> EndReason | None:
        """Why the run ended or is about to end; None while it goes on."""
        return self._reason

    @property
    def route(self) -> RouteReport | None:
        """How its latest `move_to`, `follow` or `wander` has gone; None before the first."""
        return None if self._journey is None else self._journey.report

    @property
    def on_end(self) -> Awaitable[EndReason]:
        """The end of the run. Awaiting it is awaiting the controller."""
        return self

    @property
    @internal
    def task(self) -> Task[None]:
        """The coroutine that makes its steps."""
        return self._task

    def push(self, *steps: ObjectMoveStep) -> bool:
        """Add steps at the end of this run. False, and no effect, if it is stopped or over."""
        checked_steps(steps)
        if not self._extensible():
            return False
        self._queue.extend(steps)
        return True

    def insert(self, *steps: ObjectMoveStep) -> bool:
        """Put steps, in order, right after the current one. False if it is stopped or over."""
        checked_steps(steps)
        if not self._extensible():
            return False
        self._queue.extendleft(reversed(steps))
        return True

    def stop(self) -> Awaitable[EndReason]:
        """Let the current step finish and drop the rest. The result may be awaited for the end.

        Awaiting it from this run's own step or hook raises `DeadlockError`.
        """
        self._end(EndReason.STOPPED)
        self._mover._on_stop()
        return OwnEnd(self) if self._task._waits_for(current_task()) else self

    def cancel(self) -> None:
        """End the run now. A step that has not landed is given up, and has no `on_step_end`."""
        task = self._task
        if task._done:
            return
        if self._reason in (None, EndReason.STOPPED):
            self._reason = EndReason.CANCELLED
        self._end(EndReason.CANCELLED)
        self._aborted = True
        # From inside, the hook that asks is left to finish, and the run ends when it has.
        if task._on_stack or task._waits_for(current_task()):
            return
        if task._steps is None:
            task._step()
        else:
            task._abort()

    def __await__(self) -> Generator[Any, None, EndReason]:
        if self._task._waits_for(current_task()):
            raise DeadlockError(DEADLOCK)
        try:
            yield from self._task._join(self._mover)
        except asyncio.CancelledError:
            self.cancel()
            raise
        assert self._reason is not None
        return self._reason

    def _snapshot(self) -> dict[str, Any]:
        route = {} if self._journey is None else {"route": self._journey.snapshot()}
        current = () if self._current is None or self._aborted else (self._current,)
        return route | {
            "queue": [step_data(step) for step in (*current, *self._queue)],
            "loop": [step_data(step) for step in self._cycle],
            "end": self._reason and self._reason.value,
        }

    def _end(self, reason: EndReason) -> None:
        self._reason = self._reason or reason
        self._queue.clear()
        self._cycle = []

    def _extensible(self) -> bool:
        if self._reason is None and isinstance(current_task(), Task):
            self._count_rounds(1)
        return self._reason is None

    def _count_rounds(self, rounds: int) -> None:
        instant = self._task._time, self._task._yields
        if instant != self._since:
            self._since, self._rounds = instant, 0
            return
        self._rounds += rounds
        if self._rounds > LOOP_LIMIT:
            raise TimeLoopError(
                f"the plan of {self._mover.tile!r} loops while no time passes; "
                "it needs a step that takes time, and a world"
            )

    async def _run(self) -> None:
        mover = self._mover
        error, began = None, False
        try:
            await _first_turn()
            began = True
            await self._phase("on_move_start")
            await self._walk()
            self._end(EndReason.FINISHED)
        except GeneratorExit:
            raise
        except asyncio.CancelledError:
            self._end(EndReason.CANCELLED)
        except BaseException as raised:
            self._end(EndReason.FAILED)
            self._reason, error = EndReason.FAILED, raised
        # The closing hooks run however the run ends: they release what the others took.
        try:
            if began:
                mover._close_run()
                await self._phase("on_move_end")
        except GeneratorExit:
            raise
        except asyncio.CancelledError:
            pass
        except BaseException as raised:
            if error is None:
                self._reason, error = EndReason.FAILED, raised
            else:
                error.add_note(f"on_move_end then failed too: {raised!r}")
        mover._controller, mover._free_since = None, self._task._time
        if error is not None:
            raise error

    async def _phase(self, name: str) -> None:
        mover = self._mover
        result = getattr(mover, name)(mover.tile, self)
        if result is not None and isawaitable(result):
            await result
        if hooks := mover._hooks[name]:
            await self._gather(None, iter(hooks), (mover.tile, mover))

    async def _walk(self) -> None:
        # This loop sets the kit's step rate. It makes no coroutine unless something is awaited,
        # which is why the two rounds of hooks are written out.
        mover, queue, task = self._mover, self._queue, self._task
        tile, scheduler = mover.tile, mover._scheduler
        timed, alarm = scheduler.timed, Alarm(scheduler, mover._step_on_quietly)
        begin, settle = mover._own("on_step_start"), mover._own("on_step_settled")
        land, locate, write = mover.on_step_end, mover._locate, mover._write
        code: Any = 0
        result: Any
        while True:
            if not queue:
                if not self._cycle:
                    return
                self._count_rounds(len(self._cycle))
                queue.extend(self._cycle)
            step = queue[0]
            is_endless = self._cycle or (type(step) is Wander and step.count is None)
            if is_endless and type(step) is not Slide and (rest_end := mover._rest()) is not None:
                self._resting = object()
                try:
                    await rest_end
                finally:
                    self._resting = None
                continue
            step = self._current = queue.popleft()
            if type(step) is Dir:
                mover._move = mover._face = step.move
            elif isinstance(step, RouteStep):
                self._current = None
                if (unfolded := await self._unfold(step)) is None:
                    continue
                mover._prepare(step := unfolded)
            else:
                mover._prepare(step)
            if begin is not None:
                code = begin(step, tile, self)
                if not isinstance(code, int) and isawaitable(code):
                    code = await code
                if self._aborted:
                    return
            if timed:
                end = mover._begin_motion(code, step, task._time)
            if hooks := mover._hooks["on_step_start"]:
                for hook in (rest := iter(hooks)):
                    if (result := hook(code, step, tile, mover)) is not None:
                        await self._gather(result, rest, (code, step, tile, mover))
            if timed and end > task._time and not self._aborted:
                await scheduler.set_alarm(alarm, end)
                step = self._current or step  # The alarm may have gone through further steps.
            if self._aborted:
                return
            cell: Any = land(code, step, tile, self)
            if type(cell) is not tuple:
                cell = _landing(await cell if isawaitable(cell) else cell)
            if self._aborted:
                return
            self._current = None
            if settle is None:
                write(step, cell)
            else:
                before = locate()
                write(step, cell)
            if timed:
                mover._end_motion()
            if settle is not None:
                result = settle(before, cell, tile, step, self)
                if result is not None and isawaitable(result):
                    await result
            if hooks := mover._hooks["on_step_end"]:
                for hook in (rest := iter(hooks)):
                    if (result := hook(code, step, tile, mover)) is not None:
                        await self._gather(result, rest, (code, step, tile, mover))

    async def _unfold(self, step: RouteStep) -> Dir | None:
        """A route's next step, if it has one now. The route stays first in line until it ends."""
        journey = self._journey
        if journey is None or journey.over or journey.step is not step:
            journey = self._journey = begin_journey(step, self._mover.tile)
        self._count_rounds(1)
        self._queue.appendleft(step)
        result = await journey.advance()
        if self._reason is not None:
            return None
        if not isinstance(result, EndReason):
            return result
        journey.over = True
        if result is EndReason.FINISHED:
            self._queue.remove(step)
        else:
            self._end(result)
        return None

    async def _gather(self, first: object, rest: Iterator[Hook], args: tuple[Any, ...]) -> None:
        """Call the rest of the hooks, and wait for all that they and the first returned."""

        def work() -> Iterator[Awaitable[Any]]:
            if is_work(first):
                yield first  # type: ignore[misc]
            for hook in rest:
                if is_work(result := hook(*args)):
                    yield result

        await self._mover._scheduler.together(work())


@types.coroutine
def _first_turn() -> Generator[None, None, None]:
    """Where a run waits to begin, so that what is thrown at it then still frees its mover."""
    yield


def _landing(cell: Any) -> tuple[int, int]:
    try:
        x, y = cell
    except (TypeError, ValueError):
        raise TypeError(f"a mover's on_step_end must return a cell (x, y), not {cell!r}") from None
    return x, y


class _Run:
    """Makes the coroutine only when its turn comes, so that a world can be dropped unticked."""

    def __init__(self, controller: MoverController) -> None:
        self._controller = controller

    def __await__(self) -> Generator[Any, None, None]:
        steps = self._controller._run().__await__()
        next(steps)
        return steps

    def __str__(self) -> str:
        return f"the run of {self._controller._mover.tile!r}"
