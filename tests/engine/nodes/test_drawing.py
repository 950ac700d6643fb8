"""A lifted tile is drawn, pixel for pixel, as the engine draws it when painted."""

import numpy as np
import pytest
from godot import Color, RenderingServer, SubViewport, TileSet, Vector2, Vector2i

from engine.nodes.stage import (
    BOX,
    CHEST,
    FLAGS,
    PLAIN,
    TALL,
    TINTED,
    TORCH,
    data_of,
    flipped,
    lift,
    make_layer,
    make_tile_set,
)

pytestmark = pytest.mark.engine(display=True)


@pytest.fixture
def screen(node):
    viewport = SubViewport()
    viewport.size, viewport.transparent_bg = Vector2i(448, 320), True
    viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
    viewport.canvas_item_default_texture_filter = 0
    node.add_child(viewport)
    return viewport


async def pixels(screen):
    for _ in range(2):
        await RenderingServer.frame_post_draw
    return np.frombuffer(bytes(screen.get_texture().get_image().get_data()), np.uint32)


async def assert_lifting_changes_nothing(screen, layer, cells):
    before = await pixels(screen)
    tiles = [lift(layer, *cell)[0] for cell in cells]
    assert np.count_nonzero(before != await pixels(screen)) == 0
    for tile in tiles:
        tile.delete()
    assert np.count_nonzero(before != await pixels(screen)) > 0


@pytest.mark.parametrize("shape", [TileSet.TILE_SHAPE_SQUARE, TileSet.TILE_SHAPE_ISOMETRIC])
async def test_every_kind_and_flip_looks_the_same_lifted(screen, shape):
    tile_set = make_tile_set()
    tile_set.tile_shape = shape
    cells = {
        (3 * x, 4 * y): flipped(place, flags)
        for x, flags in enumerate(FLAGS)
        for y, place in enumerate([PLAIN, TINTED, TALL, TORCH, CHEST])
    }
    layer = make_layer(screen, cells, tile_set=tile_set, position=Vector2(24, 24))
    await assert_lifting_changes_nothing(screen, layer, cells)


@pytest.mark.parametrize("row", [1, 2, 3])
async def test_a_lifted_tile_is_y_sorted_among_the_painted_ones(screen, row):
    cells = {(1, y): TALL for y in (1, 2, 3)}
    layer = make_layer(screen, cells, y_sort_enabled=True, y_sort_origin=20, scale=Vector2(2, 2))
    layer.self_modulate = Color(1, 1, 0.5)
    await assert_lifting_changes_nothing(screen, layer, [(1, row)])


@pytest.mark.parametrize(("z_index", "tile_z_index"), [(-1, 0), (1, 0), (-1, 2)])
async def test_a_lifted_tile_keeps_its_layers_depth_and_its_own(screen, z_index, tile_z_index):
    tile_set = make_tile_set()
    data_of(tile_set, BOX).z_index = tile_z_index
    layer = make_layer(screen, {(1, 1): BOX}, tile_set=tile_set, z_index=z_index)
    make_layer(screen, {(1, 1): PLAIN}, position=Vector2(5, 5))
    await assert_lifting_changes_nothing(screen, layer, [(1, 1)])
