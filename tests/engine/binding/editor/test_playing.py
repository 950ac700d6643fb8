"""A game that the real editor runs, while its scripts are changed."""

import pytest

from engine.binding.editor.driving import drive, scene

MAIN = """
import logging

from godot import Node2D, export, exposed
from tuning import PACE

@exposed
class Main(Node2D):
    strength = export(int)
    said = ""

    def _ready(self):
        logging.warning("mind the gap")
        self.stumble()

    def stumble(self):
        raise ValueError("boom")

    def _process(self, delta):
        words = f"first {self.strength} {PACE} {self.get_child(0).state()}"
        if words != self.said:
            self.said = words
            print(words)
"""
OTHER = """
from godot import Node2D, exposed

@exposed
class Other(Node2D):
    def state(self):
        return "asleep"
"""


@pytest.fixture(scope="module")
def saw(make_project):
    main = scene("main.py", Other="other.py").replace('("0")', '("0")\nstrength = 7')
    files = {"main.py": MAIN, "other.py": OTHER, "tuning.py": "PACE = 'slow'\n", "main.tscn": main}
    return drive(make_project(files), "playing", allow=["boom", "mind the gap"])


def test_print_and_logging_reach_the_output_panel(saw):
    assert "first 7 slow asleep" in saw["output"]
    assert "mind the gap" in saw["output"]


def test_a_traceback_reaches_the_debugger_with_files_and_lines(saw):
    rows = "\n".join(saw["debugger"])
    assert "ValueError: boom" in rows
    assert "main.py:16 @ stumble()" in rows
    assert "main.py:13 @ _ready()" in rows


def test_saving_in_the_editor_reloads_the_game_and_keeps_its_values(saw):
    assert "second 7 slow asleep" in saw["output"]


def test_saving_outside_reloads_the_game(saw):
    assert "second 7 slow awake now" in saw["output"]
    assert "third 7 faster awake now" in saw["output"]


def test_a_plain_module_reloads_with_the_names_taken_from_it(saw):
    assert "second 7 faster awake now" in saw["output"]
