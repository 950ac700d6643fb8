"""## Properties and rules

A custom property that is named as a [key of a tile's rule](keys.md#keys-of-load_rules), such as
`solid`, `cost` or `on_enter`, sets that rule. Letter case does not matter, and commas part several
values, as in `left, up`. `stairs` is a floor's name, or a class with the members `floor`, `face`
and `to`, which is a cell such as `3, 4`. A name that is nearly a key gets a warning. So does a
wrong value, which sets no rule.

| A rule on | Holds for |
|---|---|
| a tile | that tile in any layer, flipped or not, and the cell of each object that shows it |
| a tile layer | each of its cells that is not empty |
| a rectangle, ellipse or polygon | each cell whose middle it covers, or else its own cell |
| any other object | its cell |
| an object layer or a group | all that it holds |

The rules of layers and objects belong to the cell, so they stay when a tile is removed. Only tiles
in tile layers can be `pushable`.

| A property of the type | Is in Python |
|---|---|
| string, int, float, bool | the same |
| color | red, green, blue and alpha from 0 to 1, or `None` if it is unset |
| file | a path, joined to the folder of the file that has it; it is not opened |
| object | that object's id |
| class | a dict |
| list | a list |

A class has only the members that the map states, because their defaults are in Tiled's project
file, which is not read. To get them, export the map with *Resolve object types and properties*.
"""

from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache, partial
from itertools import chain
from typing import Any

import numpy as np

from ..._data.datafile import keyword
from ..._data.words import nearest, quoted
from ...grid import Cell, FaceHandler, LayerDefinition
from ...motion import TileRule
from ...motion._internal import RULE_KEYS, read_rule
from ...world import DataError
from .areas import Area
from .map import HEX_TURN, Point, TiledMap, TiledObject, TiledShape, TiledTile, TiledTileset
from .marks import SHAPES, Marks, signs_of
from .reading import Reading, Record

MAX_RULED_CELLS = 2**21
"""The cells that get a rule from a layer or an object, and not from their tile."""

_LISTS = ("no_enter", "no_leave", "on_enter", "on_leave", "on_hit", "on_interact", "to")


class Rules:
    """Gathers the rules of one map."""

    def __init__(self, reading: Reading, marks: Marks) -> None:
        self.marks = marks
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
                        cause = f"the property {quoted(name)} sets no rule: {fault.cause}"
                        self._reading.warn(properties, name, cause)
        return rule

    def add_tileset(self, tileset: TiledTileset) -> None:
        """Take the rules and names of its tiles."""
        shaped = []
        for id, tile in tileset.tiles.items():
            if id >= tileset.count:
                continue
            marked = self.marked_tile(tile)
            if rule := both(self.rule(tile.properties), marked):
                self.tiles[tileset.first + id] = rule
            keys = {keyword(key): value for key, value in tile.properties.items()}
            if isinstance(name := keys.get("name") or tile.kind, str) and name.strip():
                self.names.setdefault(name.strip(), tileset.first + id)
            if tile.shapes and "solid" not in keys and not marked:
                shaped.append(tile.properties)
        if shaped and isinstance(shaped[0], Record):
            cause = f"collision shapes in the tileset {quoted(tileset.name)} stop no one"
            self._reading.warn(shaped[0], "", f'{cause}; mark "shapes" as "solid"')

    def marked_tile(self, tile: TiledTile) -> TileRule | None:
        """The rule that the user's marks give a tile."""
        signs = signs_of(tile.properties, {"class": tile.kind})
        return self.marks.rule([*signs, SHAPES] if tile.shapes else signs)

    def add_turns(self) -> None:
        """Give hexagons the same rules when they are turned, which their numbers show."""
        self.tiles |= {num | HEX_TURN: rule for num, rule in self.tiles.items()}

    def has_walls(self, used: Collection[int]) -> bool:
        """Whether a cell, or one of these tiles, stops a walker."""
        tiles = (rule for num, rule in self.tiles.items() if num in used)
        return any(
            it.solid or it.no_enter or it.no_leave for it in chain(tiles, self.cells.values())
        )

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
        if it.shape is TiledShape.POLYLINE:
            self._reading.warn(at, "", "a polyline's rule holds only at its first corner")
        area = Area(map, it, offset, partial(self._spend, at))
        self._put(at, rule, area.covered() or [it.cell])

    def add_marked(
        self, at: Record, rule: TileRule, map: TiledMap, it: TiledObject, offset: Point
    ) -> None:
        """The same for a mark's rule, which also follows a line or a thin rectangle."""
        area = Area(map, it, offset, partial(self._spend, at))
        cells = area.covered()
        if cells or not (lines := area.lines()):
            self._put(at, rule, cells or [it.cell])
            return
        for line in lines:
            fence = area.fenced(*line) if rule.solid else []
            for side in {side for _, side in fence}:
                ways = frozenset([FaceHandler().opposite(side)]), frozenset([side])
                edge = TileRule(no_enter=ways[0], no_leave=ways[1])
                self._put(at, edge, (cell for cell, its in fence if its is side))
            cells += () if fence else area.crossed(*line)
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


def both(below: TileRule | None, above: TileRule | None) -> TileRule | None:
    """The rule of two, of which either may be missing."""
    return below | above if below and above else below or above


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
