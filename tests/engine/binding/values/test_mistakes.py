"""No ordinary mistake with a value crashes the engine, or passes for a result."""

import itertools
from contextlib import suppress

import godot
import pytest
from godot import Array, Color, Vector2, Vector2i, Vector3i, Vector4i

from engine.binding.values.samples import API, NEEDS_NETWORK, VALUE_TYPES, receiver, sample

REFUSALS = (TypeError, ValueError, LookupError, ArithmeticError, godot.FreedObjectError)
EDGES = {
    "int": [-1, 0, 100, -100],
    "float": [0.0, -1.0, float("nan")],
    "bool": [False, True],
    "Variant": [None, 0, "x"],
    "Object": [None],
}


def edges(type_name):
    return EDGES.get(type_name) or [getattr(godot, type_name)(), sample(type_name)]


def attempts(function):
    choices = [edges(each["type"]) for each in function.get("arguments", [])]
    if len(choices) > 3:
        return [[each[n % len(each)] for each in choices] for n in range(4)]
    return itertools.product(*choices)


@pytest.fixture
def quiet():
    """The engine rightly complains about most of these calls, thousands of times."""
    godot.Engine.print_error_messages = False
    yield
    godot.Engine.print_error_messages = True


@pytest.mark.parametrize("name", VALUE_TYPES)
def test_methods_survive_edge_arguments(name, quiet):
    answered = 0
    for method in VALUE_TYPES[name].get("methods", []):
        if method["name"] in NEEDS_NETWORK:
            continue
        for values, empty in itertools.product(attempts(method), (True, False)):
            value = getattr(godot, name)() if empty else receiver(name, sample(name))
            with suppress(*REFUSALS):
                getattr(value, method["name"])(*values)
                answered += 1
    assert answered


def test_utility_functions_survive_edge_arguments(quiet):
    answered = 0
    for function in API["utility_functions"]:
        for values in [] if function["name"].startswith("print") else attempts(function):
            with suppress(*REFUSALS):
                getattr(godot, function["name"])(*values)
                answered += 1
    assert answered > len(API["utility_functions"])


@pytest.mark.parametrize("cls", [Vector2i, Vector3i, Vector4i])
@pytest.mark.parametrize("divide", [lambda a, b: a / b, lambda a, b: a % b])
def test_whole_vectors_refuse_impossible_divisions(cls, divide):
    for _ in range(2):  # an operator takes another route once it is known
        assert divide(cls.ONE * 4, 3) == cls.ONE
        for zero in (0, cls.ZERO):
            with pytest.raises(ZeroDivisionError):
                divide(cls.ONE, zero)
        for dividend, divisor in ((cls.MIN, -1), (cls.MIN, -cls.ONE), (cls.ONE, 2**32)):
            with pytest.raises(OverflowError):
                divide(dividend, divisor)


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: godot.lerp(1, Vector2(), 0.5),
        lambda: godot.abs("x"),
        lambda: godot.max(1),
        lambda: godot.min(1, None),
        lambda: godot.clamp(1, Vector2(), 3),
        lambda: godot.snapped(Color(), 1),
        lambda: godot.String("%d") % "x",
        lambda: Vector2(1, 2) + 1,
        lambda: Vector2i(4, 4) * (0.5, 0.5),
        lambda: Vector2(1, 2) < None,
        lambda: Vector2("1", 2),
        lambda: -Array(),
        lambda: Array()["0"],
        lambda: Vector2.length(Color()),
        lambda: Vector2.x.__get__(Color()),
    ],
)
def test_a_wrong_type_is_a_type_error(mistake):
    with pytest.raises(TypeError):
        mistake()


def test_an_unknown_colour_is_a_value_error():
    with pytest.raises(ValueError, match="'blurple' is neither"):
        Color("blurple")


def test_a_list_that_contains_itself_is_refused():
    endless = []
    endless.append(endless)
    with pytest.raises(RecursionError):
        Array(endless)


def test_a_number_past_64_bits_is_refused(node):
    for number in (2**64, -(2**63) - 1):
        with pytest.raises(OverflowError):
            node.set_meta("n", number)
