"""Turns the dump's descriptions of functions into what the C core calls them by."""

import keyword
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from godot._api import dump, enums
from godot._api.variant_types import ANY, ARRAY, DICTIONARY, INT, OBJECT, POINTER, TYPE_IDS

import _godot

Fields = tuple[Any, ...]

KEEP_GIL, RELEASE_IF_THREADS, RELEASE_GIL = range(3)

# Objects of these classes answer and change their own state without waiting for another thread.
_QUICK_CLASSES = ("Node", "Input", "InputEvent", "Engine", "Time", "TileData", "Tween", "Tweener")
_RUN_OTHER_CODE = ("get", "set", "set_script", "call", "callv", "emit", "propagate_call")


class Element(NamedTuple):
    """What a typed Array holds."""

    type: int
    class_name: str = ""
    script: Any = None


def element(type_name: str) -> Element:
    # A few are written as the inspector's hints are: "24/17:Font".
    hint, _, name = type_name.rpartition(":")
    if hint[:1].isdigit() and not name:
        return Element(int(hint.partition("/")[0]))
    kind = type_of(name)
    return Element(kind, name if kind == OBJECT else "")


def type_of(type_name: str) -> int:
    prefixes = {"enum": INT, "bitfield": INT, "typedarray": ARRAY, "typeddictionary": DICTIONARY}
    if "::" in type_name:
        return prefixes[type_name.partition("::")[0]]
    return POINTER if type_name.endswith("*") else TYPE_IDS.get(type_name, OBJECT)


def python_name(name: str) -> str:
    return f"{name}_" if keyword.iskeyword(name) else name


def _label(type_name: str) -> str:
    prefix, _, rest = type_name.partition("::")
    if prefix == "typedarray":
        return f"Array[{_label(rest)}]"
    return rest or {"String": "str", "StringName": "str"}.get(prefix, prefix)


def parameter(argument: dump.Entry, class_of: Callable[[str], type] | None = None) -> Fields:
    """Describe a value that goes to the engine; with `class_of`, also its class or element type."""
    type_name = argument["type"]
    kind = type_of(type_name)
    detail: object = None
    if class_of and kind == OBJECT and type_name in dump.index().classes:
        detail = class_of(type_name)
    elif class_of and type_name.startswith("typedarray::"):
        detail = element(type_name.removeprefix("typedarray::"))
    counted = kind == OBJECT and dump.inherits(type_name, "RefCounted")
    required = argument.get("meta") == "required" and "default_value" not in argument
    fields = (python_name(argument["name"]), _label(type_name), kind, counted, required, detail)
    return (*fields, _default(argument, kind)) if "default_value" in argument else fields


def _default(argument: dump.Entry, kind: int) -> object:
    text = argument["default_value"]
    if kind in (ARRAY, DICTIONARY):  # each call gets a new one
        return () if kind == ARRAY else {}
    if text.endswith("()") or (text == "null" and kind not in (ANY, OBJECT)):
        return _godot.construct(kind)
    return utility("str_to_var")(text)


def result(function: dump.Entry, *, with_enum: bool = True) -> Fields:
    type_name = function.get("return_type") or function.get("return_value", {}).get("type", "void")
    fields = parameter({"name": "the result", "type": type_name})
    if with_enum and type_name.startswith(("enum::", "bitfield::")):
        return (*fields[:-1], enums.Members(type_name.partition("::")[2]))
    return fields


def gil_rule(owner: str, function: dump.Entry) -> int:
    """A call that may wait for a thread must give up the GIL, as that thread may want Python."""
    name = function["name"]
    if name in _RUN_OTHER_CODE or name.startswith("bake") or owner == "ResourceLoader":
        return RELEASE_GIL
    if owner not in dump.index().classes or owner == "RandomNumberGenerator":
        return KEEP_GIL
    is_accessor = function["is_const"] or name.startswith(("get_", "set_", "is_", "has_", "draw_"))
    is_quick = owner == "Object" or any(dump.inherits(owner, each) for each in _QUICK_CLASSES)
    if is_accessor and is_quick:
        return KEEP_GIL
    # The methods of Node and Object themselves run other scripts; peers and files may block.
    is_brief = is_quick and owner not in ("Node", "Object")
    is_brief |= is_accessor and dump.inherits(owner, "Resource")
    return RELEASE_IF_THREADS if is_brief else RELEASE_GIL


def method(owner: str, function: dump.Entry) -> Any:
    """A class attribute for a method of an engine class or a value type."""
    made = _godot.Method(function["name"], (owner, function))
    return staticmethod(made) if function["is_static"] else made


@cache
def utility(name: str) -> _godot.Method:
    return _godot.Method(name, ("", dump.entry("@utilities")[name]))


@cache
def object_method(name: str) -> _godot.Method:
    """`Object`'s own method, which a script's class may have replaced."""
    function = next(each for each in dump.entry("Object")["methods"] if each["name"] == name)
    return _godot.Method(name, ("Object", function))
