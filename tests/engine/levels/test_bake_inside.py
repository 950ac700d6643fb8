"""A scene read as data inside the engine, beside the same scene alive."""

import pytest
from godot import Node, load

from engine.levels.castle import RULES, at, files, layer, node, play, scene
from tilestep import BakeError, DataError, MonsterSpec, load_scene, whitebox_stage, write_stage
from tilestep.levels._stage.play import StagePlay


@pytest.fixture
def save(tmp_path):
    def save(*more, **changed):
        written = files(f"{tmp_path.as_posix()}/", *more) | {
            name.replace("_", "."): text for name, text in changed.items()
        }
        for name, text in written.items():
            (tmp_path / name).write_text(text)
        return str(tmp_path / "castle.tscn")

    return save


@pytest.fixture
def start(tree, frames):
    """Bring a scene to life, with its clock stopped."""
    holder = Node()
    holder.process_mode = Node.PROCESS_MODE_DISABLED
    tree.root.add_child(holder)

    async def start(path):
        holder.add_child(live := load(path).instantiate())
        await frames(2)
        return live

    yield start
    holder.free()


PLAYER = node("Knight", "Node2D", "Hall/Things", "player_node", at(2, 2), 'tile_name = "hero"')
NESTED = node("Squire", "Node2D", "Hall/Things/Sign", "monster_node", "position = Vector2(32, 0)")
FOG = node("Fog", "Node2D", ".", "fog_node", "radius = 2.0")
LOOSE = layer("Attic", ".", ("###", "# #"), "z_index = 3")

TMX = """<map version="1.10" orientation="orthogonal" width="2" height="1" tilewidth="16"
tileheight="16"><tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="1"
columns="0"><tile id="0" type="rock"/></tileset>
<layer id="1" name="Low" width="2" height="1"><data encoding="csv">1,0</data></layer>
<objectgroup id="2" name="Marks"><object id="1" name="well" x="20" y="4"/></objectgroup>
<properties><property name="solid" value="false"/></properties></map>"""


@pytest.mark.parametrize(
    "more",
    [(), (PLAYER,), (NESTED, LOOSE), (FOG,)],
    ids=["painted hero", "player node", "nested", "fog"],
)
async def test_the_built_world_is_the_live_one_at_the_start_and_after_commands(save, start, more):
    path = save(*more)
    built, live = load_scene(path).build(), await start(path)
    assert built.world.snapshot() == live.world.snapshot()
    hashes = play(built.world, 1)
    assert hashes == play(live.world, 1) and len(set(hashes)) == len(hashes)
    assert built.realm.hero.terrain.floor.name == "Cellar"


async def test_a_crowd_is_built_as_it_is_alive(save, start):
    rats = 'tile_names = Array[String](["rat"])', "count = 3", "area = Rect2i(1, 3, 5, 2)"
    path = save(node("Rats", "Node2D", "Hall/Things", "crowd_node", *rats))
    built, live = load_scene(path).build(), await start(path)
    crowd = built.crowds["Hall/Things/Rats"]
    assert len(crowd) == 3 and crowd.moving.all()
    assert built.world.snapshot() == live.world.snapshot()
    assert play(built.world, 1) == play(live.world, 1)
    assert (crowd.cells == live.grid_binding.live_scene().crowds["Hall/Things/Rats"].cells).all()


async def test_level_files_are_floors_of_it(save, start, tmp_path, engine_log):
    def from_file(name, kind, file, *lines):
        return node(name, "Node2D", ".", kind, f'file = "{tmp_path.as_posix()}/{file}"', *lines)

    # The stairs lead into the stage, whose battle zone the hero then enters.
    stage = write_stage(whitebox_stage())
    zone = whitebox_stage().battle_zones[0].trigger
    x, y = int(zone.x // 32 + 1), int((zone.y + zone.height / 2) // 32)
    path = save(
        from_file("Yard", "stage_level", "yard.map"),
        layer("People", "Yard", (), "scale = Vector2(2, 2)"),
        from_file("Field", "tiled_level", "field.tmx"),
        yard_map=stage,
        field_tmx=TMX,
        rules_yaml=RULES.replace("Cellar, to: [1, 1]", f"Yard, to: [{x}, {y}]"),
    )
    castle = load_scene(path)
    built, live = castle.build(), await start(path)
    assert built.world.snapshot() == live.world.snapshot()
    assert play(built.world, 2) == play(live.world, 2)
    assert StagePlay.of(built.floors["Yard"]).battle is not None
    assert [(it.name, it.cell) for it in castle.levels["Field"].spawns] == [("well", (1, 0))]
    assert list(castle.files) == ["Yard", "Field"]


async def test_a_sokoban_level_is_built_in_a_world_of_its_own(save, start, tmp_path):
    boards = "#####\n#@$.#\n#####\n\n#######\n#@ $ .#\n#######\n"
    puzzle = node(
        "Crates",
        "Node2D",
        ".",
        "sokoban_level",
        f'file = "{tmp_path.as_posix()}/a.xsb"',
        "level = 2",
    )
    path = save(puzzle, a_xsb=boards)
    castle, live = load_scene(path), await start(path)
    assert castle.build().world.hash() == live.world.hash()
    games = castle.build_puzzle("Crates"), live.get_node("Crates").game
    for game in games:
        game.world.send("sokoban.play", "rRR")
        game.world.advance(2)
    assert games[0].solved and games[0].world.hash() == games[1].world.hash()

    (tmp_path / "alone.tscn").write_text(
        scene(f"{tmp_path.as_posix()}/", puzzle.replace(' parent="."', ""))
    )
    alone = load_scene(tmp_path / "alone.tscn")
    assert alone.build_puzzle().puzzle.number == 2
    with pytest.raises(BakeError, match="use build_puzzle"):
        alone.build()


def test_a_scene_has_its_settings_floors_and_spawns(save):
    castle = load_scene(save())
    hall, cellar = castle.levels.values()
    assert (castle.seed, castle.tick_rate, castle.warnings) == (7, 50, ())
    assert [(it.name, it.kind, it.cell, it.layer) for it in hall.spawns] == [
        ("Rat", "monster", (2, 4), "Things"),
        ("Sign", "npc", (1, 3), "Things"),
        ("hero", "hero", (1, 1), "Things"),
        ("Chest", "marker", (5, 4), ""),
    ]
    assert hall.spawns[0].properties["spec"] == MonsterSpec("Rat", max_hp=3)
    assert hall.spawns[3].properties == {"gold": 12, "path": "Hall/Chest"}
    assert hall.rules.rule_of(hall.names["box"]).pushable
    assert cellar.spawns[0].num == cellar.names["rat"]
    assert list(castle.build().actors) == [
        "Hall/Things/Pack/Rat",
        "Hall/Things/Sign",
        "Cellar/Rock/Bat",
    ]
    with pytest.raises(TypeError):
        castle.levels["Hall"] = cellar


async def test_a_misspelt_floor_under_cells_is_a_warning_baked_and_live(save, start, engine_log):
    path = save(rules_yaml=RULES.replace("Hall", "hal"))
    [warning] = load_scene(path).warnings
    assert (warning.line, warning.cause[-20:]) == (3, 'did you mean "Hall"?')
    engine_log.expect('rules.yaml:3: these cells are unused: unknown floor "hal"')
    await start(path)


def test_faults_of_its_data_files_keep_their_lines(save):
    with pytest.raises(DataError, match=r'rules.yaml:1: unknown tile "bax"; did you mean "box"'):
        load_scene(save(rules_yaml=RULES.replace("box", "bax")))


@pytest.mark.parametrize(
    ("nodes", "cause"),
    [
        ([], "it has no GridWorld"),
        ([layer("A", ".", "#"), layer("B", ".", "#")], '"A" and "B" each have a world'),
        ([layer("A", ".", "#"), node("In", "Node", ".", "grid_input")], '"In" must lie below'),
    ],
)
def test_a_scene_needs_one_world(save, tmp_path, nodes, cause):
    path = save(castle_tscn=scene(f"{tmp_path.as_posix()}/", node("Top", "Node2D", "", ""), *nodes))
    with pytest.raises(BakeError, match=cause):
        load_scene(path)


@pytest.mark.engine(assets=True)
async def test_the_games_room_has_its_rules_with_and_without_its_nodes(start):
    from room.demo import send_demo

    path = "res://tests/room/room.tscn"
    worlds = load_scene(path).build().world, (await start(path)).world
    for world in worlds:
        world.advance(send_demo(world) / world.tick_rate)
    assert worlds[0].hash() == worlds[1].hash()


@pytest.mark.parametrize("setting", ["rest_other_floors", "fast_routes"])
async def test_a_realms_settings_are_baked_as_the_node_has_them(save, start, tmp_path, setting):
    path, file = save(), tmp_path / "castle.tscn"
    file.write_text(file.read_text().replace("tick_rate = 50", f"tick_rate = 50\n{setting} = true"))
    for realm in (load_scene(path).build().realm, (await start(path)).realm):
        assert realm.rest_other_floors is (setting == "rest_other_floors")
        assert realm.fast_routes is (setting == "fast_routes")


async def test_a_rules_script_gets_the_same_markers_and_tile_numbers_in_both(save, start):
    path = save()
    built, live = load_scene(path).build(), (await start(path)).grid_binding.live_scene()
    [chest] = [it for it in live.markers("Hall") if it.name == "Chest"]
    assert (chest.cell, chest.properties["gold"]) == ((5, 4), 12)
    assert len(live.tile_nums("Hall")["hero"]) > 1
    for floor in built.floors:
        assert built.markers(floor) == live.markers(floor)
        assert built.tile_nums(floor) == live.tile_nums(floor)
    with pytest.raises(KeyError, match='did you mean "Hall"'):
        live.markers("Hal")
