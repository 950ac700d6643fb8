"""What the engine needs to know about a script class, read from the class once."""

import enum
import inspect
import sys
from functools import cached_property
from types import FunctionType, MemberDescriptorType
from typing import Any, Final

from godot._api import variant_types as vt
from godot._api.constants import METHOD_FLAG_NORMAL, PROPERTY_USAGE_GROUP, PROPERTY_USAGE_SUBGROUP
from godot._classes import forward, typed
from godot._classes.annotations import EngineType
from godot._classes.declarations import Exposure, exposure_of, onready, signal
from godot._classes.exports import Export, ExportedProperty
from godot._objects.base import Base, engine_name, is_engine_class, nothing, script_class
from godot._objects.classes import engine_class
from godot._objects.script_types import is_type
from godot._project import importer

import _godot

Row = dict[str, Any]

_SPECIAL = ("_exposure", "_script_path", "_lines", "_abc_impl", "_notification", "_init")


class Description:
    """The members of a class and of its Python bases, in the order of their declaration."""

    def __init__(self, cls: Any) -> None:
        self.cls = cls
        self.engine_name: str = engine_name(cls)
        self.exposure = exposure_of(cls) or Exposure()
        self.layers = [each for each in reversed(cls.__mro__) if _is_users(each)]
        self.members: dict[str, Any] = {}
        for layer in self.layers:
            self.members |= {k: v for k, v in vars(layer).items() if not _is_special(k)}
        self.exports: dict[str, Export] = self._of_type(Export)
        self.onready: dict[str, onready] = self._of_type(onready)
        self.signals: dict[str, signal] = {s.name: s for s in self._of_type(signal).values()}
        self.methods = {name: each for name, each in self.members.items() if _is_method(each)}
        self.static_methods = list(self._of_type(staticmethod) | self._of_type(classmethod))
        self.properties = [e for e in self.exports.values() if isinstance(e, ExportedProperty)]
        self._signatures: dict[str, typed.Signature] = {}
        self._attribute_types: dict[str, EngineType] = {}
        self._refuse_mistakes()

    def _refuse_mistakes(self) -> None:
        """Each of these would otherwise do nothing, without a word."""
        owner, native = self.cls.__name__, engine_class(self.engine_name)
        overrides = (*self.methods, *self._of_type(property))
        for name in (*self.members, *self.signals):
            if name not in overrides and self.is_native(name):
                raise TypeError(
                    f"{owner}.{name}: a {self.engine_name} has that already; "
                    "choose another name, or set it in __init__"
                )
        for export in self.exports.values():
            export.row()  # raises if its type, given as a string, does not exist
        for name, method in self.methods.items():
            if inspect.isgeneratorfunction(method) and getattr(native, name, None) is nothing:
                raise TypeError(f"{owner}.{name} has a `yield`; write `async def` and `await`")

    def _of_type(self, kind: type) -> dict[str, Any]:
        return {name: each for name, each in self.members.items() if isinstance(each, kind)}

    def is_native(self, name: str) -> bool:
        """Whether the engine class has a property of that name, which stays the engine's."""
        found = inspect.getattr_static(engine_class(self.engine_name), name, None)
        return isinstance(found, _godot.Property | property)

    @cached_property
    def annotated(self) -> frozenset[str]:
        """Attributes that the class announces, whether or not an object has them yet."""
        return frozenset(k for each in self.layers for k in forward.annotations_of(each))

    @cached_property
    def base_script(self) -> str | None:
        """The path of the nearest script that this class extends."""
        bases = (each for each in self.cls.__mro__[1:] if exposure_of(each))
        return next(filter(None, map(script_path, bases)), None)

    @cached_property
    def named_base(self) -> str:
        """The nearest base that the editor knows by name."""
        exposures = filter(None, map(exposure_of, self.cls.__mro__[1:]))
        return next((each.class_name for each in exposures if each.class_name), self.engine_name)

    @cached_property
    def property_rows(self) -> list[Row]:
        rows, group, subgroup = [], "", ""
        for each in self.exports.values():
            if each.group != group:
                group, subgroup = each.group, ""
                rows.append(EngineType(vt.ANY).row(group) | {"usage": PROPERTY_USAGE_GROUP})
            if each.subgroup != subgroup:
                subgroup = each.subgroup
                rows.append(EngineType(vt.ANY).row(subgroup) | {"usage": PROPERTY_USAGE_SUBGROUP})
            rows.append(each.row())
        return rows

    def defaults(self) -> dict[str, Any]:
        """As a scene would store them. A property that states none has none."""
        return {
            name: each.kind.store(each.fresh_default())
            for name, each in self.exports.items()
            if each.has_default or not isinstance(each, ExportedProperty)
        }

    @cached_property
    def signal_rows(self) -> list[Row]:
        return [
            {
                "name": name,
                "args": [
                    typed.row_of(typed.declared_type(kind, self.cls), key)
                    for key, kind in each.arguments.items()
                ],
                "default_args": [],
                "flags": METHOD_FLAG_NORMAL,
                "return": typed.ANY.row(""),
            }
            for name, each in self.signals.items()
        ]

    @cached_property
    def method_rows(self) -> dict[str, Row]:
        return {name: self.signature(name).row() for name in self.methods}

    def signature(self, name: str) -> typed.Signature:
        """Of a method, or of `__init__`."""
        if name not in self._signatures:
            owner = self.declarer(name)
            self._signatures[name] = typed.Signature(name, vars(owner)[name], owner)
        return self._signatures[name]

    def declarer(self, name: str) -> type:
        """The most derived class that has the member."""
        found: type = next(each for each in self.cls.__mro__ if name in vars(each))
        return found

    def is_static(self, name: str) -> bool:
        """Whether it is a value of the class: a constant, an enum, a class or a variable."""
        member = self.members.get(name)
        is_computed = isinstance(member, Export) or hasattr(type(member), "__get__")
        return name in self.members and not is_computed

    def attribute_type(self, name: str) -> EngineType:
        """Of an attribute that is no export."""
        if name not in self._attribute_types:
            self._attribute_types[name] = self._find_attribute_type(name)
        return self._attribute_types[name]

    def _find_attribute_type(self, name: str) -> EngineType:
        member = self.members.get(name, NotImplemented)
        if isinstance(member, enum.EnumType):
            return EngineType(vt.DICTIONARY)
        if isinstance(member, property) and isinstance(member.fget, FunctionType):
            return typed.Signature(name, member.fget, self.declarer(name)).result
        if isinstance(member, onready) and is_type(member.kind):
            return typed.declared_type(member.kind, self.cls)
        for layer in reversed(self.layers):
            if (annotation := forward.annotations_of(layer).get(name, Final)) not in (
                Final,
                "Final",
            ):
                return typed.declared_type(annotation, layer, member is None)
        is_constant = name.isupper() and self.is_static(name) and not isinstance(member, Base)
        return typed.declared_type(type(member), self.cls) if is_constant else typed.ANY

    @cached_property
    def compiler_rows(self) -> list[Row]:
        """The script's properties, as GDScript's compiler needs them.

        It would take what it finds among the constants for a type, but looks here first. So all
        attributes follow the exports, with no usage: nothing shows or stores them.
        """
        objects = {k: v.kind for k, v in self.exports.items() if v.kind.kind == vt.OBJECT}
        exports = [
            row | {"class_name": typed.compiler_name(objects[row["name"]])}
            if row["class_name"]
            else row
            for row in self.property_rows
        ]
        others = (self.exports, self.methods, self._of_type(signal))
        return exports + [
            typed.row_of(self.attribute_type(name), name)
            for name in dict.fromkeys([*self.members, *sorted(self.annotated)])
            if name.lstrip("_").isupper() or not name.startswith("_")
            if not any(name in each for each in others) and not self.is_native(name)
        ]

    def constants(self) -> dict[str, Any]:
        kinds = (bool, int, float, str, _godot.Value)
        found = {k: v for k, v in self.members.items() if k.isupper() and isinstance(v, kinds)}
        enums = self._of_type(enum.EnumType).items()
        return found | {name: enum_values(cls) for name, cls in enums}

    def rpc_config(self) -> dict[str, Any]:
        return {k: v.rpc_config for k, v in self.methods.items() if hasattr(v, "rpc_config")}


def script_path(cls: type) -> str | None:
    """The file of an exposed class, if that is in the project."""
    stated: str | None = vars(cls).get("_script_path")  # a class that was parsed has no module
    return stated or importer.path_of(sys.modules.get(cls.__module__))


def _is_users(cls: type) -> bool:
    return not is_engine_class(cls) and cls not in Base.__mro__


def _is_special(name: str) -> bool:
    is_dunder = name.startswith("__") and name.endswith("__")
    return is_dunder or name in _SPECIAL


def _is_method(member: object) -> bool:
    if isinstance(member, FunctionType | staticmethod | classmethod):
        return True
    # Decorators such as `functools.cache` give other objects that bind as functions do.
    is_other = isinstance(member, type | Export | MemberDescriptorType)
    return callable(member) and hasattr(member, "__get__") and not is_other


def enum_values(cls: type[enum.Enum]) -> dict[str, Any]:
    """As GDScript has an enum, with the values that an export of it stores."""
    by_value = all(isinstance(member.value, int) for member in cls)
    return {k: v.value if by_value else v.name for k, v in cls.__members__.items()}


_descriptions: dict[type, Description] = {}


def describe(cls: type) -> Description:
    if cls not in _descriptions:
        written = script_class(cls)
        _descriptions.setdefault(cls, Description(cls) if written is cls else describe(written))
    return _descriptions[cls]


def forget_descriptions() -> None:
    """After a reload, which may have changed any class through its bases."""
    _descriptions.clear()
