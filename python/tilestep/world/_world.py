"""The world: one clock, one random source, one queue of commands, one snapshot."""

from __future__ import annotations

import hashlib
import json
import math
import operator
import random
from collections.abc import Awaitable, Callable
from typing import Any, Protocol, TypeVar

from ._hooks import Hookable
from ._journal import Command, Journal
from ._scheduler import Scheduler
from ._task import Task
from ._words import quoted, unknown

T = TypeVar("T")

SECOND = 1_000_000


class Stateful(Protocol):
    """A part of the world's state, such as a floor."""

    def snapshot(self) -> Any:
        """Its state as plain data: dicts with text keys, lists, text, numbers, booleans, None."""


class World(Hookable, hooks=("on_tick", "on_tick_end")):
    """The truth of one game, which depends on its seed and its commands and on nothing else.

    Its hooks are `on_tick(world)`, after a tick's commands, and `on_tick_end(world)`, once all
    coroutines wait again.
    """

    def __init__(self, seed: int = 0, *, tick_rate: int = 60) -> None:
        super().__init__()
        if not 1 <= operator.index(tick_rate) <= SECOND:
            raise ValueError(f"tick_rate must be from 1 to {SECOND:,}, not {tick_rate}")
        self._scheduler = Scheduler(timed=True)
        self._tick_rate = tick_rate
        self._tick_count = 0
        self._fraction = 0.0
        self._last_id = 0
        self._handlers: dict[str, Callable[..., object]] = {}
        self._commands: dict[int, list[Command]] = {}
        self._states: dict[str, Stateful] = {}
        self.random = random.Random(operator.index(seed))
        self.journal = Journal(self._scheduler)

    @property
    def tick_rate(self) -> int:
        """Ticks a second."""
        return self._tick_rate

    @property
    def tick_count(self) -> int:
        """The number of the current or latest tick; 0 before the first."""
        return self._tick_count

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
        self._run_to(self._next_tick_time())

    def advance(self, delta: float) -> int:
        """Let `delta` seconds pass, as in one frame. Returns the number of ticks in them.

        Steps and sleeps end at their own microsecond, between ticks too. So the order of events
        is the same at any frame rate, and a view always finds the step that holds `now`.
        """
        exact = _microseconds(delta) + self._fraction
        whole = max(0, round(exact))
        before = self._tick_count
        self._run_to(self.now + whole)
        self._fraction = exact - whole
        return self._tick_count - before

    def _next_tick_time(self) -> int:
        return (self._tick_count + 1) * SECOND // self._tick_rate

    def _run_to(self, time: int) -> None:
        scheduler = self._scheduler
        if scheduler.busy:
            raise RuntimeError("the world is already ticking; await world.sleep() to let time pass")
        scheduler.busy = True
        try:
            while (tick_time := self._next_tick_time()) <= time:
                scheduler.run_to(tick_time)
                self._tick_count += 1
                for command in self._commands.pop(self._tick_count, ()):
                    self.journal.write(command)
                    scheduler.notify([self._handlers[command.name]], *_plain(command.args))
                for name in ("on_tick", "on_tick_end"):
                    scheduler.run_to(tick_time)
                    scheduler.notify(self._hooks[name], self)
            scheduler.run_to(time)
        finally:
            scheduler.busy = False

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
        command = Command(tick, name, tuple(_plain(args)))
        self._commands.setdefault(tick, []).append(command)
        return command

    def add_state(self, name: str, part: Stateful) -> None:
        """Make `part.snapshot()` a part of the world's snapshot, under a name of its own."""
        if name in self._states:
            raise ValueError(f"this world already has {quoted(name)}; choose another name")
        self._states[name] = part

    def has_state(self, name: str) -> bool:
        """Whether the snapshot has a part of this name. A floor's is `floor:` and its name."""
        return name in self._states

    def remove_state(self, name: str) -> None:
        """Take a part out of the snapshot."""
        del self._states[name]

    def snapshot(self) -> dict[str, Any]:
        """The whole state as plain data that shares nothing with the world."""
        state = {}
        for name in sorted(self._states):
            try:
                state[name] = _plain(self._states[name].snapshot())
            except (TypeError, ValueError) as error:
                error.add_note(f"in the snapshot of {quoted(name)}")
                raise
        return {
            "tick": self._tick_count,
            "tick_rate": self._tick_rate,
            "last_id": self._last_id,
            "random": _plain(self.random.getstate()),
            "state": state,
        }

    def hash(self) -> str:
        """The SHA-256 of the snapshot, in hexadecimal: the same in every process."""
        text = json.dumps(self.snapshot(), sort_keys=True, separators=(",", ":"))
        return hashlib.sha256(text.encode()).hexdigest()


def _microseconds(seconds: float) -> float:
    if not 0 <= seconds < math.inf:
        raise ValueError(f"a time must be zero or more seconds, not {seconds}")
    return seconds * SECOND


def _plain(value: Any) -> Any:
    """A copy as it would come back from a file, so that play and replay see the same."""
    return json.loads(json.dumps(value, allow_nan=False, default=_plain_number))


def _plain_number(value: Any) -> int:
    if hasattr(value, "__index__"):  # A number read from a numpy array.
        return operator.index(value)
    raise TypeError(f"{value!r} is not plain data; use numbers, text, lists and dicts")
