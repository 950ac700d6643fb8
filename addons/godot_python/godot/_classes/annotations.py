"""Python's types in the engine's words: what the inspector shows for each, and what it stores."""

import enum
import types
import typing
from collections.abc import Mapping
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
from godot._api.resources import load, named_class
from godot._api.signatures import Element
from godot._api.singletons import singleton
from godot._classes.declarations import exposure_of
from godot._classes.forward import Reader
from godot._objects.base import Base, engine_name, is_engine_class
from godot._objects.script_types import StandIn, is_script, native_base, script_on
from godot._values import conversion
from godot._values.strings import String, StringName
from godot._values.unions import AnyOf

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
            "class_name": class_name(self.cls) if self.kind == vt.OBJECT else "",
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
        if self.kind == vt.DICTIONARY and self.items:
            return self._typed_dictionary(conversion.convert(value, self.kind, what=what), what)
        if self.kind == vt.ARRAY and self.items:
            item = self.items[0]
            if item.cls and isinstance(value, list | tuple):
                value = [item.store(item.convert(each, what)) for each in value]
            return conversion.convert(value, self.kind, item.element(), what)
        converted = conversion.convert(value, self.kind, what=what)
        return converted.__copy__() if self.kind in vt.PLAIN else converted

    def store(self, value: Any) -> Any:
        """The attribute's value as a scene stores it."""
        if isinstance(value, enum.Enum):
            return value.value if self.kind == vt.INT else value.name
        return value

    def element(self) -> Element:
        """As the type of a container's items."""
        if self.kind != vt.OBJECT:
            return Element(self.kind, StringName(""))
        named = named_class(class_name(self.cls))
        return Element(self.kind, StringName(native_base(self.cls)), named and load(named.path))

    def has_stand_in(self) -> bool:
        return isinstance(self.cls, StandIn) or any(each.has_stand_in() for each in self.items)

    def _typed_dictionary(self, value: Any, what: str) -> Any:
        key, item = self.items
        if conversion.elements_of(value) == (key.element(), item.element()):
            return value
        content = {
            key.store(key.convert(k, what)): item.store(item.convert(v, what))
            for k, v in value.items()
        }
        return _godot.construct(self.kind, content, *key.element(), *item.element())

    def _checked_object(self, value: Any, what: str) -> Any:
        if value is None or isinstance(value, self.cls):
            return value
        # In the editor, a script that is no tool does not run, so its objects lack its class.
        native = native_base(self.cls)
        fits = isinstance(value, Base) and dump.inherits(engine_name(type(value)), native)
        if fits and singleton("Engine").is_editor_hint():
            return value
        given = script_on(value) if is_engine_class(type(value)) else None
        raise TypeError(
            f"{what} must be {self.cls.__name__}, not {(given or type(value)).__name__}"
        )

    def _member(self, value: Any, what: str) -> Any:
        try:
            by_name = isinstance(value, str) and value in self.cls.__members__
            return self.cls[value] if by_name else self.cls(value)
        except ValueError:
            raise ValueError(f"{what} must be a {self.cls.__name__}, not {value!r}") from None


def class_name(cls: Any) -> str:
    """The nearest name by which the editor knows a class, a script or a stand-in."""
    if isinstance(cls, StandIn):
        return cls.named.name
    if isinstance(cls, type):
        exposures = filter(None, map(exposure_of, cls.__mro__))
        return next((each.class_name for each in exposures if each.class_name), engine_name(cls))
    script = cls
    while script is not None and not script.get_global_name():
        script = script.get_base_script()
    return str(script.get_global_name()) if script else native_base(cls)


def options_of(annotation: Any, read: Reader) -> list[Any]:
    """The types that an annotation allows, with its strings read and its qualifiers taken off."""
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    if isinstance(annotation, typing.ForwardRef):
        annotation = annotation.__forward_arg__
    if isinstance(annotation, str) or annotation is typing.Self:
        return options_of(read(annotation), read)
    if origin in (typing.Annotated, typing.ClassVar, typing.Final):
        return options_of(arguments[0], read)
    if origin in (types.UnionType, typing.Union) or isinstance(annotation, AnyOf):
        parts = arguments or annotation.options
        return [option for each in parts for option in options_of(each, read)]
    return [None if annotation is type(None) else annotation]


def engine_type(annotation: Any, read: Reader) -> EngineType | None:
    """None for a type that the engine can neither show nor store."""
    options = [each for each in options_of(annotation, read) if each is not None]
    if len(options) != 1:
        return EngineType(vt.ANY) if options else None
    annotation = options[0]
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    whole = engine_type(origin, read) if origin and origin is not tuple else None
    if whole and whole.kind in (vt.ARRAY, vt.DICTIONARY):
        return _container(whole.kind, [engine_type(each, read) for each in arguments])
    if isinstance(annotation, StandIn) or is_script(annotation):
        return _object(annotation)
    if isinstance(annotation, Mapping) and isinstance(annotation, _godot.Value):
        return _gdscript_enum(annotation)
    if not isinstance(annotation, type):
        return None
    if annotation in _BUILT_IN:
        return EngineType(_BUILT_IN[annotation])
    if issubclass(annotation, _godot.Value):
        return EngineType(vt.kind_of(annotation))
    if issubclass(annotation, enum.Enum):
        return _enum(annotation)
    return _object(annotation) if issubclass(annotation, Base) else None


def _object(cls: Any) -> EngineType:
    hints = {"Resource": PROPERTY_HINT_RESOURCE_TYPE, "Node": PROPERTY_HINT_NODE_TYPE}
    native = native_base(cls)
    hint = next((hints[k] for k in hints if dump.inherits(native, k)), 0)
    return EngineType(vt.OBJECT, hint, class_name(cls) if hint else "", cls)


def _gdscript_enum(members: Mapping[Any, Any]) -> EngineType | None:
    if not all(isinstance(k, str) and isinstance(v, int) for k, v in members.items()):
        return None
    return EngineType(vt.INT, PROPERTY_HINT_ENUM, _choices({v: k for k, v in members.items()}))


def _choices(names: dict[int, str]) -> str:
    return ",".join(f"{name.replace('_', ' ').title()}:{value}" for value, name in names.items())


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
    hint = PROPERTY_HINT_FLAGS if issubclass(cls, enum.Flag) else PROPERTY_HINT_ENUM
    return EngineType(vt.INT, hint, _choices(names), cls)
