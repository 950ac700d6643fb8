"""One session in the real editor, on the first opening of a project."""

import ast
import shutil

import pytest

from engine.binding.editor.driving import drive, scene

MAIN = '''
import enum
import pathlib

from godot import Node2D, Shape2D, export, exposed

from loot import Loot

pathlib.Path("it_ran").touch()


class Mood(enum.IntEnum):
    CALM = 1
    CROSS = 2


@exposed
class Guard(Node2D):  # where it starts
    """Keeps the [gate].

    Hits it hard.
    """

    strength = export(int, default=1, range=(0, 10))
    """How much it lifts."""
    mood = export(Mood)
    notes = export(str, file="*.txt")
    shape = export(Shape2D, group="Body")
    target = export(Node2D, group="Body")
    friends = export(list[Node2D], group="Body")
    loot = export(Loot, group="Body")

    def reach(self):
        if not self.strength:
            self.queue_free()
        return 12


def after_the_class():
    pass
'''
TOOL = """
from godot import Node2D, export, exposed
from words import WORD

@exposed(tool=True)
class Tool(Node2D):
    size = export(int)

    def __init__(self):
        super().__init__()
        self.calls = 0

    def word(self):
        return WORD

    def tell(self):
        self.calls += 1
        return f"first {WORD} {self.size} {self.calls}"
"""
INDENTED = {
    "spaces.py": b'def f():\n    if f:\n        return """\n\tone"""\n',
    "two.py": b"def f():\n  if f:\n    if f:\n      return 'one'\n  return 0\n",
    "tabs.py": b"def f():\n\tprint(1,\n\t      2)\n\treturn 'one'\n",
    "windows.py": b"\xef\xbb\xbfdef f():\r\n    return 'one'\r\n",
}
FILES = {
    **INDENTED,
    "main.py": MAIN,
    "tool.py": TOOL,
    "words.py": "WORD = 'old'\n",
    "tuning.py": "WEIGHT = 3\n",
    "empty.py": "",
    "chest.py": """
        from godot import InputEvent, Node2D, Vector2, export, exposed, signal
        from tuning import WEIGHT

        @exposed(class_name="Chest")
        class Box(Node2D):
            opened = signal(by=InputEvent, at=Vector2, word=str, extra=object)
            gold = export(int)
            weight = export(int, default=WEIGHT)
            # more
    """,
    "loot.py": """
        from godot import Resource, export, exposed

        @exposed(class_name="Loot")
        class Loot(Resource):
            worth = export(int)
    """,
    "autoload.py": """
        from godot import Node, exposed

        @exposed
        class Autoload(Node):
            pass
    """,
    "main.tscn": scene(
        "main.py", Chest="chest.py", Tool="tool.py", Plain="tuning.py", Empty="empty.py"
    ),
}


@pytest.fixture(scope="module")
def project(make_project):
    project = make_project(FILES)
    shutil.rmtree(project.path / ".godot")
    return project


@pytest.fixture(scope="module")
def saw(project):
    autoload = '[autoload]\nAlways="*res://autoload.py"\n'
    return drive(project, "editing", autoload, allow=["invalid syntax"])


def test_attach_script_writes_a_template_with_four_spaces(saw):
    made = saw["attached"]["Node2D"]
    assert made["path"] == "res://new_one_1.py"
    assert "class NewOne1(Node2D):\n    def _ready(self)" in made["text"]


def test_a_template_fits_the_base_class(saw):
    assert saw["attached"]["CharacterBody2D"]["exports"] == ["speed"]


def test_a_new_script_extends_a_named_class_or_a_file(saw):
    assert saw["attached"]["Chest"]["exports"] == ["gold", "weight"]
    assert "strength" in saw["attached"]['"res://main.py"']["exports"]


@pytest.mark.parametrize("name", INDENTED)
def test_saving_changes_only_what_was_typed(saw, project, name):
    assert (project.path / name).read_bytes() == INDENTED[name].replace(b"one", b"two")


def test_each_kind_of_token_has_its_colour(saw):
    assert len(set(saw["colours"].values())) == 7


def test_the_function_list_has_the_methods(saw):
    assert {"reach", "after_the_class"} <= set(saw["listed"])


def test_the_completion_popup_knows_the_engine(saw):
    assert {"create_timer", "create_tween"} <= set(saw["completions"])


def test_a_syntax_error_is_marked_at_its_line(saw):
    assert saw["marked"] == ["        return 12 +"]


def test_lookup_goes_to_the_line_or_the_help(saw):
    assert "strength = export" in saw["looked up"]
    assert saw["engine help"] == ["Node"]


def test_docstrings_are_help_and_tooltips(saw):
    assert "Keeps the [gate]." in saw["own help"]
    assert "How much it lifts." in saw["own help"]
    assert saw["tooltip"] == 'property|"main.py"|strength'


def test_each_export_gets_its_control(saw):
    assert {
        name: kind.removeprefix("EditorProperty") for name, kind in saw["controls"].items()
    } == {
        "strength": "Integer",
        "mood": "Enum",
        "notes": "Path",
        "shape": "Resource",
        "target": "NodePath",
        "friends": "Array",
        "loot": "Resource",
    }
    assert "Body" in saw["groups"]


@pytest.mark.parametrize(
    "line",
    [
        "strength = 7",
        "mood = 2",
        'notes = "res://a.txt"',
        "shape = SubResource(",
        'target = NodePath("Chest")',
        'friends = [NodePath("Chest")]',
    ],
)
def test_the_scene_stores_what_the_inspector_set(saw, line):
    assert line in saw["scene"]


def test_signals_show_in_the_dock(saw):
    assert any(row.startswith("opened(by: InputEvent, at: Vector2") for row in saw["signals"])


def test_connecting_writes_the_method_inside_the_class(saw):
    source = saw["connected script"]
    guard = next(n for n in ast.parse(source).body if getattr(n, "name", "") == "Guard")
    assert ast.unparse(guard.body[-1].args) == "self, by: InputEvent, at: Vector2, word: str, extra"
    assert "from godot import InputEvent, Node2D, Shape2D, Vector2, export, exposed" in source
    assert guard.body[-2].name == "_on_chest_hidden"  # written while the script had no tab
    assert source.count("_on_chest_opened") == 1
    assert 'method="_on_chest_opened"' in saw["connected scene"]
    assert saw["has method"]


def test_exports_follow_each_edit(saw):
    assert [names[2:] for names in saw["edited exports"]] == [["keys"], ["locks"], []]


def test_an_outside_edit_reaches_the_inspector_and_the_open_tab(saw):
    assert saw["outside edit"] == [["gold", "weight", "traps"], 50, True]


def test_a_default_follows_the_module_that_it_comes_from(saw):
    assert saw["default from a module"] == 30


def test_a_broken_script_loses_no_value(saw):
    first, *others = (sorted(each.splitlines()) for each in saw["scenes around a break"])
    assert others == [first] * 3
    assert saw["after the repair"] == 7


def test_a_script_that_is_no_tool_never_runs(saw, project):
    assert not (project.path / "it_ran").exists()


def test_a_tool_runs_new_code_with_its_old_state(saw):
    assert saw["tool answers"] == [
        "first old 9 1",
        "second old 9 2",
        "second newer 9 3",
        "third newer 9 4",
    ]


def test_a_tool_lists_and_stores_its_exports(saw):
    assert saw["tool exports"] == ["size", "calls"]  # the second is a plain variable
    assert "size = 9" in saw["tool scene"]


def test_a_script_stops_and_starts_being_a_tool_in_place(saw):
    assert saw["tool off and on"] == [[None, 9], [0, 9]]


def test_attach_script_lists_python_though_the_dialog_is_older_than_the_language(saw):
    assert saw["languages"] == ["GDScript", "Python"]


def test_a_cached_script_loads_in_every_cache_mode(saw):
    assert saw["cache modes"] == [[True] * 5, "res://chest.py", True]


def test_a_custom_resource_is_offered_and_saved(saw):
    assert 'script_class="Loot"' in saw["resource"]
    assert "worth = 5" in saw["resource"]
    assert saw["create dialog"]
