"""The world: one clock, one random source, one queue of commands, one snapshot."""

from __future__ import annotations

import math
import operator
import random
from collections.abc import Awaitable, Callable
from typing import Any, ClassVar, Protocol, TypeVar
from weakref import WeakValueDictionary

from .._data.words import quoted, unknown
from . import _restore, _snapshots
from ._hooks import Hookable
from ._journal import Command, Journal
from ._plain import plain
from ._scheduler import Scheduler
from ._task import Task

T = TypeVar("T")

SECOND = 1_000_000


class Stateful(Protocol):
    """A part of the world's state, such as a floor."""

    def snapshot(self) -> Any:
        """Its state as plain data: dicts with text keys, lists, text, numbers, booleans, None."""

    def restore(self, data: Any) -> None:
        """Take on the state that `snapshot` once gave, in place."""


class World(Hookable, hooks=("on_tick", "on_tick_end", "on_restore")):
    """The truth of one game, which depends on its seed and its commands and on nothing else.

    Its hooks are `on_tick(world)`, after a tick's commands, `on_tick_end(world)`, once all
    coroutines wait again, and `on_restore(world)`, in which scripts start their coroutines anew.
    """

    # By a part's name, or its name up to a colon: what makes one that a snapshot has and the
    # world lacks, and what checks its data first.
    _makers: ClassVar[dict[str, Callable[[World, str], object]]] = {}
    _checkers: ClassVar[dict[str, Callable[[Any], object]]] = {}
    # For crowds' events. As a hook, its place would depend on when the first crowd was made.
    _before_hooks: Callable[[], object] | None = None
    # A node turns autosaves on here, since a mover's setting is state and would change the hash.
    _auto_saves = False

    def __init__(self, seed: int = 0, *, tick_rate: int = 60) -> None:
        super().__init__()
        if not 1 <= operator.index(tick_rate) <= SECOND:
            raise ValueError(f"tick_rate must be from 1 to {SECOND:,}, not {tick_rate}")
        self._scheduler = Scheduler(timed=True)
        self._tick_rate = tick_rate
        self._tick_count = self._ticks_played = 0
        self._restoring = self._was_pinned = False
        self._fraction = 0.0
        self._last_id = 0
        self._handlers: dict[str, Callable[..., object]] = {}
        self._commands: dict[int, list[Command]] = {}
        self._states: dict[str, Stateful] = {}
        # Parts that a restore emptied. They stay out of snapshots while they look like this.
        self._dormant: dict[str, Any] = {}
        self._things: WeakValueDictionary[int | str, Any] = WeakValueDictionary()
        self._seed = operator.index(seed)
        # Unlike `ticking`, false in what an asyncio task or a restore from outside has set off.
        self._advancing = False
        # Those of `tilestep.history`: a Recorder, its debug mode's Watch, and a Playback.
        self._recorder: Any = None
        self._watch: Any = None
        self._playback: Any = None
        self.random = random.Random(self._seed)
        """The seeded source of all its chance."""
        self.journal = Journal(self._scheduler)
        """The record of its changes, for views and undo."""

    @property
    def seed(self) -> int:
        """What its random source began with. A load does not change it."""
        return self._seed

    @property
    def tick_rate(self) -> int:
        """Ticks a second."""
        return self._tick_rate

    @property
    def tick_count(self) -> int:
        """The number of the current or latest tick; 0 before the first."""
        return self._tick_count

    @property
    def ticks_played(self) -> int:
        """The number of ticks that it has run. Unlike `tick_count`, a restore leaves it alone."""
        return self._ticks_played

    @property
    def restoring(self) -> bool:
        """Whether `restore` is cancelling coroutines or writing the state."""
        return self._restoring

    @property
    def now(self) -> int:
        """The time in whole microseconds. After `advance` it may lie between two ticks."""
        return self._scheduler.now

    @property
    def ticking(self) -> bool:
        """Whether the running code was called by the world, and not from outside."""
        return self._scheduler.busy

    def new_id(self) -> int:
        """A number that this world has not given out before, counting from 1."""
        self._last_id += 1
        return self._last_id

    def tick(self) -> None:
        """Go to the next tick: timers, commands, hooks, and coroutines until all of them wait."""
        self._fraction = 0.0
        before = self._ticks_played
        while self._ticks_played == before:  # A restore between ticks moves the next one.
            self._run_for(self._next_tick_time() - self.now, one_tick=True)

    def advance(self, delta: float) -> int:
        """Let `delta` seconds pass, as in one frame. Returns the number of ticks in them.

        Steps and sleeps end at their own microsecond, between ticks too. So the order of events
        is the same at any frame rate, and a view always finds the step that holds `now`.
        """
        exact = _microseconds(delta) + self._fraction
        whole = max(0, round(exact))
        before = self._ticks_played
        self._run_for(whole)
        self._fraction = exact - whole
        return self._ticks_played - before

    def _time_of(self, tick: int) -> int:
        return tick * SECOND // self._tick_rate

    def _next_tick_time(self) -> int:
        return (self._tick_count + 1) * SECOND // self._tick_rate

    def _run_for(self, span: int, *, one_tick: bool = False) -> None:
        scheduler = self._scheduler
        if scheduler.busy:
            raise RuntimeError("the world is already ticking; await world.sleep() to let time pass")
        if self._watch is not None:
            self._watch.compare()
        scheduler.busy = self._advancing = True
        end = scheduler.now + span
        try:
            while True:
                tick_time = self._next_tick_time()
                if scheduler.run_to(min(tick_time, end), stop=True):
                    if tick_time > end:
                        return
                    self._run_tick(tick_time)
                else:
                    left = 0 if one_tick else end - scheduler.now
                    scheduler.run_deferred()
                    end = scheduler.now + left
        finally:
            scheduler.busy = self._advancing = False
            if self._watch is not None:
                self._watch.leave()

    def _run_tick(self, time: int) -> None:
        scheduler = self._scheduler
        self._tick_count += 1
        self._ticks_played += 1
        for command in self._commands.pop(self._tick_count, ()):
            self.journal.write(command)
            scheduler.notify([self._handlers[command.name]], *plain(command.args))
        if self._before_hooks is not None:
            scheduler.run_to(time)
            scheduler.notify([self._before_hooks])
        for name in ("on_tick", "on_tick_end"):
            scheduler.run_to(time)
            scheduler.notify(self._hooks[name], self)

    def spawn(self, coroutine: Awaitable[T]) -> Task[T]:
        """Queue a coroutine to run in this world. An error that nobody awaits is logged."""
        if not hasattr(coroutine, "__await__"):
            raise TypeError(f"spawn takes a coroutine, such as patrol(), not {coroutine!r}")
        return self._scheduler.spawn(coroutine)

    async def sleep(self, seconds: float) -> None:
        """Wait for the world's clock, from a world's coroutine or from an asyncio task."""
        span = round(_microseconds(seconds))
        start, depth = self._scheduler.moment()
        await self._scheduler.timer(start + span, 0 if span else depth)

    def run(self, coroutine: Awaitable[T], *, limit: float = 3600) -> T:
        """Tick, as fast as can be, until a coroutine ends, and return its result.

        After `limit` seconds of the world's time it is cancelled and `TimeoutError` is raised.
        """
        if self.ticking:
            raise RuntimeError("the world is already ticking; await the coroutine instead")
        errors: list[Exception] = []

        async def guarded() -> Any:
            try:
                return await coroutine
            except Exception as error:
                errors.append(error)

        deadline = self.now + _microseconds(limit)
        task: Task[T] = self.spawn(guarded())
        self.advance(0)
        while not task.done():
            if self.now >= deadline:
                task._abort()
                raise TimeoutError(f"the coroutine is still waiting after {limit} s of world time")
            self.tick()
        if errors:
            raise errors[0]
        return task.result()

    def close(self) -> None:
        """Cancel every coroutine, run and sleep, and drop the commands that wait."""
        self._commands.clear()
        self._scheduler.deferred.clear()
        self._scheduler.close()

    def on_command(self, name: str, handler: Callable[..., object]) -> None:
        """Set the function, plain or async, that carries out the command `name`."""
        self._handlers[name] = handler

    def send(self, name: str, *args: Any, tick: int | None = None) -> Command:
        """Queue a command for the next tick, or for a later `tick`. Arguments are plain data."""
        if name not in self._handlers:
            raise ValueError(unknown("command", name, self._handlers))
        tick = self._tick_count + 1 if tick is None else operator.index(tick)
        if tick <= self._tick_count:
            raise ValueError(f"tick {tick} has passed; the next is {self._tick_count + 1}")
        command = Command(tick, name, tuple(plain(args)))
        if self._playback is None:  # A playback takes commands from its recording alone.
            self._commands.setdefault(tick, []).append(command)
        return command

    def add_state(self, name: str, part: Stateful) -> None:
        """Make `part.snapshot()` a part of the world's snapshot, under a name of its own."""
        if name in self._states:
            raise ValueError(f"this world already has {quoted(name)}; choose another name")
        self._states[name] = part

    def get_state(self, name: str) -> Any:
        """The part that `add_state` was given under a name, or None."""
        return self._states.get(name)

    def has_state(self, name: str) -> bool:
        """Whether the snapshot has a part of this name. A floor's is `floor:` and its name."""
        return name in self._states

    def remove_state(self, name: str) -> None:
        """Take a part out of the snapshot."""
        del self._states[name]
        self._dormant.pop(name, None)

    def snapshot(self) -> dict[str, Any]:
        """The whole state as plain data that shares nothing with the world."""
        return _snapshots.snapshot(self)

    def hash(self) -> str:
        """The SHA-256 of the snapshot, in hexadecimal: the same in every process."""
        return _snapshots.state_hash(self)

    def restore(self, snapshot: dict[str, Any]) -> None:
        """Cancel every coroutine, take on a snapshot's state in place, and call `on_restore`.

        While the world ticks, this waits until the tick's work is over. Damaged data raises, and
        leaves the state as it was.
        """
        _restore.restore(self, snapshot, {})

    def _when_idle(self, work: Callable[[], object]) -> None:
        """Call `work` now, or when the tick's work is over. In it, `restore` acts at once."""
        scheduler = self._scheduler
        if scheduler.busy and not scheduler.idle:
            scheduler.deferred.append(work)
            return
        work()
        if scheduler.deferred:
            scheduler.settle()


def _microseconds(seconds: float) -> float:
    if not 0 <= seconds < math.inf:
        raise ValueError(f"a time must be zero or more seconds, not {seconds}")
    return seconds * SECOND
