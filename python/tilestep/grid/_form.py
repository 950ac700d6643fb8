"""Floors in a save: layers by name, cells by their coordinates, and tiles wherever they are."""

from __future__ import annotations

import functools
import json
from typing import Any

import numpy as np

from .._data.words import counted, quoted
from ..world._internal import (
    Form,
    Joining,
    Labels,
    Mark,
    State,
    Table,
    applied,
    by_id,
    difference,
    in_order,
    pair,
)
from ._binder import RoleFaceBinder
from ._cells import MAX_CELLS, Cells, checked_cells, empty_cells
from ._direction import FaceDirection
from ._stored import MAX_LAYERS

_BOX = ("origin", "size")


class FloorForm(Form):
    """Where play and a patch have changed the same cell, or moved the same tile, play wins."""

    def outline(self, state: State) -> Any:
        """All but the cells."""
        floors, tiles = Table(), Table()
        for name, floor in self._floors(state).items():
            layers = {layer["name"]: layer for layer in floor["layers"]}
            added = {it: _boxed(layers[it], "name", "cells", "tiles") for it in floor["added"]}
            floors[name] = Table(_boxed(floor, "added"), layers=added)
            for layer in layers.values():
                binder = _binder(layer["faces"] if layer["tiles"] else [])
                for tile in layer["tiles"]:
                    at = [name, layer["name"], tile["x"], tile["y"]]
                    rest = _without(tile, "x", "y", "num")
                    tiles[str(tile["id"])] = Table(rest, at=at, look=_look(tile, binder))
        return Table(floors=floors, tiles=tiles)

    def changes(self, base: State, now: State) -> Any:
        cells: dict[str, dict[str, Any]] = {}
        old = self._layers(base)
        for (floor, name), layer in self._layers(now).items():
            new = _array(layer)
            at = np.flatnonzero(new != _window(old.get((floor, name)), layer))
            if len(at):
                cells.setdefault(floor, {})[name] = {
                    "from": [*layer["origin"], layer["size"][0]],
                    "gaps": np.diff(at, prepend=0).tolist(),
                    "nums": new.ravel()[at].tolist(),
                }
        return {"rest": difference(self.outline(base), self.outline(now)), "cells": cells}

    def join(self, changes: Any, joining: Joining) -> State:
        old, first = self._layers(joining.base), self.outline(joining.base)
        outline = applied(first, changes["rest"])
        floors = {name: _unboxed_floor(it) for name, it in outline["floors"].items()}
        layers = {
            (name, layer["name"]): layer for name, it in floors.items() for layer in it["layers"]
        }
        _check_size(layers, old)
        for (floor, name), layer in layers.items():
            cells = _window(old.get((floor, name)), layer)
            if (change := changes["cells"].get(floor, {}).get(name)) is not None:
                cells = cells.copy()
                if lost := _paint(cells, layer["origin"], change):
                    where = f"layer {quoted(name)} of floor {quoted(floor)}"
                    joining.notes.append(f"{where} no longer has {counted(lost, 'changed cell')}")
            layer["cells"] = cells.tolist()
        joining.notes += [
            f"layer {quoted(name)} of floor {quoted(floor)} is gone, with its changed cells"
            for floor, changed in changes["cells"].items()
            for name in changed
            if floor in floors and (floor, name) not in layers
        ]
        binders: dict[int, RoleFaceBinder] = {}
        for tile in by_id(outline["tiles"]):
            floor, name, x, y = tile["at"]
            if (layer := layers.get((floor, name))) is None:
                usual = first["tiles"].get(str(tile["id"]), tile)["at"][1]
                layer = layers.get((floor, usual)) or _any_layer(floors, floor, name)
            num, is_turned = tile["look"]
            if is_turned:
                if id(layer) not in binders:
                    binders[id(layer)] = _binder(layer["faces"])
                num = binders[id(layer)].resolve(num, FaceDirection(tile["face"]))
            layer["tiles"].append(_without(tile, "at", "look") | {"num": num, "x": x, "y": y})
        return {self.name + name: floor for name, floor in floors.items()}

    def relabel(self, state: State, labels: Labels) -> State:
        parts = {}
        for name, floor in self._floors(state).items():
            if name in labels.gone_floors:
                labels.gone.update(it["id"] for layer in floor["layers"] for it in layer["tiles"])
                continue
            layers = [
                layer
                | {
                    "cells": _renumbered(layer, labels),
                    "faces": _faces(layer["faces"], labels),
                    "tiles": [it for tile in layer["tiles"] if (it := self._tile(tile, labels))],
                }
                for layer in floor["layers"]
            ]
            faces = _faces(floor["faces"], labels)
            parts[self.name + name] = floor | {"faces": faces, "layers": layers}
        return parts

    def mark(self, state: State, marks: dict[int, Mark]) -> None:
        for tile in self.outline(state)["tiles"].values():
            floor, layer, x, y = tile["at"]
            marks[tile["id"]] = Mark({"tile": tile["id"]}, floor, layer, (x, y), tile["look"][0])

    def align(self, base: State, saved: State) -> tuple[State, State]:
        known, parts = self._layers(saved), {}
        for name, floor in self._floors(base).items():
            layers = [it for it in floor["layers"] if (name, it["name"]) in known]
            added = [it for it in floor["added"] if (name, it) in known]
            if self.name + name in saved:
                parts[self.name + name] = floor | {"layers": layers, "added": added}
        return parts, self.parts(saved)

    def _tile(self, tile: dict[str, Any], labels: Labels) -> dict[str, Any] | None:
        id = tile["id"]
        num = labels.num(tile["num"]) or (tile["num"] and labels.first_nums.get(id))
        if num is None or id in labels.gone:
            labels.gone.add(id)
            return None
        return tile | {"id": labels.id(id), "num": num}

    def _floors(self, state: State) -> dict[str, Any]:
        return {name.removeprefix(self.name): it for name, it in self.parts(state).items()}

    def _layers(self, state: State) -> dict[tuple[str, str], Any]:
        floors = self._floors(state).items()
        return {(name, layer["name"]): layer for name, it in floors for layer in it["layers"]}


def _without(data: dict[str, Any], *keys: str) -> dict[str, Any]:
    return Table({key: value for key, value in data.items() if key not in keys})


def _boxed(data: dict[str, Any], *dropped: str) -> dict[str, Any]:
    """With origin and size as one value, since half of each would be nobody's bounds."""
    return Table(_without(data, *_BOX, *dropped), box=[data[key] for key in _BOX])


def _unboxed(data: dict[str, Any]) -> dict[str, Any]:
    return _without(data, "box") | dict(zip(_BOX, data["box"], strict=True))


def _unboxed_floor(floor: dict[str, Any]) -> dict[str, Any]:
    if len(floor["layers"]) > MAX_LAYERS:
        raise ValueError(f"a floor has more than {MAX_LAYERS:,} layers")
    layers: list[Any] = [
        _unboxed(it) | {"name": name, "tiles": []} for name, it in floor["layers"].items()
    ]
    layers.sort(key=lambda layer: layer["z_index"])
    return _unboxed(floor) | {"added": list(floor["layers"]), "layers": layers}


def _any_layer(floors: dict[str, Any], name: str, layer: str) -> dict[str, Any]:
    """The front one. A floor that is gone stands empty, so that a migration can find its tiles."""
    empty: dict[str, Any] = {"origin": [0, 0], "size": [0, 0], "faces": []}
    floor = floors.setdefault(name, empty | {"added": [], "layers": []})
    if not floor["layers"]:
        floor["added"].append(layer)
        floor["layers"].append(empty | {"name": layer, "z_index": 0, "cells": [], "tiles": []})
    front: dict[str, Any] = floor["layers"][-1]
    return front


def _check_size(layers: dict[Any, Any], old: dict[Any, Any]) -> None:
    """A few bytes of a save could otherwise ask for any number of empty cells."""
    sizes = (pair(layer["size"], "a layer's size") for layer in layers.values())
    cells = sum(max(1, abs(width)) * abs(height) for width, height in sizes)
    if cells - sum(layer["size"][0] * layer["size"][1] for layer in old.values()) > MAX_CELLS // 2:
        raise ValueError(f"it adds more than {MAX_CELLS // 2:,} cells to the game's")


def _binder(faces: list[Any]) -> RoleFaceBinder:
    return _binder_of(in_order(faces))


@functools.lru_cache(16)
def _binder_of(text: bytes) -> RoleFaceBinder:
    """Most layers of a game have the same bindings."""
    return RoleFaceBinder.from_snapshot(json.loads(text))


def _look(tile: dict[str, Any], binder: RoleFaceBinder) -> list[Any]:
    """A number that only follows the facing is kept as its group's, so that new bindings hold."""
    main = binder.get_main_face(num := tile["num"])
    is_turned = main is not None and binder.resolve(main, FaceDirection(tile["face"])) == num
    return [main if is_turned else num, is_turned]


def _array(layer: dict[str, Any]) -> Cells:
    return np.asarray(layer["cells"], np.uint32).reshape(layer["size"][::-1])


def _window(source: dict[str, Any] | None, box: dict[str, Any]) -> Cells:
    """The cells of a layer within the bounds of another, to be read only. Beyond it they are 0."""
    if source is not None and all(source[key] == box[key] for key in _BOX):
        return _array(source)
    cells = empty_cells(*box["size"])
    if source is not None:
        dx, dy = (a - b for a, b in zip(source["origin"], box["origin"], strict=True))
        part = _array(source)[max(0, -dy) :, max(0, -dx) :]
        into = cells[max(0, dy) :, max(0, dx) :][: part.shape[0], : part.shape[1]]
        into[:] = part[: into.shape[0], : into.shape[1]]
    return cells


def _paint(cells: Cells, origin: list[int], change: dict[str, Any]) -> int:
    """Write the cells that play has changed. Returns how many lie outside."""
    left, top, width = change["from"]
    nums = checked_cells([change["nums"]])[0]
    ys, xs = np.divmod(np.cumsum(change["gaps"], dtype=np.int64), max(1, width))
    xs, ys = xs + (left - origin[0]), ys + (top - origin[1])
    inside = (xs >= 0) & (xs < cells.shape[1]) & (ys >= 0) & (ys < cells.shape[0])
    cells[ys[inside], xs[inside]] = nums[inside]
    return int(np.count_nonzero(nums[~inside]))


def _renumbered(layer: dict[str, Any], labels: Labels) -> Any:
    if not labels.nums:
        return layer["cells"]
    old = _array(layer)
    nums, places = np.unique(old, return_inverse=True)
    new = np.array([labels.num(num) for num in nums.tolist()], np.uint32)[places].reshape(old.shape)
    return new.tolist() if isinstance(layer["cells"], list) else new


def _faces(groups: list[Any], labels: Labels) -> list[Any]:
    if not labels.nums:
        return groups
    kept = ([[face, new] for face, num in it if (new := labels.num(num))] for it in groups)
    return sorted(filter(None, kept))
