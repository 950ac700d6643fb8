"""What a Tiled map needs to be played alone: a place for the hero, and a camera."""

import math
import re

import numpy as np
from godot import Camera2D, Node2D, Rect2

from ...grid import TILE_MASK, Cell
from ...motion import Terrain

_HERO = re.compile(r"\s*(hero|player)[ _-]*(start|spawn|1)?\s*", re.IGNORECASE)
_ROWS_IN_VIEW = 20


def names_hero(name: str) -> bool:
    """Whether a name marks the hero, as `hero`, `Player` and `player-start` do."""
    return _HERO.fullmatch(name) is not None


def free_cell(terrain: Terrain, covered: list[Cell]) -> Cell:
    """Where to begin: near the middle, on open ground with a way out, as far as there is any."""
    floor = terrain.floor
    (left, top), shape = floor.origin, (floor.height, floor.width)
    if not all(shape):
        return left, top
    blocking = [num for num, rule in terrain.rules.tiles.items() if rule.solid or rule.pushable]
    painted, blocked = np.zeros(shape, bool), np.zeros(shape, bool)
    for layer in floor.layers:
        cells = layer.get_map_data(left, top, floor.width, floor.height)
        painted |= cells != 0
        blocked |= (cells != 0) & (np.isin(cells & TILE_MASK, blocking) | np.isin(cells, blocking))
    if 0 in blocking:
        blocked |= ~painted
    solid = (cell for cell, rule in terrain.rules.cells.get(floor.name, {}).items() if rule.solid)
    for x, y in (*solid, *covered):
        if 0 <= x - left < floor.width and 0 <= y - top < floor.height:
            blocked[y - top, x - left] = True
    around = np.pad(~blocked, 1)
    way_out = around[:-2, 1:-1] | around[2:, 1:-1] | around[1:-1, :-2] | around[1:-1, 2:]
    merit = ~blocked * np.uint8(4) + way_out * np.uint8(2) + painted
    rows, columns = np.nonzero(merit == merit.max())
    best = np.argmin(abs(rows - floor.height // 2) + abs(columns - floor.width // 2))
    return left + int(columns[best]), top + int(rows[best])


def follow(hero: Node2D, area: Rect2, row_height: float) -> None:
    """Put a camera on the hero. It enlarges by whole steps, and keeps to an area of the canvas."""
    camera, screen = Camera2D(), hero.get_viewport_rect().size
    rows = min(_ROWS_IN_VIEW * row_height, max(area.size.y, area.size.x * screen.y / screen.x))
    zoom = max(1, math.floor(screen.y / max(rows, 8 * row_height)))
    camera.zoom *= zoom
    # A map that is smaller than the view stays in its middle.
    spare = (screen / zoom - area.size).maxf(0) / 2
    area = area.grow_individual(spare.x, spare.y, spare.x, spare.y)
    camera.limit_left, camera.limit_top = map(math.floor, area.position)
    camera.limit_right, camera.limit_bottom = map(math.ceil, area.end)
    hero.add_child(camera)
    camera.make_current()
