"""Feeds a recording to a world, and checks that it goes the same way."""

from __future__ import annotations

import functools
from array import array
from collections.abc import Iterable

from ..._data.words import quoted
from ...world import Command, Hookable, World
from ...world._internal import EDITION, PausedCommand
from .._undo.undo import Undo
from .digests import Probe, is_journal, part_of, whole_state
from .loads import LoadedSnapshots
from .recording import WHILE_PAUSED, Recording


class ReplayMismatch(AssertionError):
    """A replay has gone another way than its recording."""

    def __init__(self, message: str, tick: int, parts: tuple[str, ...], agreed: int) -> None:
        super().__init__(message, tick, parts, agreed)
        self.tick = tick
        """The recording's first tick on which a difference was seen."""
        self.parts = parts
        """What differs: parts of the snapshot, `random`, `ids`, `clock` or `commands`."""
        self.agreed = agreed
        """The last tick on which these parts were seen to agree."""

    def __str__(self) -> str:
        return str(self.args[0])


class Playback(Hookable, hooks=("on_end",)):
    """Plays a recording in a world that has been set up and has not ticked yet.

    Whoever advances the world sets the pace. Until the end, or the first mismatch, the world
    ignores `send`, and its saves neither write nor load. Then `on_end(playback)` is called.
    With `inputs_only` it notes the first mismatch, and goes on to the last command.
    """

    def __init__(self, recording: Recording, world: World, *, inputs_only: bool = False) -> None:
        super().__init__()
        if world.ticks_played or Playback.of(world) is not None:
            raise ValueError("a playback needs a new world, which has not ticked yet")
        if world.tick_rate != recording.tick_rate:
            rates = f"{recording.tick_rate} ticks a second, and this world {world.tick_rate}"
            raise ValueError(f"the recording has {rates}")
        if world.seed != recording.seed and 0 not in recording.trail.loads:
            seeds = f"{recording.seed}, and this world {world.seed}"
            raise ValueError(f"the recording has the seed {seeds}")
        self.recording = recording
        """What it plays."""
        self.world = world
        """The world that it belongs to."""
        self.tick = 0
        """The number of the recording's ticks that have been played."""
        self.done = False
        """Whether it has ended."""
        self.mismatch: ReplayMismatch | None = None
        """How the world differed from the recording, or None."""
        self.moved_otherwise: ReplayMismatch | None = None
        """With `inputs_only`: where cells or tiles first changed on a tick on which they had not
        then, or the reverse. A patched set-up is a `mismatch` at once, and this says more."""
        self.hash: str | None = None
        """The world's after the recording's last tick, once that has been played."""
        self._probe = Probe(world, exact=recording.exact)
        self._checks = array("I", recording.trail.checks)
        self._next_check = self._next_input = 0
        trail, given = recording.trail, (it[0] for it in recording.inputs)
        # The ticks after which something came from outside.
        self._eventful = {0, *trail.editions, *trail.loads, recording.ticks}
        self._eventful.update(tick - 1 for tick in (*trail.undo, *given))
        self._snapshots, self._inputs_only = LoadedSnapshots(recording.trail.snapshots), inputs_only
        world.command_queue.play_back(True)
        world.attach_part(Playback, self)
        self._unsubscribe = world.journal.subscribe(self._probe.note)
        self._ticks = world.add_hook(on_tick=world.scheduler.tick_end_hook(self._end_tick))
        self._go_on()

    @staticmethod
    def of(world: World) -> Playback | None:
        """The playback that is running in a world, if any."""
        return world.part(Playback)

    def close(self) -> None:
        """Stop here, without `on_end`. The world takes commands again."""
        if not self.done:
            self.done, world = True, self.world
            world.attach_part(Playback, None)
            world.command_queue.play_back(False)
            world.scheduler.edition = EDITION
            self._unsubscribe()
            self._ticks.unload()

    def _end_tick(self) -> None:
        if self.done:
            return
        self.tick += 1
        try:
            if self.tick not in self.recording.trail.loads and self.moved_otherwise is None:
                self._compare()
        except Exception as error:
            self._fail(f"the state cannot be read: {_told(error)}", ["state"])
        if self.tick in self._eventful and not self.done:
            self._go_on()

    def _compare(self) -> None:
        tick, checks, at, expected = self.tick, self._checks, self._next_check, {}
        while at < len(checks) and checks[at] <= tick:
            expected[self.recording.trail.tracks[checks[at + 1] >> 16]] = checks[at + 1] & 0xFFFF
            at += 2
        self._next_check = at
        if (found := self._probe.measure(tick)) != expected:
            differing = _differing(found, expected)
            agreed = min(self._probe.last_agreed(track, tick) for track in differing)
            self._differ(map(part_of, differing), agreed)
            one_sided = sorted(found.keys() ^ expected.keys())
            if self._inputs_only and (
                places := [part_of(it) for it in one_sided if is_journal(it)]
            ):
                cause = f"play first goes another way, in {', '.join(map(quoted, places))}"
                self.moved_otherwise = self._mismatch(cause, places, None)

    def _go_on(self) -> None:
        """Do what came from outside after the tick that has been played."""
        recording, world, tick = self.recording, self.world, self.tick
        if tick in recording.trail.editions:
            world.scheduler.edition = recording.trail.editions[tick]
        # Before the load, which may bring a restart point.
        if tick + 1 in recording.trail.undo:
            Undo.of(world).enabled = recording.trail.undo[tick + 1]
        if tick in recording.trail.loads:
            try:
                world.restore(self._snapshots[recording.trail.loads[tick]])
            except Exception as error:
                self._fail(f"the recorded load does not fit this game: {_told(error)}", ["load"])
                if self.done:
                    return
            self._probe.reset()
        if tick >= recording.ticks:
            self._finish()
            return
        # A tick ahead, as they were sent, since Steering looks at the commands that are coming.
        inputs, due = recording.inputs, world.tick_count + 1
        while self._next_input < len(inputs) and inputs[self._next_input][0] == tick + 1:
            _, name, args = inputs[self._next_input]
            self._next_input += 1
            kind = Command
            if name == WHILE_PAUSED and args:
                kind, name, args = PausedCommand, str(args[0]), args[1:]
            # The real handler may still come before the tick does.
            if name not in world.command_queue.names:
                world.on_command(name, functools.partial(self._lacks, name))
            world.command_queue.put(kind(due, name, args), recorded=True)

    def _lacks(self, name: str, *_: object) -> None:
        if not self.done:
            self.tick += 1
            self._fail(f"this world has no command {quoted(name)}", ["commands"])
            self.tick -= not self.done  # The tick's end counts it.

    def _finish(self) -> None:
        self.hash = self.world.hash()
        if self.mismatch is None and self.recording.hash not in (None, self.hash):
            parts = _differing(whole_state(self.world), dict(self.recording.trail.end)) or ["state"]
            agreed = min(self._probe.last_agreed(f"part {it}", self.tick) for it in parts)
            self._differ(parts, min(agreed, self.tick - 1))
        if not self.done:
            self._end()

    def _differ(self, parts: Iterable[str], agreed: int) -> None:
        names = sorted(set(parts))
        cause = f"the replay differs from the recording in {', '.join(map(quoted, names))}"
        if agreed < self.tick - 1:
            cause += f", last seen to agree at tick {agreed}; record with exact=True to narrow it"
        elif self.tick == 1:
            cause += "; is the world set up as it was then?"
        self._fail(cause, names, agreed)

    def _fail(self, cause: str, parts: list[str], agreed: int | None = None) -> None:
        self.mismatch = self.mismatch or self._mismatch(cause, parts, agreed)
        if not self._inputs_only:
            self._end()

    def _mismatch(self, cause: str, parts: list[str], agreed: int | None) -> ReplayMismatch:
        tick = self.tick
        message = f"tick {tick} ({tick / self.recording.tick_rate:.2f} s): {cause}"
        return ReplayMismatch(message, tick, tuple(parts), tick - 1 if agreed is None else agreed)

    def _end(self) -> None:
        self.close()
        self.notify_hooks(self.world.scheduler, "on_end", self)


def _differing(one: dict[str, int], other: dict[str, int]) -> list[str]:
    return [name for name in one | other if one.get(name) != other.get(name)]


def _told(error: Exception) -> str:
    return ", ".join([str(error) or type(error).__name__, *getattr(error, "__notes__", ())])
