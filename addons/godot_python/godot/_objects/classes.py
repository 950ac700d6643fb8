"""Builds a Python class for an engine class, from the dump, when it is first needed."""

from functools import cache
from typing import Any

from godot._api import dump, enums, signatures
from godot._api import variant_types as vt
from godot._api.singletons import nearest_known
from godot._objects import additions, base

import _godot

_classes: dict[str, Any] = {}


class SignalAttribute:
    """`node.ready`: the Signal of that name on that object."""

    __slots__ = ("name",)

    def __init__(self, name: str) -> None:
        self.name = name

    def __get__(self, instance: object, owner: type) -> Any:
        return self if instance is None else _godot.construct(vt.SIGNAL, instance, self.name)


def engine_class(name: str) -> Any:
    return _classes.get(name) or _classes.setdefault(name, _build(name))


def _build(name: str) -> Any:
    entry = dump.entry(name)
    parent = engine_class(entry["inherits"]) if "inherits" in entry else base.Base
    attributes: dict[str, Any] = {"__module__": "godot", "__slots__": (), "_engine_name": name}
    attributes |= {each["name"]: each["value"] for each in entry.get("constants", ())}
    attributes |= enums.attributes(entry)
    attributes |= {each["name"]: SignalAttribute(each["name"]) for each in entry.get("signals", ())}
    for function in entry.get("methods", ()):
        made = base.nothing if function["is_virtual"] else signatures.method(name, function)
        attributes[function["name"]] = attributes[signatures.python_name(function["name"])] = made
    for each in entry.get("properties", ()):
        if not isinstance(attributes.get(each["name"]), _godot.Method):
            attributes[signatures.python_name(each["name"])] = _property(each, attributes, parent)
    for key, addition in additions.ADDITIONS.get(name, {}).items():
        if key in attributes:
            attributes[f"_engine_{key}"] = attributes[key]
        attributes[key] = addition
    return base.ObjectClass(name, (parent,), attributes)


def _property(entry: dump.Entry, attributes: dict[str, Any], parent: type) -> _godot.Property:
    name = entry["name"]
    getter, setter = (
        attributes.get(entry.get(role, "")) or getattr(parent, entry.get(role, ""), None)
        for role in ("getter", "setter")
    )
    has_setter = isinstance(setter, _godot.Method)
    if isinstance(getter, _godot.Method) and (has_setter or "setter" not in entry):
        return _godot.Property(name, getter, setter, entry.get("index"))
    # Its accessors are not part of the API, so it goes by name.
    return _godot.Property(
        name,
        lambda target: _godot.get_named(target, name),
        lambda target, value: additions.set_by_name(target, name, value),
        None,
    )


@cache
def wrapper_class(name: str, scripted: bool) -> Any:
    """The class for an object with no Python script, which may have one of another language."""
    known = nearest_known(name)
    cls = engine_class(known)
    if known == name and not scripted:
        return cls
    attributes = {
        "__module__": "godot",
        "__slots__": (),
        "_engine_name": known,
        **additions.DYNAMIC,
    }
    return base.ObjectClass(name, (cls,), attributes)
