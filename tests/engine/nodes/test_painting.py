"""Painted cells become a static layer, and each follows the other."""

import random

import numpy as np
import pytest
from godot import Node2D, Rect2i, Sprite2D, TileMapLayer, Vector2i

from engine.nodes.stage import (
    BOX,
    CHEST,
    FLAGS,
    FLIP_H,
    PLAIN,
    TALL,
    TERRAIN,
    TILES_YAML,
    TINTED,
    TORCH,
    WALL,
    data_of,
    flipped,
    lift,
    make_layer,
    make_tile_set,
    paint,
    painted,
    tiles_file,
)
from tilestep import DataError, FaceDirection, load_plans
from tilestep.nodes import (
    CrowdNode,
    DialogueBox,
    GridHistory,
    GridInput,
    GridLayer,
    GridLevel,
    MonsterNode,
    PlayerNode,
    TileTable,
)


def chests(layer):
    return [child for child in layer.get_children() if isinstance(child, Sprite2D)]


def test_painted_cells_are_the_static_layer_negative_ones_too(node):
    layer = make_layer(node, {(-3, -2): WALL, (1, 0): BOX})
    static = layer.map_layer
    assert (static.origin, static.width, static.height) == ((-3, -2), 5, 3)
    assert (static.get_block(-3, -2), static.get_block(1, 0)) == (1, layer.tiles["box"])
    assert np.count_nonzero(static.cells) == 2


def test_a_bare_layer_has_an_empty_floor_and_a_world(node):
    node.add_child(layer := GridLayer())
    assert (layer.map_layer.width, layer.floor.world) == (0, layer.world)


def test_cells_past_sixteen_bits_keep_their_place(node):
    layer = make_layer(node, {(40_000, 0): WALL, (40_300, 1): BOX})
    assert layer.map_layer.get_block(40_000, 0) == 1
    layer.map_layer.put_map_data(np.ones((2, 301), int), 40_000, 0)
    assert painted(layer) == {(40_000 + x, y): WALL for x in range(301) for y in range(2)}


def test_a_layer_too_large_to_hold_is_refused_by_name():
    layer = make_layer(None, {(-30_000, -30_000): WALL, (30_000, 30_000): WALL}, name="Far")
    with pytest.raises(ValueError, match=r"(?s)60001 by 60001.*Far is painted from"):
        layer.floor_definition()
    layer.free()


def test_a_sparse_layer_reaches_as_far_as_the_ground_beside_it_and_its_bounds(node):
    make_layer(node, {(-5, -5): WALL, (5, 5): WALL}, TileMapLayer)
    static = make_layer(node, {(0, 0): BOX}, bounds=Rect2i(0, 0, 9, 1)).map_layer
    assert (static.origin, static.width, static.height) == ((-5, -5), 14, 11)


@pytest.mark.parametrize("place", [PLAIN, TINTED, TERRAIN, TALL, TORCH, CHEST])
async def test_every_kind_of_tile_survives_being_lifted_and_put_back(node, place):
    cells = {(x, -1): flipped(place, flags) for x, flags in enumerate(FLAGS)}
    layer = make_layer(node, cells, bounds=Rect2i(0, 0, 1, 1))
    for x in range(len(FLAGS)):
        tile, _ = lift(layer, x, -1)
        assert (x, -1) not in painted(layer)
        await tile.mover.speed(20).step(FaceDirection.DOWN).run()
        assert tile.to_static()
    assert painted(layer) == {(x, 0): place for (x, _), place in cells.items()}


async def test_a_scene_tile_has_one_live_node_wherever_it_is(node, frames):
    layer = make_layer(node, {(0, 0): CHEST, (3, 0): CHEST})
    await frames(2)
    other = next(chest for chest in chests(layer) if chest.position.x > 40)
    tile, view = lift(layer)
    await frames(2)
    assert (chests(layer), view.picture.name) == ([other], "Chest")
    tile.to_static()
    await frames(2)
    assert len(chests(layer)) == 2 and other and not view


async def test_a_large_write_leaves_the_nodes_of_other_scene_tiles_alone(node, frames):
    layer = make_layer(node, {(0, 0): CHEST}, bounds=Rect2i(0, 0, 30, 30))
    await frames(2)
    before = chests(layer)
    layer.map_layer.put_map_data(np.ones((29, 30), int), 0, 1)
    await frames(2)
    assert len(before) == 1 and chests(layer) == before


@pytest.mark.parametrize("seed", range(6))
async def test_the_picture_follows_any_run_of_edits_from_either_side(node, frames, seed):
    chance = random.Random(seed)
    layer = make_layer(node, {(-20, -20): WALL, (19, 19): BOX})
    static, table = layer.map_layer, layer.tiles
    places = [WALL, BOX, flipped(TINTED, FLIP_H), TALL]
    numbers = {0: None} | {table.num_at(place): place for place in places}
    model = painted(layer)
    for _ in range(25):
        (left, top), edit = static.origin, chance.randrange(5)
        x, y = left + chance.randrange(static.width), top + chance.randrange(static.height)
        width = chance.randint(1, left + static.width - x)
        height = chance.randint(1, top + static.height - y)
        rows = [chance.choices(list(numbers), k=width) for _ in range(height)]
        area = {(x + i, y + j): numbers[n] for j, row in enumerate(rows) for i, n in enumerate(row)}
        if edit == 0:
            static.set_block(rows[0][0], x, y)
            model[x, y] = area[x, y]
        elif edit in (1, 2):
            static.put_map_data(rows, x, y)
            model |= area
        elif edit == 3:
            static.resize(40, 40, (left + chance.randint(-4, 4), top + chance.randint(-4, 4)))
            model = {cell: place for cell, place in model.items() if static.in_bounds(*cell)}
        else:
            area = {(i + 3, j - 3): place for (i, j), place in area.items()}
            paint(layer, {cell: place or (-1, -1, -1, -1) for cell, place in area.items()})
            model |= area
        await frames(2)
        model = {cell: place for cell, place in model.items() if place}
        assert painted(layer) == model
        assert {cell: numbers[static.get_block(*cell)] for cell in model} == model
        assert np.count_nonzero(static.cells) == len(model)


async def test_a_number_with_no_tile_warns_once_and_stays_in_the_layer(node, frames, engine_log):
    engine_log.expect("shows nothing for 99")
    layer = make_layer(node, {(0, 0): WALL, (1, 0): WALL})
    layer.map_layer.set_block(99, 0, 0)
    layer.map_layer.put_map_data([[99]], 1, 0)
    await frames(2)
    assert (painted(layer), layer.map_layer.cells.tolist()) == ({}, [[99, 99]])
    assert len(engine_log.problems) == 1


def test_a_painted_tile_that_the_tile_set_lacks_is_kept(node, engine_log):
    layer = make_layer(node, {(0, 0): (9, 4, 4, 0)})
    lift(layer)[0].to_static()
    assert painted(layer) == {(0, 0): (9, 4, 4, 0)}


def test_the_kits_warnings_reach_the_engines_log(node, engine_log):
    engine_log.expect(r"WARNING: .*cannot lift \(5, 5\)")
    assert make_layer(node, {(0, 0): BOX}).dynamic_layer.transfer_to_dynamic(5, 5) is None


def test_depth_is_shared_both_ways(node):
    layer = make_layer(node, {(0, 0): BOX}, z_index=3)
    assert layer.map_layer.z_index == 3
    layer.map_layer.set_z_index(-2)
    assert layer.z_index == -2
    layer.z_index = 5
    assert layer.map_layer.z_index == 5


def test_a_child_may_lift_a_tile_while_the_layer_gets_ready(node):
    class Lifter(Node2D):
        def _ready(self):
            self.view = lift(self.get_parent())[1]

    layer = make_layer(None, {(0, 0): BOX})
    layer.add_child(lifter := Lifter())
    node.add_child(layer)
    assert lifter.view.is_inside_tree()


def test_names_come_from_custom_data_and_from_yaml(tmp_path):
    table = TileTable(make_tile_set(), tiles_file(tmp_path))
    assert (table["wall"], table["box"], table.place_of(7)) == (1, 7, BOX)
    assert table.place_of(table["stride_2"]) == (0, 3, 1, 0)
    assert table.name_of(table.num_at(flipped(BOX, FLIP_H))) == "box"
    with pytest.raises(KeyError, match=r'did you mean "wall"'):
        table["wal"]


def test_yaml_may_rename_a_numbered_tile_and_bind_names_from_custom_data(tmp_path):
    text = "tiles:\n  rock: {atlas: [0, 0]}\nfaces:\n  odd: {up: rock, down: box}\n"
    table = TileTable(make_tile_set(), tiles_file(tmp_path, text))
    assert table["rock"] == table["wall"] == 1
    assert table.group_of(table["box"]) == "odd"


def test_adding_a_tile_changes_no_other_number():
    tile_set = make_tile_set()
    before = [TileTable(tile_set).num_at(place) for place in (BOX, TALL, CHEST)]
    tile_set.get_source(0).create_tile(Vector2i(0, 2))
    assert [TileTable(tile_set).num_at(place) for place in (BOX, TALL, CHEST)] == before


def test_two_tiles_with_one_number_warn_and_stay_apart(engine_log):
    engine_log.expect("both have the number 1")
    tile_set = make_tile_set()
    data_of(tile_set, PLAIN).set_custom_data("num", 1)
    table = TileTable(tile_set)
    assert [table.place_of(table.num_at(place)) for place in (WALL, PLAIN)] == [WALL, PLAIN]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("tiles:\n  box: 7\n  ghost: {atlas: [6, 2]}\n", r"yaml:3: .*ghost.* the TileSet lacks"),
        ("tiles:\n  wall: 2\n", r"yaml:2: .*wall.* already has the number 1"),
        ("faces:\n  man: {down: boks}\n", r'yaml:2: unknown tile "boks".* box'),
    ],
)
def test_a_wrong_tile_file_is_reported_with_its_line(tmp_path, text, message):
    with pytest.raises(DataError, match=message):
        TileTable(make_tile_set(), tiles_file(tmp_path, text))


@pytest.mark.parametrize("export", ["tiles_file", "rules_file"])
async def test_a_wrong_file_is_logged_once_however_many_nodes_need_it(
    node, frames, tmp_path, engine_log, export
):
    engine_log.expect(r"tiles.yaml:1: unknown key")
    level = GridLevel()
    setattr(level, export, tiles_file(tmp_path, "tilse: {}\n"))
    for name in ("Ground", "Things"):
        layer = make_layer(level, {(0, 0): BOX}, name=name)
    for kind in (PlayerNode, MonsterNode, CrowdNode, GridInput, GridHistory, DialogueBox):
        layer.add_child(kind())
    node.add_child(level)
    await frames(3)
    assert len(engine_log.problems) == 1
    with pytest.raises(DataError, match="tilse"):
        level.floor_rules()


def test_a_missing_file_is_named():
    with pytest.raises(DataError, match=r"res://nowhere.yaml:1: cannot read the file"):
        load_plans("res://nowhere.yaml")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_tile_file_saved_on_windows_reads_the_same(tmp_path, encoding):
    clean = TileTable(make_tile_set(), path := tiles_file(tmp_path))
    (tmp_path / "tiles.yaml").write_text(TILES_YAML, encoding, newline="\r\n")
    assert TileTable(make_tile_set(), path).names == clean.names


def test_a_cell_that_is_painted_in_the_frame_of_a_fill_reaches_the_layer(node):
    layer = make_layer(node, {}, bounds=Rect2i(0, 0, 30, 30))
    wall, box = layer.tiles["wall"], layer.tiles["box"]
    layer.map_layer.put_map_data([[wall] * 30] * 30, 0, 0)
    paint(layer, {(3, 4): BOX})
    layer.update_internals()
    assert layer.map_layer.get_block(3, 4) == box

    layer.map_layer.put_map_data([[box] * 30] * 30, 0, 0)
    layer.map_layer.set_block(wall, 3, 4)
    paint(layer, {(3, 4): BOX})
    layer.update_internals()
    assert layer.map_layer.get_block(3, 4) == box
