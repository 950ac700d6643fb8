"""Runs a changed module again, and brings what is alive up to date.

Classes and functions are changed in place. So other modules' imports, subclasses, `isinstance`,
connections and the objects' own attributes all stay as they are.
"""

import enum
from contextlib import suppress
from types import FunctionType, ModuleType
from typing import Any

from godot._log import report
from godot._scripts import members
from godot._scripts.description import Description, describe, forget_descriptions
from godot._scripts.exports import Export, ExportedProperty

import _godot

_PER_CLASS = ("__dict__", "__weakref__", "_abc_impl")


def reload_module(module: ModuleType) -> bool:
    """False, with the error logged and nothing changed, if the new source fails."""
    namespace = vars(module)
    before = dict(namespace)
    try:
        # What the new source no longer defines must not linger.
        for name in [name for name in before if _is_defined_in(before[name], module)]:
            del namespace[name]
        namespace["__loader__"].exec_module(module)
        for value in namespace.values():
            if _is_defined_in(value, module) and hasattr(value, "_engine_name"):
                Description(value)
    except Exception as error:
        namespace.clear()
        namespace.update(before)
        report(error)
        return False
    kept: dict[Any, Any] = {}
    for name, new in list(namespace.items()):
        old = before.get(name)
        if _is_defined_in(new, module) and _is_defined_in(old, module) and _update(old, new, kept):
            namespace[name] = kept[new] = old
    _refresh_instances()
    return True


def _is_defined_in(value: object, module: ModuleType) -> bool:
    return isinstance(value, type | FunctionType) and value.__module__ == module.__name__


def _update(old: Any, new: Any, kept: dict[type, type]) -> bool:
    """Make `old` behave as `new` does. False if it cannot, and `new` takes its name."""
    if isinstance(old, FunctionType) and isinstance(new, FunctionType):
        if old.__closure__ or new.__closure__:
            return False
        old.__code__, old.__defaults__ = new.__code__, new.__defaults__
        old.__kwdefaults__ = new.__kwdefaults__
        return True
    if type(old) is not type(new):
        return False
    if issubclass(old, enum.Enum):  # its members are in use, so an unchanged one must stay
        return [(m.name, m.value) for m in old] == [(m.name, m.value) for m in new]
    return _update_class(old, new, kept)


def _update_class(old: Any, new: Any, kept: dict[type, type]) -> bool:
    if any(getattr(old, k, None) != getattr(new, k, None) for k in ("_engine_name", "__slots__")):
        return False
    bases = tuple(kept.get(base, base) for base in new.__bases__)
    try:
        if old.__bases__ != bases:
            old.__bases__ = bases
    except TypeError:
        return False
    fixed = (*_PER_CLASS, *getattr(new, "__slots__", ()))
    for name in vars(old).keys() - vars(new).keys():
        with suppress(AttributeError, TypeError):
            delattr(old, name)
    for name, member in vars(new).items():
        if name not in fixed:
            _point_super_at(old, new, member)
            if isinstance(member, Export):
                member.retype(kept)
            setattr(old, name, member)
    return True


def _point_super_at(old: type, new: type, member: Any) -> None:
    """`super()` reads its class from a cell of the method."""
    inner = getattr(member, "inner", member)
    parts = [getattr(inner, k, None) for k in ("__func__", "__wrapped__", "fget", "fset")]
    for function in (inner, *parts):
        for cell in getattr(function, "__closure__", None) or ():
            with suppress(ValueError):  # an empty cell
                if cell.cell_contents is new:
                    cell.cell_contents = old


def _refresh_instances() -> None:
    forget_descriptions()
    for instance in filter(_godot.script_id, _godot.wrappers()):
        description = describe(type(instance))
        _godot.retarget(instance, members.table_for(description))
        for name, export in description.exports.items():
            if not isinstance(export, ExportedProperty):
                try:
                    export.__set__(instance, export.kind.store(vars(instance)[name]))
                except (KeyError, TypeError, ValueError):  # it is new, or of another type now
                    export.initialize(instance)
        instance.notify_property_list_changed()
