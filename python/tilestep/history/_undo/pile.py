"""Moments of a world, kept cheaply: the newest whole, each older one as a difference."""

from __future__ import annotations

import copy
import json
from collections.abc import Hashable
from typing import Any, NamedTuple, TypeGuard

import numpy as np

from ..._dataclass import dataclass
from ...grid import GridFloor
from ...motion import Realm, Terrain
from ...world import World
from ...world._internal import WORDS, Part, Reading, adds_nothing, in_order, packed_random
from .diff import difference, patched

_Key = tuple[str, ...]
_CLOCK, _RANDOM = ("clock",), ("random",)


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
        """The present, which shares with earlier moments the parts that are still the same."""
        world.state_parts.check_restorable()
        parts, things, shapes = _Encoder.of(world).parts()
        version, parts[_RANDOM], place, gauss = packed_random(world.random)
        parts[_CLOCK] = in_order(world.snapshot_with({}, [version, [place], gauss]) | shapes)
        world.state_parts.was_pinned = True
        return cls(parts, things, restart)

    @classmethod
    def from_snapshot(cls, snapshot: dict[str, Any], world: World) -> Moment:
        """The reverse of `snapshot`, with the things that are alive in the world."""
        version, words, gauss = snapshot["random"]
        clock = snapshot | {"random": [version, [words[-1]], gauss], "state": {}}
        parts: dict[_Key, bytes] = {
            _CLOCK: in_order(clock),
            _RANDOM: WORDS.pack(*words[:-1]),
        }
        for name, data in snapshot["state"].items():
            if name != Realm.part_name:
                parts["part", name] = in_order(data)
                continue
            terrains, floors = _terrains(world), {}
            for floor, state in data["floors"].items():
                kept = terrains[floor].rule_rows[0] if floor in terrains else None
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
        snapshot["random"][1][:0] = WORDS.unpack(parts[_RANDOM])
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
            stamp = floor.stamp()
            now = _Encoder.of(world).part(name, stamp).texts
            if now.items() <= parts.items():
                return floor.capture_with(stamp)
        data, *tiles = json.loads(parts["floor", name])
        for layer, layer_tiles in zip(data["layers"], tiles, strict=True):
            key, layer["tiles"] = ("cells", name, layer["name"]), layer_tiles
            cells = np.frombuffer(parts[key], np.uint32).reshape(layer["size"][::-1])
            live = floor.get_layer(layer["name"]) if floor and now else None
            if live is None or live.cells.shape != cells.shape:
                layer["cells"] = cells.tolist()
                continue
            rows = layer["cells"] = live.cell_rows().copy()
            for y in np.flatnonzero((live.cells != cells).any(axis=1)).tolist():
                rows[y] = cells[y].tolist()
        return data


class _Encoded(NamedTuple):
    """What a moment has of one part."""

    stamp: object
    texts: dict[_Key, bytes]
    things: dict[Any, object]
    shape: Any


class _Encoder:
    """A world's parts as bytes, which stay the same objects while a part does not change."""

    def __init__(self, world: World) -> None:
        self._world, self._whole = world, world.state_parts
        self._encoded: dict[str, _Encoded] = {}
        self._cells: dict[_Key, tuple[object, bytes]] = {}

    @staticmethod
    def of(world: World) -> _Encoder:
        if (found := world.part(_Encoder)) is None:
            world.attach_part(_Encoder, found := _Encoder(world))
        return found

    def parts(self) -> tuple[dict[_Key, bytes], dict[Any, object], dict[str, Any]]:
        """The texts and the things of all, and what `Parts.shapes` would give."""
        whole, texts, things, shapes = self._whole, {}, {}, {}
        for name in self._encoded.keys() - whole.names():
            del self._encoded[name]
        for name in whole.in_snapshot():
            _, own_texts, own_things, shape = self.part(name, whole.stamp(name))
            texts.update(own_texts)
            things.update(own_things)
            if shape:
                shapes[name] = shape
        return texts, things, {"shapes": shapes} if shapes else {}

    def part(self, name: str, stamp: object) -> _Encoded:
        """One of them, whose present stamp this is."""
        known = self._encoded.get(name)
        if known is None or known.stamp is not stamp:
            part = self._whole[name]
            with Reading(name):
                known = _Encoded(stamp, self._texts(name), part.living_things(), part.state_shape())
            self._encoded[name] = known
        return known

    def _texts(self, name: str) -> dict[_Key, bytes]:
        """What is long and seldom changes stands apart: a layer's cells, and the rules of tiles."""
        part = self._whole[name]
        if _is_plain_floor(part):
            texts: dict[_Key, bytes] = {("floor", name): part.text_without_cells(in_order)}
            for layer in part.layers_as_added:
                key, written = ("cells", name, layer.name), layer.cells_stamp()
                if key not in self._cells or self._cells[key][0] != written:
                    self._cells[key] = written, layer.cells.tobytes()
                texts[key] = self._cells[key][1]
            return texts
        if isinstance(part, Realm) and adds_nothing(type(part), Realm):
            texts = {
                ("rules", name, it.floor.name): it.rule_rows[0].text for it in part.open_terrains()
            }
            return texts | {("realm", name): part.state_text(in_order, tile_rules=False)}
        return {("part", name): part.state_text(in_order)}


def prepare_moments(world: World) -> None:
    """Encode the parts that keep their texts, so that the first moment costs what any does."""
    whole, encoder = world.state_parts, _Encoder.of(world)
    for name in whole.in_snapshot():
        if whole[name].part_shares:
            encoder.part(name, whole.stamp(name))


def _is_plain_floor(part: object) -> TypeGuard[GridFloor[Any]]:
    return isinstance(part, GridFloor) and adds_nothing(type(part), GridFloor)


def _terrains(world: World | None) -> dict[str, Terrain]:
    realm = None if world is None else Realm.of(world)
    return {} if realm is None else {it.floor.name: it for it in realm.open_terrains()}


def _tile_rules(text: bytes, terrain: Terrain | None) -> Any:
    kept = None if terrain is None else terrain.rule_rows[0]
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
        self.loose: Moment | None = None
        """The one under the top, until it is packed."""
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
        self.loose, self.top = self.top, moment

    def pop(self) -> Moment:
        """Take the top moment."""
        top = self.top
        assert top is not None
        self.top, self.loose = self.loose, None
        if self.top is None and self._steps:
            self.top = self._steps.pop().under(top)
        return top

    def pack(self) -> None:
        """Reduce the moment under the top to its difference."""
        old, new, self.loose = self.loose, self.top, None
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
