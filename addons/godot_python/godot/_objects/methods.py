"""Tells the core how to call a function of the engine, and on what."""

from typing import Any

from godot._api import dump
from godot._api.signatures import gil_rule, parameter, result
from godot._api.variant_types import ANY, TYPE_IDS
from godot._objects.classes import engine_class
from godot._values.types import value_class

import _godot

OF_OBJECT, OF_VALUE, UTILITY = range(3)


def bind_method(unbound: _godot.Method) -> tuple[Any, ...]:
    """The signature of a method that is being called for the first time."""
    owner, function = unbound.description
    value_type = ANY
    if not owner:
        kind, receiver = UTILITY, None
    elif owner in dump.index().classes:
        kind, receiver = OF_OBJECT, engine_class(owner)
    else:
        value_type = TYPE_IDS[owner]
        kind, receiver = OF_VALUE, str if owner == "String" else value_class(value_type)
    return (
        f"{owner}.{function['name']}()".removeprefix("."),
        *(kind, owner, receiver, value_type, function["hash"]),
        *(function.get("is_static", True), function["is_vararg"], gil_rule(owner, function)),
        result(function),
        tuple(parameter(argument, engine_class) for argument in function.get("arguments", ())),
    )
