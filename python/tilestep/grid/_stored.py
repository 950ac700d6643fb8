"""Checking a floor's snapshot, before any of it is believed."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from .._data.words import quoted
from ..world._internal import expect, pair, whole
from ._binder import RoleFaceBinder
from ._board import read_board
from ._cells import MAX_CELLS, MAX_NUM
from ._direction import FaceDirection
from ._layer import MapLayer
from ._rows import check_row

MAX_LAYERS = 2_000

_FACES = frozenset(map(int, FaceDirection))


def check_floor(
    data: Any, binder: RoleFaceBinder | None, present: Mapping[str, MapLayer[Any]]
) -> None:
    """Raise `ValueError` for damaged data. What the floor has already is not looked at again."""
    expect(data, dict, "a floor")
    _check_bounds(data, "a floor")
    _check_faces(data.get("faces"), binder)
    if "board" in data:
        read_board(data["board"])
    names, ids = [], set[int]()
    layers = expect(data.get("layers"), list, '"layers"')
    if len(layers) > MAX_LAYERS:
        raise ValueError(f"a floor has more than {MAX_LAYERS:,} layers")
    for layer in layers:
        name = expect(expect(layer, dict, "a layer").get("name"), str, "a layer's name")
        names.append(name)
        try:
            _check_layer(layer, present.get(name), ids)
        except ValueError as error:
            raise ValueError(f"layer {quoted(name)}: {error}") from None
    added = [expect(n, str, "a layer's name") for n in expect(data.get("added"), list, '"added"')]
    if len(set(names)) != len(names) or sorted(added) != sorted(names):
        raise ValueError('"layers" and "added" must each name every layer once')


def _check_layer(data: dict[str, Any], layer: MapLayer[Any] | None, ids: set[int]) -> None:
    width, height = _check_bounds(data, "a layer")
    whole(data.get("z_index"), '"z_index"')
    _check_faces(data.get("faces"), layer.dynamic_layer.face_binder if layer else None)
    rows = expect(data.get("cells"), list, '"cells"')
    if len(rows) != height:
        raise ValueError(f"there are {len(rows):,} rows, in a layer {height:,} high")
    same_size = layer is not None and (layer.width, layer.height) == (width, height)
    for y in layer.differing_rows(rows) if layer and same_size else range(height):
        check_row(rows[y], width)
    for tile in expect(data.get("tiles"), list, '"tiles"'):
        id = expect(expect(tile, dict, "a tile").get("id"), int, "a tile's id")
        if id in ids:
            raise ValueError(f"two tiles have the id {id}")
        ids.add(id)
        if layer is None or not layer.dynamic_layer.has_captured(tile):
            whole(id, "a tile's id", 1)
            whole(tile.get("num"), "a tile's number", 0, MAX_NUM)
            pair([tile.get("x"), tile.get("y")], "a tile's cell")
            if whole(tile.get("face"), "a tile's facing") not in _FACES:
                raise ValueError(f"{tile['face']} is not a direction")


def _check_bounds(data: dict[str, Any], what: str) -> tuple[int, int]:
    pair(data.get("origin"), f"{what}'s origin")
    width, height = pair(data.get("size"), f"{what}'s size")
    if min(width, height) < 0 or max(width, height, width * height) > MAX_CELLS:
        raise ValueError(f"a size must be from 0 to {MAX_CELLS:,} cells, not {width} by {height}")
    return width, height


def _check_faces(data: object, binder: RoleFaceBinder | None) -> None:
    if binder is None or binder.capture() != data:
        RoleFaceBinder.from_snapshot(data)
