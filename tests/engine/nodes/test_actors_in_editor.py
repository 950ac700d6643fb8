"""Actor nodes in the real editor."""

from engine.binding.editor.driving import drive

SCENE = """\
[gd_scene format=3]

[ext_resource type="Script" path="res://addons/tilestep/grid_layer.py" id="1"]
[ext_resource type="Script" path="res://addons/tilestep/monster_node.py" id="2"]

[sub_resource type="GradientTexture2D" id="1"]

[sub_resource type="TileSetAtlasSource" id="2"]
texture = SubResource("1")
0:0/0 = 0

[sub_resource type="TileSet" id="3"]
sources/0 = SubResource("2")

[node name="Main" type="Node2D"]

[node name="Things" type="TileMapLayer" parent="."]
tile_set = SubResource("3")
script = ExtResource("1")
tiles_file = "res://tiles.yaml"
bounds = Rect2i(0, 0, 3, 3)

[node name="Slime" type="Node2D" parent="Things"]
script = ExtResource("2")
tile_name = "slime"

[node name="Stray" type="Node2D" parent="."]
position = Vector2(24, 24)
script = ExtResource("2")
"""


def test_a_node_warns_until_it_is_mended_and_adds_nothing_to_the_scene(make_project):
    tiles = "tiles:\n  slime: {source: 0, atlas: [0, 0]}\n"
    seen = drive(make_project({"main.tscn": SCENE, "tiles.yaml": tiles}), "actors")
    assert "below a GridLayer" in seen["stray"][0]
    assert 'did you mean "slime"' in seen["misspelt"][0]
    assert seen["placed"] == seen["mended"] == []
    assert seen["saved"].count("[node ") == 4
