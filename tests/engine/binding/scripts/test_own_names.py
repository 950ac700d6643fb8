"""What `godot` has beyond the engine's names is public, and a change to it must show."""

import inspect
import math
from pathlib import Path

import godot
import pytest
from godot._api import dump

SIGNATURES = {
    "start_task": "(coroutine)",
    "is_instance_of": "(value, type)",
    "type_exists": "(type)",
    "get_stack": "()",
    "print_stack": "()",
    "print_debug": "(*args)",
    "awaited": "(value)",
    "export": "(type=None, default=..., hint=0, usage=6, hint_string='', *, range=None, "
    "choices=None, flags=None, file=None, folder=False, multiline=False, group='', subgroup='')",
    "exposed": "(cls=None, /, *, tool=False, class_name='', icon='')",
    "is_instance_valid": "(instance)",
    "load": "(path)",
    "onready": "(kind, path=None)",
    "preload": "(path)",
    "rpc": "(*words, channel=0)",
    "signal": "(*unnamed, **named)",
}
CLASSES = ["FreedObjectError", "Variant"]
NUMBERS = ["PI", "TAU", "INF", "NAN"]
ALIASES = {
    "GDString": "String",
    "PropertyUsageFlag": "PropertyUsageFlags",
    "PoolByteArray": "PackedByteArray",
    "PoolIntArray": "PackedInt32Array",
    "PoolRealArray": "PackedFloat32Array",
    "PoolStringArray": "PackedStringArray",
    "PoolVector2Array": "PackedVector2Array",
    "PoolVector3Array": "PackedVector3Array",
    "PoolColorArray": "PackedColorArray",
}
OWN = {*SIGNATURES, *CLASSES, *NUMBERS, *ALIASES}


def bare_signature(function):
    parameters = [
        each.replace(annotation=each.empty, default=...)
        if type(each.default) is object
        else each.replace(annotation=each.empty)
        for each in inspect.signature(function).parameters.values()
    ]
    return str(inspect.Signature(parameters)).replace("Ellipsis", "...")


def test_godot_has_these_names_and_the_engines():
    api = dump.index()
    engines = {*api.classes, *api.value_types, *api.enums, *api.constants, *api.utilities}
    assert set(dir(godot)) - (engines - OWN) == OWN


def test_the_signatures_are_as_released():
    assert {name: bare_signature(getattr(godot, name)) for name in SIGNATURES} == SIGNATURES
    assert list(inspect.signature(godot.Node.child).parameters) == ["self", "path", "kind"]


def test_each_has_a_docstring():
    assert [name for name in [*SIGNATURES, *CLASSES] if not getattr(godot, name).__doc__] == []


def test_the_manual_names_each():
    manual = (Path(__file__).parents[4] / "docs/reference/the-godot-package.md").read_text("utf-8")
    assert [name for name in sorted(OWN) if f"`{name}`" not in manual] == []


@pytest.mark.parametrize(("alias", "name"), ALIASES.items())
def test_an_alias_is_the_engines_own_type(alias, name):
    assert getattr(godot, alias) is getattr(godot, name)


def test_the_numbers_are_gdscripts():
    assert [math.pi, math.tau, math.inf] == [godot.PI, godot.TAU, godot.INF]
    assert math.isnan(godot.NAN)
