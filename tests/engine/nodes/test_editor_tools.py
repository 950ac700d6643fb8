"""The kit's tools in the real editor. One start of it serves all these tests."""

import base64
import re
import struct

import pytest

from engine.binding.editor.driving import drive

KIT = "grid_layer grid_level grid_world grid_input grid_history grid_tile_map "
KIT += "npc_node crowd_node"
SCRIPTS = {name: f"addons/tilestep/{name}.py" for name in KIT.split()}
SCRIPTS |= {"own_npc": "own_npc.py", "door_node": "addons/tilestep/pieces/door_node.py"}
SCRIPTS |= {"own_level": "own_level.py", "probe": "probe.py", "title": "title.gd"}
SCRIPTS |= {"game_screens": "addons/tilestep/screens/game_screens.py"}
ATLAS = """\
[sub_resource type="GradientTexture2D" id="picture"]
width = 128
height = 16
[sub_resource type="TileSetAtlasSource" id="atlas"]
texture = SubResource("picture")
""" + "".join(f"{x}:0/0 = 0\n" for x in range(8))
TILE_SETS = """\
[sub_resource type="TileSet" id="tiles"]
sources/0 = SubResource("atlas")
[sub_resource type="TileSet" id="odd"]
custom_data_layer_0/name = "soild"
custom_data_layer_0/type = 1
custom_data_layer_1/name = "cost"
custom_data_layer_1/type = 1
custom_data_layer_2/name = "footsteps"
custom_data_layer_2/type = 4
"""
GROUND = ["00000000", "00100000", "00000000", "02000000"]
FILES = 'tiles_file = "res://data/tiles.yaml"\nrules_file = "res://data/rules.yaml"\n'
KEEP_FILES = 'tiles_file = "res://keep.yaml"\nrules_file = "res://keep_rules.yaml"\n'


def node(name, parent, script="", more="", kind="Node2D"):
    place = f' parent="{parent}"' if parent else ""
    script = f'script = ExtResource("{script}")\n' if script else ""
    return f'[node name="{name}" type="{kind}"{place}]\n{script}{more}\n'


def layer(name, rows, parent=".", script="grid_layer", tile_set="tiles", more=""):
    cells = ((x, y, it) for y, row in enumerate(rows) for x, it in enumerate(row) if it != " ")
    data = b"".join(struct.pack("<6h", x, y, 0, int(it), 0, 0) for x, y, it in cells)
    painted = f'tile_map_data = PackedByteArray("{base64.b64encode(bytes(2) + data).decode()}")\n'
    more = f'{painted if data else ""}tile_set = SubResource("{tile_set}")\n{more}'
    return node(name, parent, script, more, "TileMapLayer")


def instance(name):
    return f'[node name="{name.title()}" parent="." instance=ExtResource("{name}")]\n'


def scene(*nodes):
    text = "".join(nodes)
    resources = (
        f'[ext_resource type="Script" path="res://{SCRIPTS[it]}" id="{it}"]\n'
        if it in SCRIPTS
        else f'[ext_resource type="PackedScene" path="res://{it}.tscn" id="{it}"]\n'
        for it in dict.fromkeys(re.findall(r'ExtResource\("(\w+)"\)', text))
    )
    return f"[gd_scene format=4]\n{''.join(resources)}{ATLAS}{TILE_SETS}{text}"


def floor(name, things, *more, files=FILES):
    ground = layer("Ground", GROUND)
    return scene(node(name, "", "own_level", files), ground, layer("Things", things), *more)


PROJECT = {
    "own_level.py": """
        from godot import exposed
        from tilestep.nodes import GridLevel

        @exposed
        class OwnLevel(GridLevel):
            pass
    """,
    "own_npc.py": """
        from godot import exposed
        from tilestep.nodes import NpcNode

        @exposed
        class OwnNpc(NpcNode):
            pass
    """,
    "probe.py": """
        import os
        from godot import OS, Node, exposed

        @exposed
        class Probe(Node):
            async def _ready(self):
                await self.get_parent().world.sleep(0.1)
                hero, saves = self.get_parent().realm.hero, self.get_node("../History").saves
                saves.save("quick")
                own = OS.get_user_data_dir().removesuffix("/play_from_here")
                print(
                    "PLAYED", self.get_tree().current_scene.name, hero.terrain.floor.name,
                    hero.tile.x, hero.tile.y, os.path.exists(f"{own}/saves"),
                )
                self.get_tree().quit()
    """,
    "opening.py": """
        from tilestep import Stories, story

        @story
        async def opening(s):
            await s.wait(0.01)
            print("PLAYED the opening")

        def set_up(realm, scene):
            Stories.of(realm.world).add(opening)
            Stories.of(realm.world).start(opening)
    """,
    "title.gd": 'extends Node\nfunc _ready():\n\tprint("PLAYED the title")\n',
    "plans.yaml": "plans:\n  march: [speed: 100, down: 1, left: 9]\n",
    "faulty.yaml": "rules:\n  5: soldi\n",
    "main.tscn": floor(
        "Main",
        ["3"],
        node("Guard", "Things", "npc_node", "position = Vector2(56, 8)\nsight = 2.0"),
        node("Door", "Things", "door_node", "position = Vector2(120, 56)"),
        node("Input", ".", "grid_input", kind="Node"),
        files="",
    ),
    "upper.tscn": floor("Upper", ["3"]),
    "lone.tscn": floor(
        "Lone",
        ["3"],
        node("Cook", "Things", "own_npc", 'tile_name = "hero"\nstory_name = "soup"'),
        files=FILES + 'plans_file = "res://faulty.yaml"',
    ),
    "lower.tscn": floor(
        "Lower", [], node("Start", ".", "", "position = Vector2(72, 40)", "Marker2D")
    ),
    "world.tscn": scene(
        node("World", "", "grid_world", 'rules_script = "res://opening.py"'),
        instance("upper"),
        instance("lower"),
        node("Input", ".", "grid_input", kind="Node"),
        node("History", ".", "grid_history", kind="Node"),
        node("Probe", ".", "probe", kind="Node"),
    ),
    "title.tscn": scene(node("Title", "", "title", kind="Node"), instance("world")),
    "menus.tscn": scene(
        node("Menus", "", "game_screens", 'game_scene = ExtResource("world")', "Node")
    ),
    "keep.yaml": "tiles:\n  wall: {atlas: [1, 0]}\n  door: {atlas: [4, 0]}\n",
    "keep_rules.yaml": "rules:\n  wall: solid\n",
    "keep.tscn": scene(
        node("Keep", "", "grid_world"),
        node("Hall", ".", "grid_level", KEEP_FILES),
        layer("Ground", ["00000000"] * 4, "Hall"),
        layer("Things", ["11111111"], "Hall", more="y_sort_enabled = true"),
    ),
    "wrong.tscn": scene(
        node("Wrong", ""),
        node("Plain", ".", "own_level", 'rules_script = "res://gone.py"'),
        layer("Scenery", ["0"], "Plain", script=""),
        layer("Odd", [], tile_set="odd"),
        layer("Missing", ["0"], more='tiles_file = "res://gone.yaml"'),
        layer("Faulty", ["0"], more='rules_file = "res://faulty.yaml"'),
        node("Bare", ".", "grid_layer", kind="TileMapLayer"),
        node("Old", ".", "grid_tile_map", 'format = 2\ntile_set = SubResource("odd")', "TileMap"),
        node("Stray", ".", "grid_history", kind="Node"),
        layer("Sound", ["0"], more=FILES),
        node("Unpainted", "Sound", "grid_input", kind="Node"),
        node("Misspelt", "Sound", "grid_input", 'hero_tile = "herro"', "Node"),
        node("Crowd", "Sound", "crowd_node", 'tile_names = Array[String](["wal"])'),
    ),
}


@pytest.fixture(scope="module")
def seen(make_project):
    logged = [r"gone\.yaml", r"faulty\.yaml:2"]  # as any file that a scene names is checked
    return drive(make_project(PROJECT), "tools", allow=logged, timeout=300)


def test_the_panel_makes_and_assigns_the_files_and_undo_takes_them_back(seen):
    tiles, rules, *exports = seen["made"]
    assert tiles.endswith("\ntiles:\n  wall: {atlas: [1, 0]}\n")
    assert rules.endswith("\nrules:\n  wall: solid\n")
    assert exports == ["res://data/tiles.yaml", "res://data/rules.yaml"]
    assert seen["unmade"] == [False, False, "", ""]
    assert seen["remade"] == seen["made"]


def test_the_panel_writes_rules_faces_and_frames_and_keeps_comments(seen):
    tiles, rules = seen["edited"]
    assert rules.splitlines()[2:] == [
        "  wall:  solid  # of stone",
        "  ledge: {one_way: left, cost: 2.5, on_enter: [hop, 'ring(times=2, loud=true)'], "
        "stairs: {floor: next, to: [3, 4]}}",
    ]
    assert "  hero_front: {atlas: [3, 0], walk: [hero_down_1, hero_front]}\n" in tiles
    assert "  hero: {down: hero_front, up: hero_up, left: hero_left, right: hero_right}\n" in tiles


def test_the_panel_refuses_what_a_game_could_not_read(seen):
    assert 'Another tile is called "wall"' in seen["taken"]
    assert "cannot read the trigger" in seen["bad trigger"]


def test_undo_leaves_a_file_that_was_edited_elsewhere(seen):
    assert seen["kept"] == seen["edited"][0].replace("tiles:", "tiles:  # mine")


def test_the_overlay_marks_the_cells_with_rules_on_every_board(seen):
    assert sorted(seen["badges"]) == [[1, 3], [2, 1], [7, 3]]  # The last is the door.
    assert seen["legend"] == ["Solid", "Opaque", "Cost", "One way", "Trigger", "Stairs"]
    assert seen["hover"] == "(2, 1) wall: solid"
    assert seen["gaps"] == pytest.approx([0] * 4, abs=0.01)
    assert seen["badges when off"] == 0


def test_a_patrol_is_clicked_out_dragged_and_undone(seen):
    assert seen["clicked out"] == seen["undone"] == [[5, 0], [6, 1], [5, 3]]
    points, hints = seen["dragged"]
    assert points == [[5, 0], [6, 1], [2, 1]]
    assert "(2, 1) is solid." in hints
    assert seen["removed"] == [[6, 1], [2, 1]]
    assert "Array[Vector2i]([Vector2i(5, 0), Vector2i(6, 1), Vector2i(5, 3)])" in seen["saved"]
    assert seen["saved"].count("[node ") == 6


def test_a_plan_is_previewed_by_the_rules(seen):
    assert seen["previewed"] == "(2, 1) cannot be entered.\nPreviewing march. Esc ends."


WARNINGS = {
    "Plain": ['Attach the GridLayer script to "Scenery"', "res://gone.py is missing"],
    "Odd": ['"soild" means nothing to the kit. Did you mean "solid"?', "Make it float"],
    "Missing": ["res://gone.yaml is missing. Pick another Tiles File"],
    "Faulty": ['res://faulty.yaml:2: unknown flag "soldi"'],
    "Bare": ["Give it a Tile Set"],
    "Old": ['Did you mean "solid"?'],
    "Stray": ["Move it below a GridWorld"],
    "Unpainted": ['Paint the tile "hero" once'],
    "Misspelt": ['"herro"; did you mean "hero"?'],
    "Crowd": ['"wal"; did you mean "wall"?'],
}


def test_each_wrong_node_has_a_triangle_that_says_what_to_do(seen):
    assert seen["sound"] == {}
    assert seen["wrong"].keys() == WARNINGS.keys()
    for name, texts in WARNINGS.items():
        for text in texts:
            assert text in seen["wrong"][name]
    assert "footsteps" not in seen["wrong"]["Odd"]
    assert set(seen["mended"]) == WARNINGS.keys() - {"Faulty"}
    assert 'res://faulty.yaml:1: unknown key "rules"' in seen["wrong plans"]["Lone"]
    assert '"soup"' in seen["wrong plans"]["Cook"]


def test_a_new_floor_is_a_walled_room_beside_the_others_with_their_layers_and_files(seen):
    layers = [["Ground", 8 * 4, False], ["Things", 8 * 4 - 6 * 2, True]]
    assert seen["new floor"] == ["Floor", (8 + 2) * 16, "res://keep.yaml", layers]


def test_the_view_is_filled_with_a_scene_that_is_new_to_the_editor_and_with_a_new_floor(seen):
    assert seen["first zoom"] >= 3
    left, right = seen["framed"]
    assert 0 < left < 0.2 and 0.8 < right < 1


def test_a_link_is_drawn_above_the_walls_and_is_not_saved(seen):
    assert seen["link above"] == [4096]
    assert "TilestepLinks" not in seen["added"]


def test_pieces_are_added_and_linked_by_clicks_and_all_of_it_is_undone(seen):
    saved = {
        "/".join(re.search(r'name="(\w+)".*?parent="(.*?)"', it).groups()[::-1]): it
        for it in seen["added"].split("[node ")[2:]
    }
    assert 'target = NodePath("../../../Hall/Ground/Stairs")' in saved["Floor/Ground/Stairs"]
    assert "position = Vector2(72, 40)" in saved["Hall/Things/Door"]
    assert 'tile_name = "door"' in saved["Hall/Things/Door"]
    assert '([NodePath("../../Things/Door")])' in saved["Hall/Ground/Plate"]
    assert seen["still linking"] is True  # Stairs are no door.
    assert seen["unlinked"] == 0
    assert seen["all undone"] == ["Hall", "Ground", "Things"]


def test_a_piece_is_selected_and_dragged_by_the_corner_of_its_cell(seen):
    assert seen["moved"] == ["Door", 88, 56]
    assert seen["moved back"] == [72, 40]


def test_the_hero_tile_is_a_drop_down(seen):
    assert {"hero", "wall", "ledge"} <= set(seen["offered"])


def test_a_floor_is_played_in_its_game_with_no_title_and_no_touch_of_the_saves(seen):
    played = re.findall(r"^PLAYED (.*)$", seen["log"], re.MULTILINE)
    assert played == ["Menus Lower 4 2 False", "Menus Lower 6 2 False"]
    assert seen["on a wall"] is False


def test_a_level_that_is_no_floor_of_a_game_runs_as_it_is(seen):
    assert seen["a level with an input"] == seen["a floor of no game"] == []
