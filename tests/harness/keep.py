"""A game of two floors that has every kind of piece and no Python, as the editor would save it."""

import base64
import struct

NAMES = [
    "floor", "wall", "box", "hero", "guard", "door", "door_open", "chest", "chest_open", "key",
    "plate", "lever", "lever_on", "stairs", "sign", "gate",
]  # fmt: skip
TILES = "tiles:\n" + "".join(f"  {it}: {{atlas: [{x}, 0]}}\n" for x, it in enumerate(NAMES))
RULES = "rules:\n  wall: [solid, opaque]\n  box: [pushable]\n"
TILE_SET = (
    '[gd_resource type="TileSet" format=3]\n'
    '[sub_resource type="GradientTexture2D" id="1"]\nwidth = 256\nheight = 16\n'
    '[sub_resource type="TileSetAtlasSource" id="2"]\ntexture = SubResource("1")\n'
    + "".join(f"{x}:0/0 = 0\n" for x in range(len(NAMES)))
    + '[resource]\nsources/0 = SubResource("2")\n'
)
PLACES = {it: (0, x, 0) for x, it in enumerate(NAMES)}
SCRIPTS = [
    "grid_world", "grid_level", "grid_layer", "grid_input", "grid_history", "dialogue_box",
    "npc_node", "monster_node", "pieces/hero_camera", "pieces/door_node", "pieces/chest_node",
    "pieces/pickup_node", "pieces/plate_node", "pieces/switch_node", "pieces/stairs_node",
    "pieces/sign_node", "pieces/zone_node",
]  # fmt: skip
HEAD = (
    "[gd_scene format=4]\n"
    + "".join(
        f'[ext_resource type="Script" path="res://addons/tilestep/{it}.py" '
        f'id="{it.removeprefix("pieces/")}"]\n'
        for it in SCRIPTS
    )
    + '[ext_resource type="TileSet" path="res://tiles.tres" id="tiles"]\n'
)
FILES = 'tiles_file = "res://tiles.yaml"\nrules_file = "res://rules.yaml"\n'

HALL = """\
###########
#@........#
#.b..#....#
#....#....#
###########"""
CAVE = """\
#########
#...#...#
#...#...#
#########"""


def node(name, parent, script, more="", kind="Node2D"):
    where = f' parent="{parent}"' if parent else ""
    attached = f'script = ExtResource("{script}")\n' if script else ""
    return f'[node name="{name}" type="{kind}"{where}]\n{attached}{more}\n'


def piece(name, parent, script, x, y, more="", kind="Node2D", **texts):
    lines = "".join(f'{key} = "{text}"\n' for key, text in texts.items())
    at = f"position = Vector2({x * 16 + 8}, {y * 16 + 8})\n"
    return node(name, parent, script and f"{script}_node", at + lines + more, kind)


def layers(parent, rows, places):
    cells = [(x, y, it) for y, row in enumerate(rows.split()) for x, it in enumerate(row)]
    things = {"#": "wall", "@": "hero", "b": "box"}
    painted = {
        "Ground": [(x, y, "floor") for x, y, _ in cells],
        "Things": [(x, y, things[it]) for x, y, it in cells if it in things],
    }
    text = ""
    for name, tiles in painted.items():
        data = b"\0\0" + b"".join(struct.pack("<6h", x, y, *places[it], 0) for x, y, it in tiles)
        more = f'tile_map_data = PackedByteArray("{base64.b64encode(data).decode()}")\n'
        more += 'tile_set = ExtResource("tiles")\n'
        text += node(name, parent, "grid_layer", more, "TileMapLayer")
    return text


def files(in_hall="", in_cave="", in_world="", places=PLACES):
    """The project, with more nodes if they are given."""
    hall, cave = "Hall/Things", "Things"
    main = (
        HEAD
        + '[ext_resource type="PackedScene" path="res://cave.tscn" id="cave"]\n'
        + node("Keep", "", "grid_world", 'story_files = Array[String](["res://stories.yaml"])')
        + node("Hall", ".", "grid_level", FILES)
        + layers("Hall", HALL, places)
        + piece("Key", hall, "pickup", 2, 1, tile_name="key", item_title="Iron key")
        + piece("Door", hall, "door", 5, 1, tile_name="door", key="key")
        + piece("Plate", "Hall/Ground", "plate", 3, 2, tile_name="plate",
                more='far_doors = Array[String](["Cave/Gate"])')
        + piece("Sign", hall, "sign", 4, 0, tile_name="sign", story_lines="Note: mind the guard.")
        + piece("Chest", hall, "chest", 7, 0, "count = 3", tile_name="chest", item="coin")
        + piece("Down", hall, "stairs", 9, 1, tile_name="stairs", far_target="Cave/Up")
        + piece("Guard", hall, "npc", 6, 3, tile_name="guard", story_name="greet",
                more="waypoints = Array[Vector2i]([Vector2i(9, 3)])\nback_and_forth = true")
        + in_hall
        + '[node name="Cave" parent="." instance=ExtResource("cave")]\n'
        + node("Input", ".", "grid_input", kind="Node")
        + node("Box", ".", "dialogue_box", kind="CanvasLayer")
        + node("Camera", ".", "hero_camera", "zoom = Vector2(0.5, 0.5)", "Camera2D")
        + in_world
    )  # fmt: skip
    below = (
        HEAD
        + node("Cave", "", "grid_level", FILES)
        + layers(".", CAVE, places)
        + piece("Up", cave, "stairs", 1, 1, tile_name="stairs")
        + piece("Gate", cave, "door", 4, 1, tile_name="gate")
        + piece("Lever", cave, "switch", 3, 0, 'doors = Array[NodePath]([NodePath("../Gate")])',
                tile_name="lever")
        + piece("Goal", cave, "zone", 6, 1, "size = Vector2i(2, 2)",
                story_lines="You have {bag.coin} coins.\nevent: won")
        + in_cave
    )  # fmt: skip
    return {
        "main.tscn": main,
        "cave.tscn": below,
        "tiles.tres": TILE_SET,
        "tiles.yaml": TILES,
        "rules.yaml": RULES,
        "stories.yaml": "stories:\n  greet: [Good day., set: flags.met = true]\n",
    }
