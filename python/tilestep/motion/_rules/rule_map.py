"""What each cell of a floor means, whoever is on it."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from ...grid import Board, Cell, FaceDirection, GridFloor, MapLayer
from ...paths import Diagonals, PathMap, edge_mask
from ...paths._internal import Spot, Storeys
from .._movers.tiles import DynamicTile
from .footprints import Size, cells_ahead, footprint
from .rule_book import RuleBook, RuleRows, TileRule, cost_of
from .storeys import AIR, ROCK, RaisedCells, rule_on

Area = tuple[int, int, int, int]
Source = tuple[TileRule, MapLayer[DynamicTile] | None, int, DynamicTile | None]
"""A rule, with the layer, number and dynamic tile that bring it to a cell."""
_USUAL = True, 0


class RuleMap:
    """Follows every edit of a floor. A cell has the rules of its static tiles, then its own.

    `top` is its highest storey. On most floors that is 0, and nothing more of storeys is asked.
    """

    # The C of plain steps reads these, by name.
    __slots__ = ("__dict__", "_usual", "may_have_ice", "top")

    board: Board
    _usual: object
    """The C's own form of the usual `path_map`, once that is made."""

    def __init__(
        self,
        floor: GridFloor[DynamicTile],
        rules: RuleBook,
        diagonals: Callable[[], Diagonals],
        fast_routes: bool,
    ) -> None:
        self.floor, self.diagonals, self.fast_routes = floor, diagonals, fast_routes
        self.on_edit: Callable[[Area | None], object] = bool
        """Hears of an area whose rules may have changed; of None if all is new."""
        self.edits = 0
        """Goes up whenever the rule of any cell may have changed."""
        self.use(rules)
        floor.add_hook(
            on_update_layer=lambda layers: self._reset(),
            on_resize_layer=lambda layer, width, height: self._reset(),
            on_update_layer_block=lambda layer, num, x, y: self._refresh_cell(x, y),
            on_update_layer_area=lambda layer, *area: self._refresh_area(area),
        )

    def use(self, rules: RuleBook, cells: dict[Cell, TileRule] | None = None) -> None:
        """Take these rules. Cells have those of the book, unless `cells` are given."""
        self.rules = rules
        self.cells = dict(rules.cells.get(self.floor.name, {})) if cells is None else cells
        self._rows: tuple[RuleRows | None, RuleRows | None] = None, None
        self._has_ice = any(rule.slippery for rule in rules.tiles.values())
        self.may_have_ice = self._has_ice or any(it.slippery for it in self.cells.values())
        """If not, a step that has landed need not look."""
        self._stacks: dict[tuple[tuple[int, ...], int], TileRule] = {}
        self._joined: dict[Cell, tuple[TileRule, TileRule, TileRule]] = {}
        self._raised = RaisedCells(rules)
        self._reset()

    def set_cell_rule(self, cell: Cell, rule: TileRule | None) -> TileRule | None:
        """Give a cell a rule of its own, or none, and return the one that it had."""
        old = self.cells.pop(cell, None)
        if rule is not None:
            self.cells[cell] = rule
            self.may_have_ice |= rule.slippery
        if rule != old:
            self._rows = self._rows[0], None
            self._refresh_cell(*cell)
        return old

    def rows(self) -> tuple[RuleRows, RuleRows]:
        """The rules of tiles and of cells. They seldom change, and each move takes a snapshot."""
        tiles, cells = self._rows
        tiles = tiles or RuleRows({(num,): rule for num, rule in self.rules.tiles.items()})
        self._rows = rows = tiles, cells or RuleRows(self.cells)
        return rows

    def in_bounds(self, x: int, y: int) -> bool:
        """Whether a cell lies in `box`, which is around all the layers."""
        left, top, width, height = self.box
        return 0 <= x - left < width and 0 <= y - top < height

    def rule_at(self, x: int, y: int, storey: int = 0) -> TileRule:
        """The rule of a cell's static tiles, together with its own."""
        rule = self._rule_of(tuple([layer.get_block(x, y) for layer in self._layers]), storey)
        own = self.cells.get((x, y))
        if own is None or own.storey != storey:
            return rule
        if rule is AIR or rule is ROCK:
            return own
        known = self._joined.get((x, y))
        if known is None or known[0] is not rule or known[1] is not own:
            known = self._joined[x, y] = rule, own, rule | own
        return known[2]

    def has_surface(self, cell: Cell, storey: int) -> bool:
        """Whether a storey has anything on a cell, be it solid."""
        rule = self.rule_at(*cell, storey)
        return rule is not AIR and rule is not ROCK

    def storey_for(self, cell: Cell, wish: int) -> int:
        """The storey of one who is put on a cell: the one wished for, or the lowest with room."""
        there = [it for it in (wish, *range(self.top + 1)) if self.has_surface(cell, it)] or [0]
        return next((it for it in there if not self.rule_at(*cell, it).solid), there[0])

    def storey_after(self, spot: Spot, target: Cell, size: Size = (1, 1)) -> int:
        """The storey on which a step ends. It is the same unless the step takes a ramp."""
        if not self.top or size != (1, 1):
            return spot[1]
        storey = self.storeys().storey_after(spot, target)
        return spot[1] if storey is None else storey

    def is_slippery(self, cell: Cell, storey: int = 0) -> bool:
        """As the cell's rule says. It is asked after every step, and most maps have no ice."""
        return (self._has_ice or cell in self.cells) and self.rule_at(*cell, storey).slippery

    def sources(self, x: int, y: int, others: list[DynamicTile]) -> list[Source]:
        """Each rule on a cell: of static tiles, of dynamic ones and `others`, and its own."""
        rule_of, cell, tiles = self.rules.rule_of, (x, y), set(others)
        found: list[Source] = []
        for layer in self._layers:
            tiles.update(layer.dynamic_layer.unsorted_at(cell))
            if num := layer.get_block(x, y):
                found.append((rule_of(num), layer, num, None))
        if not found and self.in_bounds(x, y):
            found.append((rule_of(0), None, 0, None))
        for tile in sorted(tiles, key=lambda tile: tile.id) if len(tiles) > 1 else tiles:
            if num := tile.num:
                found.append((rule_of(num), tile.layer.map_layer, num, tile))
        if cell in self.cells:
            found.append((self.cells[cell], None, 0, None))
        return found

    def boxes_at(self, x: int, y: int, storey: int = 0) -> list[MapLayer[DynamicTile]]:
        """The layers that have a static, pushable tile on a cell."""
        nums = ((layer, layer.get_block(x, y)) for layer in self._layers)
        rules = ((layer, self.rules.rule_of(num)) for layer, num in nums if num)
        return [layer for layer, rule in rules if rule.pushable and rule.storey == storey]

    def can_step(
        self,
        cell: Cell,
        direction: FaceDirection,
        size: Size,
        *,
        boxes: bool = True,
        obstacles: tuple[Cell, ...] = (),
        storey: int = 0,
    ) -> bool:
        """Whether the ground allows a step. Pushable tiles are walls if `boxes`."""
        path_map, target = self.path_map(boxes, storey), self.board.neighbour(cell, direction)
        if all(self.in_bounds(*c) for c in footprint(cell, size) + footprint(target, size)):
            if self.top and size == (1, 1):
                spot = cell, storey
                return self.storeys(boxes).can_step(spot, direction, self.diagonals(), obstacles)
            return path_map.can_step(
                cell, direction, diagonals=self.diagonals(), size=size, obstacles=obstacles
            )
        # Across the map's edge, which only `allow_out_bound` lets a walker do, the outside is open.
        entered = (c for c in cells_ahead(cell, target, size) if self.in_bounds(*c))
        return not obstacles and not any(path_map.is_solid(*c) for c in entered)

    def path_map(self, boxes: bool = True, storey: int = 0) -> PathMap:
        """The map with pushable tiles as walls, or the one without them. Each is made on demand."""
        if (key := (boxes, storey)) not in self._maps:
            left, top, width, height = self.box
            made = PathMap(width, height, (left, top), board=self.board)
            self._write_area(made, *key, self.box)
            self._maps[key] = made
            if key == _USUAL:
                self._usual = made.native
        return self._maps[key]

    def storeys(self, boxes: bool = True) -> Storeys:
        """The maps of all its storeys, for steps and searches that may take ramps."""
        if boxes not in self._storeys:
            maps = (self.path_map(boxes, storey).native for storey in range(self.top + 1))
            self._storeys[boxes] = Storeys(maps, self.board)
        return self._storeys[boxes]

    def one_storey(self, storey: int) -> Storeys:
        """The same for one storey, which is then storey 0."""
        return Storeys([self.path_map(True, storey).native], self.board)

    def _reset(self) -> None:
        self.edits += 1
        self._layers = self.floor.layers
        self._maps: dict[tuple[bool, int], PathMap] = {}
        self._usual = None
        self._storeys: dict[bool, Storeys] = {}
        self._raised.survey(self._layers, self.cells)
        self.board, self.top = self.floor.board, self._raised.top
        filled = [layer for layer in self._layers if layer.width and layer.height]
        left = min((layer.origin[0] for layer in filled), default=0)
        top = min((layer.origin[1] for layer in filled), default=0)
        right = max((layer.origin[0] + layer.width for layer in filled), default=0)
        bottom = max((layer.origin[1] + layer.height for layer in filled), default=0)
        self.box: Area = left, top, right - left, bottom - top
        self.on_edit(None)

    def _rule_of(self, stack: tuple[int, ...], storey: int) -> TileRule:
        if (rule := self._stacks.get((stack, storey))) is None:
            rule = self._stacks[stack, storey] = rule_on(storey, stack, self.rules)
        return rule

    def _refresh_cell(self, x: int, y: int) -> None:
        self.edits += 1
        if self.top or self._raised.has_raised_tiles or (x, y) in self.cells:
            self._raised.look_at((x, y), self._layers, self.cells)
            if self._raised.top != self.top:
                self._reset()
        for (boxes, storey), path_map in self._maps.items():
            self._write_cell(path_map, boxes, storey, x, y)
        self.on_edit((x, y, 1, 1))

    def _refresh_area(self, area: Area) -> None:
        self.edits += 1
        self._raised.survey(self._layers, self.cells)
        if self._raised.top != self.top:
            self._reset()
        for (boxes, storey), path_map in self._maps.items():
            self._write_area(path_map, boxes, storey, area)
        self.on_edit(area)

    def _write_cell(self, path_map: PathMap, boxes: bool, storey: int, x: int, y: int) -> None:
        if self.in_bounds(x, y):
            rule = self.rule_at(x, y, storey)
            if self.top:
                path_map.set_storey(x, y, [[rule.ramp]], [[rule is AIR or rule is ROCK]])
            path_map.set_cell(
                x,
                y,
                cost=cost_of(rule, boxes=boxes),
                opaque=rule.opaque,
                no_enter=rule.no_enter,
                no_leave=rule.no_leave,
            )

    def rules_in(
        self, x: int, y: int, width: int, height: int, storey: int = 0
    ) -> tuple[list[TileRule], NDArray[np.intp]]:
        """The rules of an area's static tiles, and rows that say which of them each cell has."""
        # A map has few different stacks of tiles: number them, and judge each once.
        areas = [layer.get_map_data(x, y, width, height).ravel() for layer in self._layers]
        kinds: NDArray[np.intp] = np.zeros(width * height, np.intp)
        for area in areas:
            keys = kinds.astype(np.int64) << 32 | area  # `intp` has 32 bits on the web
            _, first, kinds = np.unique(keys, return_index=True, return_inverse=True)
        rules = [self._rule_of(tuple(area.item(at) for area in areas), storey) for at in first]
        return rules, kinds.reshape(height, width)

    def _write_area(self, path_map: PathMap, boxes: bool, storey: int, area: Area) -> None:
        x, y, width, height = area
        if not (width and height and self._layers):
            return
        rules, kinds = self.rules_in(x, y, width, height, storey)
        if self.top:
            ramps, voids = [it.ramp for it in rules], [it is AIR or it is ROCK for it in rules]
            path_map.set_storey(x, y, np.array(ramps)[kinds], np.array(voids)[kinds])
        path_map.set_area(
            x,
            y,
            cost=np.array([cost_of(rule, boxes=boxes) for rule in rules])[kinds],
            opaque=np.array([rule.opaque for rule in rules])[kinds],
            no_enter=np.array([edge_mask(rule.no_enter, self.board) for rule in rules])[kinds],
            no_leave=np.array([edge_mask(rule.no_leave, self.board) for rule in rules])[kinds],
        )
        for column, row in self.cells:
            if 0 <= column - x < width and 0 <= row - y < height:
                self._write_cell(path_map, boxes, storey, column, row)
