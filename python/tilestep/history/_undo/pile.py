"""Moments of a world, kept cheaply: the newest whole, each older one as a difference."""

from __future__ import annotations

import copy
import json
import struct
from collections.abc import Hashable
from typing import Any

import numpy as np

from ..._dataclass import dataclass
from ...grid import GridFloor
from ...motion import Realm, Terrain
from ...world import World
from ...world._internal import Part, Reading, adds_nothing, in_order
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
    def of(cls, world: World, restart: Moment | None) -> Moment:
        """The present, which shares with earlier moments the layers that are still the same."""
        whole = world.state_parts
        whole.check_restorable()
        version, words, gauss = world.random.getstate()
        parts: dict[_Key, bytes] = {_RANDOM: struct.pack(_WORDS, *words[:-1])}
        floors = _FloorTexts.of(world)
        for name in whole.in_snapshot():
            with Reading(name):
                _add_part(parts, name, whole, floors)
        clock = world.snapshot_with({}, [version, [words[-1]], gauss])
        parts[_CLOCK] = in_order(clock | whole.shapes())
        return cls(parts, whole.pin(), restart)

    @classmethod
    def from_snapshot(cls, snapshot: dict[str, Any], world: World) -> Moment:
        """The reverse of `snapshot`, with the things that are alive in the world."""
        version, words, gauss = snapshot["random"]
        clock = snapshot | {"random": [version, [words[-1]], gauss], "state": {}}
        parts: dict[_Key, bytes] = {
            _CLOCK: in_order(clock),
            _RANDOM: struct.pack(_WORDS, *words[:-1]),
        }
        for name, data in snapshot["state"].items():
            if name != Realm.part_name:
                parts["part", name] = in_order(data)
                continue
            terrains, floors = _terrains(world), {}
            for floor, state in data["floors"].items():
                kept = terrains[floor].tile_rule_rows() if floor in terrains else None
                text = kept.text if kept and kept.data == state["tiles"] else None
                parts["rules", name, floor] = text or in_order(state["tiles"])
                floors[floor] = state | {"tiles": None}
            parts["realm", name] = in_order(data | {"floors": floors})
        return cls(parts, world.state_parts.pin())

    def snapshot(self, world: World | None = None, *, to_restore: bool = False) -> dict[str, Any]:
        """What `world.snapshot()` would have given. It shares the floors and rules that `world`
        still has, so it must not be changed. `to_restore` lets other parts share too, whose keys
        may then be in another order than a save would have.
        """
        parts = self.parts
        snapshot: dict[str, Any] = json.loads(parts[_CLOCK])
        snapshot["random"][1][:0] = struct.unpack(_WORDS, parts[_RANDOM])
        for name, kind in sorted((key[1], key[0]) for key in parts if len(key) == 2):
            if kind == "floor":
                snapshot["state"][name] = self._floor(name, world)
                continue
            live = world.get_state(name) if world and to_restore else None
            read = live.read_state_text if isinstance(live, Part) else json.loads
            data = snapshot["state"][name] = read(parts[kind, name])
            if kind == "realm":
                terrains = _terrains(world)
                for floor, state in data["floors"].items():
                    state["tiles"] = _tile_rules(parts["rules", name, floor], terrains.get(floor))
        return snapshot

    def _floor(self, name: str, world: World | None) -> Any:
        parts = self.parts
        floor: Any = None if world is None else world.get_state(name)
        now: dict[_Key, bytes] = {}
        if world and _is_plain_floor(floor):
            fingerprint = floor.state_fingerprint()
            now = _FloorTexts.of(world).get(name, floor, fingerprint)
            if now.items() <= parts.items():
                return floor.capture_with(fingerprint)
        data, *tiles = json.loads(parts["floor", name])
        for layer, layer_tiles in zip(data["layers"], tiles, strict=True):
            key, layer["tiles"] = ("cells", name, layer["name"]), layer_tiles
            cells = np.frombuffer(parts[key], np.uint32).reshape(layer["size"][::-1])
            live = floor.get_layer(layer["name"]) if floor and now else None
            if live is None or live.cells.shape != cells.shape:
                layer["cells"] = cells.tolist()
                continue
            rows = layer["cells"] = live.capture()["cells"].copy()
            for y in np.flatnonzero((live.cells != cells).any(axis=1)).tolist():
                rows[y] = cells[y].tolist()
        return data


class _FloorTexts:
    """Each floor of a world as bytes, which stay the same objects while it does not change."""

    def __init__(self) -> None:
        self._floors: dict[str, tuple[object, dict[_Key, bytes]]] = {}
        self._cells: dict[_Key, tuple[object, bytes]] = {}

    @staticmethod
    def of(world: World) -> _FloorTexts:
        if (found := world.part(_FloorTexts)) is None:
            world.attach_part(_FloorTexts, found := _FloorTexts())
        return found

    def get(self, name: str, floor: GridFloor[Any], fingerprint: object) -> dict[_Key, bytes]:
        """What is long and seldom changes, a layer's cells, stands apart."""
        known = self._floors.get(name)
        if known is not None and fingerprint is not None and known[0] == fingerprint:
            return known[1]
        text = floor.text_without_cells(in_order, fingerprint)
        texts: dict[_Key, bytes] = {("floor", name): text}
        for layer in floor.layers_as_added:
            key, written = ("cells", name, layer.name), layer.cells_fingerprint()
            if key not in self._cells or self._cells[key][0] != written:
                self._cells[key] = written, layer.cells.tobytes()
            texts[key] = self._cells[key][1]
        self._floors[name] = fingerprint, texts
        return texts


def prepare_moments(world: World) -> None:
    """Encode the parts that keep their texts, so that the first moment costs what any does."""
    whole, floors = world.state_parts, _FloorTexts.of(world)
    for name in whole.in_snapshot():
        if whole[name].part_shares:
            _add_part({}, name, whole, floors)


def _is_plain_floor(part: object) -> bool:
    return isinstance(part, GridFloor) and adds_nothing(type(part), GridFloor)


def _add_part(parts: dict[_Key, bytes], name: str, whole: Any, floors: _FloorTexts) -> None:
    part = whole.get(name)
    if _is_plain_floor(part):
        parts.update(floors.get(name, part, part.state_fingerprint()))
    elif isinstance(part, Realm) and adds_nothing(type(part), Realm):
        parts["realm", name] = part.state_text(in_order, tile_rules=False)
        for terrain in part.open_terrains():
            parts["rules", name, terrain.floor.name] = terrain.tile_rule_rows().text
    else:
        parts["part", name] = whole[name].state_text(in_order)


def _terrains(world: World | None) -> dict[str, Terrain]:
    realm = None if world is None else Realm.of(world)
    return {} if realm is None else {it.floor.name: it for it in realm.open_terrains()}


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
