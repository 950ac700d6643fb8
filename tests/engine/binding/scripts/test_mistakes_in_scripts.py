"""Ordinary mistakes are refused or made safe. None crashes, and none passes in silence."""

import dataclasses
import enum
import sys

import pytest
from godot import Animation, AnimationLibrary, AnimationPlayer, Array, Node, Node2D, Vector2, export


async def test_freeing_an_emitters_parent_waits_for_the_end_of_the_frame(node, frames):
    node.add_child(parent := Node())
    parent.add_child(player := AnimationPlayer())
    library, animation = AnimationLibrary(), Animation()
    animation.length = 0.02
    library.add_animation("blink", animation)
    player.add_animation_library("", library)
    player.animation_finished.connect(lambda name: parent.free())
    player.play("blink")
    await frames(5)
    assert not parent


async def test_freeing_a_sibling_that_is_not_ready_yet_waits_too(node, frames):
    class Jealous(Node):
        def _ready(self):
            self.get_parent().get_child(1).free()

    family = Node()
    family.add_child(Jealous())
    family.add_child(sibling := Node())
    node.add_child(family)
    await frames(2)
    assert not sibling


def test_freeing_is_immediate_where_that_is_safe(node):
    node.add_child(parent := Node())
    parent.add_child(leaf := Node())
    node.renamed.connect(lambda: leaf.free())
    node.name = "Other"
    assert not leaf
    parent.add_child(Node())
    parent.free()
    assert not parent


def test_recursion_is_stopped_whatever_pythons_limit_is(node, engine_log):
    engine_log.expect("RecursionError")
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(1_000_000)
    node.renamed.connect(lambda: node.renamed.emit())
    try:
        node.renamed.emit()
    finally:
        sys.setrecursionlimit(limit)


def test_a_class_attribute_cannot_hide_a_property():
    class Stuck(Node2D):
        position = Vector2(5, 5)

    with pytest.raises(TypeError, match="set it in __init__"):
        Stuck()


def test_a_callback_with_a_yield_is_refused():
    class Old(Node):
        def _ready(self):
            yield

    with pytest.raises(TypeError, match="async def"):
        Old()


@dataclasses.dataclass(eq=False)
class Soldier(Node):
    rank: int = export(int, default=2)

    class State(enum.IntEnum):
        IDLE = 0
        RUN = 1

    def _to_string(self):
        return f"rank {self.rank}"


def test_a_script_may_be_a_dataclass_with_exports_and_enums(node):
    node.add_child(soldier := Soldier())
    assert str(soldier) == soldier.to_string() == "rank 2"
    assert soldier.get_script().get_script_constant_map() == {"State": {"IDLE": 0, "RUN": 1}}
    with pytest.raises(TypeError, match="rank"):
        soldier.rank = 2.5


def test_an_array_sorts_as_a_list_does():
    words = Array(["ccc", "a", "bb"])
    words.sort(key=len, reverse=True)
    assert words == ["ccc", "bb", "a"]
