"""Rules, names and spawns from a Tiled map's custom properties and objects."""

import math
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

import numpy as np

from ..._data.datafile import keyword
from ..._data.words import nearest, quoted
from ...grid import Cell, LayerDefinition
from ...motion import TileRule
from ...motion._internal import RULE_KEYS, read_rule
from ...world import DataError
from .map import Point, TiledMap, TiledObject, TiledShape, TiledTileset
from .reading import Reading, Record

MAX_RULED_CELLS = 2**21
"""The cells that get a rule from a layer or an object, and not from their tile."""

_LISTS = ("no_enter", "no_leave", "on_enter", "on_leave", "on_hit", "on_interact", "to")


class Rules:
    """Gathers the rules of one map."""

    def __init__(self, reading: Reading) -> None:
        self.tiles: dict[int, TileRule] = {}
        self.cells: dict[Cell, TileRule] = {}
        self.names: dict[str, int] = {}
        self._reading = reading
        self._read: dict[str, TileRule] = {}
        self._cells_left = MAX_RULED_CELLS

    def rule(self, properties: Mapping[str, Any]) -> TileRule | None:
        """The rule that properties state, if they state one."""
        assert isinstance(properties, Record)
        rule = None
        for name, value in properties.items():
            if (key := _rule_key(name[:60])) is None:
                continue
            if key != keyword(name):
                cause = f'the property {quoted(name)} is not a rule; did you mean "{key}"?'
                self._reading.warn(properties, name, cause)
            elif value:
                data = {key: _as_rule(key, value)}
                try:
                    if (text := repr(data)) not in self._read:
                        self._read[text] = read_rule(data)
                    rule = rule | self._read[text] if rule else self._read[text]
                except DataError as error:
                    for fault in error.faults:
                        self._reading.fault(properties, name, fault.cause)
        return rule

    def add_tileset(self, tileset: TiledTileset) -> None:
        """Take the rules and names of its tiles."""
        shaped = []
        for id, tile in tileset.tiles.items():
            if id >= tileset.count:
                continue
            if rule := self.rule(tile.properties):
                self.tiles[tileset.first + id] = rule
            keys = {keyword(key): value for key, value in tile.properties.items()}
            if isinstance(name := keys.get("name") or tile.kind, str) and name.strip():
                self.names.setdefault(name.strip(), tileset.first + id)
            if tile.shapes and "solid" not in keys:
                shaped.append(tile.properties)
        if shaped and isinstance(shaped[0], Record):
            cause = f"collision shapes in the tileset {quoted(tileset.name)} stop no one"
            self._reading.warn(shaped[0], "", f'{cause}; give their tiles the property "solid"')

    def add_layer(self, at: Record, rule: TileRule, layer: LayerDefinition) -> None:
        """Give a rule to each cell of a layer that is not empty."""
        self._spend(at, int(np.count_nonzero(layer.cells)))
        ys, xs = np.nonzero(layer.cells)
        cells = zip((xs + layer.origin[0]).tolist(), (ys + layer.origin[1]).tolist(), strict=True)
        self._put(at, rule, cells)

    def add_object(
        self, at: Record, rule: TileRule, map: TiledMap, it: TiledObject, offset: Point
    ) -> None:
        """Give a rule to each cell whose middle is in an object, or else to its own cell."""
        cells, corners = [it.cell], _outline(map, it, offset)
        if it.shape is TiledShape.POLYLINE:
            self._reading.warn(at, "", "a polyline's rule holds only at its first corner")
        elif corners:
            xs, ys = zip(*(map.cell_at(corner) for corner in corners), strict=True)
            area = (max(xs) - min(xs) + 1) * (max(ys) - min(ys) + 1)
            self._spend(at, area * (1 + len(corners) // 64))
            x, y = np.mgrid[min(xs) : max(xs) + 1, min(ys) : max(ys) + 1].reshape(2, -1)
            unit_x, unit_y = _unit(map)
            middles: Any = (x + 0.5) * unit_x, (y + 0.5) * unit_y
            inside = _inside(corners, *map.project(middles))
            cells = list(zip(x[inside].tolist(), y[inside].tolist(), strict=True)) or cells
        self._put(at, rule, cells)

    def _spend(self, at: Record, cells: int) -> None:
        self._cells_left -= cells
        if self._cells_left < 0:
            cause = f"layers and objects give rules to more than {MAX_RULED_CELLS:,} cells"
            raise self._reading.fatal(at, "", f"{cause}; give the rules to tiles instead")

    def _put(self, at: Record, rule: TileRule, cells: Iterable[Cell]) -> None:
        if rule.pushable:
            self._reading.warn(
                at, "", 'only tiles in tile layers can be "pushable"; no rule is set'
            )
            return
        new = dict.fromkeys(cells, rule)
        joined: dict[int, TileRule] = {}
        for cell in new.keys() & self.cells.keys():
            if id(below := self.cells[cell]) not in joined:
                joined[id(below)] = below | rule
            new[cell] = joined[id(below)]
        self.cells |= new


def cell_of(map: TiledMap, it: TiledObject, offset: Point) -> Cell:
    """The cell on which a tile stands, or that of a box's middle, or of a first corner."""
    width, height = it.size
    if it.num:
        # The middle of the picture's lowest cell, so that a tall figure stands on its feet.
        rise = min(height, map.tile_size[1]) / 2
        point = (0.5 - it.anchor[0]) * width, (1 - it.anchor[1]) * height - rise
    else:
        point = map.project(it.points[0] if it.points else (width / 2, height / 2))
    return map.cell_at(_placed(map, it, offset, point))


def _placed(map: TiledMap, it: TiledObject, offset: Point, point: Point) -> Point:
    """Where a pixel of an object is drawn. Tiled turns an object on the screen, not on the grid."""
    x, y = map.project(it.position)
    cos, sin = math.cos(math.radians(it.rotation)), math.sin(math.radians(it.rotation))
    x, y = x + point[0] * cos - point[1] * sin, y + point[0] * sin + point[1] * cos
    return x + offset[0], y + offset[1]


def _unit(map: TiledMap) -> Point:
    """A cell's size in the measure of objects."""
    return (map.tile_size[1],) * 2 if map.orientation == "isometric" else map.tile_size


def _outline(map: TiledMap, it: TiledObject, offset: Point) -> list[Point]:
    (width, height), corners = it.size, list(it.points)
    if it.shape is TiledShape.RECTANGLE:
        corners = [(0, 0), (width, 0), (width, height), (0, height)]
    elif it.shape is TiledShape.ELLIPSE:
        turns = [step * math.tau / 60 for step in range(60)]
        corners = [((1 + math.cos(a)) * width / 2, (1 + math.sin(a)) * height / 2) for a in turns]
    return [_placed(map, it, offset, map.project(corner)) for corner in corners]


def _inside(corners: list[Point], x: Any, y: Any) -> Any:
    """Which points have an odd number of a polygon's edges on their right."""
    inside = np.zeros(len(x), bool)
    for (ax, ay), (bx, by) in zip(corners, corners[1:] + corners[:1], strict=True):
        if ay != by:
            inside ^= ((ay > y) != (by > y)) & (x < ax + (y - ay) * (bx - ax) / (by - ay))
    return inside


@lru_cache(maxsize=1024)
def _rule_key(name: str) -> str | None:
    """The rule's key that a property's name is, or nearly is."""
    return nearest(keyword(name), RULE_KEYS, 0.8)


def _as_rule(key: str, value: Any) -> Any:
    """Tiled has had no lists, so commas part their items."""
    if isinstance(value, dict):
        return {name: _as_rule(keyword(name), item) for name, item in value.items() if item != ""}
    if isinstance(value, str) and key in _LISTS:
        return [item.strip() for item in value.split(",") if item.strip()]
    return value
