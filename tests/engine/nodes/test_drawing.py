"""A lifted tile is drawn, pixel for pixel, as the engine draws it when painted."""

import random

import numpy as np
import pytest
from godot import (
    CanvasItemMaterial,
    Color,
    Rect2i,
    RenderingServer,
    SubViewport,
    TileSet,
    Tween,
    Vector2,
    Vector2i,
)

from engine.nodes.stage import (
    BOX,
    CHEST,
    FLAGS,
    MAN_DOWN,
    MAN_RIGHT,
    PLAIN,
    TALL,
    TINTED,
    TORCH,
    data_of,
    flipped,
    make_layer,
    make_tile_set,
    tiles_file,
)
from tilestep import FaceDirection, ObjectAnimDirection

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
    tiles = [layer.dynamic_layer.transfer_to_dynamic(*cell) for cell in cells]
    assert np.count_nonzero(before != await pixels(screen)) == 0
    for tile in tiles:
        layer.view_of(tile)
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


def meddle(layer, tiles, chance):
    tile, way = chance.choice(tiles), chance.choice(list(FaceDirection)[1:5])
    mover, cell = tile.mover, (chance.randint(-1, 4), chance.randint(-1, 4))
    places = [BOX, MAN_DOWN, MAN_RIGHT, flipped(MAN_RIGHT, FLAGS[5]), TINTED, TALL, PLAIN]
    num, anim = layer.tiles.num_at(chance.choice(places)), chance.choice(list(ObjectAnimDirection))
    chance.choice([
        *[lambda: mover.clear().speed(128).anim_dir(anim).step(way, 2).backward(2).start()] * 6,
        lambda: mover.controller and mover.controller.cancel(),
        lambda: tile.set_pos(*cell),
        lambda: tile.set_face_direction(way),
        lambda: tile.set_num(num),
        lambda: tile.set_num(num),
    ])()  # fmt: skip


@pytest.mark.parametrize("seed", range(3))
async def test_moving_tiles_look_the_same_with_nodes_and_without(screen, tmp_path, seed):
    """Two layers side by side do the same. On the first all tiles have views, on the second few."""
    screen.size, tile_set = Vector2i(512, 256), make_tile_set()
    data_of(tile_set, PLAIN).material = CanvasItemMaterial()
    data_of(tile_set, PLAIN).material.blend_mode = CanvasItemMaterial.BLEND_MODE_SUB
    data_of(tile_set, TINTED).z_index = 1
    if seed == 2:
        tile_set.tile_shape = TileSet.TILE_SHAPE_HEXAGON
    sides = []
    for x in 96, 352:
        layer = make_layer(
            screen, {}, tile_set=tile_set, tiles_file=tiles_file(tmp_path), position=Vector2(x, 96),
            bounds=Rect2i(0, 0, 4, 4), y_sort_enabled=seed == 1, steps_per_walk_cycle=seed + 1,
            step_transition=Tween.TRANS_QUAD if seed == 1 else Tween.TRANS_LINEAR,
        )  # fmt: skip
        layer.grid_binding.host().clock.speed = 0
        num = layer.tiles.num_at(MAN_RIGHT)
        tiles = [layer.dynamic_layer.create_dynamic(num, at % 3, at // 4) for at in range(12)]
        sides.append((layer, tiles, random.Random(seed)))
    for tile in sides[0][1]:
        sides[0][0].view_of(tile)
    seen = set()
    for frame in range(24):
        for layer, tiles, chance in sides:
            for _ in range(3):
                meddle(layer, tiles, chance)
            layer.world.advance(0.048)  # Eighths of a step, so that no edge is near half a pixel.
            if frame in (8, 12):
                layer.view_of(tiles[frame - 5])
            if frame == 16:
                layer.view_of(tiles[7]).move_to_front()
                layer.y_sort_origin, layer.texture_filter = 3, layer.TEXTURE_FILTER_LINEAR
                layer.scale = Vector2(0.5, 0.5)
        shown = (await pixels(screen)).view(np.uint8).reshape(256, 2, 256, 4).astype(int)
        assert np.abs(shown[:, 0] - shown[:, 1]).max() <= 1, frame
        seen.add(shown.tobytes())
    assert len(seen) > 20 and sides[1][0].get_node("DynamicTiles").get_child_count() == 2
