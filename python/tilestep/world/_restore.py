"""Putting a world back to a snapshot, in place.

Beside those that `_snapshots` lists, a part of the kit may have these private members:

- `_restore_order`: lower is restored first.
- `_check_snapshot(data)`: raises on damaged data, before anything is touched.
- `_restore_absent()`: empties or closes it, when the snapshot lacks it.
- `_restore_end()`: called when all parts of its order have been restored.
- `_reopen()`: joins the world again, if it has left and is in `World._things` under its name.
"""

from __future__ import annotations

import dataclasses
import itertools
import random
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from .._data.words import quoted
from ._journal import Restored
from ._plain import expect, plain, whole
from ._snapshots import Reading, capture, check_restorable, member, pin

if TYPE_CHECKING:
    from ._world import World

GAME_ORDER = 100
MAX_COUNT = 2**53


def restore(world: World, snapshot: dict[str, Any], pins: Mapping[Any, Any]) -> None:
    """See `World.restore`. `pins`, from `pin`, say which objects the snapshot's ids stand for."""
    check(world, snapshot)
    world._when_idle(lambda: _carry_out(world, snapshot, pins))


def check(world: World, snapshot: Any) -> None:
    """Refuse what can be seen to be wrong while the world is still untouched."""
    expect(snapshot, dict, "a snapshot")
    for key in ("tick", "last_id"):
        whole(snapshot.get(key), f'the snapshot\'s "{key}"', 0, MAX_COUNT)
    rate = whole(snapshot.get("tick_rate"), 'the snapshot\'s "tick_rate"')
    if rate != world.tick_rate:
        raise ValueError(f"the snapshot has {rate} ticks a second, this world {world.tick_rate}")
    _set_random(random.Random(0), snapshot.get("random"))
    check_restorable(world)
    for name, data in expect(snapshot.get("state"), dict, 'the snapshot\'s "state"').items():
        part = world._states.get(expect(name, str, "the name of a part"))
        if part is None and name not in world._things and _family(name) not in world._makers:
            raise ValueError(_lacking(name))
        with Reading(name):
            if checker := member(part, "_check_snapshot") or world._checkers.get(_family(name)):
                checker(data)


def _carry_out(world: World, snapshot: dict[str, Any], pins: Mapping[Any, Any]) -> None:
    """Restore a checked snapshot, or else put the world back and raise."""
    scheduler = world._scheduler
    before, alive, now = capture(world), pin(world), world.now
    busy, idle = scheduler.busy, scheduler.idle
    scheduler.busy, scheduler.idle, world._restoring = True, False, True
    failed = False
    try:
        _apply(world, snapshot, pins)
    except Exception:
        failed = True
        _apply(world, before, alive, now)
        raise
    finally:
        world._restoring = False
        try:
            world.journal.write(Restored(before["tick"], world.tick_count, snapshot, failed))
            scheduler.notify(world._hooks["on_restore"], world)
        finally:
            scheduler.busy, scheduler.idle = busy, idle


def _apply(
    world: World, snapshot: dict[str, Any], pins: Mapping[Any, Any], now: int | None = None
) -> None:
    state = snapshot["state"]
    states: dict[str, Any] = world._states
    world._scheduler.halt()
    world._things.update(pins)
    if missing := [name for name in state if name not in states]:
        _make(world, missing, snapshot["last_id"])
    _set_clock(world, snapshot["tick"], now)
    world._last_id = snapshot["last_id"]
    _set_random(world.random, snapshot["random"])
    parts = sorted(states.items(), key=lambda item: _order(item[1]))
    for _, items in itertools.groupby(parts, lambda item: _order(item[1])):
        group: list[tuple[str, Any]] = list(items)
        for name, part in group:
            if name in state:
                world._dormant.pop(name, None)
                with Reading(name):
                    # A part may keep what it is given, and the snapshot may be used again.
                    part.restore(state[name] if member(part, "_capture") else plain(state[name]))
        for name, part in group:
            if name not in state and name in states and member(part, "_restore_absent"):
                part._restore_absent()
                if name in states:
                    world._dormant[name] = plain(part.snapshot())
        for name, part in group:
            if name in state and member(part, "_restore_end"):
                with Reading(name):
                    part._restore_end()


def _make(world: World, names: list[str], last_id: int) -> None:
    # What a loader makes on the way must not take the id of a thing that is to come back.
    world._last_id = max(world._last_id, last_id)
    for name in sorted(names, key=lambda name: _family(name) not in world._checkers):
        if name in world._states:
            continue
        with Reading(name):
            if reopen := getattr(world._things.get(name), "_reopen", None):
                reopen()
            elif maker := world._makers.get(_family(name)):
                maker(world, name)
    for name in names:
        if name not in world._states:
            raise ValueError(_lacking(name))
    world._scheduler.halt()


def _set_clock(world: World, tick: int, now: int | None) -> None:
    shift = tick - world._tick_count
    waiting = list(world._commands.items())
    world._commands.clear()
    for due, commands in waiting:
        world._commands[due + shift] = [dataclasses.replace(c, tick=due + shift) for c in commands]
    world._tick_count = tick
    world._scheduler.now = world._time_of(tick) if now is None else now


def _set_random(source: random.Random, data: Any) -> None:
    try:
        version, words, gauss = data
        if not isinstance(gauss, float | None) or not any(words[1:-1]):
            raise ValueError  # A source of zeros would give 0 for ever.
        source.setstate((version, tuple(words), gauss))
    except (TypeError, ValueError, OverflowError, KeyError):
        raise ValueError('the snapshot\'s "random" is not the state of a random source') from None


def _order(part: object) -> int:
    return getattr(part, "_restore_order", GAME_ORDER)


def _family(name: str) -> str:
    """`floor:` for `floor:cellar`; a name without a colon is its own family."""
    return "".join(name.partition(":")[:2])


def _lacking(name: str) -> str:
    return f"the snapshot has the part {quoted(name)}, which this world lacks; add_state it first"
