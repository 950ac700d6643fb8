"""Makes an actor anew from a snapshot, without the constructor that a game gave it.

A constructor takes arguments that no file holds, and may spawn things or draw random numbers. So
what it set is noted when the actor is added, and set again.
"""

from __future__ import annotations

from math import isfinite
from typing import TYPE_CHECKING, Any

from ..._data.words import quoted, unknown
from ...motion import DynamicTile
from .actor import BaseActor
from .entity import Entity

if TYPE_CHECKING:
    from .system import ActorSystem

_MOST_VALUES = 256
"""An attribute with more is left to the actor's own `restore`, since each snapshot repeats it."""


class _NotDataError(Exception):
    """A value that a snapshot cannot hold."""


def find_class(name: str) -> type[BaseActor]:
    """The one subclass of `BaseActor` that is defined under a name. Nothing is imported."""
    classes = list(BaseActor.__subclasses__())
    for known in classes:
        classes += known.__subclasses__()
    # A script that was loaded again defines its classes again, and the last one counts.
    found = {f"{c.__module__}.{c.__qualname__}": c for c in classes if c.__name__ == name}
    if not found:
        raise ValueError(unknown("actor class", name, sorted({c.__name__ for c in classes})))
    if len(found) > 1:
        raise ValueError(f"{' and '.join(sorted(found))} share a name; rename one of them")
    return found.popitem()[1]


def check_restorable(kind: type[BaseActor]) -> None:
    """Refuse a class that adds to its snapshot what it would not take back."""
    for base in kind.__mro__:
        if "restore" in vars(base):
            return
        if "snapshot" in vars(base):
            raise TypeError(
                f"{base.__name__} has snapshot() but no restore(data), "
                "so it cannot be saved or undone; add that method"
            )


def blank(kind: type[BaseActor]) -> BaseActor:
    """An actor with the state of its bases in the kit, and none of its own."""
    actor = object.__new__(kind)
    actor._blank()
    return actor


def note_attributes(actor: BaseActor, system: ActorSystem) -> dict[str, Any]:
    """What an actor has beyond its bases in the kit, by name; None for what is not data."""
    if type(actor).__module__.startswith("tilestep.actors."):
        return {}
    usual = vars(blank(type(actor))).keys() | set(actor._attached)
    noted: dict[str, Any] = {}
    for name in sorted(vars(actor).keys() - usual):
        try:
            noted[name] = _encode(vars(actor)[name], system, [_MOST_VALUES])
        except _NotDataError:
            noted[name] = None
    return noted


def set_attributes(actor: BaseActor, noted: dict[str, Any], system: ActorSystem) -> None:
    """Give a blank actor what `note_attributes` noted."""
    for name, value in noted.items():
        # A file must not hide a method, or replace the kit's own state.
        if name in vars(actor) or (value and callable(getattr(type(actor), name, None))):
            continue
        if value is not None:
            vars(actor)[name] = _decode(value, system)


def check_attributes(actor: BaseActor, noted: dict[str, Any]) -> None:
    """Refuse an actor that was made anew, and lacks what its constructor gave it."""
    kind = type(actor)
    if missing := [name for name in noted if name not in vars(actor) and not hasattr(kind, name)]:
        raise ValueError(
            f"{kind.__name__} is made anew without its __init__, and lacks "
            f"{', '.join(map(quoted, missing))}; set that in its restore(data)"
        )


def _encode(value: Any, system: ActorSystem, room: list[int]) -> list[Any]:
    room[0] -= 1
    kind = type(value)
    if room[0] < 0:
        raise _NotDataError
    if value is None or kind in (bool, int, str) or (kind is float and isfinite(value)):
        return ["value", value]
    if kind in (list, tuple):
        return [kind.__name__, [_encode(item, system, room) for item in value]]
    if kind is dict:
        return ["dict", [_encode(pair, system, room) for pair in value.items()]]
    if isinstance(value, Entity):
        return ["entity", value.id]
    if isinstance(value, DynamicTile):
        return ["tile", value.id]
    if isinstance(value, BaseActor) and value._system is system:
        return ["actor", value._ticket]
    if value is system.world:
        return ["world", None]
    for name, part in system.world._states.items():
        if part is value:
            return ["part", name]
    raise _NotDataError


def _decode(data: list[Any], system: ActorSystem) -> Any:
    kind, value = data
    match kind:
        case "value":
            return value
        case "list" | "tuple" | "dict":
            items = [_decode(item, system) for item in value]
            return items if kind == "list" else tuple(items) if kind == "tuple" else dict(items)
        case "entity":
            return system._entities.get(value)
        case "tile":
            tile = system.world._things.get(value)
            return tile if isinstance(tile, DynamicTile) and not tile.deleted else None
        case "actor":
            return system._actors.get(value)
        case "world":
            return system.world
        case "part":
            return system.world._states.get(value)
    raise ValueError(f"an actor's attribute cannot be of the kind {kind!r}")
