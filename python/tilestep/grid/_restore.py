"""Making a floor what its snapshot says, by the ordinary changes, so that views follow.

Tiles may have changed floor. So every floor first takes what it should have (`place`), and only
then does any give up what is left over (`sweep`).
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from ._binder import RoleFaceBinder
from ._cells import Cells
from ._changes import LayerAdded
from ._direction import FaceDirection
from ._layer import MapLayer
from ._tile import GridTile

if TYPE_CHECKING:
    from ._dynamic import DynamicLayer
    from ._floor import GridFloor

Placed = list[tuple[GridTile, dict[str, Any]]]

_SINGLY = 64
"""Up to this many cells of a layer are reported one by one, and more as one area."""


def place(floor: GridFloor[Any], data: dict[str, Any]) -> Placed:
    """Give a floor the layers, cells and tiles of checked data."""
    floor._size, floor._origin = tuple(data["size"]), tuple(data["origin"])
    floor._binder = _binder(data["faces"], floor._binder)
    layers = {layer["name"]: layer for layer in data["layers"]}
    placed: Placed = []
    for name in data["added"]:
        wanted = layers[name]
        layer = floor.get_layer(name) or _add_layer(floor, wanted)
        floor._things[floor._key_of(name)] = layer
        layer.set_z_index(wanted["z_index"])
        _write_cells(layer, wanted)
        dynamic = layer.dynamic_layer
        dynamic.set_face_binder(_binder(wanted["faces"], dynamic.face_binder, floor._binder))
        placed += [(_place_tile(dynamic, tile), tile) for tile in wanted["tiles"]]
        dynamic._tiles = dict(sorted(dynamic._tiles.items()))
    return placed


def sweep(floor: GridFloor[Any], data: dict[str, Any], placed: Placed) -> None:
    """Remove the tiles and layers that `place` did not ask for, and put the rest in order."""
    kept = {id(tile) for tile, _ in placed}
    for layer in list(floor._layers.values()):
        for tile in layer.dynamic_layer:
            if id(tile) not in kept and tile in layer.dynamic_layer:
                tile.delete()
        if layer.name not in data["added"]:
            floor.remove_layer(layer.name)
    if list(floor._layers) != data["added"]:
        floor._layers = {name: floor[name] for name in data["added"]}
        floor._scheduler.notify(floor._hooks["on_update_layer"], floor.layers)
    for tile, wanted in placed:
        if tile._layer._floor is not floor:
            raise ValueError(f"tiles of two floors have the id {tile.id}")
        tile._restore(wanted)


def _binder(faces: list[Any], *present: RoleFaceBinder | None) -> RoleFaceBinder | None:
    for binder in present:
        if faces == ([] if binder is None else binder._capture()):
            return binder
    return RoleFaceBinder._from_snapshot(faces) if faces else None


def _array(rows: list[Any], width: int) -> Cells:
    return np.array(rows, np.uint32).reshape(len(rows), width)


def _add_layer(floor: GridFloor[Any], data: dict[str, Any]) -> MapLayer[Any]:
    name, cells = data["name"], _array(data["cells"], data["size"][0])
    layer = floor._things.get(floor._key_of(name))
    if not isinstance(layer, MapLayer) or layer.floor is not floor:
        return floor.add_layer(name, cells, z_index=data["z_index"], origin=tuple(data["origin"]))
    floor._layers[name] = layer
    floor._layers_changed(LayerAdded(layer))
    return layer


def _write_cells(layer: MapLayer[Any], data: dict[str, Any]) -> None:
    rows, (width, height), (left, top) = data["cells"], data["size"], data["origin"]
    layer.resize(width, height, (left, top))
    if not (ys := layer._rows.differing(rows)):
        return
    new = _array([rows[y] for y in ys], width)
    at, xs = np.nonzero(new != layer._cells[ys])
    if len(xs) <= _SINGLY:
        for row, x in zip(at.tolist(), xs.tolist(), strict=True):
            layer.set_block(new.item(row, x), left + x, top + ys[row])
    else:
        area = layer._cells.copy()
        area[ys] = new
        first, last = int(xs.min()), int(xs.max())
        layer.put_map_data(area[ys[0] : ys[-1] + 1, first : last + 1], left + first, top + ys[0])


def _place_tile(layer: DynamicLayer[Any], data: dict[str, Any]) -> GridTile:
    floor = layer._floor
    id, num, x, y, face = data["id"], data["num"], data["x"], data["y"], FaceDirection(data["face"])
    if floor.world is not None and id > floor.world._last_id:
        raise ValueError(f"a tile has the id {id}, which the world has not given out")
    tile = floor._things.get(id)
    if not isinstance(tile, floor.tile_type):
        tile = floor._things[id] = floor.tile_type(layer, id, num, x, y)
        tile._deleted = True
    # Another past may have given the id to another tile.
    if (other := layer.get_dynamic(id)) is not None and other is not tile:
        other.delete()
    if tile._deleted:
        tile._layer, tile._num, tile._x, tile._y, tile._deleted = layer, num, x, y, False
        tile._turn(face)
        layer._enter(tile)
    else:
        if tile._layer is not layer or (tile._x, tile._y) != (x, y):
            layer.adopt(tile, x, y)
        layer._update(tile, num, face)
    placed: GridTile = tile
    return placed
