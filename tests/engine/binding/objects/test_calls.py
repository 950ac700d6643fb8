"""Calling the engine's methods, and being called through Callables."""

import gc
import weakref
from functools import partial
from pathlib import Path

import godot
import numpy as np
import pytest
from godot import Callable, Color, Control, FreedObjectError, Node, Node2D, Vector2

from engine.binding.values.samples import gdscript


@pytest.fixture
def body(node):
    made = Node2D()
    node.add_child(made)
    return made


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda n: n.rotate("1"), r"Node2D.rotate\(\): 'radians' must be float, not str"),
        (lambda n: n.set_z_index(1.5), "'z_index' must be int, not float"),
        (lambda n: n.set_z_index(np.array([1, 2])), "'z_index' must be int, not ndarray"),
        (lambda n: n.set_visible(None), "'visible' must be bool, not None"),
        (lambda n: n.set_name(1), "'name' must be str, not int"),
        (lambda n: n.translate(Color()), "'offset' must be Vector2, not Color"),
        (lambda n: n.translate((1, 2, 3)), "'offset'"),
        (lambda n: n.add_child(godot.Resource()), "'node' must be Node, not Resource"),
        (lambda n: n.add_child(None), "'node' must be Node, not None"),
        (lambda n: n.add_child(Node), "'node' must be Node"),
        (lambda n: n.connect("ready", 1), "'callable' must be Callable, not int"),
        (lambda n: n.call(1), "'method' must be str, not int"),
        (lambda n: n.call("rotate", Color()), "argument 1 has the wrong type"),
        (lambda n: n.rotate(), "missing the argument 'radians'"),
        (lambda n: n.rotate(1, 2), "at most 1"),
        (lambda n: n.rotate(degrees=1), "no argument 'degrees'"),
        (lambda n: n.rotate(1, radians=1), "two values for 'radians'"),
        (lambda n: Node2D.rotate(godot.Resource(), 1), "instance of its class"),
    ],
)
def test_a_wrong_argument_is_named(body, call, message):
    with pytest.raises(TypeError, match=message):
        call(body)


def test_arguments_are_converted(body):
    for position in ((1, 2), [1, 2], np.array([1, 2]), godot.Vector2i(1, 2)):
        body.position = Vector2.ZERO
        body.position = position
        assert body.position == Vector2(1, 2)
    body.z_index, body.visible, body.modulate = np.uint8(3), np.False_, "red"
    assert (body.z_index, body.visible, body.modulate) == (3, False, Color.RED)
    assert godot.FileAccess.file_exists(Path(__file__))


def test_keyword_default_and_variable_arguments(node, body):
    node.add_child(Node(), internal=Node.INTERNAL_MODE_BACK)
    assert (node.get_child_count(), node.get_child_count(include_internal=True)) == (1, 2)
    assert godot.lerp(weight=0.5, to=4.0, from_=2.0) == 3
    assert godot.max(*range(20)) == 19
    body.call("set_position", Vector2(1, 2))
    assert body.call("get_position") == Vector2(1, 2)


def test_static_methods():
    image = godot.Image.create_empty(2, 3, False, godot.Image.FORMAT_L8)
    assert image.create_empty(4, 5, False, image.FORMAT_L8).get_size() == godot.Vector2i(4, 5)
    assert Vector2.from_angle(0) == Vector2.RIGHT


def test_enums_and_flags_come_back_as_members(node):
    control = Control()
    node.add_child(control)
    control.process_mode = Node.ProcessMode.ALWAYS
    assert control.process_mode is Node.PROCESS_MODE_ALWAYS
    control.size_flags_horizontal = Control.SIZE_FILL | Control.SIZE_SHRINK_END
    assert Control.SIZE_SHRINK_END in control.size_flags_horizontal
    control.size_flags_horizontal = -1
    assert [control.size_flags_horizontal for _ in range(2)] == [-1, -1]


TYPED = """
enum Side { LEFT, RIGHT }
var numbers: Array[int]
var scores: Dictionary[String, int]
var place: Vector2
func take(at: Vector2, nodes: Array[Node], sides: Array[Side] = [],
\t\tby: Dictionary[int, Color] = {}):
\treturn [at, nodes, sides, by]
"""


def test_a_gdscripts_typed_variables_take_pythons_values():
    other = gdscript(TYPED)
    other.numbers, other.scores, other.place = [1, 2], {"a": 3}, (4, 5)
    assert (other.numbers, other.scores, other.place) == ([1, 2], {"a": 3}, Vector2(4, 5))
    with pytest.raises(TypeError, match=r"'numbers'.*must be int, not str"):
        other.numbers = ["x"]
    assert other.numbers == [1, 2]


def test_a_gdscripts_typed_parameters_take_pythons_values(node):
    other = gdscript(TYPED)
    taken = other.take((1, 2), [node], [1], {1: "red"})
    assert taken == [Vector2(1, 2), [node], [1], {1: Color.RED}]
    with pytest.raises(TypeError, match=r"take\(\): 'at' must be Vector2, not str"):
        other.take("x", [])
    with pytest.raises(TypeError, match=r"'nodes'.*must be Node, not Resource"):
        other.take((1, 2), [godot.Resource()])


class Listener:
    def __init__(self):
        self.heard = []

    def hear(self):
        self.heard.append("method")


def test_functions_connect_compare_and_disconnect(node):
    listener = Listener()
    heard = listener.heard
    first, second = (lambda word=word: heard.append(word) for word in ("first", "second"))
    third = partial(heard.append, "third")
    for function in (first, second, third, listener.hear):
        assert node.renamed.connect(function) == godot.OK
    assert Callable(listener.hear) == Callable(listener.hear) != Callable(Listener().hear)
    assert Callable(first) != Callable(second)
    node.renamed.emit()
    node.renamed.disconnect(first)
    node.disconnect("renamed", listener.hear)
    assert not node.renamed.is_connected(listener.hear)
    node.renamed.emit()
    assert heard == ["first", "second", "third", "method", "second", "third"]


def test_an_engine_method_is_the_callable_that_gdscript_makes(node, body):
    node.renamed.connect(body.hide)
    assert node.renamed.is_connected(Callable(body, "hide"))
    node.renamed.emit()
    assert not body.visible


def test_built_in_methods_are_told_apart():
    items = []
    assert Callable(items.append) == Callable(items.append) != Callable(items.remove)
    Callable(items.append).bind(1).call()
    assert items == [1]


def test_a_function_is_let_go_with_its_emitter():
    emitter, listener = Node(), Listener()
    emitter.renamed.connect(listener.hear)
    watched = weakref.ref(listener)
    del listener
    gc.collect()
    assert watched() is not None
    emitter.free()
    assert watched() is None


def test_an_exception_in_a_callable_is_logged(engine_log):
    engine_log.expect("ZeroDivisionError")
    assert godot.Array([0, 1]).map(lambda x: 1 // x) == [None, 1]


def test_callables_cross_to_gdscript_and_back():
    other = gdscript("func twice(f): return func(x): return f.call(f.call(x))")
    assert other.twice(lambda x: x * 3)(2) == 18


@pytest.mark.parametrize(
    "use",
    [
        lambda signal, method: signal.emit(),
        lambda signal, method: signal.connect(print),
        lambda signal, method: signal.disconnect(print),
        lambda signal, method: method(),
        lambda signal, method: method.callv([]),
        lambda signal, method: method.bind(1).call(),
    ],
)
def test_signals_and_callables_of_a_freed_object_raise(use):
    gone = Node()
    signal, method = gone.renamed, Callable(gone, "get_name")
    gone.free()
    assert not signal.is_connected(print)
    with pytest.raises(FreedObjectError):
        use(signal, method)


@pytest.mark.parametrize(
    ("name", "arguments"), [("get_rotation", ()), ("is_visible", ()), ("rotate", (0.5,))]
)
def test_a_method_that_was_called_before_still_checks_each_call(name, arguments):
    method, body = getattr(Node2D, name), Node2D()
    assert method(body, *arguments) == method(body, *arguments)
    for wrong in ((), (godot.Resource(), *arguments), (body, *arguments, 1)):
        with pytest.raises(TypeError):
            method(*wrong)
    with pytest.raises(TypeError, match="no argument 'speed'"):
        method(body, *arguments, speed=1)
    body.free()
    with pytest.raises(FreedObjectError):
        method(body, *arguments)
