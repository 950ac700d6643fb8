"""Python's types in the engine's words: what the inspector shows for each, and what it stores."""

import enum
import types
import typing
from typing import Any, NamedTuple

from godot._api import dump
from godot._api import variant_types as vt
from godot._api.constants import (
    PROPERTY_HINT_ENUM,
    PROPERTY_HINT_FLAGS,
    PROPERTY_HINT_NODE_TYPE,
    PROPERTY_HINT_RESOURCE_TYPE,
    PROPERTY_HINT_TYPE_STRING,
    PROPERTY_USAGE_NIL_IS_VARIANT,
)
from godot._api.signatures import Element
from godot._objects.base import Base
from godot._objects.classes import singleton
from godot._scripts.declarations import exposure_of
from godot._values import conversion
from godot._values.strings import String, StringName

import _godot

_BUILT_IN = {
    object: vt.ANY,
    Any: vt.ANY,
    bool: vt.BOOL,
    int: vt.INT,
    float: vt.FLOAT,
    str: vt.STRING,
    String: vt.STRING,
    StringName: vt.STRING_NAME,
    bytes: vt.PACKED_BYTES,
    list: vt.ARRAY,
    tuple: vt.ARRAY,
    dict: vt.DICTIONARY,
}


class EngineType(NamedTuple):
    """One Python type, as the engine sees it."""

    kind: int
    hint: int = 0
    hint_string: str = ""
    cls: Any = None  # an enum, or a class of objects
    items: tuple["EngineType", ...] = ()  # of a list, or the keys and values of a dict

    def row(self, name: str, usage: int = 0) -> dict[str, Any]:
        """As `Object.get_property_list` lists it."""
        return {
            "name": name,
            "type": self.kind,
            "class_name": _class_name(self.cls) if self.kind == vt.OBJECT else "",
            "hint": self.hint,
            "hint_string": self.hint_string,
            "usage": usage | (PROPERTY_USAGE_NIL_IS_VARIANT if self.kind == vt.ANY else 0),
        }

    def zero(self) -> Any:
        if self.kind in (vt.ANY, vt.OBJECT):
            return None
        if self.cls:
            return self.cls(0) if issubclass(self.cls, enum.Flag) else next(iter(self.cls))
        return self.convert(_godot.construct(self.kind), "")

    def convert(self, value: Any, what: str) -> Any:
        """The value as an attribute of this type holds it; else a TypeError."""
        if self.kind == vt.OBJECT:
            return self._checked_object(value, what)
        if self.cls:
            return self._member(value, what)
        if self.kind == vt.DICTIONARY and self.items and not _is_typed(value):
            pairs = conversion.convert(value, self.kind, what=what).items()
            key, item = self.items
            content = {
                key.store(key.convert(k, what)): item.store(item.convert(v, what)) for k, v in pairs
            }
            return _godot.construct(
                self.kind, content, *key._element(), None, *item._element(), None
            )
        if self.kind == vt.ARRAY and self.items:
            if self.items[0].cls and isinstance(value, list | tuple):
                value = [self.items[0].store(self.items[0].convert(each, what)) for each in value]
            return conversion.convert(value, self.kind, self.items[0]._element(), what)
        converted = conversion.convert(value, self.kind, what=what)
        return converted.__copy__() if self.kind in vt.PLAIN else converted

    def store(self, value: Any) -> Any:
        """The attribute's value as a scene stores it."""
        if isinstance(value, enum.Enum):
            return value.value if self.kind == vt.INT else value.name
        return value

    def _element(self) -> Element:
        return Element(
            self.kind, StringName(self.cls._engine_name if self.kind == vt.OBJECT else "")
        )

    def _checked_object(self, value: Any, what: str) -> Any:
        if value is None or isinstance(value, self.cls):
            return value
        # In the editor, a script that is no tool does not run, so its objects lack its class.
        fits = isinstance(value, Base) and dump.inherits(value._engine_name, self.cls._engine_name)
        if fits and singleton("Engine").is_editor_hint():
            return value
        raise TypeError(f"{what} must be {self.cls.__name__}, not {type(value).__name__}")

    def _member(self, value: Any, what: str) -> Any:
        try:
            by_name = isinstance(value, str) and value in self.cls.__members__
            return self.cls[value] if by_name else self.cls(value)
        except ValueError:
            raise ValueError(f"{what} must be a {self.cls.__name__}, not {value!r}") from None


def _is_typed(value: Any) -> bool:
    return isinstance(value, _godot.Value) and hasattr(value, "is_typed") and value.is_typed()


def _class_name(cls: Any) -> str:
    """The nearest name by which the editor knows a class."""
    exposures = filter(None, map(exposure_of, cls.__mro__))
    return next((each.class_name for each in exposures if each.class_name), cls._engine_name)


def engine_type(annotation: Any) -> EngineType | None:
    """None for a type that the engine can neither show nor store."""
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    if origin in (types.UnionType, typing.Union):
        options = [each for each in arguments if each is not type(None)]
        return engine_type(options[0]) if len(options) == 1 else EngineType(vt.ANY)
    whole = engine_type(origin) if origin and origin is not tuple else None
    if whole and whole.kind in (vt.ARRAY, vt.DICTIONARY):
        return _container(whole.kind, [engine_type(each) for each in arguments])
    if not isinstance(annotation, type):
        return None
    if annotation in _BUILT_IN:
        return EngineType(_BUILT_IN[annotation])
    if issubclass(annotation, _godot.Value):
        return EngineType(annotation._kind)  # type: ignore[attr-defined]
    if issubclass(annotation, enum.Enum):
        return _enum(annotation)
    if issubclass(annotation, Base):
        hints = {"Resource": PROPERTY_HINT_RESOURCE_TYPE, "Node": PROPERTY_HINT_NODE_TYPE}
        hint = next((hints[k] for k in hints if dump.inherits(annotation._engine_name, k)), 0)
        return EngineType(vt.OBJECT, hint, _class_name(annotation) if hint else "", annotation)
    return None


def _container(kind: int, items: list[EngineType | None]) -> EngineType | None:
    known = tuple(each for each in items if each)
    if len(known) != len(items):
        return None
    if all(each.kind == vt.ANY for each in known):
        return EngineType(kind)
    hints = (f"{e.kind}/{e.hint}:{e.hint_string}" if e.hint else f"{e.kind}:" for e in known)
    return EngineType(kind, PROPERTY_HINT_TYPE_STRING, ";".join(hints), items=known)


def _enum(cls: type[enum.Enum]) -> EngineType:
    if not all(isinstance(member.value, int) for member in cls):
        return EngineType(
            vt.STRING, PROPERTY_HINT_ENUM, ",".join(member.name for member in cls), cls
        )
    # The last name of a value is its shortest, for the engine's own enums.
    names = {member.value: member.name for member in cls}
    if cls.__module__ == "godot":
        names |= {m.value: name for name, m in cls.__members__.items() if m.value in names}
    choices = ",".join(f"{name.replace('_', ' ').title()}:{value}" for value, name in names.items())
    hint = PROPERTY_HINT_FLAGS if issubclass(cls, enum.Flag) else PROPERTY_HINT_ENUM
    return EngineType(vt.INT, hint, choices, cls)
