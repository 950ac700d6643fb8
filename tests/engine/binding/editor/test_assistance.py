"""Completion, lookup and the writing of methods, on code as it is while being typed."""

import pytest
from godot._api import dump
from godot._editor import completion, highlighting, methods, templates, undefined
from godot._editor.indentation import unit_of
from godot._editor.language import EditorLanguage
from godot._editor.parsing import parse_script
from godot._editor.script import EditorScript
from hypothesis import given, settings
from hypothesis import strategies as st

SCRIPT = '''\
import math
from godot import Input, Key, Node, Sprite2D, Timer, Vector2, export, exposed, onready, signal
from tilestep.nodes import GridLayer


@exposed
class Hero(Sprite2D):
    """A hero (who
    jumps."""

    pace = export(Vector2)
    clock = onready(Timer)
    hit = signal()

    def __init__(self):
        self.home = Vector2(1, 2)

    def friend(self, near: bool = True) -> "Sprite2D | None":
        return None

    def act(self, other: Node, layer: GridLayer, many: list[Timer]):
        made = Timer.new()
        BODY

    def last(self):
        pass
'''
PATH = "res://hero.py"


def typed(text):
    return SCRIPT.replace("BODY", text).replace("‸", "\uffff")


def offered(source):
    return {each["display"] for each in completion.complete(source, PATH, None)["options"]}


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("self.‸", "flip_h"),
        ("self.‸", "last"),
        ("self.ho‸", "home"),
        ("self.home.‸", "normalized"),
        ("self.pace.‸", "x"),
        ("self.clock.timeout.‸", "connect"),
        ("self.hit.‸", "emit"),
        ("self.friend().texture.‸", "get_size"),
        ("self.get_tree().create_timer(0.5).‸", "timeout"),
        ("self.get_children()[0].‸", "add_child"),
        ("self.child('A)', Timer).‸", "wait_time"),
        ("super().‸", "flip_h"),
        ("other.‸", "add_child"),
        ("made.‸", "wait_time"),
        ("a, (b, c) = 1, (other, made)\n        c.‸", "wait_time"),
        ("layer.realm.world.‸", "add_state"),
        ("layer.‸", "dynamic_layer"),
        ("layer.‸", "set_cell"),
        ("for each in many:\n            each.‸", "wait_time"),
        ("if Input.‸", "is_action_pressed"),
        ("if made and not other.‸:\n            pass", "add_child"),
        ("print(1,\n              Vector2.‸", "ZERO"),
        ("(self.position * 2).‸", "length"),
        ("Key.‸", "SPACE"),
        ("Node.ProcessMode.‸", "ALWAYS"),
        ("math.‸", "sqrt"),
        ("'a'.‸", "upper"),
        ("ma‸", "made"),
        ("Spr‸", "Sprite2D"),
        ("whi‸", "while"),
        ("x = = 1\n        made.‸", "wait_time"),
        ("try:\n            made.‸", "wait_time"),
        ("self.friend(n‸", "near="),
        ("Input.is_action_pressed('‸')", '"ui_left"'),
        ("pass\n\n    def ‸", "_process(self, delta: float) -> None:"),
        ("pass\n\n    def _inp‸", "_input(self, event) -> None:"),
        ("pass\nfrom godot import Node, ‸", "Area2D"),
        ("pass\nfrom godot import (\n    Node,\n    ex‸", "export"),
        ("pass\nfrom tilestep import ‸", "FaceDirection"),
        ("pass\nimport asy‸", "asyncio"),
    ],
)
def test_completion_offers(text, name):
    assert name in offered(typed(text))


@pytest.mark.parametrize(
    "text", ["# self.‸", "'self.‸'", "unknown.‸", "a = b\n        b = a\n        a.‸"]
)
def test_completion_keeps_quiet(text):
    assert not offered(typed(text))


def test_a_call_hint_marks_the_argument():
    hint = completion.complete(typed("self.add_child(Vector2(1, 2), ‸"), PATH, None)["call_hint"]
    assert hint.startswith("add_child(node: Node, \uffffforce_readable_name: bool = False\uffff, ")


@pytest.mark.parametrize(
    ("text", "name", "wanted"),
    [
        ("self.posi‸tion", "position", {"class_name": "Node2D", "type": 3}),
        ("Tim‸er()", "Timer", {"class_name": "Timer", "type": 1}),
        ("self.fri‸end()", "friend", {"location": 18}),
        ("ma‸de", "made", {"location": 22}),
        ("no‸thing", "nothing", {"result": completion.ERR_CANT_RESOLVE}),
    ],
)
def test_lookup_finds(text, name, wanted):
    assert wanted.items() <= completion.look_up(typed(text), name, PATH).items()


@settings(max_examples=60)
@given(
    st.integers(0, len(SCRIPT)), st.integers(0, 40), st.text("()[]'\".:,#\\ \n\tdef", max_size=4)
)
def test_any_half_typed_script_gets_an_answer(at, removed, added):
    before, after = SCRIPT[:at] + added, SCRIPT[at + removed :]
    source = f"{before}\uffff{after}"
    assert completion.complete(source, PATH, None)["result"] == 0
    assert "type" in completion.look_up(source, "made", PATH)


@pytest.mark.parametrize(
    "body",
    [
        " pass\n",
        "\n\tdef a(self):\n\t\tpass\n\t\t# why\nAFTER = 1",
        "\r\n  x = 1\r\n\r\n\r\nclass Later:\r\n  y = 2\r\n",
        "\n    class Inner:\n        def _on_hit(self): ...\n",
    ],
)
def test_a_written_method_leaves_a_script_that_runs(body):
    source = f"from godot import (\n    Node,\n    exposed,\n)\n@exposed\nclass A(Node):{body}"
    arguments = ["from: Area2D", "mode: Node.ProcessMode", "all: Array[int]", "who: NotOurs"]
    names = {}
    exec(methods.with_method(source, "_on_hit", arguments), names)
    assert list(names["A"]._on_hit.__annotations__) == ["from_", "mode", "all", "return"]


@pytest.mark.parametrize("base", ["Object", "Node", "CharacterBody2D", "Resource", "EditorScript"])
@pytest.mark.parametrize("file_name", ["node", "2nd try", "none", "input", "门"])
def test_every_template_is_a_sound_script(base, file_name):
    source = templates.fill(templates.offered_for(base)[0]["content"], file_name, base)
    assert parse_script(PATH, source).description.engine_name == base
    assert unit_of(source) == "    "


def test_a_hash_in_a_string_and_a_quote_in_a_comment_are_only_text():
    assert list(highlighting.roles("f'#\\'' # it's")) == [(0, "string"), (7, "comment")]
    assert list(highlighting.roles('if """ if', '"""')) == [
        (0, "string"),
        (7, "control_flow_keyword"),
    ]


@pytest.mark.parametrize(
    ("source", "places"),
    [
        ("def f():\n    return 'é' + lenght\n", [(2, 18)]),
        ("def f():\r\n\treturn Timer()\r\n", [(2, 9)]),
        ("n = 0\ndef f():\n    n = n + 1\n", [(3, 9)]),
        ("from godot import *\nVector2(PI, Vectr2)\n", [(2, 13)]),
        ("from godot import *\nfrom mine import *\nanything\n", []),
        ("import os\ndef f(unused):\n    return later, __file__\nlater = 1\n", []),
        ("made_elsewhere  # noqa: F821\nother  # noqa: E501\n", [(2, 1)]),
        ("broken = = nothing\n", []),
    ],
)
def test_undefined_names_are_found(source, places):
    assert [(each.line, each.column) for each in undefined.names_in(PATH, source)] == places


# For these the core answers zero, false or empty, which the engine takes as "there is none".
NEED_NO_ANSWER = (
    "_init _thread_ _debug_ _profiling_ _get_public_ _validate_path _supports_builtin_mode "
    "_overrides_external_editor"
)


@pytest.mark.parametrize("cls", [EditorLanguage, EditorScript])
def test_every_required_virtual_is_answered(cls):
    required = [m["name"] for m in dump.entry(cls.extends)["methods"] if m.get("is_required")]
    missing = [name for name in required if not hasattr(cls, name)]
    assert len(required) > 30
    assert [name for name in missing if not name.startswith(tuple(NEED_NO_ANSWER.split()))] == []
