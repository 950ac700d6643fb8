"""From the rules' cells to the picture's pixels."""

from godot import Rect2, Vector2

from tilestep import Cell, DynamicTile, Floor
from tilestep.nodes import GridLayer, GridLevel, TileView

CELL = 16
"""The side of a cell, in pixels."""


def middle_of(cell: Cell) -> Vector2:
    """The centre of a cell."""
    return Vector2((cell[0] + 0.5) * CELL, (cell[1] + 0.5) * CELL)


def rect_of(floor: Floor) -> Rect2:
    """All that is painted on a floor."""
    x, y = floor.origin
    return Rect2(x * CELL, y * CELL, floor.width * CELL, floor.height * CELL)


def view_of(level: GridLevel, tile: DynamicTile | None) -> TileView | None:
    """The node that shows someone, if they are on this level."""
    if tile is None or tile.deleted or tile.layer.map_layer.floor is not level.floor:
        return None
    return level.child(tile.layer.map_layer.name, GridLayer).view_of(tile)
