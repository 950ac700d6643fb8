"""What Python adds to every engine object: building, freeing, printing and awaiting."""

import sys
from abc import ABCMeta
from collections.abc import Generator
from typing import Any, Self

from godot._api import dump

import _godot


class FreedObjectError(ReferenceError):
    """An engine object was used after it had been freed."""

    __module__ = "godot"


def is_instance_valid(instance: object) -> bool:
    """Whether this is an engine object that has not been freed."""
    return _godot.is_alive(instance)


def load(path: str) -> Any:
    """Load a resource, as GDScript's `load` does; a missing file is a FileNotFoundError."""
    from godot._objects.classes import singleton

    loader = singleton("ResourceLoader")
    if not loader.exists(path):
        raise FileNotFoundError(f"there is no resource at {path!r}")
    resource = loader.load(path)
    if resource is None:
        raise OSError(f"the engine could not load {path!r}; its log says why")
    return resource


def nothing(self: object, *args: object) -> None:
    """Stands for every virtual of the engine, so that `super()._ready()` is always safe."""


class ObjectClass(ABCMeta):
    """Calling a class makes its engine object. An ABCMeta, so that scripts can mix in ABCs."""

    _engine_name: str

    def __call__(cls, *args: Any, **keywords: Any) -> Any:
        name = cls._engine_name
        if not dump.entry(name)["is_instantiable"]:
            raise TypeError(f"{name} is abstract, or only the engine makes it")
        if "_engine_name" not in vars(cls):
            return sys.modules["godot._scripts.instances"].create(cls, args, keywords)
        if args or keywords:
            raise TypeError(f"{name}() takes no arguments")
        return _godot.create(cls, name)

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
        for name in pair if is_inherited and "_engine_name" not in vars(cls) else ():
            setattr(cls, name, getattr(object, name))

    @classmethod
    def new(cls, *args: Any, **keywords: Any) -> Self:
        """The same as calling the class."""
        return cls(*args, **keywords)

    def free(self: Any) -> None:
        """Free the object now. A RefCounted frees itself instead, once nothing refers to it."""
        if self.is_class("RefCounted"):
            raise TypeError(f"a {type(self).__name__} is freed when its last reference goes")
        if _belongs_to_engine(self):
            raise TypeError(f"{self!r} belongs to the engine, and cannot be freed")
        for owner in map(_godot.from_id, _godot.running_owners()):
            if owner is self or (_is_node(self) and _is_node(owner) and self.is_ancestor_of(owner)):
                raise RuntimeError("the engine is still calling this object; use queue_free()")
        if _is_node(self) and self.is_inside_tree() and _may_be_in_use(self):
            self.queue_free()
            return
        try:
            _godot.call(self, "free")
        except AttributeError:
            raise RuntimeError("this object is emitting a signal; use queue_free()") from None

    def __repr__(self: Any) -> str:
        if not _godot.is_alive(self):
            return f"<freed {type(self).__name__}>"
        name = f" {str(self.get_name())!r}" if _is_node(self) and self.get_name() else ""
        return f"<{type(self).__name__}{name} #{_godot.id_of(self)}>"

    def __contains__(self: Any, item: Any) -> bool:
        """Whether it has a property, method or signal of that name, as GDScript's `in` tells."""
        if hasattr(type(self), "__iter__"):  # its script makes it a collection
            return item in iter(self)
        return _godot.get_named(self, item) is not NotImplemented

    def __str__(self: Any) -> str:
        has_own = hasattr(type(self), "_to_string")
        return str(self._to_string()) if has_own else repr(self)

    def __await__(self) -> Generator[Any, None, Any]:
        from godot._async.awaiting import end_of

        return end_of(self).__await__()

    def __reduce_ex__(self, protocol: object) -> Any:
        raise TypeError(f"a {type(self).__name__} cannot be copied or pickled; use duplicate()")


def _may_be_in_use(node: Any) -> bool:
    """The engine does not tell which node is emitting, or whose children it is going through.

    It would crash if that one went, so a node that may be it, or above it, must wait.
    """
    emitting, changing_tree = 1, 2
    hazard = _godot.hazard()
    return hazard == changing_tree or (hazard == emitting and node.get_child_count(True) > 0)


def _is_node(value: Any) -> bool:
    return isinstance(value, Base) and dump.inherits(value._engine_name, "Node")


def _belongs_to_engine(target: Any) -> bool:
    """A singleton, the main loop or its root: the engine goes on using these without a check."""
    from godot._objects.classes import singleton

    if _is_node(target):
        return bool(target.is_inside_tree() and target.get_parent() is None)
    is_singleton = any(cls.__name__ in dump.index().singletons for cls in type(target).__mro__)
    return (is_singleton and not _godot.script_id(target)) or (
        target is singleton("Engine").get_main_loop()
    )
