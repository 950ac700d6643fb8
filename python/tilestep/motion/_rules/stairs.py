"""Where stairs lead from a cell, and where a walker who comes to a floor is put."""

from ..._data.words import quoted
from ...grid import Cell
from .footprints import footprint
from .occupancy import Occupancy, Occupant
from .rule_book import ONWARD, Stairs


def stairs_at(walker: Occupant, cell: Cell) -> Stairs | None:
    """The frontmost on a cell of a walker's floor. Those of its own tile do not count."""
    sources = walker.occupancy.sources(*cell, walker.storey)
    rules = (rule for rule, _, _, tile in sources if tile is not walker.tile)
    flights = [rule.stairs for rule in rules if rule.stairs is not None]
    return flights[-1] if flights else None


def floor_beside(name: str, stairs: Stairs, order: list[str]) -> str:
    """The floor to which `next` or `previous` stairs lead from the floor `name`."""
    place = order.index(name) + ONWARD[stairs.floor] if name in order else -1
    if not 0 <= place < len(order):
        raise LookupError(
            f"stairs on floor {quoted(name)} lead to the {stairs.floor} floor, and there is none; "
            "name a floor in their rule, or set realm.floor_order"
        )
    return order[place]


def other_stairs(floor: Occupancy, stairs: Stairs, origin: str, near: Cell) -> Cell:
    """The nearest cell of a floor whose stairs lead back to where these `stairs` are."""
    back = next(word for word in ONWARD if word != stairs.floor)
    left, top, width, height = floor.map.box
    cells = [
        (x, y)
        for y in range(top, top + height)
        for x in range(left, left + width)
        for storey in range(floor.map.top + 1)
        if (found := floor.map.rule_at(x, y, storey).stairs) and found.floor in (back, origin)
    ]
    if not cells:
        raise LookupError(
            f"floor {quoted(floor.map.floor.name)} has no stairs back to {quoted(origin)} to "
            f'arrive on; paint a tile with "stairs: {back}" there, or give these stairs a "to"'
        )
    return min(cells, key=lambda cell: floor.map.board.distance(cell, near))


def is_walled(walker: Occupant, floor: Occupancy, cell: Cell) -> bool:
    """Whether a walker would stand in something solid that is no box."""
    storey = floor.map.storey_for(cell, 0)
    is_solid = any(floor.map.rule_at(*c, storey).solid for c in footprint(cell, walker.size))
    return is_solid and not floor.map.boxes_at(*cell, storey)


def free_cell(walker: Occupant, floor: Occupancy, start: Cell) -> Cell:
    """The nearest cell, on foot, that no walker or box has taken; failing that, `start`."""
    taken, ground = floor.on_any_storey(walker), floor.map
    cells, seen = [start], {start}
    for cell in cells:
        storey = ground.storey_for(cell, 0)
        if not any(c in taken or ground.boxes_at(*c, storey) for c in footprint(cell, walker.size)):
            return cell
        for side in ground.board.sides:
            near = ground.board.neighbour(cell, side)
            if near in seen or not all(ground.in_bounds(*c) for c in footprint(near, walker.size)):
                continue
            if ground.can_step(cell, side, walker.size, boxes=False, storey=storey):
                seen.add(near)
                cells.append(near)
    return start
