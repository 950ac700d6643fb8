"""How the engine reaches the methods, properties and signals of a scripted object."""

import enum
from collections.abc import Callable
from functools import partial
from types import CoroutineType, FunctionType
from typing import Any
from weakref import WeakKeyDictionary

from godot._api import variant_types as vt
from godot._api.constants import PROPERTY_USAGE_DEFAULT
from godot._async.tasks import start_callback
from godot._classes import attributes, typed
from godot._classes.annotations import EngineType
from godot._classes.class_scripts import script_of
from godot._classes.description import Description, Row, describe, enum_values
from godot._log import report
from godot._objects.base import Base, call_virtual, is_engine_class

import _godot

_tables: WeakKeyDictionary[Description, object] = WeakKeyDictionary()


def table_for(description: Description) -> object:
    if description not in _tables:
        _tables[description] = _make_table(description)
    return _tables[description]


def _make_table(description: Description) -> object:
    names = (*description.members, *description.annotated, *description.signals)
    members: dict[str, Any] = {name: None for name in names if not description.is_native(name)}
    for name, method in description.methods.items():
        function = method if isinstance(method, FunctionType) else partial(_call, name)
        members[name] = _typed(description, name, function) if _is_annotated(method) else function
    if description.onready:
        members["_ready"] = partial(_become_ready, description.onready, members.get("_ready"))
    handlers = [
        vars(each)["_notification"] for each in description.layers if "_notification" in vars(each)
    ]
    notify = partial(_notify, handlers) if handlers else None
    return _godot.make_table(members, notify, "_get" in members or "_set" in members)


def _is_annotated(method: Any) -> bool:
    function = getattr(method, "__func__", method)
    return bool(getattr(function, "__annotate__", None) or getattr(function, "__annotations__", ()))


def _typed(description: Description, name: str, function: Any) -> Any:
    return typed.held_to(partial(description.signature, name), function)


def call_static(description: Description, name: str, *args: object) -> Any:
    return _typed(description, name, partial(_call, name))(description.cls, *args)


def _call(name: str, instance: object, *args: object) -> Any:
    return getattr(instance, name)(*args)


def _become_ready(waiting: dict[str, Any], ready: Callable[[Any], Any] | None, node: Any) -> Any:
    for name, attribute in waiting.items():
        set_onready(node, name, attribute)
    return ready(node) if ready else None


def set_onready(node: Any, name: str, attribute: Any) -> None:
    """One that fails is reported, and keeps neither the others nor `_ready` from running."""
    try:
        vars(node)[name] = attribute.evaluate(node)
    except Exception as error:
        report(error, f"{type(node).__name__}.{name}")


def _notify(handlers: list[Any], instance: object, what: int, in_reverse: bool) -> None:
    """As in GDScript, every class of the script hears a notification, the base first."""
    for handler in reversed(handlers) if in_reverse else handlers:
        if isinstance(result := handler(instance, what), CoroutineType):
            start_callback(result)


def _declares(instance: Any, description: Description, name: str) -> bool:
    is_own = name in description.members or name in vars(instance) or name in description.annotated
    return is_own and not description.is_native(name)


def get_member(instance: Any, name: str) -> Any:
    """NotImplemented leaves the name to the engine."""
    description = describe(type(instance))
    if name in description.exports:
        return description.exports[name].kind.store(getattr(instance, name))
    if name in description.signals:
        return _godot.construct(vt.SIGNAL, instance, name)
    if name in description.onready:
        return for_engine(description, name, vars(instance).get(name))
    if _declares(instance, description, name):
        value = getattr(instance, name) if name in description.members else vars(instance).get(name)
        return for_engine(description, name, value)
    value = call_virtual(instance, "_get", name)
    return NotImplemented if value is None else value


def for_engine(description: Description, name: str, value: Any) -> Any:
    """The value of an attribute that is no export, of the type that GDScript was told."""
    if value is description.members.get(name) and isinstance(value, type):
        if issubclass(value, enum.Enum):
            values = _godot.construct(vt.DICTIONARY, enum_values(value))
            values.make_read_only()
            return values
        return script_of(value) if issubclass(value, Base) and not is_engine_class(value) else value
    kind = description.attribute_type(name)
    if value is None:
        return kind.zero()
    if kind.kind == vt.ANY or (kind.items and isinstance(value, _godot.Value)):
        kind = EngineType(kind.kind)  # a typed copy would no longer be shared
    return typed.give(kind, value, f"{description.cls.__name__}.{name}")


def from_engine(description: Description, name: str, value: Any) -> Any:
    """Converted as for a GDScript's variable. A tween sets an int to a float, for one."""
    if name not in description.exports:
        return typed.take(description.attribute_type(name), value, repr(name))
    kind = description.exports[name].kind
    is_cut = isinstance(value, float) and kind.kind in (vt.INT, vt.BOOL)
    return int(value) if is_cut else value


def set_member(instance: Any, name: str, value: object) -> bool:
    description = describe(type(instance))
    if name in description.signals or name in description.methods:
        return False
    if name not in description.exports and not _declares(instance, description, name):
        return bool(call_virtual(instance, "_set", name, value))
    # The engine copies a node by setting each of its properties, read-only ones too.
    attribute = description.members.get(name)
    if getattr(getattr(attribute, "inner", attribute), "fset", True) is None:
        return False
    setattr(instance, name, from_engine(description, name, value))
    return True


def property_list(instance: Any) -> list[Row]:
    description = describe(type(instance))
    rows = [*description.property_rows, *attributes.rows(instance)]
    if "_get_property_list" in description.methods:
        rows += [
            {"usage": PROPERTY_USAGE_DEFAULT, **dict(row)}
            for row in call_virtual(instance, "_get_property_list")
        ]
    if "_validate_property" in description.methods:  # The engine asks only about its own.
        blank = {"hint": 0, "hint_string": "", "class_name": ""}
        rows = [validate_property(instance, blank | row) for row in rows]
    return rows


def property_type(instance: Any, name: str) -> int | None:
    export = describe(type(instance)).exports.get(name)
    return export.kind.kind if export else None


def method_list(instance: Any) -> list[Row]:
    return list(describe(type(instance)).method_rows.values())


def validate_property(instance: Any, row: Row) -> Row:
    call_virtual(instance, "_validate_property", row)
    return row


def text_of(value: Any) -> str | None:
    """What the engine prints for a scripted object or a function. None leaves it to the engine."""
    if not isinstance(value, _godot.Wrapper):
        return str(getattr(value, "__qualname__", type(value).__name__))
    is_own = hasattr(value, "_to_string") or type(value).__str__ is not Base.__str__
    return str(value) if is_own else None
