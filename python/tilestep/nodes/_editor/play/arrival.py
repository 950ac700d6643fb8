"""Where the hero begins on a floor that is played from the editor."""

from __future__ import annotations

from collections.abc import Iterator

from godot import Marker2D

from ...._data.words import quoted
from ....grid import Cell
from ....motion import Stairs, Terrain
from ....stories import Stories
from ..._layers.floor_binding import FloorNode
from ..._views.tree import cell_under, walk


def bring_hero(node: FloorNode, cell: Cell | None) -> None:
    """Put the hero on the free cell nearest to `cell`, or else at the floor's start.

    The start is the first of these that there is: where the hero stands on it, a `Marker2D` named
    Start, where stairs from another floor end, its own stairs, and its middle.
    """
    terrain, hero = node.realm.add_floor(node.floor), node.realm.hero
    if hero is None or (cell is None and hero.terrain is terrain):
        return
    wanted, board = cell or next(_starts(node, terrain)), terrain.floor.board
    cells = sorted(_cells(terrain), key=lambda it: board.length(it, wanted))
    for x, y in cells:
        is_painted = any(layer.get_block(x, y) for layer in terrain.floor.layers)
        if (is_painted or (x, y) == wanted) and terrain.path_map.fits((x, y), size=hero.size):
            # An opening scene has begun where he was, and would miss its cast.
            if (stories := node.world.part(Stories)) is not None:
                stories.free_player()
            hero.change_floor(terrain.floor.name, x, y)
            if node.is_inside_tree() and (camera := node.get_viewport().get_camera_2d()):
                camera.reset_smoothing()
            return
    raise LookupError(f"{quoted(terrain.floor.name)} has no free cell for the hero; paint some")


def _starts(node: FloorNode, terrain: Terrain) -> Iterator[Cell]:
    floor = terrain.floor
    layers = (it for member in node.grid_binding.members() for it in member.surfaces())
    if (layer := next((it for it in layers if it.tile_set), None)) is not None:
        for marker in walk(node):
            if isinstance(marker, Marker2D) and str(marker.name).lower() == "start":
                yield cell_under(marker, layer)
    for other in terrain.realm.open_terrains():
        for _, stairs in _stairs(other) if other is not terrain else ():
            if stairs.floor == floor.name and stairs.cell:
                yield stairs.cell
    own = sorted(_stairs(terrain), key=lambda it: it[1].floor != "previous")
    yield from (cell for cell, _ in own)
    yield floor.origin[0] + floor.width // 2, floor.origin[1] + floor.height // 2


def _stairs(terrain: Terrain) -> Iterator[tuple[Cell, Stairs]]:
    return ((cell, it) for cell in _cells(terrain) if (it := terrain.rule_at(*cell).stairs))


def _cells(terrain: Terrain) -> Iterator[Cell]:
    (left, top), floor = terrain.floor.origin, terrain.floor
    return ((left + x, top + y) for y in range(floor.height) for x in range(floor.width))
