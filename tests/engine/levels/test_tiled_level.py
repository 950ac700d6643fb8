"""A TiledLevel has the floor, the rules and the spawns that the reader gives."""

import struct

import pytest
from godot import Camera2D, InputEventAction, Node2D, TileMapLayer, Vector2i

from engine.levels import tiled_maps
from engine.levels.tiled_maps import (
    FLIPS,
    layer,
    objects,
    open_level,
    tileset,
    write_map,
)
from engine.nodes.stage import PLAIN, make_layer
from tilestep import FaceHandler, load_tiled
from tilestep.nodes import GridLayer, GridLevel, GridWorld, TiledLevel

folder = tiled_maps.folder
SOLID = '<properties><property name="solid" type="bool" value="true"/></properties>'
TILES = tileset(f'<tile id="1" type="wall">{SOLID}</tile>')
ROOM = [[1, 1, 2], [2, 2, 2], [2, 2, 2]]


@pytest.fixture
def room(folder):
    return lambda *parts, **more: write_map(folder, *parts, **more)


async def test_its_floor_and_rules_are_the_readers(node, room, frames):
    group = f'<group name="above">{layer([[0, 3, 0]] * 3)}</group>'
    file = room(TILES, layer(ROOM), group, objects('name="door" x="9" y="1"'))
    level, read = open_level(node, file), load_tiled(file).level
    await frames(2)
    assert level.floor_definition().layers == read.floor.layers
    assert level.floor_rules().tiles == read.rules.tiles
    assert level.spawns == read.spawns and level.spawns[0].cell == (1, 0)
    assert level.tiles["wall"] == 2
    assert level.realm.add_floor(level.floor).rule_at(2, 0).solid
    assert level.get_node("Map/above").get_child(0).map_layer is level.floor.layers[1]


def test_marks_give_walls_and_a_change_of_them_is_followed(node, room):
    file = room(tileset(), layer(ROOM), layer([[0, 1, 0]] * 3, "Collision"))
    level = open_level(node, file, marks={"layer:Collision": "solid"})
    assert level.realm.add_floor(level.floor).rule_at(1, 0).solid
    level.set("marks", {"layer:Collision": "cost: 3"})
    rule = level.realm.add_floor(level.floor).rule_at(1, 0)
    assert (rule.solid, rule.cost) == (False, 3)


@pytest.mark.parametrize("axis", "xy")
@pytest.mark.parametrize("orientation", ["staggered", "hexagonal"])
async def test_a_staggered_map_is_walked_by_the_engines_neighbours(node, room, orientation, axis):
    more = f'staggeraxis="{axis}" staggerindex="even" hexsidelength="2"'
    file = room(TILES, layer([[1] * 5] * 5), size=(5, 5), orientation=orientation, more=more)
    level = open_level(node, file)
    ground, reached = level.get_node("Map/ground"), set()
    tile = level.floor["ground"].dynamic_layer.create_dynamic(1, 2, 2)
    level.realm.add_hero(tile)
    for side in level.floor.board.sides:
        for way in (side, FaceHandler().opposite(side)):
            await tile.mover.step(way).run()
            reached.add((tile.x, tile.y))
    assert reached == {(2, 2), *map(tuple, ground.get_surrounding_cells(Vector2i(2, 2)))}


def test_a_level_of_plain_layers_says_that_it_has_none(node):
    level, plain = GridLevel(), TileMapLayer()
    plain.name = "Walls"
    plain.set_cell(Vector2i(3, 4), 0, Vector2i())
    level.add_child(plain)
    (warning,) = level.grid_binding.unused_paint()
    assert warning.endswith('attach the GridLayer script to "Walls"')
    level.add_child(GridLayer())
    assert not level.grid_binding.unused_paint()
    level.free()


def test_a_solid_object_holds_under_the_nodes_own_name(node, room):
    block = f'<objectgroup><object id="1" width="8" height="8">{SOLID}</object></objectgroup>'
    file, world = room(TILES, layer(ROOM), block), GridWorld()
    node.add_child(world)
    level, read = open_level(world, file, name="Cellar"), load_tiled(file).level
    assert level.floor.name == "Cellar"
    assert level.floor_rules().cells["Cellar"] == read.rules.cells[read.floor.name]
    assert level.realm.terrain("Cellar").rule_at(0, 0).solid


@pytest.mark.parametrize("size", [(8, 8), (16, 24)])
async def test_numbers_survive_the_way_through_the_engine(node, room, frames, size):
    level = open_level(node, room(tileset(size=size), layer([[2 | f for f in FLIPS]]), size=(8, 1)))
    ground = level.get_node("Map/ground")
    for x in range(8):
        at = Vector2i(x, 0)
        source, atlas = ground.get_cell_source_id(at), ground.get_cell_atlas_coords(at)
        ground.set_cell(Vector2i(x, 1), source, atlas, ground.get_cell_alternative_tile(at))
    await frames(2)
    assert ground.map_layer.cells.tolist() == [[2 | f for f in FLIPS]] * 2


async def test_a_reload_keeps_the_users_nodes_and_layers(node, room, frames):
    level, marker = open_level(node, room(TILES, layer(ROOM))), Node2D()
    level.add_child(marker)
    own = make_layer(level, {(1, 1): PLAIN}, name="Own")
    painted = own.map_layer.get_block(1, 1)
    room(TILES, layer([[5] * 3] * 3, "sand"))
    level.reload()
    await frames(2)
    assert marker.get_parent() == level
    assert [it.name for it in level.floor.layers] == ["sand", "Own"]
    assert level.floor["sand"].get_block(2, 2) == 5
    assert own.map_layer is level.floor["Own"] and own.map_layer.get_block(1, 1) == painted != 0


def test_a_spawn_becomes_a_dynamic_tile_in_place_of_its_picture(node, room):
    chest = 'name="chest" gid="7" x="8" y="24" width="8" height="8"'
    level = open_level(node, room(TILES, layer(ROOM), objects(chest)))
    assert level.get_node("Map/things").get_child_count() == 1
    tile = level.place("chest")
    assert (tile.num, tile.x, tile.y) == (7, 1, 2)
    assert level.get_node("Map/things").get_child_count() == 0
    with pytest.raises(LookupError, match='did you mean "chest"'):
        level.place("chets")


async def test_a_playable_map_has_a_hero_on_a_free_cell_who_obeys_walls(node, room, frames, tree):
    level = open_level(node, room(TILES, layer(ROOM)), playable=True)
    await frames(3)
    hero = level.realm.hero.tile
    assert (hero.x, hero.y) == (1, 0)
    assert isinstance(tree.root.get_camera_2d(), Camera2D)
    for way, cell in (("right", (1, 0)), ("left", (0, 0))):
        for pressed in (True, False):
            event = InputEventAction()
            event.action, event.pressed = f"move_{way}", pressed
            tree.root.push_input(event)
        await frames(40)
        assert (hero.x, hero.y) == cell


@pytest.mark.parametrize("layers", ["", layer(ROOM), layer(ROOM, more='visible="0"')])
async def test_the_hero_is_seen_at_his_spawn_also_after_a_reload(node, room, frames, layers):
    level = open_level(
        node, room(TILES, layers, objects('name="Player-start" x="1" y="1"')), playable=True
    )
    for _ in range(2):
        await frames(3)
        hero = level.realm.hero.tile
        assert (hero.x, hero.y) == (0, 0)
        assert level.get_viewport().get_camera_2d().is_visible_in_tree()
        level.reload()


def test_a_tiles_collision_shape_is_in_the_tile_set(node, room, engine_log):
    engine_log.allow("collision shapes")
    half = objects('y="4" width="8" height="4"')
    shape = f'<tile id="0">{half}</tile>'
    ground = open_level(node, room(tileset(shape), layer(ROOM))).get_node("Map/ground")
    points = ground.get_cell_tile_data(Vector2i()).get_collision_polygon_points(0, 0)
    assert [tuple(point) for point in points] == [(-4, 0), (4, 0), (4, 4), (-4, 4)]


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"", "is damaged"), (b"\x89PNG" + bytes(12) + struct.pack(">II", 10**5, 7), "is too large")],
)
def test_a_bad_image_is_named_and_its_cells_still_show(
    node, room, tmp_path, engine_log, data, cause
):
    file = room(TILES, layer(ROOM))
    (tmp_path / "sheet.png").write_bytes(data)
    engine_log.expect(rf"map.tmx:\d+: the image .* {cause}")
    assert len(open_level(node, file).get_node("Map/ground").get_used_cells()) == 9


def test_without_a_file_it_says_so():
    level = TiledLevel()
    with pytest.raises(LookupError, match="its file is not set"):
        _ = level.spawns
    level.free()


async def test_what_a_script_paints_before_the_first_frame_is_taken_over(node, room, frames):
    level = open_level(node, room(TILES, layer(ROOM)))
    level.get_node("Map/ground").erase_cell(Vector2i(2, 0))
    await frames(2)
    assert level.floor["ground"].cells.tolist() == [[1, 1, 0], *ROOM[1:]]


async def test_a_chunk_beyond_16_bits_keeps_its_place(node, room, frames):
    chunk = '<chunk x="-40000" y="-2" width="2" height="1">3,4</chunk>'
    far = f'<layer name="far" width="3" height="3"><data encoding="csv">{chunk}</data></layer>'
    level = open_level(node, room(TILES, far, more='infinite="1"'))
    await frames(2)
    assert [*map(tuple, level.get_node("Map/far").get_used_cells())] == [(-40000, -2), (-39999, -2)]
    assert level.floor["far"].get_block(-39999, -2) == 4


def test_a_rules_file_takes_the_maps_names_and_wins(node, room, folder):
    (folder / "rules.yaml").write_text("rules:\n  wall: {cost: 3}\n")
    level = open_level(node, room(TILES, layer(ROOM)), rules_file=f"{folder}/rules.yaml")
    rule = level.realm.add_floor(level.floor).rule_at(2, 0)
    assert (rule.solid, rule.cost) == (False, 3)


def test_a_text_object_is_shown_as_it_is_written(node, room):
    sign = '<object id="1" name="sign" width="50" height="20"><text>[b]été[/b]</text></object>'
    level = open_level(node, room(TILES, f'<objectgroup name="o">{sign}</objectgroup>'))
    assert level.get_node("Map/o/sign 1/Text").text == "[b]été[/b]"
