"""A recording as data, and its file."""

from __future__ import annotations

import base64
import os
import posixpath
from collections.abc import Mapping
from dataclasses import field
from pathlib import Path
from typing import Any

import numpy as np

from ..._data.files import disk_path
from ..._dataclass import dataclass
from ..._unpromised import Internal
from ...world._internal import EDITION, SECOND, expect, whole
from .._store import fault, read_stored, write_stored
from .loads import SINCE

FORMAT = 2
"""One that needs nothing of it is still written in format 1."""
MAX_TICKS = 100_000_000
"""19 days at 60 ticks a second."""
SCENES = (".tscn", ".scn")
WHILE_PAUSED = "world.while_paused"
"""The input for a command that a paused world carried out: its name comes before its arguments."""

_KIND = "recording"


@dataclass(frozen=True, slots=True)
class Trail:
    """What a playback needs of a recording beside its commands."""

    stage: Mapping[str, Any] | None = None
    """How a stage was put into the world, which its file does not say."""
    loads: Mapping[int, int] = field(default_factory=dict)
    """The ticks after which a snapshot was loaded, each with its place in `snapshots`."""
    snapshots: tuple[dict[str, Any], ...] = ()
    """The entries of `LoadedSnapshots`."""
    undo: Mapping[int, bool] = field(default_factory=dict)
    """The ticks on which undo was turned on or off."""
    tracks: tuple[str, ...] = ()
    checks: bytes = b""
    """Pairs of 32-bit words: a tick, and a track's number above its 16-bit digest."""
    end: Mapping[str, int] = field(default_factory=dict)
    folder: Path | None = field(default=None, compare=False)
    editions: Mapping[int, int] = field(default_factory=lambda: {0: EDITION})
    """The ticks after which it was played under another edition of the kit's rules."""


@dataclass(frozen=True, slots=True)
class Recording:
    """One play: where it began, what came from outside, and digests of the state along the way.

    Its ticks count from 1 at its start, and an undo or a load does not rewind them.
    """

    start: str | None
    """The scene or level file that its world is built from, or None if a test must build it."""
    seed: int
    tick_rate: int
    ticks: int
    hash: str | None
    """The world's after the last tick. None if it was taken between or inside ticks."""
    level: int | None = None
    """The number of the first level, in a Sokoban collection."""
    exact: bool = False
    """Whether every part was checked on every tick."""
    inputs: tuple[tuple[int, str, tuple[Any, ...]], ...] = field(default=(), repr=False)
    """Each command's tick, name and arguments."""
    trail: Internal[Trail] = field(default_factory=Trail, repr=False)

    @property
    def seconds(self) -> float:
        """How long it plays at normal speed."""
        return self.ticks / self.tick_rate

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write it in one step, so that a failure leaves an earlier file whole."""
        data = as_data(self)
        write_stored(path, _KIND, data["format"], data)


def load_recording(path: str | os.PathLike[str]) -> Recording:
    """Read a recording. Raises `DataError` if the file is damaged, cut short or too new."""
    _, data = read_stored(path, _KIND, FORMAT)
    file = disk_path(path)
    try:
        return from_data(data, file and file.absolute().parent)
    except ValueError as error:
        raise fault(path, f"the recording is damaged: {error}") from None


def check_start(start: str | None) -> None:
    """A scene brings its project's code with it, so only the current project's may be named."""
    if start is None:
        return
    if not start or "\0" in start:
        raise ValueError("its start is not the name of a file")
    inside = posixpath.normpath(start.removeprefix("res://").replace("\\", "/"))
    outside = not start.startswith("res://") or inside.startswith(("../", "/")) or ":" in inside[:2]
    if start.lower().endswith(SCENES) and outside:
        raise ValueError(f"a scene to start from needs a res:// path in the project, not {start!r}")


def as_data(recording: Recording) -> dict[str, Any]:
    """As plain data, for a file of its own or for a save."""
    trail = recording.trail
    ticks, words = np.frombuffer(trail.checks, np.uint32).reshape(-1, 2).T
    # Like bytes lie together, and ticks are distances, since that is what gzip packs well.
    columns = np.diff(ticks, prepend=0).astype("<u4"), words.astype("<u4")
    planes = np.stack(columns, axis=1).view(np.uint8).T
    return {
        "format": 2 if any(SINCE in it for it in trail.snapshots) else 1,
        "start": recording.start,
        "level": recording.level,
        "stage": trail.stage,
        "seed": recording.seed,
        "tick_rate": recording.tick_rate,
        "ticks": recording.ticks,
        "inputs": [[tick, name, *args] for tick, name, args in recording.inputs],
        "undo": [list(item) for item in trail.undo.items()],
        "loads": [list(item) for item in trail.loads.items()],
        "editions": [list(item) for item in trail.editions.items()],
        "snapshots": list(trail.snapshots),
        "exact": recording.exact,
        "tracks": list(trail.tracks),
        "checks": base64.b64encode(planes.tobytes()).decode(),
        "hash": recording.hash,
        "end": dict(trail.end),
    }


def from_data(data: Any, folder: Path | None = None) -> Recording:
    """The reverse of `as_data`. Raises `ValueError` for anything that does not fit."""

    def get(key: str, kind: type[Any], *, optional: bool = False) -> Any:
        value = data.get(key)
        return None if optional and value is None else expect(value, kind, f'"{key}"')

    def rows(key: str, first: int, kind: type[Any]) -> list[list[Any]]:
        found: list[list[Any]] = get(key, list)
        for row in found:
            if type(row) is not list or len(row) < 2 or type(row[1]) is not kind:
                raise ValueError(f'"{key}" has a wrong entry')
            first = whole(row[0], f'a tick in "{key}"', first, ticks)
        return found

    whole(expect(data, dict, "a recording").get("format"), '"format"', 1, FORMAT)
    ticks = whole(data.get("ticks"), '"ticks"', 0, MAX_TICKS)
    check_start(start := get("start", str, optional=True))
    snapshots = tuple(expect(it, dict, "a snapshot") for it in get("snapshots", list))
    loads = {it[0]: whole(it[1], "a load", 0, len(snapshots) - 1) for it in rows("loads", 0, int)}
    tracks = tuple(expect(it, str, "a track") for it in get("tracks", list))
    # The first release did not say under which rules it recorded.
    editions = {0: 1}
    for row in rows("editions", 0, int) if "editions" in data else ():
        editions[row[0]] = whole(row[1], "the edition of its rules", 1, EDITION)
    return Recording(
        start,
        get("seed", int),
        whole(data.get("tick_rate"), '"tick_rate"', 1, SECOND),
        ticks,
        get("hash", str, optional=True),
        get("level", int, optional=True),
        _flag(data.get("exact"), '"exact"'),
        tuple((it[0], it[1], tuple(it[2:])) for it in rows("inputs", 1, str)),
        Trail(
            _stage(get("stage", dict, optional=True)),
            loads,
            snapshots,
            {it[0]: it[1] for it in rows("undo", 1, bool)},
            tracks,
            _checks(get("checks", str), ticks, len(tracks)),
            {name: whole(digest, "a digest") for name, digest in get("end", dict).items()},
            folder,
            editions,
        ),
    )


def _flag(value: object, what: str) -> bool:
    if not isinstance(value, bool):
        raise ValueError(f"{what} must be true or false")
    return value


def _stage(data: dict[str, Any] | None) -> dict[str, Any] | None:
    if data is not None:
        _flag(data.get("runner"), 'the stage\'s "runner"')
        if not isinstance(data.get("floor", 0), str | None):
            raise ValueError('the stage\'s "floor" must be text')
        if not isinstance(size := data.get("cell_size"), int | float) or size <= 0:
            raise ValueError('the stage\'s "cell_size" must be a number above 0')
    return data


def _checks(text: str, ticks: int, tracks: int) -> bytes:
    raw = base64.b64decode(text, validate=True)
    if len(raw) % 8:
        raise ValueError('"checks" is cut short')
    pairs = np.frombuffer(raw, np.uint8).reshape(8, -1).T.copy().view("<u4").astype(np.int64)
    pairs[:, 0] = pairs[:, 0].cumsum()
    if len(pairs) and not (pairs[0, 0] >= 1 and pairs[-1, 0] <= ticks):
        raise ValueError('"checks" has a tick that the recording lacks')
    if len(pairs) and pairs[:, 1].max() >> 16 >= tracks:
        raise ValueError('"checks" has a track that the recording lacks')
    return pairs.astype(np.uint32).tobytes()
