"""The world: one clock, one random source, one queue of commands, one snapshot."""

from __future__ import annotations

import functools
import hashlib
import math
import operator
import random
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace
from typing import Any, TypeVar

from .._data.words import unknown
from .._unpromised import Internal, internal
from ._commands import CommandQueue
from ._hooks import Hookable
from ._journal import Command, Journal, PausedCommand, Restored
from ._part import Part, Stateful
from ._parts import Parts
from ._plain import canonical, expect, pair, plain, whole
from ._scheduler import Scheduler
from ._task import Task

T = TypeVar("T")

SECOND = 1_000_000
_MAX_COUNT = 2**53


class Observer:
    """Machinery of the kit that follows a world where no hook does. See `World.attach_part`."""

    def before_advance(self) -> None:
        """The world is about to let time pass."""

    def after_advance(self) -> None:
        """It has done so, and returns to its caller."""

    def after_renumbering(self, ids: Mapping[int, int]) -> None:
        """A load has given things other ids, or has failed and given them back."""

    def before_hooks(self) -> None:
        """In a tick, after its commands. As a hook, its place would depend on when it was added."""


class World(Hookable, hooks=("on_tick", "on_tick_end", "on_restore")):
    """The state of one game, which depends on its seed and its commands and on nothing else.

    Its hooks are `on_tick(world)`, after a tick's commands, `on_tick_end(world)`, once all
    coroutines wait again, and `on_restore(world)`, in which scripts start their coroutines anew.
    """

    def __init__(self, seed: int = 0, *, tick_rate: int = 60) -> None:
        super().__init__()
        if not 1 <= operator.index(tick_rate) <= SECOND:
            raise ValueError(f"tick_rate must be from 1 to {SECOND:,}, not {tick_rate}")
        self.scheduler: Internal[Scheduler] = Scheduler(timed=True)
        self.command_queue: Internal[CommandQueue] = CommandQueue()
        self.state_parts: Internal[Parts] = Parts()
        # Told before the journal. A reader of that would make every step write an entry.
        self.restore_listeners: Internal[list[Callable[[Restored], None]]] = []
        self._attached: dict[type, Any] = {}
        self._observers: tuple[Observer, ...] = ()
        # The methods that observers override, since every tick would call them.
        self._before_advance: list[Callable[[], None]] = []
        self._after_advance: list[Callable[[], None]] = []
        self._before_hooks: list[Callable[[], None]] = []
        self._tick_rate = tick_rate
        self._tick_count = self._ticks_played = 0
        self._restoring = self._advancing = False
        self._paused = False
        # The latest tick after which a restore may have hidden that time had passed.
        self._left_tick = -1
        self._fraction = 0.0
        self._last_id = 0
        self._seed, self._was_seed_read = operator.index(seed), False
        self.random = random.Random(self._seed)
        """The seeded source of all its chance."""
        self.journal = Journal(self.scheduler)
        """The record of its changes, for recordings and for games."""

    @property
    def seed(self) -> int:
        """What its random source began with. A load brings that of the save."""
        self._was_seed_read = True
        return self._seed

    @property
    @internal
    def has_used_chance(self) -> bool:
        """Whether what is in it may depend on its seed."""
        return self._was_seed_read or self.random.getstate() != random.Random(self._seed).getstate()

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
    def paused(self) -> bool:
        """Whether it stands still for a menu: `advance` does nothing, and `send` acts at once.

        Pausing between two ticks first goes on to the next one. From then on no time passes and
        no hook of a tick is called, however many commands are sent. They are recorded, replayed
        and undone like any others. The pause itself is no part of the state.
        """
        return self._paused

    @paused.setter
    def paused(self, paused: bool) -> None:
        self._paused = paused
        if paused and not self.ticking:
            self._finish_tick()

    @property
    def now(self) -> int:
        """The time in whole microseconds. After `advance` it may lie between two ticks."""
        return self.scheduler.now

    @property
    def seconds(self) -> float:
        """`now` in seconds."""
        return self.scheduler.now / SECOND

    @property
    def ticking(self) -> bool:
        """Whether the running code was called by the world, and not from outside."""
        return self.scheduler.busy

    @property
    @internal
    def is_advancing(self) -> bool:
        """Unlike `ticking`, false in what an asyncio task or a restore from outside has set off."""
        return self._advancing

    @property
    @internal
    def is_on_tick(self) -> bool:
        """Whether no time has passed since the latest tick."""
        return self.scheduler.now == self._tick_count * SECOND // self._tick_rate

    @property
    @internal
    def last_id(self) -> int:
        """What `new_id` gave last."""
        return self._last_id

    def new_id(self) -> int:
        """A number that this world has not given out before, counting from 1."""
        self._last_id += 1
        return self._last_id

    def tick(self) -> None:
        """Go to the next tick: timers, commands, hooks, and coroutines until all of them wait."""
        self._fraction = 0.0
        before = self._ticks_played
        while self._ticks_played == before:  # A restore between ticks moves the next one.
            self._run_for(self._next_tick_time() - self.scheduler.now, one_tick=True)

    def advance(self, delta: float) -> int:
        """Let `delta` seconds pass, as in one frame. Returns the number of ticks in them.

        Steps and sleeps end at their own microsecond, between ticks too. So the order of events
        is the same at any frame rate, and a view always finds the step that holds `now`.
        """
        if self._paused:
            return 0
        exact = _microseconds(delta) + self._fraction
        whole = max(0, round(exact))
        before = self._ticks_played
        self._run_for(whole)
        self._fraction = exact - whole
        return self._ticks_played - before

    def _finish_tick(self) -> None:
        """Frames end anywhere, and a replay can only find the end of a tick again."""
        if not self.is_on_tick or self._left_tick == self._ticks_played:
            self.tick()

    def _time_of(self, tick: int) -> int:
        return tick * SECOND // self._tick_rate

    def _next_tick_time(self) -> int:
        return (self._tick_count + 1) * SECOND // self._tick_rate

    def _run_for(self, span: int, *, one_tick: bool = False) -> None:
        scheduler = self.scheduler
        if scheduler.busy:
            raise RuntimeError("the world is already ticking; await world.sleep() to let time pass")
        for observe in self._before_advance:
            observe()
        scheduler.busy = self._advancing = True
        end, at_once = scheduler.now + span, self.command_queue.at_once
        try:
            while True:
                tick_time = (self._tick_count + 1) * SECOND // self._tick_rate
                if at_once and scheduler.run_to(scheduler.now, stop=True):
                    self._run_command(replace(at_once.pop(0), tick=self._tick_count + 1))
                elif scheduler.run_to(tick_time if tick_time < end else end, stop=True):
                    if tick_time > end:
                        return
                    self._run_tick(tick_time)
                else:
                    left = 0 if one_tick else end - scheduler.now
                    if not self.is_on_tick:
                        self._left_tick = self._ticks_played
                    scheduler.run_deferred()
                    end = scheduler.now + left
        finally:
            scheduler.busy = self._advancing = False
            for observe in self._after_advance:
                observe()

    def _run_tick(self, time: int) -> None:
        scheduler, args = self.scheduler, (self,)
        self._tick_count += 1
        self._ticks_played += 1
        if commands := self.command_queue.take(self._tick_count):
            for command in commands:
                self._run_command(command)
            scheduler.run_to(time)
        for observe in self._before_hooks:
            scheduler.tell((observe,), ())
            scheduler.run_to(time)
        if hooks := self._hooks["on_tick"]:
            scheduler.tell(hooks, args)
            scheduler.run_to(time)
        scheduler.tell(self._hooks["on_tick_end"], args)

    def _run_command(self, command: Command) -> None:
        self.journal.write(command)
        self.scheduler.notify([self.command_queue.handler_of(command)], *plain(command.args))

    def spawn(self, coroutine: Awaitable[T]) -> Task[T]:
        """Queue a coroutine to run in this world. An error that nobody awaits is logged."""
        if not hasattr(coroutine, "__await__"):
            raise TypeError(f"spawn takes a coroutine, such as patrol(), not {coroutine!r}")
        return self.scheduler.spawn(coroutine)

    async def sleep(self, seconds: float) -> None:
        """Wait for the world's clock, from a world's coroutine or from an asyncio task."""
        span = round(_microseconds(seconds))
        start, depth = self.scheduler.moment()
        await self.scheduler.timer(start + span, 0 if span else depth)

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
                task.abort()
                raise TimeoutError(f"the coroutine is still waiting after {limit} s of world time")
            self.tick()
        if errors:
            raise errors[0]
        return task.result()

    def close(self) -> None:
        """Cancel every coroutine, run and sleep, and drop the commands that wait."""
        self.command_queue.clear()
        self.scheduler.deferred.clear()
        self.scheduler.close()

    def on_command(self, name: str, handler: Callable[..., object]) -> None:
        """Set the function, plain or async, that carries out the command `name`."""
        self.command_queue.set_handler(name, handler)

    def send(self, name: str, *args: Any, tick: int | None = None) -> Command:
        """Queue a command for the next tick, or for a later `tick`. Arguments are plain data.

        In a `paused` world, one that comes from outside with no `tick` is carried out at once.
        """
        if name not in self.command_queue.names:
            raise ValueError(unknown("command", name, self.command_queue.names))
        if at_once := self._paused and tick is None and not self.ticking:
            self._finish_tick()
        tick = self._tick_count + 1 if tick is None else operator.index(tick)
        if tick <= self._tick_count:
            raise ValueError(f"tick {tick} has passed; the next is {self._tick_count + 1}")
        command = (PausedCommand if at_once else Command)(tick, name, tuple(plain(args)))
        self.command_queue.put(command)
        if at_once:
            self._run_for(0)
        return command

    def add_state(self, name: str, part: Stateful | object) -> None:
        """Save, undo and replay a dataclass, or a `Stateful`, under a name of its own."""
        self.state_parts.add(name, part)

    def get_state(self, name: str) -> Any:
        """The part that `add_state` was given under a name, or None."""
        return self.state_parts.get(name)

    def has_state(self, name: str) -> bool:
        """Whether the snapshot has a part of this name. A floor's is `floor:` and its name."""
        return name in self.state_parts

    def remove_state(self, name: str) -> None:
        """Take a part out of the snapshot."""
        self.state_parts.remove(name)

    @internal
    def part(self, kind: type[T], name: str = "", *, use: bool = False) -> T | None:
        """Its `Part` of a kind, with `name` in a family; or what is attached as that kind.

        With `use`, a part that a restore has emptied counts as made again.
        """
        if not issubclass(kind, Part):
            return self._attached.get(kind)
        parts, name = self.state_parts, kind.part_name + name
        if use:
            parts.use(name)
        found = parts.get(name)
        return found if isinstance(found, kind) else None

    @internal
    def attach_part(self, kind: type[T], machinery: T | None) -> None:
        """Set, or with None remove, its one `kind` of machinery that has no state to save."""
        self._attached[kind] = machinery
        self._observers = tuple(it for it in self._attached.values() if isinstance(it, Observer))
        self._before_advance = _overrides(self._observers, "before_advance")
        self._after_advance = _overrides(self._observers, "after_advance")
        self._before_hooks = _overrides(self._observers, "before_hooks")

    def snapshot(self) -> dict[str, Any]:
        """The whole state as plain data that shares nothing with the world."""
        return self.snapshot_with(self.state_parts.snapshot())

    @internal
    def snapshot_with(self, state: dict[str, Any], source: Any = None) -> dict[str, Any]:
        """A snapshot that has these parts, and perhaps this state of the random source."""
        if source is None:
            version, words, gauss = self.random.getstate()
            source = [version, list(words), gauss]
        return {
            "tick": self._tick_count,
            "tick_rate": self._tick_rate,
            "last_id": self._last_id,
            "random": source,
            "state": state,
        }

    def hash(self) -> str:
        """The SHA-256 of the snapshot, in hexadecimal: the same in every process."""
        # Whether a part that holds nothing has been made yet makes no difference to the game.
        state = {
            name: data
            for name, data in self.state_parts.capture().items()
            if (blank := blank_state(name)) is None or data != blank
        }
        return hashlib.sha256(canonical(self.snapshot_with(state))).hexdigest()

    def restore(self, snapshot: dict[str, Any]) -> None:
        """Cancel every coroutine, take on a snapshot's state in place, and call `on_restore`.

        While the world ticks, this waits until the tick's work is over. Damaged data raises, and
        leaves the state as it was.
        """
        self.restore_pinned(snapshot, {})

    @internal
    def restore_pinned(self, snapshot: dict[str, Any], pins: Mapping[Any, Any]) -> None:
        """As `restore`. `pins`, from `Parts.pin`, are the objects that its ids stand for."""
        self.check_snapshot(snapshot)
        self.scheduler.when_idle(lambda: self._carry_out(snapshot, pins))

    @internal
    def check_snapshot(self, snapshot: Any) -> None:
        """Refuse what can be seen to be wrong while the world is still untouched."""
        expect(snapshot, dict, "a snapshot")
        for key in ("tick", "last_id"):
            whole(snapshot.get(key), f'the snapshot\'s "{key}"', 0, _MAX_COUNT)
        rate = whole(snapshot.get("tick_rate"), 'the snapshot\'s "tick_rate"')
        if rate != self.tick_rate:
            raise ValueError(f"the snapshot has {rate} ticks a second, this world {self.tick_rate}")
        _set_random(random.Random(0), snapshot.get("random"))
        expect(snapshot.get("seed", 0), int, 'the snapshot\'s "seed"')
        expect(snapshot.get("shapes", {}), dict, 'the snapshot\'s "shapes"')
        _swapped_ids(snapshot)
        self.state_parts.check(snapshot.get("state"))

    def _carry_out(self, snapshot: dict[str, Any], pins: Mapping[Any, Any]) -> None:
        """Restore a checked snapshot, or else put the world back and raise."""
        scheduler, parts = self.scheduler, self.state_parts
        before, alive, now = self.snapshot_with(parts.capture()), parts.pin(), self.now
        before |= parts.shapes()
        busy, idle = scheduler.busy, scheduler.idle
        scheduler.busy, scheduler.idle, self._restoring = True, False, True
        failed, ids = False, _swapped_ids(snapshot)
        try:
            self._renumber(ids)
            self._apply(snapshot, pins)
            self._seed = snapshot.get("seed", self._seed)
        except Exception:
            failed = True
            self._renumber({new: old for old, new in ids.items()})
            self._apply(before, alive, now)
            raise
        finally:
            self._restoring = False
            try:
                change = Restored(before["tick"], self._tick_count, snapshot, failed)
                scheduler.notify(self.restore_listeners, change)
                self.journal.write(change)
                self.notify_hooks(scheduler, "on_restore", self)
            finally:
                scheduler.busy, scheduler.idle = busy, idle

    def _renumber(self, ids: Mapping[int, int]) -> None:
        if ids:
            self.scheduler.halt()
            self.state_parts.renumber(ids)
            for observer in self._observers:
                observer.after_renumbering(ids)

    def _apply(
        self, snapshot: dict[str, Any], pins: Mapping[Any, Any], now: int | None = None
    ) -> None:
        state, parts, tick = snapshot["state"], self.state_parts, snapshot["tick"]
        self.scheduler.halt()
        things = parts.things
        things.update({key: it for key, it in pins.items() if things.get(key) is not it})
        if missing := [name for name in state if name not in parts]:
            # What a loader makes on the way must not take the id of a thing that is to come back.
            self._last_id = max(self._last_id, snapshot["last_id"])
            parts.make(self, missing)
            self.scheduler.halt()
        self.command_queue.shift(tick - self._tick_count)
        self._tick_count, self._last_id = tick, snapshot["last_id"]
        self.scheduler.now = self._time_of(tick) if now is None else now
        _set_random(self.random, snapshot["random"])
        parts.restore(state, snapshot.get("shapes", {}))


def _overrides(observers: tuple[Observer, ...], name: str) -> list[Callable[[], None]]:
    usual = getattr(Observer, name)
    return [getattr(it, name) for it in observers if getattr(type(it), name) is not usual]


def blank_state(name: str) -> Any:
    """The snapshot of an optional part that has just been made. None for any other name."""
    kind: Any = None if ":" in name else Part.optional_part(name)
    return kind and _blank_state(kind, name)


@functools.cache
def _blank_state(kind: Any, name: str) -> Any:
    kind.make_part(world := World(), name)
    return world.state_parts.capture_of(name) if world.has_state(name) else None


def _swapped_ids(snapshot: dict[str, Any]) -> dict[int, int]:
    """What a load puts beside a snapshot: the present id of some things, each with its new one."""
    what = 'the snapshot\'s "renumbered"'
    ids = dict(pair(it, what) for it in expect(snapshot.get("renumbered", []), list, what))
    if ids.keys() != set(ids.values()):
        raise ValueError(f"{what} must only swap ids")
    return ids


def _set_random(source: random.Random, data: Any) -> None:
    try:
        version, words, gauss = data
        if not isinstance(gauss, float | None) or not any(words[1:-1]):
            raise ValueError  # A source of zeros would give 0 for ever.
        source.setstate((version, tuple(words), gauss))
    except (TypeError, ValueError, OverflowError, KeyError):
        raise ValueError('the snapshot\'s "random" is not the state of a random source') from None


def _microseconds(seconds: float) -> float:
    if not 0 <= seconds < math.inf:
        raise ValueError(f"a time must be zero or more seconds, not {seconds}")
    return seconds * SECOND
