"""Level files in the real editor, in a project where nothing was enabled by hand."""

import pytest

from engine.binding.editor.driving import drive
from engine.levels.level_files import LEVELS, SCENE, STAGE

LAYER = """\
    [node name="Layer" type="TileMapLayer" parent="."]
    script = ExtResource("4")
    rules_file = "res://named.yaml"
"""
SCRIPT = '[ext_resource type="Script" path="res://addons/tilestep/grid_layer.py" id="4"]'


@pytest.fixture(scope="module")
def seen(make_project):
    project = make_project(
        {
            **LEVELS,
            "main.tscn": SCENE.replace("[node", f"{SCRIPT}\n    [node", 1) + LAYER,
            "levels/closed.map": STAGE,
            "faces.yaml": "faces:\n  hero: {up: 1, down: 2, left: 3, right: 4}\n",
            "named.yaml": "colour: red\n",
            "theirs.yaml": "version: 2\nrules: []\n",
        }
    )
    return drive(project, "levels", expect=["gone.tres", "colision", "rigth", "named.yaml:1"])


def test_each_format_is_a_scene(seen):
    assert seen["types"] == ["PackedScene"] * 3
    assert seen["classes"] == ["StageLevel", "SokobanLevel", "TiledLevel"]


def test_a_level_follows_its_file(seen):
    assert (seen["first"], seen["followed"]) == (5, True)


def test_a_wrong_file_keeps_the_picture_and_warns_until_it_is_mended(seen):
    painted, (warning,) = seen["wrong"]
    assert (painted, seen["mended"]) == (2, True)
    assert warning.startswith("res://levels/field.tmx:2: ")
    assert seen["output"].count(warning) == 1


def test_saved_and_named_files_are_checked_but_not_other_peoples(seen):
    for place in ("levels/closed.map:5: ", "faces.yaml:2: ", "named.yaml:1: "):
        assert seen["output"].count(f"res://{place}") == 1
    assert "theirs.yaml" not in seen["output"]


def test_what_was_made_from_the_file_is_neither_saved_nor_doubled(seen):
    assert seen["saved"].count("[node ") == 5
    assert seen["copy"] == 2
