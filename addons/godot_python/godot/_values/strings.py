"""The engine's strings are Python's. These two subclasses add the engine's methods to them."""

from godot._api import dump, signatures

import _godot


class String(str):
    """A `str` with the engine's String methods, which win where both have one of a name."""

    __slots__ = ()
    __module__ = "godot"

    def __mod__(self, values: object) -> str:
        return _godot.format(self, values)


class StringName(str):
    """A `str` that reaches the engine as a StringName. Python's own methods win."""

    __slots__ = ()
    __module__ = "godot"

    def __mod__(self, values: object) -> str:
        return _godot.format(self, values)


def furnish() -> None:
    for function in dump.entry("String")["methods"]:
        method = signatures.method("String", function)
        setattr(String, function["name"], method)
        if not hasattr(str, function["name"]):
            setattr(StringName, function["name"], method)
