"""What the editor learns by parsing a script is what the game learns by running it."""

import sys
import textwrap

import pytest
from godot import FileAccess, load
from godot._editor.parsing import parse_script
from godot._scripts.script import PythonScript

KIT = ["grid_input", "grid_layer", "grid_level", "grid_tile_map", "grid_world"]


def facts(description):
    return {
        "base": (description.engine_name, description.named_base, description.base_script),
        "exposure": description.exposure,
        "properties": description.property_rows,
        "defaults": description.defaults(),
        "signals": description.signal_rows,
        "methods": description.method_rows,
        "constants": description.constants(),
        "rpc": description.rpc_config(),
    }


@pytest.mark.parametrize(
    "path",
    [
        "fixtures/creature.py",
        "fixtures/ogre.py",
        "res://tests/room/room_scene.py",
        *(f"res://addons/tilestep/{name}.py" for name in KIT),
    ],
)
def test_parsing_and_running_agree(beside, path):
    path = path if path.startswith("res://") else beside(path)
    parsed = parse_script(path, FileAccess.get_file_as_string(path))
    script = load(path)
    assert parsed.faults == []
    assert parsed.description.property_rows
    assert facts(parsed.description) == facts(PythonScript.of(script).description())


def parse(body, top=""):
    source = f"from godot import *\n{top}\n@exposed\nclass A(Node):\n"
    return parse_script("res://a.py", source + textwrap.indent(body, "    "))


def test_parsing_runs_nothing(tmp_path):
    top = f"import this; open({str(tmp_path / 'ran')!r}, 'w')"
    assert parse("x = export(int)\ny = this.s", top).description.defaults() == {"x": 0}
    assert "this" not in sys.modules
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("x = export(int, default=randi())", "cannot work out `randi()`"),
        ("x = export(int, default=len('ab'))", "cannot work out `len('ab')`"),
        ("x = export(int, default=MISSING)", "'MISSING' is not defined"),
        ("x = export(int, default='one')", "must be int, not str"),
        ("x = export(int, default=9**9**9)", "too large"),
        ("x = export(int, default=1/0)", "ZeroDivisionError"),
        ("x = export(int, colour=1)", "colour"),
        ("def f(: pass", "invalid syntax"),
        ("return 1", "'return' outside function"),
    ],
)
def test_a_fault_is_an_error_at_its_line(body, message):
    description, (fault,) = parse(body)
    assert (description, fault.path, fault.line) == (None, "res://a.py", 5)
    assert message in fault.message


def test_every_faulty_export_is_reported():
    faults = parse("x = export(int, default=f())\ny = export(int, default=g())").faults
    assert [fault.line for fault in faults] == [5, 6]


def test_an_unknown_base_is_an_error():
    source = "from godot import exposed\nfrom nowhere import B\n@exposed\nclass A(B): pass"
    (fault,) = parse_script("res://a.py", source).faults
    assert (fault.line, fault.message) == (4, "there is no module 'nowhere'")


def test_a_second_exposed_class_is_an_error():
    (fault,) = parse("pass\n", "@exposed\nclass B(Node): pass").faults
    assert fault.line == 5


@pytest.mark.parametrize("source", ["", "x = 1", "class A: pass"])
def test_a_plain_module_is_no_fault(source):
    assert parse_script("res://a.py", source) == (None, [])


def test_a_star_import_leaves_pythons_own_names_alone():
    assert parse("x = export(str, default='a')").description.defaults() == {"x": "a"}
