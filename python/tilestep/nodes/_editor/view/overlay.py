"""The rules of a floor's cells, drawn over them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from godot import (
    CanvasItem,
    TileMapLayer,
    TileSet,
    TileSetAtlasSource,
    Transform2D,
    Vector2,
    Vector2i,
)

from ....grid import Cell
from ....motion import Terrain, TileRule
from ..._views.painted_cells import write_cells
from ..._views.tile_table import TileTable
from ..rule_words import describe
from ..scene import ShownFloor
from .badges import Badges, marks_of

_PLAIN = TileRule()


class RuleOverlay:
    """A TileMapLayer of badges in the floor's shape, so the engine draws it at any size."""

    def __init__(self, floor: ShownFloor) -> None:
        assert floor.grid is not None
        self._grid, badges = floor.grid, Badges(floor.grid)
        self._shrink = Transform2D().scaled(Vector2.ONE / badges.zoom)
        self.node = TileMapLayer()
        self.node.collision_enabled = self.node.navigation_enabled = False
        self.node.texture_filter = CanvasItem.TEXTURE_FILTER_LINEAR_WITH_MIPMAPS
        self.node.show_behind_parent = True
        tile_set = TileSet()
        for name in ("tile_shape", "tile_layout", "tile_offset_axis"):
            tile_set.set(name, floor.grid.tile_set.get(name))
        tile_set.tile_size = badges.size
        rules, cells = _rules_by_cell(floor.terrain)
        self.marks = {mark for rule in rules for mark in marks_of(rule)}
        """Those that it shows."""
        for index, rule in enumerate(rules):
            source = TileSetAtlasSource()
            source.use_texture_padding, source.texture_region_size = False, badges.size
            source.texture = badges.picture(rule)
            source.create_tile(Vector2i())
            tile_set.add_source(source, index)
        self.node.tile_set, table = tile_set, TileTable(tile_set)
        numbers = np.array([0, *(table.num_at((it, 0, 0, 0)) for it in range(len(rules)))])
        write_cells(self.node, table, numbers.astype(np.uint32)[cells], floor.terrain.floor.origin)

    def follow(self, view: Transform2D) -> None:
        """Lie on the floor, as the 2D view shows that now."""
        self.node.transform = view * self._grid.global_transform * self._shrink


def hover_text(floor: ShownFloor, cell: Cell) -> str:
    """A cell's place, the names of its tiles, and its rule on each storey."""
    terrain, place = floor.terrain, f"({cell[0]}, {cell[1]})"
    if not terrain.in_bounds(*cell):
        return f"{place} is off the map"
    painted = zip(floor.layers, terrain.floor.layers_as_added, strict=False)
    names = (floor.table(node).name_of(layer.get_block(*cell)) for node, layer in painted)
    rules = "; ".join(filter(None, map(describe, _storeys(terrain, cell)))) or "free"
    return f"{place} {' + '.join(filter(None, names))}".rstrip() + f": {rules}"


def _storeys(terrain: Terrain, cell: Cell) -> Iterator[TileRule]:
    """The ground's rule, and that of each storey on which the cell has something."""
    own = {rule.storey for rule, *_ in terrain.sources(*cell)}
    own |= {terrain.rules.rule_of(it.get_block(*cell)).storey for it in terrain.floor.layers}
    for storey in sorted({0, *own}):
        yield replace(terrain.rule_at(*cell, storey), storey=storey)


def _rules_by_cell(terrain: Terrain) -> tuple[list[TileRule], np.ndarray]:
    """The rules that are not plain, and for each cell 0 or the place of its rule from 1."""
    floor, found = terrain.floor, {_PLAIN: 0}
    left, top = floor.origin

    def place_of(cell: Cell) -> int:
        ground, *above = _storeys(terrain, cell)
        # What is solid up there is not solid for those who walk below.
        for rule in above:
            ground |= replace(rule, solid=False)
        is_painted = any(layer.get_block(*cell) for layer in floor.layers)
        if not is_painted and cell not in terrain.cell_rules:  # The void would drown the map.
            return 0
        ground = replace(ground, slippery=ground.slippery and not ground.solid)
        return found.setdefault(ground, len(found))

    # The terrain is asked once for each stack of tiles, since a large floor has few of those.
    stacks = np.zeros(floor.height * floor.width, np.int64)
    for layer in floor.layers:
        kinds, which = np.unique(layer.cells.ravel(), return_inverse=True)
        stacks = np.unique(stacks * len(kinds) + which, return_inverse=True)[1]
    special = [
        (y - top) * floor.width + x - left for x, y in terrain.cell_rules if terrain.in_bounds(x, y)
    ]
    stacks[special] = -1 - np.arange(len(special))
    _, firsts, which = np.unique(stacks, return_index=True, return_inverse=True)
    places = [
        place_of((left + it % floor.width, top + it // floor.width)) for it in firsts.tolist()
    ]
    return list(found)[1:], np.array(places, np.intp)[which].reshape(floor.height, floor.width)
