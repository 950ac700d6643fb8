"""Where stairs lead from a cell, and where a walker who comes to a floor is put."""

from ...grid import Cell, get_face_movement
from .footprints import footprint
from .occupancy import Occupancy, Occupant
from .rule_book import SIDES, Stairs


def stairs_at(walker: Occupant, cell: Cell) -> Stairs | None:
    """The frontmost on a cell of a walker's floor. Those of its own tile do not count."""
    rules = (
        rule for rule, _, _, tile in walker.occupancy.sources(*cell) if tile is not walker.tile
    )
    flights = [rule.stairs for rule in rules if rule.stairs is not None]
    return flights[-1] if flights else None


def is_walled(walker: Occupant, floor: Occupancy, cell: Cell) -> bool:
    """Whether a walker would stand in something solid that is no box."""
    is_solid = any(floor.map.rule_at(*c).solid for c in footprint(cell, walker.size))
    return is_solid and not floor.map.boxes_at(*cell)


def free_cell(walker: Occupant, floor: Occupancy, start: Cell) -> Cell:
    """The nearest cell, on foot, that no walker or box has taken; failing that, `start`."""
    taken, ground = floor.against(walker), floor.map
    cells, seen = [start], {start}
    for cell in cells:
        if not any(c in taken or ground.boxes_at(*c) for c in footprint(cell, walker.size)):
            return cell
        for side in SIDES:
            dx, dy = get_face_movement(side)
            near = cell[0] + dx, cell[1] + dy
            if near in seen or not all(ground.in_bounds(*c) for c in footprint(near, walker.size)):
                continue
            if ground.can_step(cell, side, walker.size, boxes=False):
                seen.add(near)
                cells.append(near)
    return start
