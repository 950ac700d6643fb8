"""A script that extends `Node`, on a `Sprite2D`, is still a `Sprite2D`."""

from typing import ClassVar

import pytest
from godot import Label, Node, Node2D, Sprite2D, Vector2, export


class Brain(Node):
    subclasses: ClassVar[list] = []
    thoughts = 0
    wit = export(int, default=3)
    offset: str

    def __init_subclass__(cls):
        cls.subclasses.append(cls)

    def __init__(self):
        self.frame = "of mind"

    def _ready(self):
        type(self).thoughts += 1


@pytest.fixture
def script():
    brain = Brain()
    yield brain.get_script()
    brain.free()


@pytest.fixture
def sprite(node, script):
    made = Sprite2D()
    made.set_script(script)
    node.add_child(made)
    return made


def test_it_is_of_both_classes(sprite):
    assert isinstance(sprite, Sprite2D) and isinstance(sprite, Brain)
    sprite.hide()
    sprite.position.x += 2
    assert (sprite.visible, sprite.get_position(), sprite.wit) == (False, Vector2(2, 0), 3)


def test_the_engine_and_exports_take_it_as_the_wider_class(node, sprite):
    class Holder(Node2D):
        target = export(Node2D)

    node.add_child(holder := Holder())
    holder.set("target", sprite)
    assert holder.target is sprite
    assert holder.get_relative_transform_to_parent(holder) == sprite.transform


def test_its_own_variables_hide_the_wider_classs_properties(sprite):
    sprite.offset = "by one"
    assert (sprite.frame, sprite.offset) == ("of mind", "by one")
    assert (sprite.get_frame(), sprite.get_offset()) == (0, Vector2())


def test_the_class_is_the_scripts_own_in_all_else(node, script):
    before = Brain.thoughts
    for kind in (Sprite2D, Label):
        node.add_child(each := kind())
        each.set_script(script)
        each._ready()
    assert Brain.thoughts == before + 2
    assert Brain.subclasses == []
    assert type(each).__name__ == "Brain" and not isinstance(each, Sprite2D)


def test_a_duplicate_and_a_detached_one_stay_sprites(node, sprite):
    node.add_child(twin := sprite.duplicate())
    assert isinstance(twin, Sprite2D) and isinstance(twin, Brain)
    sprite.set_script(None)
    assert type(sprite) is Sprite2D
