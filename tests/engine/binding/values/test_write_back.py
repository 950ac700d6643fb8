"""A change to part of a value reaches where the value came from, or raises. It never vanishes."""

import pytest
from godot import Array, Dictionary, Line2D, PackedVector2Array, Rect2, Vector2

from engine.binding.values.samples import gdscript


@pytest.fixture
def line(node):
    made = Line2D()
    node.add_child(made)
    return made


def test_a_member_of_a_property_is_written_back(line):
    line.position.x += 1
    line.position[1] = 2
    line.modulate.a = 0.5
    assert (line.position, line.modulate.a) == (Vector2(1, 2), 0.5)


def test_a_member_of_a_member_is_written_back(line):
    line.transform.origin.x = 1
    line.transform[2].y += 2
    assert line.position == Vector2(1, 2)


def test_a_value_in_a_variable_is_a_copy(line):
    position, transform = line.position, line.transform
    position.x = 1
    transform.origin.y = 2
    assert (position.x, transform.origin.y, line.position) == (1, 2, Vector2.ZERO)


def test_a_value_given_to_a_function_is_a_copy(line):
    def nudge(point):
        point.x += 1

    nudge(line.position)
    assert line.position == Vector2.ZERO


def test_changing_a_temporary_raises(line):
    with pytest.raises(AttributeError, match="temporary copy"):
        line.get_position().x = 1
    with pytest.raises(AttributeError, match="temporary copy"):
        line.get_transform().origin.x = 1
    with pytest.raises(AttributeError, match="temporary copy"):
        Vector2.ZERO.x = 1
    assert Vector2.ZERO.x == 0


@pytest.mark.parametrize("make", [Array, PackedVector2Array, lambda x: Dictionary(enumerate(x))])
def test_an_item_is_written_back(make):
    items = make([Vector2(1, 2)])
    items[0].x = 5
    kept = items[0]
    kept.y = 9
    assert items[0] == Vector2(5, 2)


def test_an_item_of_a_packed_property_is_written_back(line):
    line.points = [(0, 0), (1, 1), (2, 2)]
    line.points[0] = Vector2(3, 4)
    line.points[1].x = 7
    del line.points[2]
    line.points += [(8, 9)]
    assert line.points == [(3, 4), (7, 1), (8, 9)]


def test_a_variable_of_a_gdscript_is_written_back():
    holder = gdscript("var box := Rect2()\nvar path := [Vector2()]")
    holder.box.size.x += 2
    holder.path[0].y = 3
    assert (holder.box, holder.path[0]) == (Rect2(0, 0, 2, 0), Vector2(0, 3))
