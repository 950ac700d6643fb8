"""A crowd's members are drawn, pixel for pixel, as tiles are."""

import numpy as np
import pytest
from godot import Rect2i, RenderingServer, TileSet, Vector2, Vector2i

from engine.nodes.stage import (
    FLAGS,
    MAN_DOWN,
    PLAIN,
    TALL,
    TILES_YAML,
    TINTED,
    TORCH,
    flipped,
    make_layer,
    make_tile_set,
)
from engine.nodes.test_drawing import pixels, screen  # noqa: F401
from tilestep import AnimDir, Dir, FaceDirection, Jump, ObjectAnimDirection
from tilestep.nodes import CrowdNode, GridInput

pytestmark = pytest.mark.engine(display=True)

RIGHT = Dir(FaceDirection.RIGHT)
BOUNDS = Rect2i(-4, -4, 32, 28)


def crowd_node(layer, **exports):
    node = CrowdNode()
    for name, value in ({"count": 0} | exports).items():
        setattr(node, name, value)
    layer.add_child(node)
    return node


@pytest.fixture
def stage(screen, tmp_path):  # noqa: F811
    (file := tmp_path / "tiles.yaml").write_text(TILES_YAML)

    def make(cells=(), **properties):
        given = {"tiles_file": str(file), "bounds": BOUNDS, "position": Vector2(72, 72)}
        layer = make_layer(screen, dict(cells), **given | properties)
        layer.grid_binding.host().clock.speed = 0
        return layer

    make.pixels = lambda: pixels(screen)
    return make


async def assert_same_as_members(stage, layer, cells):
    painted = await stage.pixels()
    nums = [layer.map_layer.get_block(*cell) for cell in cells]
    for cell in cells:
        layer.map_layer.set_block(0, *cell)
    assert (painted != await stage.pixels()).any()
    crowd_node(layer, position=Vector2(5, 9)).crowd.add(nums, cells)
    assert np.count_nonzero(painted != await stage.pixels()) == 0


@pytest.mark.parametrize("y_sort", [False, True])
@pytest.mark.parametrize("shape", ["SQUARE", "ISOMETRIC"])
async def test_every_atlas_tile_and_flip_looks_as_it_does_painted(stage, shape, y_sort):
    tile_set = make_tile_set()
    tile_set.tile_shape = getattr(TileSet, f"TILE_SHAPE_{shape}")
    tile_set.tile_layout = TileSet.TILE_LAYOUT_DIAMOND_DOWN  # Crowds refuse any other board.
    cells = {
        (3 * x - 3, 5 * y - 3): flipped(place, flags)
        for x, flags in enumerate(FLAGS)
        for y, place in enumerate([PLAIN, TINTED, TALL, TORCH])
    }
    layer = stage(cells, tile_set=tile_set, y_sort_enabled=y_sort)
    await assert_same_as_members(stage, layer, list(cells))


@pytest.mark.parametrize("rows", [[2], [3, 1], [3, 2, 1]])
async def test_members_are_y_sorted_among_tiles_and_each_other(stage, rows):
    layer = stage({(1, y): TALL for y in (1, 2, 3)}, y_sort_enabled=True, y_sort_origin=20)
    await assert_same_as_members(stage, layer, [(1, row) for row in rows])


async def test_thousands_are_all_drawn(stage):
    cells = [(x, y) for x in range(-4, 56) for y in range(-4, 36)]
    layer = stage(dict.fromkeys(cells, PLAIN), scale=Vector2.ONE / 3)
    await assert_same_as_members(stage, layer, cells)


@pytest.mark.parametrize("seconds", [0.05, 0.35, 0.65])
@pytest.mark.parametrize(
    "steps", [[RIGHT], [AnimDir(ObjectAnimDirection.BACKWARD), RIGHT, RIGHT]], ids=["on", "back"]
)
async def test_a_step_turns_slides_and_plays_as_a_tiles_does(stage, steps, seconds):
    layer = stage()
    tile = layer.dynamic_layer.create_dynamic(layer.tiles["man_down"], -1, 0)
    tile.mover.speed(400).push(steps).start()
    layer.world.advance(seconds)
    expected = await stage.pixels()
    tile.delete()
    crowd = crowd_node(layer).crowd
    crowd.plan(steps, crowd.add(layer.tiles["man_down"], [(-1, 0)], speed=400))
    layer.world.advance(seconds)
    assert expected.any()
    assert np.count_nonzero(expected != await stage.pixels()) == 0


@pytest.mark.parametrize("cells", [1, 2])
async def test_a_jump_is_an_arc(stage, cells):
    layer = stage()
    crowd = crowd_node(layer).crowd
    crowd.plan([Jump(cells, 0, False)], crowd.add(layer.tiles["box"], [(0, 0)], speed=400))
    layer.world.advance(0.2 * cells)
    rows, columns = np.nonzero((await stage.pixels()).reshape(320, 448))
    assert (columns.min(), rows.min()) == (72 + 8 * cells, 72 - 12)


async def test_a_load_shows_in_its_own_frame_though_the_tree_is_paused(stage, tree, screen):  # noqa: F811
    layer = stage()
    crowd = crowd_node(layer, count=60, tile_names=["man", "box"]).crowd
    layer.world.advance(0.5)
    saved, before = layer.world.snapshot(), await stage.pixels()
    crowd.remove(crowd.ids[:30])
    layer.world.advance(0.7)
    assert (before != await stage.pixels()).any()
    tree.paused = True
    layer.world.restore(saved)
    await RenderingServer.frame_post_draw
    assert bytes(screen.get_texture().get_image().get_data()) == before.tobytes()


async def test_steps_show_after_the_crowd_has_grown_and_the_sorting_has_changed(stage):
    layer = stage(bounds=Rect2i(-4, -4, 80, 80))
    crowd, box = crowd_node(layer).crowd, layer.tiles["box"]
    first = crowd.add(box, [(0, 0)], speed=100)
    changes = [
        lambda: None,
        lambda: crowd.scatter(box, 1200, area=(30, 30, 40, 40)),
        lambda: layer.set_y_sort_enabled(True),
        lambda: layer.set_y_sort_enabled(False),
        lambda: crowd.remove(crowd.ids[1:]),
    ]
    for x, change in enumerate(changes, 1):
        change()
        await stage.pixels()
        crowd.plan([RIGHT], first)
        layer.world.advance(0.2)
        columns = np.nonzero((await stage.pixels()).reshape(320, 448))[1]
        assert (columns.min(), len(columns)) == (72 + 16 * x, 16 * 16)


async def test_those_out_of_view_appear_when_the_view_reaches_them(stage):
    layer = stage(y_sort_enabled=True, position=Vector2(2000, 0))
    node = crowd_node(layer, count=5, tile_names=["box"], area=Rect2i(0, 0, 5, 1), wanders=False)
    assert not (await stage.pixels()).any()
    layer.position = Vector2()
    assert np.count_nonzero(await stage.pixels()) == 5 * 16 * 16
    crowd = node.crowd
    node.free()
    assert crowd.closed
    assert not (await stage.pixels()).any()


async def test_the_exports_give_wanderers_who_leave_the_hero_his_cell(stage, frames):
    layer = stage({(1, 1): MAN_DOWN})
    steering = GridInput()
    steering.hero_tile = "man"
    layer.add_child(steering)
    area = Rect2i(Vector2i(), Vector2i(3, 3))
    crowd = crowd_node(layer, count=8, tile_names=["box"], area=area, speed=4, roam=2).crowd
    homes = crowd.cells
    await frames(2)
    assert layer.realm.hero is not None
    assert len(crowd) == 8 and crowd.at(1, 1) is None
    assert 200 <= crowd.speeds.min() < crowd.speeds.max() <= 1000 / 3
    layer.world.advance(10)
    assert 0 < np.abs(crowd.cells - homes).max() <= 2


@pytest.mark.parametrize(
    ("exports", "message"),
    [
        ({"count": 1}, "has no tile_names"),
        ({"count": 1, "tile_names": ["ghost"]}, 'no tile or face group is "ghost"'),
        ({"count": 1000, "tile_names": ["box"]}, "room for 0 to 896 members, not 1,000"),
    ],
)
def test_exports_that_cannot_be_met_are_reported(stage, engine_log, exports, message):
    engine_log.expect(message)
    crowd_node(stage(), **exports)


async def test_a_number_with_no_picture_shows_nothing_and_warns(stage, engine_log):
    engine_log.expect("members of tile 999 show nothing")
    layer = stage()
    crowd_node(layer).crowd.add([999, layer.tiles["box"]], [(0, 0), (2, 0)])
    assert np.count_nonzero(await stage.pixels()) == 16 * 16
