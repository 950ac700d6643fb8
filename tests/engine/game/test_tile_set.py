"""The game's TileSet, as the engine and the kit read it."""

import pytest
from godot import TileMapLayer, Vector2i, load

from tilestep.nodes import GridLayer

TILE_SET = "res://data/dungeon.tres"


@pytest.fixture
def layer(node):
    layer = GridLayer()
    layer.tile_set = load(TILE_SET)
    layer.tiles_file = "res://data/tiles.yaml"
    node.add_child(layer)
    return layer


def test_variants_share_a_name_and_everybody_walks_four_ways(layer):
    tiles = layer.tiles
    assert len(tiles.nums_of("floor")) == 6 * 8
    assert len(tiles.faces) == 9
    for group in tiles.faces:
        assert [len(tiles.walk_of(num)) for num in group.faces.values()] == [4] * 4


def test_each_terrain_paints_a_ring_with_tiles_of_its_own(node):
    painted = TileMapLayer()
    painted.tile_set = load(TILE_SET)
    node.add_child(painted)
    ring = [Vector2i(x, y) for x in range(3) for y in range(3) if (x, y) != (1, 1)]
    names = []
    for terrain in range(painted.tile_set.get_terrains_count(0)):
        painted.clear()
        painted.set_cells_terrain_connect(ring, 0, terrain)
        assert len({tuple(painted.get_cell_atlas_coords(cell)) for cell in ring}) == 6
        names += {painted.get_cell_tile_data(cell).get_custom_data("name") for cell in ring}
    assert names == ["wall"] * 6 + ["chasm", "ice", "carpet", "water", "lava"]
