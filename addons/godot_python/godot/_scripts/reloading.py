"""Runs a changed module again, and brings what is alive up to date.

Classes and functions are changed in place. So other modules' imports, subclasses, `isinstance`,
connections and the objects' own attributes all stay as they are.
"""

import ast
import enum
import sys
from contextlib import suppress
from importlib.util import resolve_name
from types import FunctionType, ModuleType
from typing import Any

from godot._api import dump
from godot._classes import widening
from godot._classes.description import Description, describe, forget_descriptions
from godot._classes.exports import Export, ExportedProperty
from godot._log import report
from godot._objects.base import Base, engine_name, script_class
from godot._project import files, importer
from godot._scripts import members

import _godot

_PER_CLASS = ("__dict__", "__weakref__", "_abc_impl")


def reload_module(module: ModuleType, source: str) -> bool:
    """False, with the error logged and nothing changed, if the new source fails."""
    namespace = vars(module)
    before = dict(namespace)
    try:
        # What the new source no longer defines must not linger.
        for name in [name for name in before if _is_defined_in(before[name], module)]:
            del namespace[name]
        exec(importer.compiled(source, namespace["__file__"]), namespace)
        for value in namespace.values():
            if _is_defined_in(value, module) and isinstance(value, type(Base)):
                Description(value)
    except (Exception, SystemExit) as error:
        namespace.clear()
        namespace.update(before)
        report(RuntimeError("the module called exit") if isinstance(error, SystemExit) else error)
        return False
    kept: dict[Any, Any] = {}
    for name, new in list(namespace.items()):
        old = before.get(name)
        if _is_defined_in(new, module) and _is_defined_in(old, module) and _update(old, new, kept):
            namespace[name] = kept[new] = old
    for value in namespace.values():
        if type(value) in kept and not isinstance(value, enum.Enum):  # `DEFAULTS = Settings()`
            object.__setattr__(value, "__class__", kept[type(value)])
    _update_importers(module, before)
    _refresh_instances()
    return True


def change_class(old: type, new: Any) -> None:
    """For a class that could not be changed in place: it has another name, or another base."""
    for instance in filter(_godot.script_id, _godot.wrappers()):
        native = engine_name(type(instance))
        if dump.inherits(native, engine_name(new)) and script_class(type(instance)) is old:
            instance.__class__ = widening.class_for(new, native)
    _refresh_instances()


def _update_importers(module: ModuleType, before: dict[str, Any]) -> None:
    """`from settings import SPEED` copied the value, so copy it again, unless it was replaced."""
    changed = {k for k, v in before.items() if vars(module).get(k, v) is not v and k[:2] != "__"}
    for other in importer.project_modules() if changed else ():
        names = vars(other)
        stale = {
            alias: name
            for name, alias in _imported(other, module, changed)
            if alias in names and names[alias] is before[name]
        }
        if stale and other is not module:
            earlier = dict(names)
            names.update({alias: vars(module)[name] for alias, name in stale.items()})
            _update_importers(other, earlier)


def _imported(user: ModuleType, module: ModuleType, names: set[str]) -> list[tuple[str, str]]:
    """Those of the names that one module takes from another, each with what it calls it."""
    found: list[tuple[str, str]] = []
    with suppress(OSError, SyntaxError, ValueError, ImportError):  # it is gone, or half written
        for node in ast.walk(ast.parse(files.read_text(importer.path_of(user) or ""))):
            if isinstance(node, ast.ImportFrom):
                origin = resolve_name("." * node.level + (node.module or ""), user.__package__)
                if sys.modules.get(origin) is module:
                    found += [(a.name, a.asname or a.name) for a in node.names if a.name in names]
                    found += [(name, name) for name in names if node.names[0].name == "*"]
    return found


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
    if not issubclass(old, enum.Enum):
        return _update_class(old, new, kept)
    # Its members are in use, so it stays if they do, and only takes the new methods.
    if [(m.name, m.value) for m in old] != [(m.name, m.value) for m in new]:
        return False
    for name, member in vars(new).items():
        if isinstance(member, FunctionType | property | classmethod) and name[0] != "_":
            _point_super_at(old, new, member)
            setattr(old, name, member)
    return True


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
                member.retype(old, kept)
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
        description = describe(cls := type(instance))
        if cls is not description.cls:
            instance.__class__ = widening.class_for(description.cls, engine_name(cls))
        _godot.retarget(instance, members.table_for(description))
        for name, export in description.exports.items():
            if not isinstance(export, ExportedProperty):
                try:
                    export.__set__(instance, export.kind.store(vars(instance)[name]))
                except (KeyError, TypeError, ValueError):  # it is new, or of another type now
                    export.initialize(instance)
        for name, attribute in description.onready.items():
            if name not in vars(instance) and instance.is_node_ready():
                members.set_onready(instance, name, attribute)
        instance.notify_property_list_changed()
