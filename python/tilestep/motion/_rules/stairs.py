"""Taking a walker to another floor."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...grid import Cell, FaceDirection, get_face_movement
from .hero_config import AutoSaveMoment
from .occupancy import footprint
from .rule_book import SIDES

if TYPE_CHECKING:
    from .terrain import Terrain
    from .walker import Walker


def change_floor(
    walker: Walker, terrain: Terrain, cell: Cell, face: FaceDirection = FaceDirection.UNKNOWN
) -> None:
    """Put a walker on a floor: on the layer of the same name as its own, or else the front one."""
    tile, old, floor = walker.tile, walker.terrain, terrain.floor
    if tile.deleted:
        raise RuntimeError(f"{tile!r} was deleted or turned static, and cannot change floors")
    if not floor.layers or not terrain.in_bounds(*cell):
        raise ValueError(f'{tile!r} cannot go to {cell}: that is outside floor "{floor.name}"')
    layer = floor.get_layer(tile.layer.map_layer.name) or floor.layers[-1]
    if (landing := _free_cell(walker, terrain, cell)) is None:
        raise ValueError(f'{tile!r} cannot go to {cell}: that is solid on floor "{floor.name}"')
    walker._before_move()
    if walker.mover.controller is not None:
        walker.mover.controller.stop()
    layer.dynamic_layer.adopt(tile, *landing)
    if face:
        tile.set_face_direction(face)
    if terrain is not old:
        realm = walker.realm
        realm._turns.release_all()  # Its followers may have lost it.
        realm.world._scheduler.notify(realm._hooks["on_change_floor"], walker, old, terrain)
        walker.mover._auto_save(AutoSaveMoment.FLOOR_CHANGED)


def _free_cell(walker: Walker, terrain: Terrain, start: Cell) -> Cell | None:
    """The nearest cell, on foot, that no walker or box has taken, else `start`. None if solid."""
    is_solid = any(terrain.rule_at(*c).solid for c in footprint(start, walker.size))
    if is_solid and not terrain._boxes_at(*start) and not walker.mover.get_config().ignore_terrain:
        return None
    taken = terrain._occupancy.against(walker)
    cells, seen = [start], {start}
    for cell in cells:
        if not any(c in taken or terrain._boxes_at(*c) for c in footprint(cell, walker.size)):
            return cell
        for side in SIDES:
            dx, dy = get_face_movement(side)
            near = cell[0] + dx, cell[1] + dy
            if near in seen or not all(terrain.in_bounds(*c) for c in footprint(near, walker.size)):
                continue
            if terrain._can_step(cell, side, walker.size, boxes=False):
                seen.add(near)
                cells.append(near)
    return start
