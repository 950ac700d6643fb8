"""Makes an actor anew from a snapshot, without the constructor that a game gave it.

A constructor takes arguments that no file holds, and may spawn things or draw random numbers. So
what it set is noted when the actor is added, and set again.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from math import isfinite
from typing import Any, TypeVar

from ..._data.words import quoted, unknown
from ..._lazy import import_rules
from ...motion import DynamicTile
from ...world import World

T = TypeVar("T")

_MOST_VALUES = 256
"""An attribute with more is left to the actor's own `restore`, since each snapshot repeats it."""


class _NotDataError(Exception):
    """A value that a snapshot cannot hold."""


def find_class(base: type[T], name: str) -> type[T]:
    """The one subclass of `base` that is defined under a name. No game's file is imported."""
    if all(known.__name__ != name for known in _subclasses(base)):
        import_rules()
    classes = _subclasses(base)
    # A script that was loaded again defines its classes again, and the last one counts.
    found = {f"{c.__module__}.{c.__qualname__}": c for c in classes if c.__name__ == name}
    if not found:
        raise ValueError(unknown("actor class", name, sorted({c.__name__ for c in classes})))
    if len(found) > 1:
        raise ValueError(f"{' and '.join(sorted(found))} share a name; rename one of them")
    return found.popitem()[1]


def _subclasses(base: type[T]) -> list[type[T]]:
    classes = list(base.__subclasses__())
    for known in classes:
        classes += known.__subclasses__()
    return classes


def check_restorable(kind: type) -> None:
    """Refuse a class that adds to its snapshot what it would not take back."""
    for base in kind.__mro__:
        if "restore" in vars(base):
            return
        if "snapshot" in vars(base):
            raise TypeError(
                f"{base.__name__} has snapshot() but no restore(data), "
                "so it cannot be saved or undone; add that method"
            )


class Attributes:
    """Writes an actor's own attributes as data, and reads them again.

    `refer(value)` is the kind and id of an entity or actor, or None; `find(kind, id)` undoes it.
    """

    def __init__(
        self,
        world: World,
        refer: Callable[[object], list[Any] | None],
        find: Callable[[str, int], object],
    ) -> None:
        self._world, self._refer, self._find = world, refer, find

    def note(self, actor: object, names: Iterable[str]) -> dict[str, Any]:
        """Some attributes by name, with None for what is not data."""
        noted: dict[str, Any] = {}
        for name in sorted(names):
            try:
                noted[name] = self._encode(vars(actor)[name], [_MOST_VALUES])
            except _NotDataError:
                noted[name] = None
        return noted

    def give(self, actor: object, noted: dict[str, Any]) -> None:
        """Set what was noted, on a blank actor."""
        for name, value in noted.items():
            # A file must not hide a method, or replace the kit's own state.
            if name in vars(actor) or (value and callable(getattr(type(actor), name, None))):
                continue
            if value is not None:
                vars(actor)[name] = self._decode(value)

    def _encode(self, value: Any, room: list[int]) -> list[Any]:
        room[0] -= 1
        kind = type(value)
        if room[0] < 0:
            raise _NotDataError
        if value is None or kind in (bool, int, str) or (kind is float and isfinite(value)):
            return ["value", value]
        if kind in (list, tuple):
            return [kind.__name__, [self._encode(item, room) for item in value]]
        if kind is dict:
            return ["dict", [self._encode(pair, room) for pair in value.items()]]
        if isinstance(value, DynamicTile):
            return ["tile", value.id]
        if reference := self._refer(value):
            return reference
        if value is self._world:
            return ["world", None]
        for name, part in self._world.state_parts.items():
            if part is value:
                return ["part", name]
        raise _NotDataError

    def _decode(self, data: list[Any]) -> Any:
        kind, value = data
        match kind:
            case "value":
                return value
            case "list" | "tuple" | "dict":
                items = [self._decode(item) for item in value]
                return items if kind == "list" else tuple(items) if kind == "tuple" else dict(items)
            case "entity" | "actor":
                return self._find(kind, value)
            case "tile":
                tile = self._world.state_parts.things.get(value)
                return tile if isinstance(tile, DynamicTile) and not tile.deleted else None
            case "world":
                return self._world
            case "part":
                return self._world.state_parts.get(value)
        raise ValueError(f"an actor's attribute cannot be of the kind {kind!r}")


def check_attributes(actor: object, noted: dict[str, Any]) -> None:
    """Refuse an actor that was made anew, and lacks what its constructor gave it."""
    kind = type(actor)
    if missing := [name for name in noted if name not in vars(actor) and not hasattr(kind, name)]:
        raise ValueError(
            f"{kind.__name__} is made anew without its __init__, and lacks "
            f"{', '.join(map(quoted, missing))}; set that in its restore(data)"
        )
