"""Which floor and which world each node gets."""

import pytest
from godot import Node2D, Vector2i, load

from engine.nodes.stage import (
    BOX,
    CHEST,
    MAN_DOWN,
    MAN_RIGHT,
    WALL,
    lift,
    make_layer,
    make_tile_set,
    packed,
    painted,
    tiles_file,
    xy,
)
from tilestep import EndReason, FaceDirection, Floor, World
from tilestep.nodes import GridLayer, GridLevel, GridTileMap, GridWorld


def make_level(parent, name="Cellar", **properties):
    level = GridLevel()
    for key, value in ({"name": name} | properties).items():
        setattr(level, key, value)
    make_layer(level, {(-1, -1): WALL, (6, 6): WALL}, name="Ground")
    level.add_child(group := Node2D())
    things = make_layer(group, {(0, 0): MAN_DOWN}, name="Things", z_index=1)
    parent.add_child(level)
    return level, things


def test_layers_with_nothing_above_them_have_a_world_each(node):
    assert make_layer(node, {}).world is not make_layer(node, {}).world


async def test_a_level_is_one_floor_with_one_tile_file(node, tmp_path):
    level, things = make_level(node, tiles_file=tiles_file(tmp_path))
    assert [(layer.name, layer.width) for layer in level.floor.layers] == [
        ("Ground", 8),
        ("Things", 8),
    ]
    assert things.floor is level.floor and things.world is level.world
    man, _ = lift(things)
    await man.step(FaceDirection.RIGHT, 2)
    man.to_static()
    assert painted(things) == {(2, 0): MAN_RIGHT}


def test_layers_join_and_leave_a_running_level(node):
    level, things = make_level(node)
    man, _ = lift(things)
    late = make_layer(level, {(1, 1): BOX}, name="Things")
    assert late.map_layer is level.floor["Things 2"] and late.map_layer.origin == (-1, -1)
    things.free()
    assert [layer.name for layer in level.floor.layers] == ["Ground", "Things 2"] and man.deleted


def test_the_definition_builds_the_same_floor_without_nodes(node, tmp_path):
    level, _ = make_level(node, tiles_file=tiles_file(tmp_path))
    world = World()
    Floor.from_definition(level.floor_definition(), world)
    assert world.hash() == level.world.hash()


async def test_a_world_ticks_once_for_all_its_levels(node, frames):
    world = GridWorld()
    world.seed, world.tick_rate = 7, 20
    (first, _), (second, _) = make_level(world), make_level(world, "Attic")
    node.add_child(world)
    await frames(32)
    assert first.world is second.world is world.world and world.world.tick_count == 10
    assert set(world.world.snapshot()["state"]) == {"floor:Cellar", "floor:Attic"}
    assert world.world.random.random() == World(7).random.random()


async def test_a_level_can_be_swapped_for_its_like_in_mid_step(node, frames):
    node.add_child(world := GridWorld())
    old, things = make_level(world)
    run = lift(things)[0].step(FaceDirection.RIGHT, 5)
    await frames(3)
    world.remove_child(old)
    old.queue_free()
    new, things = make_level(world)
    assert await run is EndReason.CANCELLED
    assert list(world.world.snapshot()["state"]) == [f"floor:{new.floor.name}"]
    assert await lift(things)[0].step(FaceDirection.DOWN) is EndReason.FINISHED


async def test_a_layer_that_leaves_the_tree_goes_on_when_it_returns(node, frames):
    layer = make_layer(node, {(0, 0): BOX})
    tile, view = lift(layer)
    run = tile.step(FaceDirection.RIGHT, 2)
    await frames(3)
    node.remove_child(layer)
    await frames(20)
    assert tile.x == 0
    node.add_child(layer)
    await run
    assert xy(view.position) == (40, 8) and painted(layer) == {}


async def test_a_subclass_may_replace_every_callback_without_super(node):
    class Selfish(GridLayer):
        def _enter_tree(self): ...
        def _ready(self):
            self.set_process(False)
            self.set_cell(Vector2i(0, 0), 0, Vector2i(1, 0))

        def _process(self, delta): ...
        def _notification(self, what): ...

    tile, view = lift(make_layer(node, {}, Selfish))
    await tile.step(FaceDirection.RIGHT)
    assert view.position.x == 24


async def test_a_tile_map_has_a_static_layer_for_each_of_its_layers(node, frames):
    tile_map = load("res://addons/tilestep/grid_tile_map.py").new()
    tile_map.tile_set = make_tile_set()
    tile_map.add_layer(-1)
    tile_map.set_layer_name(0, "Ground")
    tile_map.set_layer_name(1, "Things")
    tile_map.set_layer_z_index(1, 4)
    tile_map.set_cell(0, Vector2i(-2, 3), 0, Vector2i(0, 0))
    tile_map.set_cell(1, Vector2i(0, 0), CHEST[0], Vector2i(0, 0), CHEST[3])
    node.add_child(tile_map := packed(tile_map).instantiate())
    ground, things = tile_map.map_layers
    assert (ground.get_block(-2, 3), things.z_index, things) == (1, 4, tile_map.floor["Things"])

    chest = things.dynamic_layer.transfer_to_dynamic(0, 0)
    await chest.step(FaceDirection.LEFT, 2)
    assert xy(tile_map.view_of(chest).global_position) == (-24, 8)
    chest.to_static()
    things.set_z_index(2)
    await frames(2)
    assert list(tile_map.get_used_cells(1)) == [Vector2i(-2, 0)]
    assert (tile_map.get_cell_source_id(1, Vector2i(-2, 0)), tile_map.get_layer_z_index(1)) == (
        1,
        2,
    )


@pytest.mark.parametrize(
    ("file", "kind"),
    [
        ("grid_layer", GridLayer),
        ("grid_level", GridLevel),
        ("grid_tile_map", GridTileMap),
        ("grid_world", GridWorld),
    ],
)
def test_each_node_has_a_named_script_for_scenes(node, file, kind):
    script = load(f"res://addons/tilestep/{file}.py")
    node.add_child(made := script.new())
    assert isinstance(made, kind) and script.get_global_name() == kind.__name__
    assert made.world.tick_count == 0
