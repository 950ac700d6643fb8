"""Reading a world's state, which is the sum of its named parts.

A game's part has `snapshot()` and `restore(data)`, and nothing else is asked of it. For speed, a
part of the kit may give the same data in two more forms:

- `_capture()`: shares what has not changed with earlier captures, and so is never to be changed.
  The hash reads it, and a restore keeps one to fall back on.
- `_text(encode)`: JSON, for undo and for a recording's checks; see `_texts`.

It may also have `_pinned()`, its living things by their keys in `World._things`;
`_check_restorable()`; and the members that `_restore` lists.
"""

from __future__ import annotations

import functools
import hashlib
from typing import TYPE_CHECKING, Any

from .._data.words import quoted
from ._plain import canonical, plain

if TYPE_CHECKING:
    from ._world import World


class Reading:
    """A `with` block whose error says which part it is about."""

    __slots__ = ("_name",)

    def __init__(self, name: str) -> None:
        self._name = name

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, Exception):
            error.add_note(f"in the snapshot of {quoted(self._name)}")


def member(part: object, name: str) -> Any:
    """A private member of a kit part. A game's part may use the same name for anything."""
    return getattr(part, name, None) if hasattr(part, "_restore_order") else None


def part_names(world: World) -> list[str]:
    """The parts that a snapshot has."""
    empty = world._dormant
    names = sorted(world._states)
    return [name for name in names if name not in empty or capture_part(world, name) != empty[name]]


def frame(world: World, state: dict[str, Any], source: list[Any]) -> dict[str, Any]:
    """A snapshot with these parts and this state of the random source."""
    return {
        "tick": world._tick_count,
        "tick_rate": world._tick_rate,
        "last_id": world._last_id,
        "random": source,
        "state": state,
    }


def snapshot(world: World) -> dict[str, Any]:
    """See `World.snapshot`."""
    state = {}
    for name in part_names(world):
        with Reading(name):
            state[name] = plain(world._states[name].snapshot())
    return frame(world, state, _random_state(world))


def capture(world: World) -> dict[str, Any]:
    """Equal to the snapshot, but never to be changed."""
    state = {name: capture_part(world, name) for name in part_names(world)}
    return frame(world, state, _random_state(world))


def capture_part(world: World, name: str) -> Any:
    """One part of a capture."""
    part = world._states[name]
    with Reading(name):
        return own() if (own := member(part, "_capture")) else plain(part.snapshot())


def state_hash(world: World) -> str:
    """See `World.hash`."""
    data = capture(world)
    state = data["state"]
    # Whether a part that holds nothing has been made yet makes no difference to the game.
    for name in state.keys() & world._makers.keys():
        if ":" not in name and state[name] == blank(name):
            del state[name]
    return hashlib.sha256(canonical(data)).hexdigest()


@functools.cache
def blank(name: str) -> Any:
    """The snapshot of a kit part that has just been made."""
    from ._world import World

    world = World()
    World._makers[name](world, name)
    return capture_part(world, name) if world.has_state(name) else None


def pin(world: World) -> dict[Any, Any]:
    """Strong references to the things alive now, so that a restore brings back the same objects."""
    world._was_pinned = True  # Views then keep the nodes of things that may come back.
    pins: dict[Any, Any] = {}
    for part in world._states.values():
        if pinned := member(part, "_pinned"):
            pins.update(pinned())
    return pins


def check_restorable(world: World) -> None:
    """Raise `TypeError` if a snapshot of the world could not be taken on again."""
    for name, part in world._states.items():
        if not callable(getattr(part, "restore", None)):
            raise TypeError(
                f"the part {quoted(name)} cannot be saved or undone; "
                f"give {type(part).__name__} a method restore(data)"
            )
        if check := getattr(part, "_check_restorable", None):
            check()


def _random_state(world: World) -> list[Any]:
    version, words, gauss = world.random.getstate()
    return [version, list(words), gauss]
