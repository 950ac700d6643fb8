"""One run of a mover: the order of its steps and hooks, and the handle to it."""

from __future__ import annotations

import asyncio
import types
from collections import deque
from collections.abc import Awaitable, Callable, Coroutine, Generator, Iterator
from functools import partial
from inspect import isawaitable
from typing import Any

from ..._unpromised import Internal, internal
from ...world import DeadlockError, Task, TimeLoopError
from ...world._internal import LOOP_LIMIT, SECOND, Alarm, Hook, current_task
from .endings import DEADLOCK, EndReason, OwnEnd, is_work
from .plain_steps import PlainSteps
from .stepper import Stepper
from .steps import Dir, ObjectMoveStep, Pause, Slide, checked_steps, step_data
from .unfolding import RouteReport, RouteStep, Unfolding, unfold

_BREATH = Pause(0.1)
"""How long a patrol waits until it tries a route again, and a pause until it notices a stop."""
_GIVEN_UP = object()


class MoverController:
    """The handle of one run, from a mover's `start()`. Awaiting it gives the `EndReason`."""

    __slots__ = (
        "_aborted", "_current", "_cycle", "_mover", "_pause_end", "_reason", "_resting", "_rounds",
        "_since", "_stepper", "feeder", "patrols", "queue", "task", "unfolding",
    )  # fmt: skip

    def __init__(
        self,
        stepper: Stepper[MoverController],
        steps: list[ObjectMoveStep],
        cycle: list[ObjectMoveStep],
    ) -> None:
        self._stepper, self._mover, self._cycle = stepper, stepper.mover, cycle
        self.queue: Internal[deque[ObjectMoveStep]] = deque(steps)
        self.unfolding: Internal[Unfolding | None] = None
        self.patrols: Internal[bool] = False
        # Who gives it one step at a time. That one does not hold it, so it is freed as it ends.
        self.feeder: Internal[object] = None
        self._pause_end = 0
        self._reason: EndReason | None = None
        self._aborted = False
        # The step that has left the queue and not landed. A restore makes it again.
        self._current: ObjectMoveStep | None = None
        # While it rests, an object that stands for this one rest.
        self._resting: object = None
        self._since, self._rounds = (-1, 0), 0
        run = _Run(self._run, self._mover.tile)
        self.task: Internal[Task[None]] = stepper.scheduler.spawn(run, self._mover)
        # A late start may count from the past, but not from before the last run's end.
        self.task.time = max(self.task.time, stepper.free_since)

    @property
    def done(self) -> bool:
        """Whether the run has ended and the mover is free."""
        return self.task.done()

    @property
    def end_reason(self) -> EndReason | None:
        """Why the run ended or is about to end; None while it goes on."""
        return self._reason

    @property
    def route(self) -> RouteReport | None:
        """How its latest `move_to`, `follow` or `wander` has gone; None before the first."""
        return None if self.unfolding is None else self.unfolding.report

    @property
    def on_end(self) -> Awaitable[EndReason]:
        """The end of the run. Awaiting it is awaiting the controller."""
        return self

    def push(self, *steps: ObjectMoveStep) -> bool:
        """Add steps at the end of this run. False, and no effect, if it is stopped or over."""
        checked_steps(steps)
        if not self._extensible():
            return False
        self.queue.extend(steps)
        return True

    def insert(self, *steps: ObjectMoveStep) -> bool:
        """Put steps, in order, right after the current one. False if it is stopped or over."""
        checked_steps(steps)
        if not self._extensible():
            return False
        self.queue.extendleft(reversed(steps))
        return True

    def stop(self) -> Awaitable[EndReason]:
        """Let the current step finish and drop the rest. The result may be awaited for the end.

        Awaiting it from this run's own step or hook raises `DeadlockError`.
        """
        self._end(EndReason.STOPPED)
        if self._stepper.rules is not None:
            self._stepper.rules.run_stopped()
        return OwnEnd(self, self.task.done) if self.task.waits_for(current_task()) else self

    def cancel(self) -> None:
        """End the run now. A step that has not landed is given up, and has no `on_step_end`."""
        task = self.task
        if task.done():
            return
        if self._reason in (None, EndReason.STOPPED):
            self._reason = EndReason.CANCELLED
        self._end(EndReason.CANCELLED)
        self._aborted = True
        # From inside, the hook that asks is left to finish, and the run ends when it has.
        if task.on_stack or task.waits_for(current_task()):
            return
        if not task.started:
            task.step()
        else:
            task.abort()

    def __await__(self) -> Generator[Any, None, EndReason]:
        if self.task.waits_for(current_task()):
            raise DeadlockError(DEADLOCK)
        try:
            yield from self.task.join(self._mover)
        except asyncio.CancelledError:
            self.cancel()
            raise
        assert self._reason is not None
        return self._reason

    @internal
    def land_if_due(self) -> bool:
        """Let it end now, if its last step lands at this instant. Tells whether the mover is free.

        Of the steps that end together, one lands first, and its hooks may want the other movers.
        """
        stepper, task = self._stepper, self.task
        timing, scheduler = stepper.timing, stepper.scheduler
        is_due = timing is not None and timing[3] > 0 and timing[2] + timing[3] <= scheduler.now
        if is_due and not (self.queue or self._cycle) and scheduler.edition > 1:
            task.take_turn()
        return stepper.run is None

    @internal
    def state(self) -> dict[str, Any]:
        """What is left of the run, as plain data."""
        data: dict[str, Any] = {}
        if self.unfolding is not None:
            data["route"] = self.unfolding.snapshot()
        if self.patrols:
            data["patrols"] = True
        steps, cycle = self.steps_left(not self._aborted)
        data["queue"], data["loop"] = list(map(step_data, steps)), list(map(step_data, cycle))
        data["end"] = self._reason and self._reason.value
        return data

    @internal
    def steps_left(self, with_current: bool) -> tuple[list[ObjectMoveStep], list[ObjectMoveStep]]:
        """Those that are queued, and those that loop after them."""
        current = [self._current] if with_current and self._current is not None else []
        if current and self._pause_end:
            current = [Pause(max(0, self._pause_end - self._stepper.scheduler.now) / SECOND)]
        return [*current, *self.queue], self._cycle

    @property
    @internal
    def rest_stamp(self) -> object:
        """While it rests, equal for as long as its `state` is. At other times it is always new."""
        return (self._resting, len(self.queue), self._reason) if self._resting else object()

    @internal
    def carry_on(self, step: ObjectMoveStep) -> None:
        """Make a step next, even after a stop, unless the run was cancelled."""
        if not self._aborted:
            self.queue.appendleft(step)

    def _end(self, reason: EndReason) -> None:
        self._reason = self._reason or reason
        self.queue.clear()
        self._cycle = []

    def _extensible(self) -> bool:
        if self._reason is None and isinstance(current_task(), Task):
            self._count_rounds(1)
        return self._reason is None

    def _count_rounds(self, rounds: int) -> None:
        instant = self.task.instant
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
        stepper = self._stepper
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
                stepper.close_run()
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
        # Those who come to rest together share one number.
        time, now = self.task.time, stepper.scheduler.now
        stepper.run, stepper.free_since = None, now if time == now else time
        if error is not None:
            raise error

    async def _phase(self, name: str) -> None:
        mover = self._mover
        if (method := mover.own_method(name)) and isawaitable(result := method(mover.tile, self)):
            await result
        if hooks := mover.hooks_named(name):
            await self._gather(None, iter(hooks), (mover.tile, mover))

    async def _walk(self) -> None:
        # `plain` takes each half of a step that sets nothing off. While this loop sleeps, it also
        # goes on through the steps that nobody hears of.
        stepper, queue, task = self._stepper, self.queue, self.task
        mover: Any = self._mover
        tile, scheduler, plain = mover.tile, stepper.scheduler, stepper.plain_steps(self)
        alarm = plain or Alarm(scheduler)
        begin, settle = mover.own_method("on_step_start"), mover.own_method("on_step_settled")
        step: Any
        settling: Any
        while (waits := plain is not None and plain.tries) or queue or self._go_round():
            if stepper.may_rest and not waits and (rest := self._rest_before(queue[0])):
                await rest
                continue
            step = self._current = self._current if waits else queue.popleft()
            if type(step) is Dir and not waits:
                stepper.move = stepper.face = step.move
            elif not waits and (step := await self._prepare(step)) is None:
                continue
            if plain is not None and (code := plain.begin(step)) is not None:
                end = plain.time
            elif (begun := await self._begin(step, begin, plain)) is not None:
                code, end = begun
            else:
                return
            hooks = mover._hooks["on_step_start"]  # noqa: SLF001
            is_heard = hooks and (plain is None or not plain.tries)
            if is_heard and (work := self._call(hooks, (code, step, tile, mover))):
                await work
            if end > task.time and not self._aborted:
                await scheduler.set_alarm(alarm, end)
                if stepper.timing is None:  # It has landed, or is yet to begin, or is cancelled.
                    continue
                step = stepper.timing[1]
            if self._aborted:
                return
            if code or plain is None or (settling := plain.land(step)) is False:
                settling = self._land(code, step, settle)
            if settling is not None and await settling is _GIVEN_UP:
                return
            hooks = mover._hooks["on_step_end"]  # noqa: SLF001
            if hooks and (work := self._call(hooks, (code, step, tile, mover))):
                await work

    async def _begin(
        self, step: ObjectMoveStep, judge: Hook | None, plain: PlainSteps | None
    ) -> tuple[int, int] | None:
        """Judge a step and set out. Gives its code and its end; None if the run was cancelled."""
        stepper = self._stepper
        if plain is not None and plain.tries and stepper.rules is not None:
            judge, plain.tries = partial(stepper.rules.go_on_waiting, plain.tries), 0
        code = 0 if judge is None else judge(step, self._mover.tile, self)
        if not isinstance(code, int) and isawaitable(code):
            code = await code
        if self._aborted:
            return None
        timed = stepper.scheduler.timed
        return code, stepper.begin_motion(code, step, self.task.time) if timed else 0

    async def _land(self, code: int, step: ObjectMoveStep, settle: Hook | None) -> object:
        """Land a step and settle it. Gives `_GIVEN_UP` if the run is cancelled first."""
        mover: Any = self._mover
        tile = mover.tile
        if type(cell := mover.on_step_end(code, step, tile, self)) is not tuple:
            cell = _landing(await cell if isawaitable(cell) else cell)
        if self._aborted:
            return _GIVEN_UP
        self._current, before = None, settle and (tile.x, tile.y)
        self._stepper.land(step, cell)
        work = settle and settle(before, cell, tile, step, self)
        if work is not None and isawaitable(work):
            await work
        return None

    def _go_round(self) -> bool:
        if self._cycle:
            self._count_rounds(len(self._cycle))
            self.queue.extend(self._cycle)
        return bool(self._cycle)

    def _rest_before(self, step: ObjectMoveStep) -> Awaitable[None] | None:
        rules = self._stepper.rules
        is_endless = self._cycle or (isinstance(step, RouteStep) and step.may_rest())
        if not is_endless or type(step) is Slide or rules is None or (end := rules.rest()) is None:
            return None
        return self._rest(end)

    async def _rest(self, end: Awaitable[None]) -> None:
        self._resting = object()
        try:
            await end
        finally:
            self._resting = None

    async def _prepare(self, step: ObjectMoveStep) -> ObjectMoveStep | None:
        """The step to make now, if there is one."""
        if isinstance(step, Pause):
            await self._pause(step)
            return None
        ready = await self._unfold(step) if isinstance(step, RouteStep) else step
        if ready is not None:
            self._stepper.prepare(ready)
        return ready

    async def _pause(self, step: Pause) -> None:
        rules, scheduler, task = self._stepper.rules, self._stepper.scheduler, self.task
        if step.seconds and rules is not None and (turn := rules.pass_turn()) is not None:
            await turn
            if step.seconds > 1 and self._reason is None:
                self.queue.appendleft(Pause(step.seconds - 1))
        elif scheduler.timed:
            end = self._pause_end = task.time + round(step.seconds * SECOND)
            while task.time < end and self._reason is None:
                await scheduler.timer(min(end, task.time + round(_BREATH.seconds * SECOND)))
        self._current, self._pause_end = None, 0

    async def _unfold(self, step: RouteStep) -> Dir | None:
        """A route's next step, if it has one now. The route stays first in line until it ends."""
        self._current, route = None, self.unfolding
        if route is None or route.over or route.step is not step:
            route = self.unfolding = unfold(step, self._mover.tile)
        self._count_rounds(1)
        self.queue.appendleft(step)
        result = await route.advance()
        if self._reason is not None:
            return None
        if not isinstance(result, EndReason):
            return result
        route.over = True
        if result is EndReason.FINISHED:
            self.queue.remove(step)
        elif self.patrols and result is not EndReason.TARGET_LOST:
            self.queue.appendleft(_BREATH)
        else:
            self._end(result)
        return None

    def _call(self, hooks: tuple[Hook, ...], args: tuple[Any, ...]) -> Awaitable[None] | None:
        """Call a step's hooks. Only once one returns something is there anything to await."""
        for hook in (rest := iter(hooks)):
            if (result := hook(*args)) is not None:
                return self._gather(result, rest, args)
        return None

    async def _gather(self, first: object, rest: Iterator[Hook], args: tuple[Any, ...]) -> None:
        """Call the rest of the hooks, and wait for all that they and the first returned."""

        def work() -> Iterator[Awaitable[Any]]:
            if is_work(first):
                yield first  # type: ignore[misc]
            for hook in rest:
                if is_work(result := hook(*args)):
                    yield result

        await self._stepper.scheduler.together(work())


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

    def __init__(self, run: Callable[[], Coroutine[Any, None, None]], tile: object) -> None:
        self._run, self._tile = run, tile

    def __await__(self) -> Generator[Any, None, None]:
        steps = self._run().__await__()
        next(steps)
        return steps

    def __str__(self) -> str:
        return f"the run of {self._tile!r}"
