"""What Python adds to every engine object: building, printing and testing."""

from abc import ABCMeta
from collections.abc import Callable
from typing import Any, Self

from godot._api import dump

import _godot


def is_instance_valid(instance: object) -> bool:
    """Whether this is an engine object that has not been freed."""
    return _godot.is_alive(instance)


def nothing(self: object, *args: object) -> None:
    """Stands for every virtual of the engine, so that `super()._ready()` is always safe."""


Factory = Callable[[Any, tuple[Any, ...], dict[str, Any]], Any]
_create_scripted: Factory


def build_scripted_with(factory: Factory) -> None:
    """The layer of scripts says how an object of a script's class is made."""
    global _create_scripted
    _create_scripted = factory


class ObjectClass(ABCMeta):
    """Calling a class makes its engine object. An ABCMeta, so that scripts can mix in ABCs."""

    _engine_name: str

    def __call__(cls, *args: Any, **keywords: Any) -> Any:
        name = cls._engine_name
        if not dump.entry(name)["is_instantiable"]:
            raise TypeError(f"{name} is abstract, or only the engine makes it")
        if not is_engine_class(cls):
            return _create_scripted(cls, args, keywords)
        if args or keywords:
            raise TypeError(f"{name}() takes no arguments")
        return _godot.create(cls, name)

    def __setattr__(cls, name: str, value: object) -> None:
        """`type(self).count += 1` means the script's class, also on a widened one."""
        is_pythons = name.startswith(("__", "_abc_"))
        type.__setattr__(cls if is_pythons else script_class(cls), name, value)

    # ABCMeta's own checks walk every subclass, in Python's time.
    __instancecheck__ = type.__instancecheck__
    __subclasscheck__ = type.__subclasscheck__


class Base(_godot.Wrapper, metaclass=ObjectClass):
    """The root of the engine's classes."""

    _engine_name = "Object"

    _init = _notification = _get = _set = _validate_property = nothing

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        # The core's check for unknown attributes is for objects with no script. Without it the
        # interpreter can take its fast path.
        pair = ("__setattr__", "__delattr__")
        is_inherited = all(getattr(cls, name) is getattr(Base, name) for name in pair)
        for name in pair if is_inherited and not is_engine_class(cls) else ():
            setattr(cls, name, getattr(object, name))

    @classmethod
    def new(cls, *args: Any, **keywords: Any) -> Self:
        """The same as calling the class."""
        return cls(*args, **keywords)

    def __repr__(self: Any) -> str:
        if not _godot.is_alive(self):
            return f"<freed {type(self).__name__}>"
        name = f" {str(self.get_name())!r}" if is_node(self) and self.get_name() else ""
        return f"<{type(self).__name__}{name} #{_godot.id_of(self)}>"

    def __contains__(self: Any, item: Any) -> bool:
        """Whether it has a property, method or signal of that name, as GDScript's `in` tells."""
        if hasattr(type(self), "__iter__"):  # its script makes it a collection
            return item in iter(self)
        return _godot.get_named(self, item) is not NotImplemented

    def __str__(self: Any) -> str:
        has_own = hasattr(type(self), "_to_string")
        return str(self._to_string()) if has_own else repr(self)

    def __reduce_ex__(self, protocol: object) -> Any:
        raise TypeError(f"a {type(self).__name__} cannot be copied or pickled; use duplicate()")


def call_virtual(instance: object, name: str, /, *args: object, **keywords: object) -> Any:
    """Call a script's callback, such as `_get`. The underscore is part of the engine's name."""
    return getattr(instance, name)(*args, **keywords)


def is_node(value: object) -> bool:
    return isinstance(value, Base) and dump.inherits(engine_name(type(value)), "Node")


def engine_name(cls: Any) -> str:
    """The engine class that a class of objects is, or extends."""
    return str(cls._engine_name)


def is_engine_class(cls: type) -> bool:
    return "_engine_name" in vars(cls)


def script_class(cls: type) -> Any:
    """The class as it was written, for one that `widen` made."""
    return vars(cls).get("_widens", cls)


class _Unannounced:
    """Keeps a widened class from the `__init_subclass__` of its bases: nobody wrote it."""

    __slots__ = ()

    def __init_subclass__(cls) -> None:
        pass


def widen(cls: Any, native: type, attributes: dict[str, Any]) -> Any:
    """The class for an object whose engine class derives from the one that its script extends."""
    same = {key: getattr(cls, key) for key in ("__module__", "__qualname__", "__doc__")}
    namespace = attributes | same | {"__slots__": (), "_widens": cls}
    return type(cls)(cls.__name__, (_Unannounced, cls, native), namespace)
