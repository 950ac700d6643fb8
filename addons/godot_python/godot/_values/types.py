"""Builds Vector2, Array and the other value types from the dump, each on first use."""

from collections.abc import MutableMapping, MutableSequence
from numbers import Real
from typing import Any

from godot._api import dump, enums, signatures
from godot._api import variant_types as vt
from godot._values import behaviour, containers, conversion, strings

import _godot

_classes: dict[int, Any] = {vt.STRING: strings.String, vt.STRING_NAME: strings.StringName}
# The core keeps a pointer into each name.
_QUALIFIED_NAMES = [f"godot.{name}" for name in vt.TYPE_NAMES]


class _Constant:
    """Gives a new copy each time, so that changing one leaves `Vector2.ZERO` as it is."""

    __slots__ = ("_kind", "_name")

    def __init__(self, kind: int, name: str) -> None:
        self._kind, self._name = kind, name

    def __get__(self, instance: object, owner: type) -> Any:
        return _godot.constant(self._kind, self._name)


def value_class(kind: int) -> Any:
    return _classes.get(kind) or _classes.setdefault(kind, _build(kind))


def _build(kind: int) -> Any:
    name = vt.TYPE_NAMES[kind]
    entry = dump.entry(name)
    has_buffer = kind in vt.PACKED and kind != vt.PACKED_STRINGS
    cls = _godot.value_type(
        kind, _QUALIFIED_NAMES[kind], "indexing_return_type" in entry, has_buffer
    )
    attributes = {"_kind": kind, **enums.attributes(entry)}
    for function in entry.get("methods", ()):
        made = signatures.method(name, function)
        # The second name is for the Python methods below, which replace some of the engine's.
        attributes[function["name"]] = attributes[f"_engine_{function['name']}"] = made
    for member in entry.get("members", ()):
        attributes[member["name"]] = _godot.Member(kind, name, signatures.parameter(member))
    for constant in entry.get("constants", ()):
        attributes[constant["name"]] = _Constant(kind, constant["name"])
    for mixin in reversed(_mixin(kind).__mro__[:-1]):
        attributes.update({key: value for key, value in vars(mixin).items() if _is_own(key)})
    for key, value in attributes.items():
        setattr(cls, key, value)
        if hasattr(value, "__set_name__"):
            value.__set_name__(cls, key)
    if kind >= vt.DICTIONARY:
        (MutableMapping if kind == vt.DICTIONARY else MutableSequence).register(cls)
    return cls


def _is_own(key: str) -> bool:
    return key not in ("__dict__", "__weakref__", "__module__", "__doc__", "__annotations__")


def _mixin(kind: int) -> type:
    if kind in vt.PLAIN:
        return behaviour.Plain
    if kind in vt.PACKED:
        return containers.Packed
    return {
        vt.NODE_PATH: behaviour.NodePath,
        vt.RID: behaviour.Value,
        vt.CALLABLE: behaviour.Callable,
        vt.SIGNAL: behaviour.Signal,
        vt.DICTIONARY: containers.Dictionary,
        vt.ARRAY: containers.Array,
    }[kind]


def construct(kind: int, args: tuple[Any, ...], keywords: dict[str, Any] | None) -> Any:
    """Every form of `Vector2(...)` and its like that the core does not write in place."""
    name = vt.TYPE_NAMES[kind]
    keywords = keywords or {}
    is_own = len(args) == 1 and not keywords and isinstance(args[0], value_class(kind))
    if kind == vt.DICTIONARY and len(args) < 2 and not is_own:
        return _godot.construct(kind, dict(*args, **keywords))
    if len(args) == 1 and not keywords and not is_own:
        source = args[0]
        if kind >= vt.ARRAY and not isinstance(source, bytes | memoryview):
            source = source if hasattr(source, "__len__") else list(source)
        converted = conversion.coerce(source, kind, None, f"{name}()", "from_")
        if converted is not NotImplemented:
            return converted
    forms = [each.get("arguments", []) for each in dump.entry(name)["constructors"]]
    for form in forms:
        if (values := _match(form, args, keywords)) is not None:
            return _godot.construct(kind, *values)
    known = "; ".join(
        ", ".join(f"{a['name']}: {a['type']}" for a in form) for form in forms if form
    )
    given = ", ".join(type(value).__name__ for value in (*args, *keywords.values()))
    raise TypeError(f"{name}() cannot be made from ({given}); it takes nothing, or: {known}")


def _match(
    form: list[dump.Entry], args: tuple[Any, ...], keywords: dict[str, Any]
) -> list[Any] | None:
    """The arguments in order and converted, if they fit this constructor."""
    names = [signatures.python_name(argument["name"]) for argument in form]
    if len(args) + len(keywords) != len(form) or set(keywords) != set(names[len(args) :]):
        return None
    values = [*args, *(keywords[name] for name in names[len(args) :])]
    for place, argument in enumerate(form):
        kind = signatures.type_of(argument["type"])
        if kind == vt.INT and isinstance(values[place], Real):  # as `Vector2i(1.5, 2)` does
            values[place] = int(values[place])
        try:
            values[place] = conversion.convert(values[place], kind)
        except TypeError:
            return None
    return values
