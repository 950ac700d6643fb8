"""Python's functions as the engine's Callables."""

import inspect
from contextlib import suppress
from functools import partial
from types import BuiltinMethodType, FunctionType, MethodType
from typing import Any

from godot._api import variant_types as vt

import _godot


def to_callable(function: Any) -> Any:
    if isinstance(function, MethodType):
        receiver, code = function.__self__, function.__func__
        name = getattr(code, "__name__", "")
        if _answers_by_name(receiver, name, code):
            # The kind that scenes and GDScript make, so that both can disconnect it.
            return _godot.construct(vt.CALLABLE, receiver, name)
        return _godot.custom_callable(function, _owner(function), id(code), id(receiver))
    if isinstance(function, BuiltinMethodType):  # `items.append`
        code_id = hash(function.__name__) % 2**63
        return _godot.custom_callable(function, 0, code_id, id(function.__self__))
    return _godot.custom_callable(function, _owner(function), id(function), 0)


def _answers_by_name(receiver: Any, name: str, code: object) -> bool:
    is_object = isinstance(receiver, _godot.Wrapper)
    is_its_own = is_object and getattr(type(receiver), name, None) is code
    return is_its_own and bool(receiver._engine_has_method(name))


def _owner(function: Any) -> int:
    """The object that a function belongs to. As in GDScript, its connections end with it."""
    owner = getattr(function, "__self__", None)
    if isinstance(function, partial):
        return _owner(function.func)
    if isinstance(function, FunctionType) and function.__closure__:
        cells = dict(zip(function.__code__.co_freevars, function.__closure__, strict=True))
        with suppress(KeyError, ValueError):  # it uses no `self`, or that has no value yet
            owner = cells["self"].cell_contents
    return _godot.id_of(owner) if isinstance(owner, _godot.Wrapper) else 0


def argument_count(function: Any) -> int | None:
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):  # some built-in functions do not tell
        return None
    return sum(each.kind <= each.POSITIONAL_OR_KEYWORD for each in parameters)
