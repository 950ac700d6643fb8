"""Digests of a world on each tick, the same when it is recorded and when it is played back.

What is digested, and when, is a part of the recording's format.
"""

from __future__ import annotations

import dataclasses
import functools
import math
import zlib
from random import Random
from typing import Any

import numpy as np

from ...grid import GridFloor, GridTile, MapLayer
from ...paths._internal import core
from ...world import Change, Command, Restored, World
from ...world._internal import blank_state, canonical, sorted_text
from .imprints import Imprints

SMALL = 256
"""A part of up to this many bytes is digested on every tick."""
BYTES_A_TICK = 64
"""A part of ten times this size is digested every ten ticks, so each costs about the same."""
LONGEST_GAP = 300

_CHANGES, _PART, _CELLS = "changes ", "part ", "cells "
_NEVER: tuple[float, str] = math.inf, ""


def part_of(track: str) -> str:
    """The name in the snapshot of what a track follows."""
    return track.partition(" ")[2] or track


def is_journal(track: str) -> bool:
    """Whether a track has a digest on just those ticks on which its place has changed."""
    return track.startswith(_CHANGES)


class Probe:
    """Follows the journal, the clock, the ids and the random source exactly, and parts in turn."""

    def __init__(self, world: World, *, exact: bool) -> None:
        self._world, self._exact = world, exact
        self._changes: dict[str, int] = {}
        self._last: dict[str, int] = {}
        self._due: dict[str, int] = {}
        self._large: set[str] = set()
        self._fresh = True
        self._seen: dict[str, int] = {}
        self._seen_before: dict[str, int] = {}
        self._counted: object = None
        # The parts as they were sorted when the world's had this many edits.
        self._edits: int | None = None
        self._small, self._next_large = Imprints({}), _NEVER
        self._large_texts: dict[str, tuple[Imprints, bytes]] = {}
        for name in world.state_parts.names():  # Now, as the game loads, and not in its first tick.
            _unused(name)

    def reset(self) -> None:
        """Forget the past: the next `measure` digests everything."""
        self._fresh = True

    def note(self, change: Change) -> None:
        """Take in an entry of the journal."""
        # How a restore gets to its state depends on what the garbage collector has left.
        if self._world.restoring or isinstance(change, (Command, Restored)):
            return
        kind: type = type(change)
        track, names = _CHANGES + place_of(change), _fields(kind)
        text = repr([kind.__name__, *[_told(getattr(change, name)) for name in names]])
        self._changes[track] = zlib.crc32(text.encode(), self._changes.get(track, 0))

    def measure(self, tick: int) -> dict[str, int]:
        """At a tick's end: the digests of its changes, and of the parts that are seen to differ."""
        world, last, found = self._world, self._last, {}
        if self._changes:
            found = {track: _short(crc) for track, crc in self._changes.items()}
            self._changes.clear()
        if self._fresh:
            self._fresh, found = False, _all_cells(world)
            self._counted, self._edits = None, None
            for it in (self._due, last, self._large, self._seen):
                it.clear()
        now = self._counters(tick)
        if self._edits != world.state_parts.edits:
            now |= self._regroup()
        # One large part a tick, so that no frame pays for several.
        due, large = self._next_large
        for name in self._small.changed():
            now[_PART + name] = self._digest(name, tick)
        if due <= tick:
            now[_PART + large] = self._digest(large, tick)
        for track, digest in now.items():
            if last.get(track, 0) != digest:
                last[track] = found[track] = digest
        return found

    def last_agreed(self, track: str, tick: int) -> int:
        """The latest tick before this one on which a track was looked at."""
        name = part_of(track)
        if not track.startswith(_PART) or name not in self._seen:
            return tick - 1
        if self._seen[name] == tick:
            return self._seen_before[name]
        return self._seen[name] if name in self._large else tick - 1

    def _counters(self, tick: int) -> dict[str, int]:
        """The digests of the random source, the ids and the clock; none if they are as before."""
        world = self._world
        source, last_id, lag = world.random, world.last_id, world.tick_count - tick
        counted = core.generator_imprint(source), source.gauss_next, last_id, lag  # type: ignore[attr-defined]
        if counted == self._counted and type(source) is Random:
            return {}
        self._counted = counted
        _, words, gauss = source.getstate()
        # Any draw moves the place in the words, or makes them all anew.
        drawn = words[-1] + 625 * (words[1] + (gauss is not None))
        return {"random": _short(drawn), "ids": _short(last_id), "clock": _short(lag)}

    def _regroup(self) -> dict[str, int]:
        """Sort the parts into small and large ones anew. Returns the digests of those that went."""
        parts = self._world.state_parts
        gone = sorted(self._due.keys() - parts.names())
        for name in gone:
            del self._due[name]
            self._large.discard(name)
        self._small = Imprints({it: parts[it] for it in parts.names() if it not in self._large})
        self._edits = parts.edits
        self._large_texts.clear()
        self._find_next_large()
        return {_PART + name: 0 for name in gone}

    def _find_next_large(self) -> None:
        self._next_large = min([(self._due[name], name) for name in self._large], default=_NEVER)

    def _large_text(self, name: str) -> bytes:
        imprints, text = self._large_texts.get(name) or (None, b"")
        imprints = imprints or Imprints({name: self._world.state_parts[name]})
        if imprints.changed():
            self._large_texts.pop(name, None)  # If there is no text, the next look tries again.
            text = _text_of(self._world, name)
            self._large_texts[name] = imprints, text
        return text

    def _digest(self, name: str, tick: int) -> int:
        was_large = name in self._large
        text = self._large_text(name) if was_large else _text_of(self._world, name)
        if self._exact:
            gap = 1
        elif isinstance(self._world.state_parts[name], GridFloor):
            gap = LONGEST_GAP  # The journal tells all but the insides of its movers.
        else:
            gap = 1 if len(text) <= SMALL else min(LONGEST_GAP, len(text) // BYTES_A_TICK)
        self._due[name] = tick + gap
        self._seen_before[name] = self._seen[name] if was_large else tick - 1
        self._seen[name] = tick
        if was_large != (gap > 1):
            self._large ^= {name}
            self._edits = None
        elif was_large:
            self._find_next_large()
        return _short(zlib.crc32(text)) if text else 0


def whole_state(world: World) -> dict[str, int]:
    """A digest of each part, of the ids and of the random source, by their names."""
    found = {"random": zlib.crc32(repr(world.random.getstate()).encode()), "ids": world.last_id}
    for name, part in world.state_parts.items():
        if text := _text_of(world, name):
            found[name] = zlib.crc32(text, _cells(part) if isinstance(part, GridFloor) else 0)
    return found


def place_of(change: Change) -> str:
    """The part that an entry of the journal is about, as far as it says."""
    tile = getattr(change, "tile", None)
    layer = tile.layer.map_layer if isinstance(tile, GridTile) else getattr(change, "layer", None)
    floor = getattr(layer, "floor", None)
    return f"floor:{floor.name}" if isinstance(floor, GridFloor) else "journal"


def _text_of(world: World, name: str) -> bytes:
    """Empty for a part that the hash leaves out. A floor's cells are the journal's to follow."""
    part = world.state_parts[name]
    if isinstance(part, GridFloor):
        return b"[%b]" % b",".join(map(_layer_text, part.layers))
    text = part.state_text(sorted_text)
    return b"" if text in (world.state_parts.emptied_text(name), _unused(name)) else text


def _layer_text(layer: MapLayer[Any]) -> bytes:
    head = canonical([layer.name, layer.z_index, layer.origin])
    return b"%b,%b]" % (head[:-1], layer.dynamic_layer.text(canonical))


@functools.lru_cache(1024)
def _unused(name: str) -> bytes | None:
    """A kit part as just made. A view may make one, and the world's hash leaves it out too."""
    return None if (blank := blank_state(name)) is None else canonical(blank)


def _all_cells(world: World) -> dict[str, int]:
    floors = ((name, it) for name, it in world.state_parts.items() if isinstance(it, GridFloor))
    return {_CELLS + name: _short(_cells(floor)) for name, floor in floors}


def _cells(floor: GridFloor[Any]) -> int:
    return zlib.crc32(repr([_told(layer.cells) for layer in floor.layers]).encode())


def _short(number: int) -> int:
    """From 1 to 65,521, since 0 stands for a part that is not there."""
    return number % 65_521 + 1


@functools.cache
def _fields(kind: type[Change]) -> tuple[str, ...]:
    return tuple(field.name for field in dataclasses.fields(kind))


def _told(value: object) -> object:
    """What of a value is the same in every process."""
    if isinstance(value, (int, np.integer)):
        return int(value)
    if isinstance(value, (tuple, list)):
        return [_told(item) for item in value]
    if isinstance(value, GridTile):
        return value.id
    if isinstance(value, MapLayer):
        return value.name
    if isinstance(value, np.ndarray):
        return [*value.shape, zlib.crc32(value.astype("<i4").tobytes())]
    return value if type(value) in (str, float) else None
