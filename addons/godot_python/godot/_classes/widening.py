"""A script that extends `Node`, on a `Sprite2D`, is still a `Sprite2D`."""

import dis
import itertools
from typing import Any
from weakref import WeakKeyDictionary

from godot._classes.description import Description, describe
from godot._objects.base import widen
from godot._objects.classes import engine_class

_classes: WeakKeyDictionary[Description, dict[str, Any]] = WeakKeyDictionary()


class _Own:
    """Hides a member of the wider class, as a GDScript's variable of that name does."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __get__(self, instance: object, owner: type) -> Any:
        raise AttributeError(f"{owner.__name__}.{self._name} has not been set", name=self._name)


def class_for(cls: type, native: str) -> Any:
    """The Python class of an object of that engine class with this script."""
    description = describe(cls)
    if native == description.engine_name:
        return cls
    known = _classes.setdefault(description, {})
    if native not in known:
        wide = engine_class(native)
        own = [name for name in _variables(description) if not hasattr(cls, name)]
        known[native] = widen(cls, wide, {name: _Own(name) for name in own if hasattr(wide, name)})
    return known[native]


def _variables(description: Description) -> set[str]:
    """Those that the class announces, or that an `__init__` sets on `self`."""
    names = set(description.annotated)
    for layer in description.layers:
        code = getattr(vars(layer).get("__init__"), "__code__", None)
        steps = list(dis.get_instructions(code)) if code else []
        for before, step in itertools.pairwise(steps):
            # From Python 3.13 on, one step may load two variables.
            target = before.argval[-1:] if isinstance(before.argval, tuple) else (before.argval,)
            if step.opname == "STORE_ATTR" and target == ("self",):
                names.add(step.argval)
    return names
