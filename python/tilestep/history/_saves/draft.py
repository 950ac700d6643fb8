"""A save between its two halves: taking the state, which is quick, and making a file of it."""

from __future__ import annotations

import functools
from collections.abc import Generator
from typing import Any

from ...grid import GridFloor
from ...world import World
from ...world._internal import Baseline, log
from .._replay.recorder import Recorder
from .._replay.recording import as_data
from .._store import check_limits, json_pieces, real_path, write_text
from .._undo.undo import restart_moment
from .changes import Snapshot, changes_in_steps, describe, with_short_random
from .slots import FORMAT, SaveSlot, save_error
from .writing import Steps

_TO_A_TERRAIN = 7
"""How deep in a save the rules of one floor lie, if its recording holds a load."""


class Draft:
    """Holds only what play will not change. It must be written before a load renumbers things."""

    def __init__(
        self, world: World, baseline: Baseline | None, slot: SaveSlot, header: dict[str, Any]
    ) -> None:
        self.slot = slot
        self._world, self._baseline, self._header = world, baseline, header
        parts, recorder = world.state_parts, Recorder.of(world)
        clock = world.snapshot_with({}) | parts.shapes()
        # With another seed the set-up may be another, and then only the whole will do.
        needs_whole = baseline is None or baseline.is_generated
        self._whole = clock | {"state": parts.capture()} if needs_whole else None
        self._present: Snapshot | None = None
        if baseline is not None:
            self._present = clock | {"state": parts.baseline_state(with_game=True)}
        self._point, self._floors = restart_moment(world), len(list(parts.of_kind(GridFloor)))
        self._recording = None if recorder is None else recorder.carry()

    def steps(self) -> Steps:
        """Those that write it. They raise `SaveError`."""
        data = yield from self._data()
        if self._recording is None:
            cause = yield from self._write(data | {"recording": None})
        elif first := (yield from self._write(data | {"recording": as_data(self._recording)})):
            if not (cause := (yield from self._write(data | {"recording": None}))):
                log.warning("%s is saved without its recording: %s", self.slot.path, _told(first))
        else:
            return
        if cause:
            raise save_error(self.slot.path, f"cannot write the save: {_told(cause)}") from cause

    def _data(self) -> Generator[None, None, dict[str, Any]]:
        world, baseline, data = self._world, self._baseline, dict[str, Any]()
        point: Snapshot | None = None
        if self._point is not None:
            point = self._point.snapshot(None if world.restoring else world)
        yield
        if self._whole is not None:
            data = self._pair(self._whole, point)
        if baseline is not None and self._present is not None:
            data = {"whole": data} if data else {}
            point = point and (yield from changes_in_steps(point, baseline.state))
            data |= self._pair((yield from changes_in_steps(self._present, baseline.state)), point)
            yield
            data["baseline"] = describe(baseline)
        yield
        return data | {"floors": self._floors}

    def _pair(self, snapshot: Snapshot, point: Snapshot | None) -> dict[str, Any]:
        both = [snapshot] if point is None else [point, snapshot]
        *restart, snapshot = with_short_random(both, self._header["seed"])
        return {"world": snapshot, "restart": next(iter(restart), None)}

    def _write(self, data: dict[str, Any]) -> Generator[Any, None, OSError | ValueError | None]:
        """Returns what kept it from being written."""
        recording = data["recording"]
        is_large = self._whole is not None or (recording is not None and recording["snapshots"])
        pieces = []
        try:
            for piece in json_pieces(data, _TO_A_TERRAIN if is_large else 2):
                pieces.append(piece)
                yield None
            check_limits("save", text := b"".join(pieces))
            file = real_path(self.slot.path)
            yield functools.partial(write_text, file, "save", FORMAT, text, self._header)
        except (OSError, ValueError) as error:
            return error
        return None


def _told(error: OSError | ValueError) -> str:
    return str(error.strerror if isinstance(error, OSError) else error)
