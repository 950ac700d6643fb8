"""`export`: an attribute that the inspector shows and the scene stores."""

import copy
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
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
from godot._classes import annotations, forward

import _godot

_UNSET: Any = object()


class _NotYet(Exception):
    """A type is given as a string, and the class does not exist yet."""


class Export:
    """Has no `__get__`: the value lies in the object's `__dict__`, and is read at full speed."""

    def __init__(
        self,
        read_kind: Callable[[forward.Reader], annotations.EngineType],
        default: Any,
        usage: int,
        group: str,
        subgroup: str,
    ) -> None:
        self.usage, self.group, self.subgroup = usage, group, subgroup
        self.has_default = default is not _UNSET
        self.name = ""
        self._read_kind, self._given = read_kind, default
        self._owner: type | None = None
        self._is_forward = False
        with suppress(_NotYet):  # what can be refused now is refused at its own line
            if not self.kind.has_stand_in() and self.has_default:
                self.fresh_default()

    def __set_name__(self, owner: type, name: str) -> None:
        self._owner, self.name = owner, name

    @cached_property
    def kind(self) -> annotations.EngineType:
        return self._read_kind(self._read)

    def _read(self, text: str) -> Any:
        """A type that is given as a string is read once the class and its module are complete."""
        if self._owner is None:
            raise _NotYet
        self._is_forward = True
        try:
            return forward.reader_for(self._owner)(text)
        except Exception as error:
            where = f"{self._owner.__name__}.{self.name}"
            raise TypeError(f"{where}: export() cannot find the type {text!r}: {error}") from None

    @cached_property
    def default(self) -> Any:
        kind, given = self.kind, self._given
        unset = given is _UNSET or (given is None and kind.kind not in (vt.ANY, vt.OBJECT))
        return kind.zero() if unset else kind.convert(given, "the default")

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

    def retype(self, owner: type, replacements: dict[type, type]) -> None:
        """A reload keeps the old classes and enums in use, so refer to those."""
        self._owner = owner
        if self._is_forward:
            self._given = self.kind.store(self._given)
            for name in ("kind", "default"):
                vars(self).pop(name, None)
            return
        default = self.default
        self.kind = self.kind._replace(cls=replacements.get(self.kind.cls, self.kind.cls))
        self.default = self.kind.convert(self.kind.store(default), "the default")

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

    `type` is a Python type, a class of either language, an enum, `list[T]` or `dict[K, V]`. If you
    leave it out, it is the type of the default. Assigning a value of another type raises
    `TypeError`. Without a `default`, the attribute starts as its type's zero, or as None if it
    holds an object.

    | Declaration | In the inspector |
    |---|---|
    | `export(int, range=(0, 99))` | a slider |
    | `export(float, range=(0, 1, 0.05, "or_greater"))` | a slider with a step, and no upper limit |
    | `export(Mood)` for an `Enum`, or `export(Guard.Mood)` | a list |
    | `export(str, choices=["a", "b"])` | a list |
    | `export(Element)` for an `IntFlag` | check boxes |
    | `export(int, flags=["Fire", "Water"])` | check boxes |
    | `export(str, file="*.yaml")`, `export(str, folder=True)` | a path |
    | `export(str, multiline=True)` | a text box |
    | `export(Texture2D)` | a resource |
    | `export(Node2D)` | a node of the scene |
    | `export(Guard)` for a class of either language | an object of that class |
    | `export(list[str])`, `export(dict[str, PackedScene])` | a typed `Array` or `Dictionary` |
    | `export(int, group="Combat", subgroup="Armour")` | under those headings |

    `hint` and `hint_string` choose any other control that the engine has, as in
    `export(int, hint=PropertyHint.LAYERS_2D_PHYSICS)`. An export takes only one of `range`,
    `choices`, `flags`, `file`, `folder`, `multiline` and `hint`.

    A class that does not exist yet, such as the script's own or one further down the file, is given
    as a string: `export("Line")` or `export(list["Line"])`. A scene stores an enum of integers by
    value, and any other enum by name.

    `@export(int)` above a `@property` exports that property. If it states a default, the setter is
    called with it after `__init__`.

    The editor reads a script without running it. A default must therefore be a literal, an enum
    member, a value such as `Vector2(1, 2)`, arithmetic on those, or a constant of this or another
    module. Anything else is an error at its line.
    """
    if type is None and default is _UNSET:
        raise TypeError("export() needs a type that the engine can store, not None")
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
    annotation = default.__class__ if type is None else type

    def read_kind(read: forward.Reader) -> annotations.EngineType:
        kind = annotations.engine_type(annotation, read)
        if kind is None:
            raise TypeError(f"export() needs a type that the engine can store, not {type!r}")
        if chosen and kind.kind == vt.ARRAY and kind.items and not hint:  # it applies to each item
            return kind._replace(hint_string="{}/{}:{}".format(kind.items[0].kind, *chosen[0]))
        return kind._replace(hint=chosen[0][0], hint_string=chosen[0][1]) if chosen else kind

    return Export(read_kind, default, int(usage), group, subgroup)
