"""From Attach Script to a breakpoint, with the real editor's own panels."""

import re

import pytest

from engine.binding.editor.driving import drive, scene

MAIN = """
from godot import Node2D, exposed

@exposed
class Main(Node2D):
    def _ready(self):
        self.rate = 2
        print("counted", self.count([1, 2]))

    def count(self, coins):
        return sum(coins) * self.rate
"""
FIRST = """
extends Node2D

func _ready():
    var gold := 5
    print(gold)
"""


@pytest.fixture(scope="module")
def saw(make_project):
    main = scene("main.py", First="first.gd")
    main += "".join(
        f'[node name="{name}" type="Node2D" parent="."]\n' for name in ("Bare", "Other")
    )
    files = {"main.py": MAIN, "rules.py": "", "first.gd": FIRST, "main.tscn": main}
    return drive(make_project(files), "debugging")


def test_python_is_preselected_with_its_icon_in_a_python_project(saw):
    assert saw["language"] == ["Python", True]


def test_a_game_finds_a_newly_attached_script_by_its_uid(saw):
    assert len(re.findall(r'uid="uid://\w+" path="res://(bare|outside).py"', saw["scene"])) == 2
    assert "invalid UID" not in saw["log"] + str(saw["panels"])


def test_an_undefined_name_is_marked(saw):
    assert saw["marked"] == ["        return summ(coins) * self.rate"]


def test_a_breakpoint_that_is_set_while_gdscript_is_stopped_stops_in_the_same_frame(saw):
    assert saw["stack"] == [
        "0 - res://main.py:10 - at function: count",
        "1 - res://main.py:7 - at function: _ready",
    ]
    assert {"Locals/coins": [1, 2], "Members/rate": 2}.items() <= saw["variables"].items()
    assert "counted 6" in saw["output"]


def test_the_evaluator_speaks_the_language_of_the_frame(saw):
    assert (saw["in gdscript"], saw["in python"]) == (5, [2, 4])


def test_the_profiler_lists_a_python_function(saw):
    assert any(row.startswith("Bare._process") for row in saw["panels"])
