"""Members that Python adds to single engine classes, and to objects that the dump does not know."""

from typing import Any

from godot._api import variant_types as vt
from godot._objects import freeing, script_types
from godot._objects.base import Base
from godot._values import callables, declared

import _godot


def set_by_name(target: object, name: str, value: object) -> None:
    if _godot.set_named(target, name, value):
        return
    if (current := _godot.get_named(target, name)) is NotImplemented:
        raise AttributeError(f"{type(target).__name__} has no property {name!r}")
    converted = declared.like(current, value, f"the property {name!r}")
    if not _godot.set_named(target, name, converted):
        raise TypeError(f"the property {name!r} cannot be set to a {type(value).__name__}")


def _get_unknown(self: Any, name: str) -> Any:
    if not name.startswith("__"):
        if self.has_method(name):
            return _godot.holding(_godot.construct(vt.CALLABLE, self, name), self)
        if (value := _godot.get_named(self, name)) is not NotImplemented:
            return value
    raise AttributeError(f"{type(self).__name__} and its script have no {name!r}", name=name)


def _set_unknown(self: Any, name: str, value: object) -> None:
    if hasattr(type(self), name):
        Base.__setattr__(self, name, value)
    else:
        set_by_name(self, name, value)


# For objects whose script or class the dump does not know.
DYNAMIC = {"__getattr__": _get_unknown, "__setattr__": _set_unknown}


def _with_target_and_method(name: str) -> Any:
    """Also take godot-python's `connect("pressed", target, "method")`."""

    def method(self: Any, signal: str, callable: Any, *rest: Any, **keywords: Any) -> Any:
        if isinstance(callable, Base) and rest and isinstance(rest[0], str):
            callable, rest = _godot.construct(vt.CALLABLE, callable, rest[0]), rest[1:]
            if rest:
                callable, rest = callable.bindv(rest[0]), rest[1:]
        if name == "connect":
            callable = callables.for_signal_of(self, callable)
        return getattr(self, f"_engine_{name}")(signal, callable, *rest, **keywords)

    method.__name__ = name
    return method


def _set_script(self: Any, script: object) -> None:
    self._engine_set_script(script)
    _godot.from_id(_godot.id_of(self))  # crossing again gives the wrapper its new class


def child(self: Any, path: str, kind: Any = Base) -> Any:
    """The node at that path, as `$Path` gives it, but checked: it exists and is of that class."""
    node = self.get_node_or_null(path)
    if node is None:
        raise LookupError(f"{self!r} has no node at {str(path)!r}")
    if not isinstance(node, kind):
        raise TypeError(
            f"the node at {str(path)!r} is {node!r}, not a {getattr(kind, '__name__', kind)}"
        )
    return node


def _filling(name: str, parameter: str, place: int) -> Any:
    """For a method that writes into an Array argument, which would be the copy of a list."""

    def method(self: Any, *args: Any, **keywords: Any) -> Any:
        given = args[place] if len(args) > place else keywords.get(parameter)
        call = getattr(self, f"_engine_{name}")
        if not isinstance(given, list):
            return call(*args, **keywords)
        array = _godot.construct(vt.ARRAY, given)
        if len(args) > place:
            result = call(*args[:place], array, *args[place + 1 :], **keywords)
        else:
            result = call(*args, **keywords | {parameter: array})
        given[:] = array
        return result

    method.__name__ = name
    return method


def _counted_by_python(self: object) -> None:
    raise TypeError("references are counted for you; keep or drop the object instead")


# Methods that are added to engine classes. One that they replace stays as `_engine_<name>`.
ADDITIONS: dict[str, dict[str, Any]] = {
    "Object": {
        **{
            name: _with_target_and_method(name)
            for name in ("connect", "disconnect", "is_connected")
        },
        "free": freeing.free,
        "set_script": _set_script,
        "script": property(lambda self: self.get_script(), _set_script),
    },
    "RefCounted": dict.fromkeys(("init_ref", "reference", "unreference"), _counted_by_python),
    "Node": {"child": child},
    # A script's constants and static functions are its attributes.
    "Script": {**script_types.AS_TYPE, **DYNAMIC},
    "OS": {"execute": _filling("execute", "output", 2)},
    "ResourceLoader": {
        "load_threaded_get_status": _filling("load_threaded_get_status", "progress", 1)
    },
    "EditorExportPlatform": {"ssh_run_on_remote": _filling("ssh_run_on_remote", "output", 4)},
}
