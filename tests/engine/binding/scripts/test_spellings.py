"""godot-python's spelling works beside Godot 4's."""

import pytest
from godot import (
    OK,
    OS,
    Array,
    Button,
    Dictionary,
    FastNoiseLite,
    GDString,
    Node,
    NodePath,
    PoolIntArray,
    PropertyHint,
    PropertyUsageFlag,
    RefCounted,
    Vector2,
    bindings,
    export,
    exposed,
    signal,
)


@exposed
class Pong(Node):
    title = export(str)
    lives = export(int, 3, PropertyHint.RANGE, PropertyUsageFlag.DEFAULT, "0,9")
    scores = export(list)
    names = export(Dictionary[str, int], default={"left": 0})
    game_finished = signal()
    renamed_signal = signal("other_name")

    def _ready(self):
        self.direction = Vector2(1, 2)
        self.pressed = []

    def execute(self, *bound):
        self.pressed.append(bound)


@pytest.fixture
def pong(node):
    node.add_child(made := Pong.new())
    return made


def test_exports_take_positional_hints_and_pythons_types(pong):
    (lives,) = (each for each in pong.get_property_list() if each["name"] == "lives")
    assert (pong.lives, lives["hint"], lives["hint_string"]) == (3, PropertyHint.RANGE, "0,9")
    assert isinstance(pong.scores, Array)
    assert pong.names.is_typed()
    assert pong.names.popitem() == ("left", 0)


def test_a_signal_is_emitted_by_call_and_may_have_another_name(pong):
    pong.connect("game_finished", pong.execute)
    pong.connect("other_name", pong.execute)
    pong.call("emit_signal", "game_finished")
    pong.renamed_signal.emit(1)
    assert pong.pressed == [(), (1,)]


def test_connect_takes_a_target_and_a_method(pong):
    pong.add_child(button := Button.new())
    assert button.connect("pressed", pong, "execute") == OK
    assert button.connect("button_up", pong, "execute", ["bound"]) == OK
    button.pressed.emit()
    button.button_up.emit()
    button.disconnect("pressed", pong, "execute")
    button.pressed.emit()
    assert pong.pressed == [(), ("bound",)]


def test_either_constructor_serves_for_any_class():
    for made in (Node(), Node.new()):
        made.free()
    assert isinstance(FastNoiseLite.new(), RefCounted)
    assert isinstance(FastNoiseLite(), RefCounted)


def test_a_vector_that_a_script_owns_is_mutable(pong):
    pong.direction.y = -pong.direction.y
    assert pong.direction == Vector2(1, -2)


def test_strings_arrays_and_singletons_keep_their_old_names(pong):
    pong.name = GDString("Pong")
    assert str(pong.name) == pong.get_name() == "Pong"
    assert pong.get_node(NodePath(".")) is pong.get_node(".")
    assert Array([1, "two"]) + Array([3]) == [1, "two", 3]
    assert list(PoolIntArray([1, 2])) == [1, 2]
    assert bindings.OS is OS
    assert OS.has_feature("linux")
