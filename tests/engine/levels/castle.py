"""A scene of two floors with all that a bake takes, as the editor would save it."""

import random
import struct

from tilestep import FaceDirection

_PLACES = {"#": 0, "b": 1, "@": 2, "r": 3, "s": 4}

TILE_SET = """\
[gd_resource type="TileSet" format=3]
[sub_resource type="PlaceholderTexture2D" id="1"]
size = Vector2(128, 16)
[sub_resource type="TileSetAtlasSource" id="2"]
texture = SubResource("1")
0:0/0 = 0
0:0/0/custom_data_0 = "wall"
0:0/0/custom_data_1 = true
1:0/0 = 0
1:0/0/custom_data_0 = "box"
2:0/0 = 0
3:0/0 = 0
3:0/0/custom_data_0 = "rat"
4:0/0 = 0
4:0/0/custom_data_0 = "steps"
5:0/0 = 0
[resource]
custom_data_layer_0/name = "name"
custom_data_layer_0/type = 4
custom_data_layer_1/name = "solid"
custom_data_layer_1/type = 1
sources/0 = SubResource("2")
"""
TILES = """\
tiles: {man_down: {atlas: [2, 0]}, man_left: {atlas: [5, 0]}}
faces: {hero: {down: man_down, left: man_left}}
"""
RULES = """\
rules: {box: pushable, steps: {stairs: {floor: Cellar, to: [1, 1]}}}
cells:
  Hall:
    - {at: [3, 3], slippery: yes}
"""


def painting(*rows):
    cells = [(x, y, c) for y, row in enumerate(rows) for x, c in enumerate(row) if c in _PLACES]
    data = b"".join(struct.pack("<6h", x, y, 0, _PLACES[c], 0, 0) for x, y, c in cells)
    return f"tile_map_data = PackedByteArray({', '.join(map(str, bytes(2) + data))})"


def node(name, kind, parent, script, *lines):
    head = f'[node name="{name}" type="{kind}"' + (f' parent="{parent}"]' if parent else "]")
    return "\n".join([head, *([f'script = ExtResource("{script}")'] if script else []), *lines, ""])


def layer(name, parent, rows, *lines):
    tiles = 'tile_set = ExtResource("tiles")'
    return node(name, "TileMapLayer", parent, "grid_layer", tiles, painting(*rows), *lines)


def at(x, y):
    return f"position = Vector2({x * 16 + 8}, {y * 16 + 8})"


def scene(base, *nodes, resources=""):
    body = "".join(nodes)
    kinds = "fog_node grid_world grid_level grid_layer grid_input monster_node npc_node player_node"
    kinds += " dialogue_box stage_level tiled_level sokoban_level crowd_node"
    scripts = "".join(
        f'[ext_resource type="Script" path="res://addons/tilestep/{kind}.py" id="{kind}"]\n'
        for kind in kinds.split()
        if f'ExtResource("{kind}")' in body
    )
    tiles = f'[ext_resource type="TileSet" path="{base}tiles.tres" id="tiles"]\n'
    return f"[gd_scene format=3]\n{scripts}{tiles}{resources}{body}"


def files(base, *more, root="grid_world", resources=""):
    walls = "#######", "#     #", "#    s#", "#     #", "#     #", "#######"
    cellar = scene(
        base,
        node("Cellar", "Node2D", "", "grid_level"),
        layer("Rock", ".", ("######", "#    #", "#    #", "######")),
        node("Bat", "Node2D", "Rock", "monster_node", at(4, 2), 'tile_name = "rat"', "damage = 2"),
    )
    castle = scene(
        base,
        node("Castle", "Node2D", "", root, "seed = 7", "tick_rate = 50"),
        node("Input", "Node", ".", "grid_input"),
        node("Hall", "Node2D", ".", "grid_level", f'rules_file = "{base}rules.yaml"'),
        layer("Ground", "Hall", walls),
        layer("Things", "Hall", ("", " @ b", "", "", "  r"), f'tiles_file = "{base}tiles.yaml"'),
        node("Pack", "Node2D", "Hall/Things", "", "position = Vector2(16, 0)"),
        node("Rat", "Node2D", "Hall/Things/Pack", "monster_node", at(1, 4), "max_hp = 3"),
        node("Sign", "Node2D", "Hall/Things", "npc_node", at(1, 3), 'dialogue = "sign"'),
        f'dialogue_file = "{base}talk.yaml"\n',
        node("Chest", "Marker2D", "Hall", "", at(5, 4), "metadata/gold = 12"),
        '[node name="Cellar" parent="." instance=ExtResource("cellar")]\n',
        node("Box", "CanvasLayer", ".", "dialogue_box"),
        *more,
        resources=f'[ext_resource type="PackedScene" path="{base}cellar.tscn" id="cellar"]\n'
        + resources,
    )
    return {
        "castle.tscn": castle,
        "cellar.tscn": cellar,
        "tiles.tres": TILE_SET,
        "tiles.yaml": TILES,
        "rules.yaml": RULES,
        "talk.yaml": "dialogues: {sign: [Keep out., {give: key}]}",
    }


def play(world, seed):
    """Go down the stairs, and then anywhere. The hashes at the start and along the way."""
    pick, hashes = random.Random(seed), [world.hash()]
    world.send("hero.walk_to", 5, 2, False)
    world.advance(2)
    for _ in range(12):
        way = pick.choice([FaceDirection.LEFT, FaceDirection.RIGHT, FaceDirection.DOWN])
        world.send("hero.press", way)
        world.send("hero.release", way, tick=world.tick_count + pick.randint(2, 15))
        world.send("hero.interact")
        world.advance(0.4)
        hashes.append(world.hash())
    return hashes
