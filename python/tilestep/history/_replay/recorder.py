"""Records a world as it is played."""

from __future__ import annotations

import logging
import os
from array import array
from dataclasses import replace
from typing import Any

from ..._data.system import with_slashes
from ..._unpromised import internal
from ...world import Change, Command, Restored, World
from ...world._internal import EDITION, Part, PausedCommand, plain
from .._undo.undo import Undo, load_with_point, restart_moment
from .digests import Probe, whole_state
from .loads import LoadedSnapshots
from .outside_changes import OutsideChange, Watch
from .recording import WHILE_PAUSED, Recording, Trail, check_start, from_data

log = logging.getLogger("tilestep")


class Recorder:
    """Records a world's commands and loads, and digests of its state, until `stop`.

    `start` is the `res://` scene or the level file from which the world was built. In a world that
    has ticked already, the recording begins with a load of the present state, which ends all runs.

    With `debug`, state that is changed from outside a tick is logged. With `exact`, every part is
    checked on every tick. With `in_saves`, each save carries the recording so far, and loading
    that save goes on from there.
    """

    def __init__(
        self,
        world: World,
        start: str | os.PathLike[str] | None = None,
        *,
        level: int | None = None,
        debug: bool = False,
        exact: bool = False,
        in_saves: bool = False,
    ) -> None:
        if Recorder.of(world) is not None:
            raise ValueError("this world is being recorded already; Recorder.of finds its recorder")
        check_start(name := None if start is None else with_slashes(start))
        if begun := bool(world.ticks_played or world.now):
            world.state_parts.check_restorable()
        self.world = world
        """The world that it belongs to."""
        self._in_saves = in_saves
        if level is None and (game := _first_part(world, "sokoban")) is not None:
            level = game.puzzle.number
        self._head = Recording(
            name, world.seed, world.tick_rate, 0, None, level, exact, trail=Trail(_stage_of(world))
        )
        self._begin(self._head)
        self._stopped: Recording | None = None
        self._paths: list[str | os.PathLike[str]] = []
        self._undone_outside = False
        self._loaded: dict[str, Any] = {}
        self._watch = Watch(world) if debug else None
        self._attach(self, self._watch)
        self._unsubscribe = world.journal.subscribe(self._read)
        self._end_later = world.scheduler.tick_end_hook(self._end_tick)
        self._hooks = world.add_hook(on_tick=self._on_tick)
        if begun:
            world.scheduler.when_idle(self._reload)

    @staticmethod
    def of(world: World) -> Recorder | None:
        """The recorder that is running in a world, if any."""
        return world.part(Recorder)

    @property
    def outside_changes(self) -> list[OutsideChange]:
        """What `debug` has found, each kind and place once."""
        return list(self._watch.found.values()) if self._watch else []

    @property
    def recording(self) -> Recording:
        """All up to the latest finished tick. It has a `hash` if no time has passed since."""
        return self._stopped or self._so_far(final=not self.world.ticking and self._at_tick_end())

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the recording so far, and go on. Inside a tick, this waits for the tick's end."""
        if self._stopped is None and self.world.ticking:
            self._paths.append(path)
        else:
            self._finish_tick()
            self.recording.save(path)

    def stop(self) -> Recording:
        """End the recording. Between two ticks the world goes on to the next one first.

        Inside a tick, that tick is left out, and the recording has no final `hash`.
        """
        if self._stopped is None:
            self._finish_tick()
            self._stopped = self.recording
            self._attach(None, None)
            self._unsubscribe()
            self._hooks.unload()
            self._write(self._stopped)
        return self._stopped

    @internal
    def carry(self) -> Recording | None:
        """What a save keeps of it."""
        return self._so_far(final=False) if self._in_saves else None

    @internal
    def adopt(self, carried: object) -> None:
        """A save has just been loaded: go on from the recording that led to it."""
        if not self._in_saves or carried is None:
            return
        try:
            head = from_data(carried)
            LoadedSnapshots(head.trail.snapshots)[len(head.trail.snapshots) - 1]
        except (ValueError, TypeError, LookupError, AttributeError) as error:
            log.warning("the save's recording is left out, since it is damaged: %s", error)
            return
        self._begin(head)
        # Where that recording has got to, things have the ids of the save already.
        self._note_load({key: it for key, it in self._loaded.items() if key != "renumbered"})

    def _attach(self, recorder: Recorder | None, watch: Watch | None) -> None:
        self.world.attach_part(Recorder, recorder)
        self.world.attach_part(Watch, watch)
        self.world.scheduler.on_spawn = None if watch is None else watch.started

    def _begin(self, head: Recording) -> None:
        """Go on from the end of `head`."""
        editions = dict(head.trail.editions)
        if editions[max(editions)] != EDITION:
            head = replace(
                head, trail=replace(head.trail, editions=editions | {head.ticks: EDITION})
            )
        self._head, self._ticks = head, head.ticks
        self._before = self.world.ticks_played - head.ticks
        self._inputs, self._undo = list(head.inputs), dict(head.trail.undo)
        self._loads, self._snapshots = dict(head.trail.loads), LoadedSnapshots(head.trail.snapshots)
        self._tracks = {track: number for number, track in enumerate(head.trail.tracks)}
        self._checks = array("I", head.trail.checks)
        self._probe = Probe(self.world, exact=head.exact)
        self._undo_is_on = next(reversed(self._undo.values()), None)

    def _reload(self) -> None:
        """Load the present, which a replay can then do as well."""
        snapshot = self.world.snapshot() | self.world.state_parts.shapes()
        point = restart_moment(self.world)
        load_with_point(self.world, snapshot, None if point is None else point.snapshot(self.world))

    def _at_tick_end(self) -> bool:
        if self._inputs and self._inputs[-1][0] > self._ticks:  # It was sent in a pause.
            return False
        return bool(self._ticks) and self._ticks not in self._loads and self.world.is_on_tick

    def _finish_tick(self) -> None:
        """Frames end anywhere, and only at a tick's end can two plays be compared."""
        if self._stopped is None and not self.world.ticking:
            if self._watch:
                self._watch.before_advance()
            if not self._at_tick_end():
                self.world.tick()

    def _so_far(self, *, final: bool) -> Recording:
        ticks = self._ticks
        return replace(
            self._head,
            ticks=ticks,
            hash=self.world.hash() if final else None,
            inputs=tuple(it for it in self._inputs if it[0] <= ticks),
            trail=replace(
                self._head.trail,
                loads={tick: it for tick, it in self._loads.items() if tick <= ticks},
                snapshots=tuple(self._snapshots.entries),
                undo={tick: it for tick, it in self._undo.items() if tick <= ticks},
                tracks=tuple(self._tracks),
                checks=self._checks.tobytes(),
                end=whole_state(self.world) if final else {},
            ),
        )

    @property
    def _tick(self) -> int:
        return self.world.ticks_played - self._before

    def _read(self, change: Change) -> None:
        self._probe.note(change)
        if self._watch:
            self._watch.note(change)
        if isinstance(change, PausedCommand):
            self._inputs.append((self._tick + 1, WHILE_PAUSED, (change.name, *plain(change.args))))
        elif isinstance(change, Command):
            if self._tick:  # Not the rest of the tick in which it was made.
                self._inputs.append((self._tick, change.name, tuple(plain(change.args))))
        elif isinstance(change, Restored):
            self._restored(change)

    def _restored(self, change: Restored) -> None:
        world, undo = self.world, self.world.part(Undo)
        if change.failed:
            # The runs have ended at a moment between ticks, which no replay could find again.
            world.scheduler.when_idle(self._reload)
            return
        if undo is not None and undo.is_restoring:
            # A replay's own history lacks an undo that no command asked for, from then on.
            self._undone_outside |= not world.is_advancing
            if not self._undone_outside:
                return
        else:
            self._undone_outside = False
        self._note_load(plain(change.snapshot))

    def _note_load(self, snapshot: dict[str, Any]) -> None:
        # What was sent in the same pause is wiped out, and a replay would do it after the load.
        while self._inputs and self._inputs[-1][0] > self._tick:
            self._inputs.pop()
        # With no tick between two loads, only the later one counts.
        if (earlier := self._loads.pop(self._tick, None)) is not None:
            snapshot = _after(self._snapshots[earlier], snapshot)
        self._snapshots.keep(max(self._loads.values(), default=-1) + 1)
        self._loads[self._tick] = self._snapshots.add(snapshot)
        self._loaded = snapshot
        while self._checks and self._checks[-2] == self._tick:
            del self._checks[-2:]
        self._probe.reset()

    def _on_tick(self, world: World) -> None:
        if not self._tick:
            return
        undo = world.part(Undo)
        if undo is not None and undo.enabled != self._undo_is_on:
            self._undo[self._tick] = self._undo_is_on = undo.enabled
        self._end_later()

    def _end_tick(self) -> None:
        if self._stopped is not None:
            return
        tick = self._ticks = self._tick
        if tick not in self._loads:
            for track, digest in self._probe.measure(tick).items():
                number = self._tracks.setdefault(track, len(self._tracks))
                self._checks.extend((tick, number << 16 | digest))
        if self._watch:
            self._watch.tick = tick
        if self._paths:
            self._write(self._so_far(final=self._at_tick_end()))

    def _write(self, recording: Recording) -> None:
        paths, self._paths = self._paths, []
        for path in paths:
            self.world.scheduler.notify([recording.save], path)


def _after(earlier: dict[str, Any], later: dict[str, Any]) -> dict[str, Any]:
    """The later of two loads, with the swaps of ids that both have made."""
    first, then = dict(earlier.get("renumbered", ())), dict(later.get("renumbered", ()))
    swaps = [[id, then.get(first.get(id, id), first.get(id, id))] for id in sorted(first | then)]
    return later | {"renumbered": swaps} if first else later


def _stage_of(world: World) -> dict[str, Any] | None:
    """How a stage was put into the world, which its file does not say."""
    if (play := _first_part(world, "stage:")) is not None:
        floor = None if (given := play.given_floor()) is None else given.name
        return {"floor": floor, "cell_size": play.cell_size, "runner": play.runner is not None}
    return None


def _first_part(world: World, kind: str) -> Any:
    """By the name of its kind, since a game that has no such part should not wait for its class."""
    return next((it for it in world.state_parts.of_kind(Part) if it.part_name == kind), None)
