"""Moments of a world, kept cheaply: the newest whole, each older one as a difference."""

from __future__ import annotations

import copy
import json
import struct
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...grid import GridFloor
from ...motion import Realm, Terrain
from ...world import World
from ...world._internal import Reading, adds_nothing, in_order
from .diff import difference, patched

_Key = tuple[str, ...]
_CLOCK, _RANDOM = ("clock",), ("random",)
_WORDS = "624I"


@dataclass(frozen=True, slots=True)
class Moment:
    """A world's snapshot as bytes, part by part, and the objects that were alive in it.

    Bytes compare at the speed of memory, and tell 1 from 1.0 as the world's hash does.
    """

    parts: dict[_Key, bytes]
    things: dict[Any, object]
    restart: Moment | None = None
    """Where a restart led from here, if the game had said so."""

    @classmethod
    def of(cls, world: World, like: Moment | None, restart: Moment | None) -> Moment:
        """The present, which shares with `like` the layers that are still the same."""
        whole = world.state_parts
        whole.check_restorable()
        version, words, gauss = world.random.getstate()
        parts: dict[_Key, bytes] = {_RANDOM: struct.pack(_WORDS, *words[:-1])}
        known = {} if like is None else like.parts
        for name in whole.in_snapshot():
            with Reading(name):
                _add_part(parts, name, whole, known)
        clock = world.snapshot_with({}, [version, [words[-1]], gauss])
        parts[_CLOCK] = in_order(clock | whole.shapes())
        return cls(parts, whole.pin(), restart)

    @classmethod
    def from_snapshot(cls, snapshot: dict[str, Any], things: dict[Any, object]) -> Moment:
        """The reverse of `snapshot`."""
        version, words, gauss = snapshot["random"]
        clock = snapshot | {"random": [version, [words[-1]], gauss], "state": {}}
        parts: dict[_Key, bytes] = {
            _CLOCK: in_order(clock),
            _RANDOM: struct.pack(_WORDS, *words[:-1]),
        }
        for name, data in snapshot["state"].items():
            parts["part", name] = in_order(data)
        return cls(parts, things)

    def snapshot(self, realm: Realm | None = None) -> dict[str, Any]:
        """What `world.snapshot()` would have given. It shares the rules that `realm` still has."""
        parts = self.parts
        terrains = {} if realm is None else {it.floor.name: it for it in realm.open_terrains()}
        snapshot: dict[str, Any] = json.loads(parts[_CLOCK])
        snapshot["random"][1][:0] = struct.unpack(_WORDS, parts[_RANDOM])
        for name, kind in sorted((key[1], key[0]) for key in parts if len(key) == 2):
            data = snapshot["state"][name] = json.loads(parts[kind, name])
            if kind == "realm":
                for floor, state in data["floors"].items():
                    state["tiles"] = _tile_rules(parts["rules", name, floor], terrains.get(floor))
            if kind != "floor":
                continue
            snapshot["state"][name], *tiles = data
            for layer, layer_tiles in zip(data[0]["layers"], tiles, strict=True):
                layer["tiles"] = layer_tiles
                cells = np.frombuffer(parts["cells", name, layer["name"]], np.uint32)
                layer["cells"] = cells.reshape(layer["size"][::-1]).tolist()
        return snapshot


def _add_part(parts: dict[_Key, bytes], name: str, whole: Any, known: dict[_Key, bytes]) -> None:
    """What is long and seldom changes, a layer's cells or the rules of tiles, stands apart."""
    part = whole.get(name)
    if isinstance(part, GridFloor) and adds_nothing(type(part), GridFloor):
        parts["floor", name] = part.text_without_cells(in_order)
        for layer in part.layers_as_added:
            key, cells = ("cells", name, layer.name), np.ascontiguousarray(layer.cells)
            old = known.get(key)
            if old is None or len(old) != cells.nbytes or not old.startswith(cells.data):
                old = cells.tobytes()
            parts[key] = old
    elif isinstance(part, Realm) and adds_nothing(type(part), Realm):
        parts["realm", name] = part.state_text(in_order, tile_rules=False)
        for terrain in part.open_terrains():
            parts["rules", name, terrain.floor.name] = terrain.tile_rule_rows().text
    else:
        parts["part", name] = whole[name].state_text(in_order)


def _tile_rules(text: bytes, terrain: Terrain | None) -> Any:
    kept = None if terrain is None else terrain.tile_rule_rows()
    return kept.data if kept is not None and kept.text == text else json.loads(text)


@dataclass(frozen=True, slots=True)
class _Step:
    """How a moment differs from the one above it. None stands for what it did not have."""

    keys: tuple[_Key, ...]
    changes: tuple[bytes | None, ...]
    things: tuple[tuple[Hashable, object], ...]
    restart: Moment | None

    def under(self, above: Moment) -> Moment:
        parts, things = dict(above.parts), above.things | dict(self.things)
        for key, change in zip(self.keys, self.changes, strict=True):
            if change is None:
                del parts[key]
            else:
                parts[key] = patched(parts.get(key, b""), change)
        return Moment(parts, {id: it for id, it in things.items() if it is not None}, self.restart)


class Pile:
    """A stack of moments."""

    def __init__(self) -> None:
        self.top: Moment | None = None
        self._unpacked: Moment | None = None
        self._steps: list[_Step] = []
        self._shared_keys: dict[tuple[_Key, ...], tuple[_Key, ...]] = {}

    def copy(self) -> Pile:
        """Another pile of the same moments."""
        other: Pile = copy.copy(self)
        other._steps = self._steps[:]
        return other

    def push(self, moment: Moment) -> None:
        """Put a moment on top. The one under it stays whole until `pack` or the next push."""
        self.pack()
        self._unpacked, self.top = self.top, moment

    def pop(self) -> Moment:
        """Take the top moment."""
        top = self.top
        assert top is not None
        self.top, self._unpacked = self._unpacked, None
        if self.top is None and self._steps:
            self.top = self._steps.pop().under(top)
        return top

    def pack(self) -> None:
        """Reduce the moment under the top to its difference."""
        old, new, self._unpacked = self._unpacked, self.top, None
        if old is None or new is None:
            return
        changes: dict[_Key, bytes | None] = {key: None for key in new.parts if key not in old.parts}
        for key, data in old.parts.items():
            if data != new.parts.get(key):
                changes[key] = difference(new.parts.get(key, b""), data)
        things = [(id, it) for id, it in old.things.items() if new.things.get(id) is not it]
        things += [(id, None) for id in new.things if id not in old.things]
        keys = self._shared_keys.setdefault(tuple(changes), tuple(changes))
        self._steps.append(_Step(keys, tuple(changes.values()), tuple(things), old.restart))
