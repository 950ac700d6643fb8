"""A TileSet's shape as the rules know it, and what a floor's storeys mean for drawing."""

from godot import TileMapLayer, TileSet, Vector2, Vector2i

from ...grid import Board, BoardLayout, BoardShape, FaceDirection
from ...motion import DynamicTile

AS_HEXAGONS = "tilestep_hexagons"
"""The meta of a TileSet whose half-offset squares stand in for hexagons of other proportions."""


def board_of(tile_set: TileSet) -> Board:
    """Its Tile Shape, Tile Layout and Tile Offset Axis."""
    shape, layout = tuple(BoardShape)[tile_set.tile_shape], tuple(BoardLayout)[tile_set.tile_layout]
    shape = BoardShape.HEXAGON if tile_set.has_meta(AS_HEXAGONS) else shape
    return Board(shape, layout, tile_set.tile_offset_axis == TileSet.TILE_OFFSET_AXIS_VERTICAL)


def grid_of(layer: TileMapLayer) -> list[Vector2]:
    """The centre of cell (0, 0), a cell's step each way, and the shift of odd columns and rows."""
    first, right, below, far_right, far_below = (
        layer.map_to_local(Vector2i(*cell)) for cell in ((0, 0), (1, 0), (0, 1), (2, 0), (0, 2))
    )
    across, down = (far_right - first) / 2, (far_below - first) / 2
    return [first, across, down, right - first - across, below - first - down]


def side_along(layer: TileMapLayer, board: Board, way: Vector2) -> FaceDirection:
    """The side of a cell that lies most nearly along a direction on the screen."""
    to_screen, centre = layer.get_global_transform_with_canvas(), layer.map_to_local(Vector2i())

    def nearness(side: FaceDirection) -> float:
        step = layer.map_to_local(Vector2i(*board.neighbour((0, 0), side))) - centre
        return float(to_screen.basis_xform(step).normalized().dot(way))

    return max(board.sides, key=nearness)


def lift_of(tile: DynamicTile) -> int:
    """How far before its layer a tile must be drawn, to cover the bridge or ramp that it is on."""
    if (walker := tile.walker) is None or not (ground := walker.occupancy.map).top:
        return 0
    storey, own = max(walker.storey, walker.spot[1]), tile.layer.map_layer
    depths = [
        layer.z_index - own.z_index + 1
        for cell in (*walker.cells, walker.destination)
        for layer in ground.floor.layers_as_added
        if (num := layer.get_block(*cell))
        and ((rule := ground.rules.rule_of(num)).storey or rule.ramp)
        and rule.storey <= storey
    ]
    # One who is up there also covers those below, who may be on its own layer.
    return max([int(storey > 0), *depths])
