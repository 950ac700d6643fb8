"""What a GDScript user writes without thinking."""

import functools
import gc
import json
import sys

import godot
import pytest
from godot import (
    JSON,
    OS,
    Array,
    Node,
    Node2D,
    NodePath,
    PackedInt32Array,
    RefCounted,
    Resource,
    ResourceLoader,
    String,
    Vector2,
    get_stack,
    is_instance_id_valid,
    is_instance_of,
    rpc,
    signal,
)

from engine.binding.scripts.sources import gdscript


class Peer(Node):
    heard = signal()

    def __init__(self):
        self.pings = []

    @rpc("any_peer", "call_local", "reliable", 2)
    def ping(self, *words):
        self.pings.append(words)


async def test_a_method_has_what_a_callable_has(node, frames):
    node.add_child(peer := Peer())
    peer.ping.rpc("all")
    peer.ping.rpc_id(1, "one")
    peer.heard.connect(peer.ping.bind("bound"))
    peer.heard.emit.call_deferred("late")
    peer.ping.call_deferred("later")
    node.add_child.call_deferred(child := Node())
    assert peer.pings == [("all",), ("one",)] and child.get_parent() is None
    await frames(2)
    assert peer.pings[2:] == [("late", "bound"), ("later",)] and child.get_parent() is node
    assert peer.heard.is_connected(peer.ping.bind("bound"))
    assert peer.get_script().get_rpc_config()["ping"]["channel"] == 2


def test_other_objects_methods_are_as_they_were():
    class Plain:
        def marked(self): ...

        marked.bind = "its own"

    assert Plain().marked.bind == "its own" and not hasattr(Plain().marked, "rpc")


def test_a_list_that_the_engine_fills_comes_back_filled():
    output, by_name, progress = ["before"], [], []
    python = f"{sys.prefix}/{'Scripts/python.exe' if sys.platform == 'win32' else 'bin/python'}"
    assert OS.execute(python, ["-V"], output) == OS.execute(python, ["-V"], output=by_name) == 0
    assert output == ["before", *by_name] and by_name[0].startswith("Python 3")
    ResourceLoader.load_threaded_get_status("res://nothing.tres", progress)
    assert progress == [0.0]


def test_containers_go_through_json():
    data = JSON.parse_string('{"bag": [1.5, {"deep": [null]}]}')
    data["more"] = [PackedInt32Array([1]), NodePath("a/b"), godot.StringName("c")]
    expected = {"bag": [1.5, {"deep": [None]}], "more": [[1], "a/b", "c"]}
    assert json.loads(json.dumps(data)) == json.loads(json.dumps([data], indent=1))[0] == expected
    with pytest.raises(TypeError, match="Vector2 is not JSON serializable"):
        json.dumps(Array([Vector2()]))


def test_is_instance_of_and_type_exists(node):
    scripted = gdscript("extends Resource")
    for value, kind in [(1, godot.TYPE_INT), (node, Node), (scripted, scripted.get_script())]:
        assert is_instance_of(value, kind) and not is_instance_of(1.5, kind)
    assert not is_instance_of(node, Node2D)
    assert godot.type_exists("Sprite2D") and not godot.type_exists("Sprite")
    with pytest.raises(TypeError, match="TYPE_"):
        is_instance_of(node, "Node")


def test_the_stack_is_told_as_gdscript_tells_it(engine_log):
    def inner():
        godot.print_debug("a", 1)
        godot.print_stack()
        return get_stack()[0], sys._getframe().f_lineno

    frame, line = inner()
    path = "res://tests/engine/binding/mixed/test_gdscript_habits.py"
    assert frame == {"source": path, "function": "inner", "line": line}
    assert f"a1\n   At: {path}:{line - 2}:inner()" in engine_log.text
    assert f"Frame 0 - {path}:{line - 1} in function 'inner'" in engine_log.text


def test_the_engines_string_methods_chain(node):
    assert String("res://a/big_rat.png").get_file().get_basename().capitalize() == "Big Rat"
    assert String(" a,,b ").strip_edges().replace("a", "c").split(",", False) == ["c", "b"]
    assert (String("%s_%s") % ["a", "b"]).to_pascal_case() == "AB"
    node.name = "BigRat"
    assert node.name.to_snake_case().get_slice("_", 1).left(2) == "ra"


def test_such_a_result_still_takes_pythons_forms():
    text = String(" {} b c ").strip_edges()
    assert (text.split(), text.split(" ", 1)) == (["{}", "b", "c"], ["{}", "b c"])
    assert (text.format("a"), text.replace(" ", "", 1), text.lstrip()) == ("a b c", "{}b c", text)
    assert String("%r").to_lower() % "a" == "'a'"
    assert type(text.split(" ")) is list


class Counter(Resource):
    def __init__(self, heard):
        self.heard = heard
        self.changed.connect(lambda: self.heard.append(self.get_instance_id()))


def test_a_lambda_on_its_own_signal_does_not_keep_it(node):
    node.set_meta("held", Counter(heard := []))
    gc.collect()
    node.get_meta("held").emit_changed()
    gc.disable()
    try:
        number = Counter(heard).get_instance_id()
        assert not is_instance_id_valid(number)
    finally:
        gc.enable()
    assert len(heard) == 1


def test_such_a_lambda_can_be_disconnected():
    class Once(RefCounted):
        went = signal()

        def handler(self):
            return lambda: self

    once = Once()
    handler = once.handler()
    for _ in range(3):
        once.went.connect(once.handler())
    once.went.connect(handler)
    once.disconnect("went", handler)
    assert len(once.went.get_connections()) == 3


@pytest.mark.parametrize(
    "make", [Resource, lambda: Counter([]), lambda: gdscript("extends Resource")]
)
@pytest.mark.parametrize("wrap", [lambda f, r: lambda: f(r), functools.partial])
def test_any_other_handler_that_holds_its_emitter_goes_at_a_collection(node, make, wrap):
    heard, emitter = [], make()
    number = emitter.get_instance_id()
    emitter.connect("changed", wrap(lambda r: heard.append(r.get_instance_id()), emitter))
    node.set_meta("held", emitter)
    del emitter
    gc.collect()
    node.get_meta("held").emit_changed()
    assert heard == [number]
    node.remove_meta("held")
    gc.collect()
    assert not is_instance_id_valid(number)
