"""Annotations tell the engine the types, and values are converted as GDScript converts them."""

from __future__ import annotations

import enum
import itertools
from typing import TYPE_CHECKING, Self

import godot
import pytest
from godot import Array, Basis, Color, Node, NodePath, RefCounted, StringName, Vector2, Vector2i

from engine.binding.scripts.sources import gdscript

if TYPE_CHECKING:
    from fractions import Fraction


class Bag(RefCounted):
    class Mood(enum.IntEnum):
        CALM = 0
        ANGRY = 5

    class Hue(enum.Enum):
        RED = "red"

    coins: int = 0
    weight: float

    def nodes(self, node: Node) -> list[Node]:
        return [node]

    def prices(self) -> dict[str, float]:
        return {"rope": 2}

    def me(self) -> Self:
        return self

    def hue(self) -> Hue:
        return self.Hue.RED

    def maybe(self, a: int | None, b: int = None, c: Fraction = 1) -> str | None:  # noqa: RUF013
        self.got = a, b, c

    def feel(self, mood: Mood):
        self.got = mood

    def fill(self, numbers: list[float]):
        numbers.append(9.0)
        self.got = list(numbers)

    def lie(self) -> list[int]:
        return None

    def fail(self) -> str:
        raise ValueError("torn")

    async def wait(self) -> str:
        return "now"

    @staticmethod
    def half(number: int) -> float:
        return number // 2


def row(name):
    return next(each for each in Bag().get_method_list() if each["name"] == name)


def test_results_have_their_declared_types(node):
    user = gdscript("""
        func use(bag, node):
            var nodes: Array[Node] = bag.nodes(node)
            var prices: Dictionary[String, float] = bag.prices()
            return [nodes, prices, bag.half(5.9), bag.get_script().half(3.1), bag.hue()]
    """)
    nodes, prices, *halves, hue = user.use(Bag(), node)
    assert nodes == [node] and hue is Bag.Hue.RED
    assert [repr(each) for each in (prices["rope"], *halves)] == ["2.0", "2.0", "1.0"]
    assert row("nodes")["return"]["hint_string"] == "Node"
    assert row("me")["return"]["class_name"] == "RefCounted"


def test_what_the_engine_has_no_type_for_is_a_variant():
    kinds = [each["type"] for each in (*row("maybe")["args"], row("maybe")["return"])]
    assert kinds == [0] * 4 and row("wait")["return"]["type"] == 0
    bag = Bag()
    assert bag.call("maybe", None, None, "x") is None and bag.got == (None, None, "x")


NAMES = "bool int float String StringName NodePath Vector2 Vector2i Color Transform3D".split()  # noqa: SIM905
NAMES += ["Transform2D", "Array", "PackedInt32Array", "Node"]
VALUES = [None, True, 7, -2.9, "red", StringName("red"), NodePath("red"), Vector2(1.5, 2)]
VALUES += [Vector2i(1, 2), Color(1, 0, 0), Basis(), godot.Quaternion(), godot.Transform2D()]
VALUES += [godot.Transform3D(), godot.PackedInt32Array([1]), Array([1, 2, 3, 4, 5, 6])]


def test_each_argument_that_gdscript_converts_is_converted_alike():
    taken = 0
    for name, value in itertools.product(NAMES, VALUES):
        try:
            expected = gdscript(f"func f(x: {name}): return var_to_str(x)").call("f", value)
        except TypeError:
            continue

        def f(self, x):
            return godot.var_to_str(x)

        scalars = {"bool": bool, "int": int, "float": float, "String": str}
        f.__annotations__ = {"x": scalars.get(name) or getattr(godot, name)}
        assert type("Taker", (RefCounted,), {"f": f})().call("f", value) == expected, (name, value)
        taken += 1
    assert taken > 30


def test_a_number_becomes_a_member_of_its_enum_if_it_is_one():
    bag = Bag()
    bag.call("feel", 5)
    assert bag.got is Bag.Mood.ANGRY
    bag.call("feel", 6)
    assert bag.got == 6


def test_an_array_stays_the_callers_unless_its_items_are_converted():
    bag, floats, ints = Bag(), Array([1.0]), Array([1])
    bag.call("fill", floats)
    bag.call("fill", ints)
    assert (floats, ints, repr(bag.got)) == ([1.0, 9.0], [1], "[1.0, 9.0]")


@pytest.mark.parametrize(
    ("call", "message", "zero"),
    [
        (["nodes", "x"], r"Bag.nodes\(\): 'node' must be Node, not str\s+at: nodes", []),
        (["lie"], r"the result of Bag.lie\(\) must be Array, not None\s+at: lie", []),
        (["fail"], "ValueError: torn", ""),
    ],
)
def test_after_an_error_the_caller_still_gets_the_declared_type(engine_log, call, message, zero):
    engine_log.expect(message)
    assert Bag().call(*call) == zero


def test_annotated_attributes_are_converted_too():
    bag = Bag()
    assert repr(bag.get("weight")) == "0.0"
    bag.set("coins", 2.9)
    bag.set("weight", 3)
    assert repr((bag.coins, bag.weight)) == "(2, 3.0)"
