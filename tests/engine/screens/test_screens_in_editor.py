"""The screens in the real editor."""

import pytest

from engine.binding.editor.driving import drive

SCENE = """\
[gd_scene format=3]

[ext_resource type="Script" path="res://addons/tilestep/grid_world.py" id="1"]
[ext_resource type="Script" path="res://addons/tilestep/screens/game_screens.py" id="2"]
[ext_resource type="Script" path="res://addons/tilestep/screens/slots_screen.py" id="3"]
[ext_resource type="Script" path="res://addons/tilestep/screens/pause_screen.py" id="4"]
[ext_resource type="Script" path="res://addons/tilestep/screens/stats_bar.py" id="5"]

[node name="Main" type="Node2D"]
script = ExtResource("1")

[node name="Screens" type="Node" parent="."]
script = ExtResource("2")

[node name="Slots" type="CanvasLayer" parent="."]
script = ExtResource("3")

[node name="Pause" type="CanvasLayer" parent="."]
script = ExtResource("4")

[node name="Map" type="Button" parent="Pause"]
text = "Map"

[node name="Stats" type="CanvasLayer" parent="."]
script = ExtResource("5")
"""


@pytest.mark.thorough
def test_a_screen_shows_while_it_is_selected_warns_and_adds_nothing_to_the_scene(make_project):
    seen = drive(make_project({"main.tscn": SCENE}), "screens")
    assert ["Add a GridHistory" in it for it in seen["no history"]] == [True, True]
    assert seen["title"] == ["Continue", "New game", "Load", "Settings", "Quit"]
    assert seen["pause"][:3] == ["Resume", "Items", "Map"]
    assert seen["none"] == seen["mended"] == []
    assert seen["saved"].count("[node ") == 6
    assert not any(
        word in seen["saved"] for word in ("visible", "process_mode", "groups", "layer =")
    )
