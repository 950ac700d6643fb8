"""`export`: an attribute that the inspector shows and the scene stores."""

import copy
from collections.abc import Sequence
from typing import Any

from godot._api import variant_types as vt
from godot._api.constants import (
    PROPERTY_HINT_DIR,
    PROPERTY_HINT_ENUM,
    PROPERTY_HINT_FILE,
    PROPERTY_HINT_FLAGS,
    PROPERTY_HINT_MULTILINE_TEXT,
    PROPERTY_HINT_RANGE,
    PROPERTY_USAGE_DEFAULT,
    PROPERTY_USAGE_SCRIPT_VARIABLE,
)
from godot._scripts import annotations

import _godot

_UNSET: Any = object()


class Export:
    """Has no `__get__`: the value lies in the object's `__dict__`, and is read at full speed."""

    def __init__(
        self, kind: annotations.EngineType, default: Any, usage: int, group: str, subgroup: str
    ) -> None:
        self.kind, self.usage, self.group, self.subgroup = kind, usage, group, subgroup
        self.has_default = default is not _UNSET
        unset = default is _UNSET or (default is None and kind.kind not in (vt.ANY, vt.OBJECT))
        self.default = kind.zero() if unset else kind.convert(default, "the default")
        self.name = ""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __set__(self, instance: Any, value: Any) -> None:
        if value is not self:  # a dataclass passes the class attribute as the default
            instance.__dict__[self.name] = self.kind.convert(value, repr(self.name))

    def __call__(self, accessor: Any) -> "ExportedProperty":
        """`@export(int)` above a property, or above a method that stands for its getter."""
        inner = accessor if isinstance(accessor, property) else property(accessor)
        exported = ExportedProperty.__new__(ExportedProperty)
        vars(exported).update(vars(self), inner=inner)
        return exported

    def fresh_default(self) -> Any:
        is_shared = isinstance(self.default, _godot.Wrapper)
        return self.default if is_shared else copy.deepcopy(self.default)

    def initialize(self, instance: Any) -> None:
        instance.__dict__[self.name] = self.fresh_default()

    def retype(self, replacements: dict[type, type]) -> None:
        """A reload keeps the old classes and enums in use, so refer to those."""
        self.kind = self.kind._replace(cls=replacements.get(self.kind.cls, self.kind.cls))
        self.default = self.kind.convert(self.kind.store(self.default), "the default")

    def row(self) -> dict[str, Any]:
        return self.kind.row(self.name, self.usage | PROPERTY_USAGE_SCRIPT_VARIABLE)


class ExportedProperty(Export):
    """An export with a getter and a setter of the script's own."""

    inner: property

    def __get__(self, instance: object, owner: type) -> Any:
        return self if instance is None else self.inner.__get__(instance, owner)

    def __set__(self, instance: Any, value: Any) -> None:
        self.inner.__set__(instance, self.kind.convert(value, repr(self.name)))

    def setter(self, function: Any) -> "ExportedProperty":
        return self(self.inner.setter(function))

    def getter(self, function: Any) -> "ExportedProperty":
        return self(self.inner.getter(function))

    def initialize(self, instance: Any) -> None:
        """Its setter may need what `__init__` makes, so `apply_default` comes after that."""

    def apply_default(self, instance: Any) -> None:
        """A scene stores no value that equals the default, so the setter must be given it."""
        if self.has_default and self.inner.fset:
            self.inner.fset(instance, self.fresh_default())


def export(
    type: Any = None,
    default: Any = _UNSET,
    hint: int = 0,
    usage: int = PROPERTY_USAGE_DEFAULT,
    hint_string: str = "",
    *,
    range: Sequence[float | str] | None = None,
    choices: Sequence[str] | None = None,
    flags: Sequence[str] | None = None,
    file: str | None = None,
    folder: bool = False,
    multiline: bool = False,
    group: str = "",
    subgroup: str = "",
) -> Any:
    """Declare an attribute that the inspector shows and the scene stores.

    `type` is a Python type, an engine type or class, an enum, `list[T]` or `dict[K, V]`; without
    one it is the default's. Without a `default` the attribute starts as its type's zero, or as
    None if it holds an object.

    `range=(low, high[, step])`, `choices`, `flags`, `file="*.png"`, `folder` and `multiline` choose
    the inspector's control, and `hint` with `hint_string` any other that the engine has. `group`
    and `subgroup` are headings.
    """
    kind = annotations.engine_type(default.__class__ if type is None else type)
    if kind is None or (type is None and default is _UNSET):
        raise TypeError(f"export() needs a type that the engine can store, not {type!r}")
    controls = [
        (PROPERTY_HINT_RANGE, ",".join(map(str, range or ())), range is not None),
        (PROPERTY_HINT_ENUM, ",".join(choices or ()), choices is not None),
        (PROPERTY_HINT_FLAGS, ",".join(flags or ()), flags is not None),
        (PROPERTY_HINT_FILE, file or "", file is not None),
        (PROPERTY_HINT_DIR, "", folder),
        (PROPERTY_HINT_MULTILINE_TEXT, "", multiline),
        (int(hint), hint_string, bool(hint)),
    ]
    chosen = [(number, text) for number, text, is_given in controls if is_given]
    if len(chosen) > 1:
        raise TypeError(
            "export() takes one of range, choices, flags, file, folder, multiline, hint"
        )
    if chosen and kind.kind == vt.ARRAY and kind.items and not hint:  # it applies to each item
        kind = kind._replace(hint_string="{}/{}:{}".format(kind.items[0].kind, *chosen[0]))
    elif chosen:
        kind = kind._replace(hint=chosen[0][0], hint_string=chosen[0][1])
    return Export(kind, default, int(usage), group, subgroup)
