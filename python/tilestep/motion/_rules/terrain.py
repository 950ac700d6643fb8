"""One floor as the rules see it: what each cell means, and who holds it."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from operator import index
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ..._unpromised import internal
from ...grid import Cell, FaceDirection, GridFloor, MapLayer, get_face_movement
from ...paths import PathMap, edge_mask
from ...world import Change
from ...world._plain import canonical, plain
from ...world._texts import Texts
from .occupancy import Occupancy, cells_ahead, footprint
from .rule_book import RuleBook, RuleRows, TileRule, cost_of, stacked

if TYPE_CHECKING:
    from .._movers.tiles import DynamicTile
    from .realm import Realm
    from .walker import Walker

    Source = tuple[TileRule, MapLayer[DynamicTile] | None, int, DynamicTile | None]


@dataclass(frozen=True, slots=True)
class CellRuleChanged(Change):
    """A cell has another rule of its own, or none."""

    terrain: Terrain
    x: int
    y: int
    old: TileRule | None
    new: TileRule | None


class Terrain:
    """A floor under a realm's rules, from `Realm.add_floor`. It follows every edit of the floor.

    A cell's rule is that of its static tiles, from back to front, and then its own.
    """

    def __init__(self, realm: Realm, floor: GridFloor[DynamicTile], rules: RuleBook) -> None:
        self.realm = realm
        """The realm that it belongs to."""
        self.floor = floor
        """The floor that it gives a meaning to."""
        self._occupancy = Occupancy()
        self._cells: dict[Cell, TileRule] = {}
        self._tile_rules: RuleRows | None = None
        self._cell_rules: RuleRows | None = None
        self._texts = Texts()
        self._use(rules)
        floor.add_hook(
            on_update_layer=lambda layers: self._reset(),
            on_resize_layer=lambda layer, width, height: self._reset(),
            on_update_layer_block=lambda layer, num, x, y: self._refresh_cell(x, y),
            on_update_layer_area=lambda layer, *area: self._refresh_area(*area),
        )

    def __repr__(self) -> str:
        return f'<Terrain of floor "{self.floor.name}">'

    @property
    def rules(self) -> RuleBook:
        """The rules that it was given: the realm's, and the floor's own."""
        return self._rules

    @property
    def path_map(self) -> PathMap:
        """The floor for paths and sight, with boxes as walls. A resize makes a new one."""
        return self._map(boxes=True)

    @property
    def walkers(self) -> tuple[Walker, ...]:
        """Those on the floor, oldest tile first."""
        return self._occupancy.walkers()

    def walkers_at(self, x: int, y: int) -> tuple[Walker, ...]:
        """Those who stand on a cell or have reserved it, oldest tile first."""
        return self._occupancy.at((x, y))

    def in_bounds(self, x: int, y: int) -> bool:
        """Whether a cell lies in the box around all the layers."""
        left, top, width, height = self._box
        return 0 <= x - left < width and 0 <= y - top < height

    def rule_at(self, x: int, y: int) -> TileRule:
        """The rule of a cell's static tiles, together with its own."""
        rule = self._rule_of(tuple([layer.get_block(x, y) for layer in self._layers]))
        own = self._cells.get((x, y))
        return rule if own is None else rule | own

    def set_cell_rule(self, x: int, y: int, rule: TileRule | None) -> None:
        """Give a cell a rule of its own, in place of any that it has. None takes it away."""
        if not isinstance(rule, TileRule | None):
            raise TypeError(f"expected a TileRule or None, not {rule!r}")
        x, y = cell = index(x), index(y)
        old = self._cells.pop(cell, None)
        if rule is not None:
            self._cells[cell] = rule
        if rule != old:
            self._cell_rules = None
            self._refresh_cell(x, y)
            self.floor.journal.write(CellRuleChanged(self, x, y, old, rule))

    def snapshot(self) -> dict[str, Any]:
        """Its rules and its walkers as plain data."""
        tiles, cells = (json.loads(rows.text) for rows in self._kept_rules())
        return {"tiles": tiles, "cells": cells, "walkers": self._walker_rows()}

    @property
    @internal
    def cell_rules(self) -> Mapping[Cell, TileRule]:
        """The rules that cells have of their own."""
        return self._cells

    @internal
    def sources(self, x: int, y: int) -> Iterator[Source]:
        """Each rule on a cell with its layer, number and dynamic tile."""
        return self._sources(x, y)

    @internal
    def tile_rule_rows(self) -> RuleRows:
        """The rules of tiles as its snapshot has them."""
        return self._kept_rules()[0]

    def _capture(self) -> dict[str, Any]:
        """Its snapshot, with no trip through JSON for the rules, which are most of it."""
        tiles, cells = self._kept_rules()
        return {"tiles": tiles.data, "cells": cells.data, "walkers": plain(self._walker_rows())}

    def _walker_rows(self) -> list[dict[str, Any]]:
        return [walker.snapshot() for walker in self.walkers]

    def _text(self, *, tile_rules: bool = True) -> bytes:
        tiles, cells = self._kept_rules()
        return b'{"cells":%b,"tiles":%b,"walkers":%b}' % (
            cells.text,
            tiles.text if tile_rules else b"null",
            self._texts.rows(self.walkers, canonical),
        )

    def _kept_rules(self) -> tuple[RuleRows, RuleRows]:
        """Those of tiles and of cells. They seldom change, and each move may take a snapshot."""
        if self._tile_rules is None:
            self._tile_rules = RuleRows({(num,): rule for num, rule in self._rules.tiles.items()})
        if self._cell_rules is None:
            self._cell_rules = RuleRows(self._cells)
        return self._tile_rules, self._cell_rules

    def _restore(self, data: Mapping[str, Any]) -> None:
        """Take the rules of a snapshot. The journal hears of each cell that differs."""
        (tile_rules, cell_rules), read = self._kept_rules(), TileRule._from_snapshot
        if data["tiles"] != tile_rules.data:
            own = self._cells
            self._use(RuleBook({num: read(rule) for num, rule in data["tiles"]}, self._rules.cells))
            self._cells = own
        if data["cells"] != cell_rules.data:
            cells = {(x, y): read(rule) for x, y, rule in data["cells"]}
            for x, y in sorted(cells.keys() | self._cells.keys()):
                self.set_cell_rule(x, y, cells.get((x, y)))

    def _use(self, rules: RuleBook) -> None:
        self._rules = rules
        self._tile_rules = self._cell_rules = None
        self._has_ice = any(rule.slippery for rule in rules.tiles.values())
        self._cells = dict(rules.cells.get(self.floor.name, {}))
        self._stacks: dict[tuple[int, ...], TileRule] = {}
        self._reset()

    def _reset(self) -> None:
        self._layers = self.floor.layers
        self._maps: dict[bool, PathMap] = {}
        for crowd in self._occupancy.crowds:
            crowd._ground = None
        filled = [layer for layer in self._layers if layer.width and layer.height]
        left = min((layer.origin[0] for layer in filled), default=0)
        top = min((layer.origin[1] for layer in filled), default=0)
        right = max((layer.origin[0] + layer.width for layer in filled), default=0)
        bottom = max((layer.origin[1] + layer.height for layer in filled), default=0)
        self._box = left, top, right - left, bottom - top

    def _rule_of(self, stack: tuple[int, ...]) -> TileRule:
        if stack not in self._stacks:
            # The rule of number 0 is for a cell that is empty on every layer.
            nums = [num for num in stack if num] or [0]
            self._stacks[stack] = stacked(tuple(map(self._rules.rule_of, nums)))
        return self._stacks[stack]

    def _sources(self, x: int, y: int) -> Iterator[Source]:
        """Each rule on a cell with its layer, number and dynamic tile, for triggers and stairs."""
        rule_of = self._rules.rule_of
        static = [(layer, num) for layer in self._layers if (num := layer.get_block(x, y))]
        yield from ((rule_of(num), layer, num, None) for layer, num in static)
        if not static and self.in_bounds(x, y):
            yield rule_of(0), None, 0, None
        tiles = [t for layer in self._layers for t in layer.dynamic_layer._by_cell.get((x, y), ())]
        tiles += [walker.tile for walker in self.walkers_at(x, y)]
        for tile in sorted(set(tiles), key=lambda tile: tile.id):
            if tile.num:
                yield rule_of(tile.num), tile.layer.map_layer, tile.num, tile
        if (x, y) in self._cells:
            yield self._cells[x, y], None, 0, None

    def _boxes_at(self, x: int, y: int) -> list[MapLayer[DynamicTile]]:
        nums = ((layer, layer.get_block(x, y)) for layer in self._layers)
        return [layer for layer, num in nums if num and self._rules.rule_of(num).pushable]

    def _can_step(
        self,
        cell: Cell,
        direction: FaceDirection,
        size: tuple[int, int],
        *,
        boxes: bool = True,
        obstacles: tuple[Cell, ...] = (),
    ) -> bool:
        path_map, diagonals = self._map(boxes), self.realm.diagonals
        dx, dy = get_face_movement(direction)
        target = cell[0] + dx, cell[1] + dy
        if all(self.in_bounds(*c) for c in footprint(cell, size) + footprint(target, size)):
            return path_map.can_step(
                cell, direction, diagonals=diagonals, size=size, obstacles=obstacles
            )
        # Across the map's edge, which only `allow_out_bound` lets a walker do, the outside is open.
        entered = (c for c in cells_ahead(cell, target, size) if self.in_bounds(*c))
        return not obstacles and not any(path_map.is_solid(*c) for c in entered)

    def _map(self, boxes: bool) -> PathMap:
        """The map with pushable tiles as walls, or the one without them. Each is made on demand."""
        if boxes not in self._maps:
            left, top, width, height = self._box
            self._maps[boxes] = PathMap(width, height, (left, top))
            self._write_area(boxes, *self._box)
        return self._maps[boxes]

    def _refresh_cell(self, x: int, y: int) -> None:
        for boxes in self._maps:
            self._write_cell(boxes, x, y)
        for crowd in self._occupancy.crowds:
            if crowd._ground is not None:
                crowd._ground.mark_cell(x, y)

    def _refresh_area(self, x: int, y: int, width: int, height: int) -> None:
        for boxes in self._maps:
            self._write_area(boxes, x, y, width, height)
        for crowd in self._occupancy.crowds:
            if crowd._ground is not None:
                crowd._ground.mark_area(x, y, width, height)

    def _write_cell(self, boxes: bool, x: int, y: int) -> None:
        if self.in_bounds(x, y):
            rule = self.rule_at(x, y)
            self._maps[boxes].set_cell(
                x,
                y,
                cost=cost_of(rule, boxes=boxes),
                opaque=rule.opaque,
                no_enter=rule.no_enter,
                no_leave=rule.no_leave,
            )

    def _rules_in(
        self, x: int, y: int, width: int, height: int
    ) -> tuple[list[TileRule], NDArray[np.intp]]:
        """The rules of an area's static tiles, and rows that say which of them each cell has."""
        # A map has few different stacks of tiles: number them, and judge each once.
        areas = [layer.get_map_data(x, y, width, height).ravel() for layer in self._layers]
        kinds: NDArray[np.intp] = np.zeros(width * height, np.intp)
        for area in areas:
            keys = kinds.astype(np.int64) << 32 | area  # `intp` has 32 bits on the web
            _, first, kinds = np.unique(keys, return_index=True, return_inverse=True)
        rules = [self._rule_of(tuple(area.item(at) for area in areas)) for at in first]
        return rules, kinds.reshape(height, width)

    def _write_area(self, boxes: bool, x: int, y: int, width: int, height: int) -> None:
        if not (width and height and self._layers):
            return
        rules, kinds = self._rules_in(x, y, width, height)
        self._maps[boxes].set_area(
            x,
            y,
            cost=np.array([cost_of(rule, boxes=boxes) for rule in rules])[kinds],
            opaque=np.array([rule.opaque for rule in rules])[kinds],
            no_enter=np.array([edge_mask(rule.no_enter) for rule in rules])[kinds],
            no_leave=np.array([edge_mask(rule.no_leave) for rule in rules])[kinds],
        )
        for column, row in self._cells:
            if 0 <= column - x < width and 0 <= row - y < height:
                self._write_cell(boxes, column, row)
