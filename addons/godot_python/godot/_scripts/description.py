"""What the engine needs to know about a script class, read from the class once."""

import enum
import inspect
import sys
from functools import cached_property
from types import FunctionType, MemberDescriptorType
from typing import Any

from godot._api import variant_types as vt
from godot._api.constants import (
    METHOD_FLAG_NORMAL,
    METHOD_FLAG_STATIC,
    METHOD_FLAG_VARARG,
    PROPERTY_USAGE_GROUP,
    PROPERTY_USAGE_SUBGROUP,
)
from godot._objects.base import Base, nothing
from godot._objects.classes import engine_class, is_engine_class
from godot._scripts import importer
from godot._scripts.annotations import EngineType, engine_type
from godot._scripts.declarations import Exposure, exposure_of, onready, signal
from godot._scripts.exports import Export, ExportedProperty

import _godot

Row = dict[str, Any]

_ANY = EngineType(vt.ANY)
_SPECIAL = ("_exposure", "_script_path", "_lines", "_abc_impl", "_notification", "_init")


class Description:
    """The members of a class and of its Python bases, in the order of their declaration."""

    def __init__(self, cls: Any) -> None:
        self.cls = cls
        self.engine_name: str = cls._engine_name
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
        return frozenset(k for each in self.layers for k in getattr(each, "__annotations__", ()))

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
        return [_function_row(name, each.arguments) for name, each in self.signals.items()]

    @cached_property
    def method_rows(self) -> dict[str, Row]:
        return {name: _method_row(name, each) for name, each in self.methods.items()}

    def constants(self) -> dict[str, Any]:
        kinds = (bool, int, float, str, _godot.Value)
        found = {k: v for k, v in self.members.items() if k.isupper() and isinstance(v, kinds)}
        enums = self._of_type(enum.EnumType).items()
        return found | {
            name: {each.name: each for each in cls} for name, cls in enums if issubclass(cls, int)
        }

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


def _function_row(name: str, arguments: dict[str, Any], flags: int = METHOD_FLAG_NORMAL) -> Row:
    rows = [(engine_type(kind) or _ANY).row(key) for key, kind in arguments.items()]
    return {"name": name, "args": rows, "default_args": [], "flags": flags, "return": _ANY.row("")}


def _method_row(name: str, method: Any) -> Row:
    parameters = list(inspect.signature(getattr(method, "__func__", method)).parameters.values())
    flags = METHOD_FLAG_NORMAL
    if isinstance(method, staticmethod | classmethod):
        flags |= METHOD_FLAG_STATIC
    if any(each.kind is each.VAR_POSITIONAL for each in parameters):
        flags |= METHOD_FLAG_VARARG
    positional = [each for each in parameters if each.kind <= each.POSITIONAL_OR_KEYWORD]
    positional = positional[not isinstance(method, staticmethod) :]
    row = _function_row(name, {each.name: each.annotation for each in positional}, flags)
    # GDScript's compiler only counts these; Python fills in the real values.
    row["default_args"] = [None for each in positional if each.default is not each.empty]
    return row


_descriptions: dict[type, Description] = {}


def describe(cls: type) -> Description:
    return _descriptions.get(cls) or _descriptions.setdefault(cls, Description(cls))


def forget_descriptions() -> None:
    """After a reload, which may have changed any class through its bases."""
    _descriptions.clear()
