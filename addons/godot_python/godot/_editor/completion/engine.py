"""The engine's API as symbols, read from the dump."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cache, partial

from godot import _names
from godot._api import dump
from godot._api.signatures import python_name
from godot._editor.completion.symbols import UNKNOWN, Function, Kind, Native, Symbol, Thing
from godot._objects.base import Base
from godot._objects.freeing import free

GLOBAL_PAGE = "@GlobalScope"

_PYTHONS = {"String": str, "StringName": str, "int": int, "float": float, "bool": bool}


def label(type_name: str) -> str:
    """A type of the dump, as an annotation spells it."""
    prefix, _, name = type_name.rpartition("::")
    if prefix.startswith("typed"):
        return "Array" if prefix == "typedarray" else "Dictionary"
    name = name.partition(",")[0]
    special = {"": "None", "Variant": "object"}
    return _PYTHONS[name].__name__ if name in _PYTHONS else special.get(name, name)


def of_type(type_name: str) -> Thing:
    if type_name.startswith("typedarray::"):
        return EngineClass("Array", of_type(type_name.partition("::")[2]))
    if type_name in _PYTHONS:
        return Native(_PYTHONS[type_name])
    return EngineClass(label(type_name)) if label(type_name) in dump.index().places else UNKNOWN


@dataclass(frozen=True)
class EngineClass(Thing):
    name: str
    element: Thing = UNKNOWN

    def members(self) -> Mapping[str, Symbol]:
        return _members(self.name)

    def item(self) -> Thing:
        if self.element is not UNKNOWN:
            return self.element
        return of_type(dump.entry(self.name).get("indexing_return_type", ""))

    def signatures(self) -> list[Function]:
        constructors = dump.entry(self.name).get("constructors", ())
        return [replace(_function({"name": self.name, **e}), returns="") for e in constructors]


@dataclass(frozen=True)
class EngineEnum(Thing):
    name: str

    def members(self) -> Mapping[str, Symbol]:
        from godot._api import enums

        page = self.name.rpartition(".")[0] or GLOBAL_PAGE
        return {n: Symbol(n, Kind.CONSTANT, page=page) for n in enums.named(self.name).__members__}


def _function(entry: dump.Entry) -> Function:
    parameters = [
        f"{python_name(each['name'])}: {label(each['type'])}"
        + (f" = {_default(each['default_value'])}" if "default_value" in each else "")
        for each in entry.get("arguments", ())
    ]
    parameters += ["*args"] * entry.get("is_vararg", False)
    returns = entry.get("return_type") or entry.get("return_value", {}).get("type", "")
    return Function(entry["name"], tuple(parameters), label(returns), partial(of_type, returns))


def _default(text: str) -> str:
    return {"true": "True", "false": "False", "null": "None"}.get(text, text.lstrip("&^"))


def _own_function(name: str, function: object, result: Thing = UNKNOWN) -> Symbol:
    """One that the binding adds."""
    if not callable(function):
        return Symbol(name, Kind.CONSTANT)
    if isinstance(function, type) and issubclass(function, Exception | str):
        return Symbol(name, Kind.CLASS)
    found = inspect.signature(function).parameters.values()
    listed = [p.name + "=..." * (p.default is not p.empty) for p in found if p.name != "self"]
    return Symbol(name, Kind.FUNCTION, lambda: Function(name, tuple(listed), "", lambda: result))


@cache
def _members(name: str) -> dict[str, Symbol]:
    entry = dump.entry(name)
    found = dict(_members(entry["inherits"])) if "inherits" in entry else {}

    def add(each: dump.Entry, kind: Kind, value: Callable[[], Thing]) -> None:
        spelt = python_name(each["name"])
        found[spelt] = Symbol(spelt, kind, value, name, is_virtual=each.get("is_virtual", False))

    for each in (*entry.get("properties", ()), *entry.get("members", ())):
        add(each, Kind.MEMBER, partial(of_type, each["type"]))
    for each in entry.get("methods", ()):
        add(each, Kind.FUNCTION, partial(_function, each))
    for each in entry.get("signals", ()):
        add(each, Kind.SIGNAL, partial(EngineClass, "Signal"))
    for each in entry.get("constants", ()):
        add(each, Kind.CONSTANT, partial(of_type, each.get("type", "int")))
    for each in entry.get("enums", ()):
        add(each, Kind.ENUM, partial(EngineEnum, f"{name}.{each['name']}"))
        for value in each["values"]:
            add(value, Kind.CONSTANT, partial(of_type, "int"))
    if name in dump.index().classes:
        found["new"] = _own_function("new", lambda: None, EngineClass(name))
    if name == "Node":
        found["child"] = _own_function("child", lambda path, kind=Base: None, EngineClass(name))
    if name == "Object":
        found["free"] = _own_function("free", free)
        hook = Function("_notification", ("what: int",), "None")
        found[hook.name] = Symbol(hook.name, Kind.FUNCTION, lambda: hook, name, is_virtual=True)
    return found


class GodotModule(Thing):
    def members(self) -> Mapping[str, Symbol]:
        return _globals()


@cache
def _globals() -> dict[str, Symbol]:
    index = dump.index()
    symbols = [
        *(Symbol(n, Kind.CLASS, partial(EngineClass, n), n) for n in index.classes),
        *(Symbol(n, Kind.CLASS, partial(EngineClass, n), n) for n in index.value_types),
        *(Symbol(n, Kind.ENUM, partial(EngineEnum, n), GLOBAL_PAGE) for n in index.enums),
        *(Symbol(n, Kind.CONSTANT, page=GLOBAL_PAGE) for n in index.constants),
        *(
            Symbol(n, Kind.FUNCTION, partial(_function, entry), GLOBAL_PAGE)
            for n, entry in dump.entry("@utilities").items()
        ),
        *(_own_function(name, value) for name, value in _names.OWN.items()),
    ]
    return {each.name: each for each in symbols if "." not in each.name}
