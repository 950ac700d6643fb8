"""A script, in any language, as a type: `isinstance(node, Guard)`, `Guard()`, `Guard | None`."""

from typing import Any, NoReturn

from godot._api import dump
from godot._api.resources import Named
from godot._api.signatures import object_method
from godot._api.singletons import nearest_known
from godot._objects.base import Base, engine_name
from godot._values import declared
from godot._values.unions import AnyOf

import _godot


def extends(script: Any, ancestor: Any) -> bool:
    while script is not None and script is not ancestor:
        script = script.get_base_script()
    return script is not None


def script_on(value: object) -> Any:
    return object_method("get_script")(value) if _godot.is_alive(value) else None


def is_script(value: object) -> bool:
    return isinstance(value, Base) and bool(object_method("is_class")(value, "Script"))


def is_type(value: object) -> bool:
    """Whether `isinstance` takes it."""
    return isinstance(value, type | StandIn | AnyOf) or is_script(value)


def native_base(kind: Any) -> str:
    """The engine class that a class of objects, a script or a stand-in for one extends."""
    if isinstance(kind, type):
        return engine_name(kind)
    if isinstance(kind, StandIn):
        base = kind.named.lineage()[-1].base
        return base if base in dump.index().classes else native_base(kind.resolve())
    return nearest_known(str(kind.get_instance_base_type()))


def _name_of(script: Any) -> str:
    return str(script.get_global_name() or script.resource_path or "an unnamed script")


def _refuse_as_base(script: Any, bases: object) -> NoReturn:
    name, native = _name_of(script), script.get_instance_base_type()
    if script.resource_path.endswith(".py"):
        raise TypeError(f"{name} is a loaded script; to extend it, import its class instead")
    raise TypeError(
        f"a Python class cannot extend {name}, a {script.get_class()} class: the engine gives an "
        f"object one script, in one language. Extend {native} and keep a {name} in an attribute "
        f"or a child node, or move {name} to Python first"
    )


def _new(script: Any, *args: object) -> Any:
    """As in any call, a list may stand for a typed Array, and a tuple for a vector."""
    if any(isinstance(each, list | tuple | dict) for each in args):
        args = (*(declared.arguments(script.get_script_method_list(), "_init", args) or args),)
    return _godot.call(script, "new", *args)


def _hash(script: Any) -> int:
    """By its file, so that it finds what a dict holds under its stand-in."""
    return int(vars(script).setdefault("_hash", hash(script.resource_path or id(script))))


# What `Script` gets.
AS_TYPE: dict[str, Any] = {
    "new": _new,
    "__call__": _new,
    "__hash__": _hash,
    "__name__": property(_name_of),
    "__instancecheck__": lambda self, value: extends(script_on(value), self),
    "__subclasscheck__": lambda self, other: is_script(other) and extends(other, self),
    "__mro_entries__": _refuse_as_base,
    "__or__": lambda self, other: AnyOf(self, other),
    "__ror__": lambda self, other: AnyOf(other, self),
}


class StandIn:
    """Takes the place of a named class that cannot be loaded yet, and acts as it once it can."""

    named: Named

    def __init__(self, named: Named) -> None:
        vars(self).update(named=named, __name__=named.name)

    def resolve(self) -> Any:
        """The class or the script."""
        raise NotImplementedError

    def resolved(self) -> Any:
        """The same if that loads nothing, or else None."""
        return None

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):  # `typing` and `dataclasses` ask for these
            raise AttributeError(name)
        return getattr(self.resolve(), name)

    def __setattr__(self, name: str, value: object) -> None:
        setattr(self.resolve(), name, value)

    def __call__(self, *args: object, **keywords: object) -> Any:
        return self.resolve()(*args, **keywords)

    def __instancecheck__(self, value: object) -> bool:
        return isinstance(value, self.resolve())

    def __subclasscheck__(self, other: type) -> bool:
        return issubclass(other, self.resolve())

    def __mro_entries__(self, bases: object) -> tuple[type]:
        base = self.resolve()
        return (base,) if isinstance(base, type) else _refuse_as_base(base, bases)

    def __or__(self, other: object) -> AnyOf:
        return AnyOf(self, other)

    def __ror__(self, other: object) -> AnyOf:
        return AnyOf(other, self)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, StandIn):
            return self.named == other.named
        if isinstance(other, type):  # `typing` compares its arguments, which must load nothing
            return other is self.resolved()
        return is_script(other) and other.resource_path == self.named.path  # type: ignore[attr-defined]

    def __hash__(self) -> int:
        return hash(self.named.path)

    def __repr__(self) -> str:
        return f"<class {self.named.name!r}>"
