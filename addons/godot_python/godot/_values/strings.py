"""The engine's strings are Python's. These subclasses add the engine's methods to them."""

from collections.abc import Callable, Mapping, MutableSequence
from contextlib import suppress
from typing import Any

from godot._api import dump

import _godot


class String(str):
    """A `str` with the engine's String methods, which win where both have one of a name."""

    __slots__ = ()
    __module__ = "godot"

    def __mod__(self, values: object) -> str:
        return _Result(_godot.format(self, values))


class StringName(str):
    """A `str` that reaches the engine as a StringName. Python's own methods win."""

    __slots__ = ()
    __module__ = "godot"

    def __mod__(self, values: object) -> str:
        return _godot.format(self, values)


class _Result(String):
    """What a method of the engine's gives, so that another can follow.

    Code that takes it for a plain `str` works too: a call that is written as only Python's method
    of that name is, such as `split()` or `format(a, b)`, goes to Python's.
    """

    __slots__ = ()

    def __mod__(self, values: object) -> str:
        try:
            return _Result(str.__mod__(self, values))
        except (TypeError, ValueError):
            return super().__mod__(values)


def _chaining(method: Callable[..., str]) -> Callable[..., str]:
    def chained(*args: object, **keywords: object) -> str:
        return _Result(method(*args, **keywords))

    chained.__name__ = method.__name__
    return chained


def _in_either_language(name: str) -> Callable[..., Any]:
    def method(self: str, *args: Any, **keywords: Any) -> Any:
        if not _is_pythons_form(name, args):
            with suppress(TypeError):
                return getattr(String, name)(self, *args, **keywords)
        result = getattr(str, name)(self, *args, **keywords)
        return _Result(result) if isinstance(result, str) else result

    method.__name__ = name
    return method


def _is_pythons_form(name: str, args: tuple[Any, ...]) -> bool:
    """Those that the engine would take as well, and understand otherwise."""
    if name in ("split", "rsplit"):
        return len(args) < 2 or (len(args) == 2 and not isinstance(args[1], bool))
    return name == "format" and not (args and isinstance(args[0], Mapping | MutableSequence))


def furnish() -> None:
    for function in dump.entry("String")["methods"]:
        name = function["name"]
        method: Any = _godot.Method(name, ("String", function))
        method = _chaining(method) if function.get("return_type") == "String" else method
        method = staticmethod(method) if function["is_static"] else method
        setattr(String, name, method)
        if hasattr(str, name):
            setattr(_Result, name, _in_either_language(name))
        else:
            setattr(StringName, name, method)
