"""The editor when it cannot read a script: it has no Python, or the script was broken all along."""

import shutil

import pytest

from engine.binding.editor.driving import drive
from harness.projects import remove_environment

SCRIPT = """
from godot import Node2D, export, exposed

@exposed
class Main(Node2D):
    strength = export(int)
    unset = export(int, default=4)
    target = export(Node2D)
    friends = export(list[Node2D])
"""
VALUES = ["strength = 7", 'target = NodePath("Child")', 'friends = [NodePath("Child")]']
SCENE = "\n".join(
    [
        "[gd_scene format=3]",
        '[ext_resource type="Script" path="res://main.py" id="1"]',
        '[node name="Main" type="Node2D" node_paths=PackedStringArray("target", "friends")]',
        'script = ExtResource("1")',
        *VALUES,
        '[node name="Child" type="Node2D" parent="."]\n',
    ]
)


def assert_is_whole(saved, values=VALUES):
    assert "position = Vector2(5, 0)" in saved
    for line in ['path="res://main.py"', "script = ExtResource", *values]:
        assert line in saved
    assert 'node_paths=PackedStringArray("target"' in saved
    assert "null" not in saved


@pytest.fixture(scope="module", params=["no .venv", "nothing built either"])
def without_python(make_project, request):
    # The engine cannot load a list of nodes for a script that declares none.
    scene = SCENE.replace(', "friends"', "").replace(VALUES[2], "")
    project = make_project({"main.py": SCRIPT, "main.tscn": scene})
    venv = project.path / ".venv"
    remove_environment(venv)
    shutil.rmtree(project.path / ".godot")
    allowed = ["Python scripts are switched off"]
    if request.param != "no .venv":
        shutil.rmtree(project.path / "addons/godot_python/bin")
        allowed += ["godot_python.gdextension", "libgodot_python", "open_dynamic_library"]
        allowed += [r"GDScript::reload \(res://main.py"]  # the engine tries the stand-in
    return drive(project, "resaving", allow=allowed)


def test_with_no_python_the_editor_says_what_to_run(without_python):
    assert "run `tilestep setup`" in without_python["output"]


def test_with_no_python_saving_a_scene_loses_nothing(without_python):
    assert_is_whole(without_python["scene"], VALUES[:2])


def test_a_script_that_is_broken_when_first_opened_loses_nothing(make_project):
    project = make_project({"main.py": SCRIPT + "    def oops(\n", "main.tscn": SCENE})
    assert_is_whole(drive(project, "resaving", expect=["never closed"])["scene"])
