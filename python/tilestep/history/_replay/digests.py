"""Digests of a world on each tick, the same when it is recorded and when it is played back.

What is digested, and when, is a part of the recording's format.
"""

from __future__ import annotations

import dataclasses
import functools
import math
import sys
import zlib
from collections.abc import Callable
from itertools import compress
from operator import is_not
from random import Random
from typing import Any

import numpy as np

from ..._library import core
from ...grid import GridFloor, GridTile, MapLayer, TileMoved, TileUpdated
from ...world import Change, Command, Restored, World
from ...world._internal import blank_state, canonical, packed_random, sorted_text

SMALL = 256
"""A part of up to this many bytes is digested on every tick."""
BYTES_A_TICK = 64
"""A part of ten times this size is digested every ten ticks, so each costs about the same."""
LONGEST_GAP = 300

_CHANGES, _PART, _CELLS = "changes ", "part ", "cells "
# As `_entry_text` spells these two.
_MOVED, _UPDATED = b"['TileMoved', %d, [%d, %d], [%d, %d]]", b"['TileUpdated', %d, %d, %d, %d, %d]"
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
        self._digested: set[str] = set()
        # The tick on which each large part is due.
        self._large: dict[str, int] = {}
        self._fresh = True
        self._seen: dict[str, int] = {}
        self._seen_before: dict[str, int] = {}
        self._counted: object = None
        # The parts as they were sorted when the world's had this many edits.
        self._edits: int | None = None
        self._small: list[str] = []
        self._stamp_small: Callable[[], list[object]] = list
        self._small_stamps: list[object] = []
        self._next_large = _NEVER
        # Each large part's stamp, with the size and the digest that it had then.
        self._large_digests: dict[str, tuple[object, int, int]] = {}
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
        if type(change) is TileMoved:  # Each step makes one, and many the next kind too.
            tile = change.tile
            text = _MOVED % (tile.id, *change.old, *change.new)
        elif type(change) is TileUpdated:
            tile, faces = change.tile, (change.old_face, change.new_face)
            text = _UPDATED % (tile.id, change.old_num, change.new_num, *faces)
        else:
            tile, text = None, _entry_text(change)
        place = place_of(change) if tile is None else "floor:" + tile.layer.map_layer.floor.name
        self._changes[_CHANGES + place] = zlib.crc32(text, self._changes.get(_CHANGES + place, 0))

    def measure(self, tick: int) -> dict[str, int]:
        """At a tick's end: the digests of its changes, and of the parts that are seen to differ."""
        world, found = self._world, {}
        if self._changes:
            found = {track: _short(crc) for track, crc in self._changes.items()}
            self._changes.clear()
        if self._fresh:
            self._fresh, found = False, _all_cells(world)
            self._counted, self._edits = None, None
            for it in (self._digested, self._last, self._large, self._seen):
                it.clear()
        now = self._counters(tick)
        if self._edits != world.state_parts.edits:
            now |= self._regroup()
        # One large part a tick, so that no frame pays for several.
        due, large = self._next_large
        if (stamps := self._stamp_small()) != self._small_stamps:
            for name in compress(self._small, map(is_not, stamps, self._small_stamps)):
                now[_PART + name] = self._digest(name, tick)
            self._small_stamps = stamps
        if due <= tick:
            now[_PART + large] = self._digest(large, tick)
        if now:
            for track, digest in now.items():
                if self._last.get(track, 0) != digest:
                    self._last[track] = found[track] = digest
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
        _, words, place, gauss = packed_random(source)
        # Any draw moves the place in the words, or makes them all anew.
        drawn = place + 625 * (int.from_bytes(words[4:8], sys.byteorder) + (gauss is not None))
        return {"random": _short(drawn), "ids": _short(last_id), "clock": _short(lag)}

    def _regroup(self) -> dict[str, int]:
        """Sort the parts into small and large ones anew. Returns the digests of those that went."""
        parts = self._world.state_parts
        gone = sorted(self._digested - parts.names())
        for name in gone:
            self._digested.remove(name)
            self._large.pop(name, None)
        self._small = [name for name in parts.names() if name not in self._large]
        self._stamp_small, self._small_stamps = (
            parts.stamper(self._small),
            [None] * len(self._small),
        )
        self._edits = parts.edits
        self._large_digests.clear()
        self._find_next_large()
        return {_PART + name: 0 for name in gone}

    def _find_next_large(self) -> None:
        self._next_large = min(zip(self._large.values(), self._large), default=_NEVER)  # noqa: B905

    def _look_at_large(self, name: str) -> tuple[int, int]:
        stamp, known = self._world.state_parts.stamp(name), self._large_digests.get(name)
        if known is None or known[0] is not stamp:
            known = self._large_digests[name] = stamp, *_size_and_digest(self._world, name)
        return known[1:]

    def _digest(self, name: str, tick: int) -> int:
        was_large = name in self._large
        size, digest = (
            self._look_at_large(name) if was_large else _size_and_digest(self._world, name)
        )
        if self._exact:
            gap = 1
        elif isinstance(self._world.state_parts[name], GridFloor):
            gap = LONGEST_GAP  # The journal tells all but the insides of its movers.
        else:
            gap = 1 if size <= SMALL else min(LONGEST_GAP, size // BYTES_A_TICK)
        self._digested.add(name)
        self._seen_before[name] = self._seen[name] if was_large else tick - 1
        self._seen[name] = tick
        if gap > 1:
            self._large[name] = tick + gap
        elif was_large:
            del self._large[name]
        if was_large != (gap > 1):
            self._edits = None
        elif was_large:
            self._find_next_large()
        return digest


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


def _size_and_digest(world: World, name: str) -> tuple[int, int]:
    text = _text_of(world, name)
    return len(text), _short(zlib.crc32(text)) if text else 0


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


def _entry_text(change: Change) -> bytes:
    """What is digested of an entry of the journal."""
    kind: type = type(change)
    return repr([kind.__name__, *[_told(getattr(change, name)) for name in _fields(kind)]]).encode()


@functools.cache
def _fields(kind: type[Change]) -> tuple[str, ...]:
    return tuple(field.name for field in dataclasses.fields(kind))


def _told(value: object) -> object:
    """What of a value is the same in every process."""
    if type(value) in (str, float):
        return value
    if isinstance(value, GridTile):
        return value.id
    if isinstance(value, (int, np.integer)):
        return int(value)
    if isinstance(value, (tuple, list)):
        return [it if type(it) is int else _told(it) for it in value]
    if isinstance(value, MapLayer):
        return value.name
    if isinstance(value, np.ndarray):
        return [*value.shape, zlib.crc32(value.astype("<i4").tobytes())]
    return None
