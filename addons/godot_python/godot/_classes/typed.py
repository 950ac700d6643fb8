"""The types of a script's methods and attributes: what GDScript is told, and holding them to it.

GDScript checks nothing of which it was told the type, and would crash on another. So a result is
always of its declared type, and is that type's zero after an error.
"""

import enum
import inspect
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from godot._api import variant_types as vt
from godot._api.constants import (
    METHOD_FLAG_NORMAL,
    METHOD_FLAG_STATIC,
    METHOD_FLAG_VARARG,
    PROPERTY_HINT_ARRAY_TYPE,
    PROPERTY_HINT_DICTIONARY_TYPE,
)
from godot._api.resources import named_class
from godot._classes import forward
from godot._classes.annotations import EngineType, class_name, engine_type, options_of
from godot._log import blame, report
from godot._objects.script_types import native_base
from godot._values import conversion
from godot._values.types import value_class

import _godot

Row = dict[str, Any]
ANY = EngineType(vt.ANY)

_SCALARS = {vt.BOOL: bool, vt.INT: int, vt.FLOAT: float, vt.STRING: str}
# What GDScript converts for a parameter, and the binding otherwise refuses.
_IMPLICIT = {
    *((vt.FLOAT, vt.INT), (vt.FLOAT, vt.BOOL)),
    *((vt.TYPE_IDS[name], vt.TYPE_IDS["Transform3D"]) for name in ("Transform2D", "Basis")),
    (vt.TYPE_IDS["Transform3D"], vt.TYPE_IDS["Transform2D"]),
}


def declared_type(annotation: Any, owner: type, may_be_none: bool = False) -> EngineType:
    """Variant for what the engine has no type for, such as `int | None`, or cannot be read."""
    read = forward.reader_for(owner)
    with suppress(Exception):  # a name that is imported for type checkers alone, for one
        found = engine_type(annotation, read)
        may_be_none |= any(each is None for each in options_of(annotation, read))
        if found and (found.kind == vt.OBJECT or not may_be_none) and not _holds_boxes(found):
            return found
    return ANY


def _holds_boxes(kind: EngineType) -> bool:
    """The member of an enum that is no `int` crosses as itself, in a PythonObject."""
    is_boxed = isinstance(kind.cls, enum.EnumType) and not issubclass(kind.cls, int)
    return is_boxed or any(map(_holds_boxes, kind.items))


def row_of(kind: EngineType, name: str, with_items: bool = False) -> Row:
    """Without `with_items`, GDScript's compiler lets any Array or Dictionary through."""
    row = kind.row(name)
    if kind.kind == vt.OBJECT:
        row["class_name"] = compiler_name(kind)
    elif kind.items:
        hint = PROPERTY_HINT_ARRAY_TYPE if kind.kind == vt.ARRAY else PROPERTY_HINT_DICTIONARY_TYPE
        names = [_name(each) for each in kind.items]
        is_told = with_items and names == [compiler_name(each) for each in kind.items]
        is_told &= "Variant" not in names  # which the compiler fails on
        row |= {"hint": hint if is_told else 0, "hint_string": ";".join(names)}
    return row


def compiler_name(kind: EngineType) -> str:
    """GDScript's compiler does not know its own classes again when another language names them.

    It would refuse a Guard for a Guard, so it is told the engine class that they extend.
    """
    named = named_class(name := _name(kind))
    return native_base(kind.cls) if named and named.path.endswith(".gd") else name


def _name(kind: EngineType) -> str:
    if kind.kind != vt.OBJECT:
        return vt.TYPE_NAMES[kind.kind]
    return name if named_class(name := class_name(kind.cls)) else native_base(kind.cls)


def take(kind: EngineType, value: Any, what: str) -> Any:
    """A value from the engine, converted as GDScript converts an argument; else a TypeError."""
    if kind.kind == vt.ANY:
        return value
    if kind.items:
        return _take_items(kind, conversion.convert(value, kind.kind, what=what), what)
    if (_kind_of(value), kind.kind) in _IMPLICIT:
        value = _godot.construct(kind.kind, value)
    elif kind.kind == vt.COLOR and type(value) is int:
        value = value_class(vt.COLOR).hex(value)
    elif kind.kind == vt.TYPE_IDS["Transform3D"] and _kind_of(value) == vt.TYPE_IDS["Quaternion"]:
        return take(kind, _godot.construct(vt.TYPE_IDS["Basis"], value), what)
    if kind.kind == vt.OBJECT:
        return kind.convert(value, what)
    converted = conversion.convert(value, kind.kind, what=what)
    with suppress(ValueError):  # GDScript's enums hold any number
        return kind.cls(converted) if kind.cls else converted
    return converted


def _kind_of(value: object) -> int:
    if isinstance(value, _godot.Value):
        return vt.kind_of(type(value))
    return vt.FLOAT if isinstance(value, float) else vt.ANY


def _take_items(kind: EngineType, container: Any, what: str) -> Any:
    """It stays the caller's own container, unless an item has to be converted."""
    is_mapping = isinstance(container, Mapping)
    columns = [list(container), list(container.values())] if is_mapping else [list(container)]
    taken = [
        [take(item, each, f"an item of {what}") for each in column]
        for item, column in zip(kind.items, columns, strict=False)
    ]
    pairs = (pair for both in zip(columns, taken, strict=False) for pair in zip(*both, strict=True))
    if all(type(old) is type(new) or isinstance(new, enum.Enum) for old, new in pairs):
        return container
    return kind.convert(dict(zip(*taken, strict=True)) if is_mapping else taken[0], what)


def give(kind: EngineType, value: Any, what: str, source: object = None) -> Any:
    """A value for the engine, of exactly that type. A wrong one is reported, at its `source`."""
    try:
        if kind.kind == vt.BOOL:
            return bool(value)
        return kind.convert(value, what) if kind.items else take(kind, value, what)
    except (TypeError, ValueError, OverflowError) as error:
        report(blame(error, source))
        return kind.zero()


class Signature:
    """The positional parameters and the result of a method, after `self` or `cls`."""

    def __init__(self, name: str, method: Any, owner: type) -> None:
        self._name, self._label = name, f"{owner.__name__}.{name}()"
        self._function = getattr(method, "__func__", method)
        whole = forward.signature_of(self._function)
        parameters = list(whole.parameters.values())
        self._flags = METHOD_FLAG_NORMAL
        if isinstance(method, staticmethod | classmethod):
            self._flags |= METHOD_FLAG_STATIC
        if any(each.kind is each.VAR_POSITIONAL for each in parameters):
            self._flags |= METHOD_FLAG_VARARG
        positional = [each for each in parameters if each.kind <= each.POSITIONAL_OR_KEYWORD]
        positional = positional[not isinstance(method, staticmethod) :]
        self._optional = sum(each.default is not each.empty for each in positional)
        self._parameters = {
            each.name: declared_type(each.annotation, owner, each.default is None)
            for each in positional
        }
        # GDScript gets a Signal from one that waits.
        is_async = any(
            map(inspect.iscoroutinefunction, (self._function, inspect.unwrap(self._function)))
        )
        self.result = ANY if is_async else declared_type(whole.return_annotation, owner)

    def row(self) -> Row:
        return {
            "name": self._name,
            "args": [row_of(kind, name) for name, kind in self._parameters.items()],
            # GDScript's compiler only counts these; Python fills in the real values.
            "default_args": [None] * self._optional,
            "flags": self._flags,
            "return": row_of(self.result, "", with_items=True),
        }

    def for_core(self) -> tuple[Any, ...]:
        """What `_godot.Typed` needs. It asks Python only about a value of another class."""
        classes = (None, *map(_exact_class, self._parameters.values()))
        return classes, self._call_arguments, _exact_class(self.result), self._result

    def arguments(self, given: tuple[Any, ...]) -> tuple[Any, ...]:
        try:
            taken = [
                take(kind, value, f"{self._label}: {name!r}")
                for (name, kind), value in zip(self._parameters.items(), given, strict=False)
            ]
        except (TypeError, ValueError) as error:
            raise blame(error, self._function) from None
        return (*taken, *given[len(taken) :])

    def _call_arguments(self, receiver: object, *given: object) -> tuple[Any, ...]:
        return receiver, *self.arguments(given)

    def _result(self, value: object = NotImplemented) -> Any:
        if value is NotImplemented:  # it raised
            return self.result.zero()
        return give(self.result, value, f"the result of {self._label}", self._function)


def _exact_class(kind: EngineType) -> Any:
    """None if any value will do, and NotImplemented if Python has to look at each."""
    if kind.kind == vt.ANY:
        return None
    if kind.kind == vt.OBJECT:
        return kind.cls if isinstance(kind.cls, type) else NotImplemented
    if kind.items:
        return NotImplemented
    return kind.cls or _SCALARS.get(kind.kind) or value_class(kind.kind)


def held_to(signature: Callable[[], Signature], function: Any) -> Any:
    """The function, with its arguments and result converted. Its annotations are read when used."""
    return _godot.Typed(function, lambda: signature().for_core())
