"""What a save keeps of a world: what play has changed, and how to know the things of the set-up."""

from __future__ import annotations

import random
from collections.abc import Generator
from dataclasses import fields
from operator import attrgetter
from typing import Any

from ...world._internal import Baseline, Mark, Part, State, blank_state, expect, whole

Snapshot = dict[str, Any]

_FIELDS = attrgetter(*(field.name for field in fields(Mark)))
_WORDS = 624
_MOST_ROUNDS = 100
"""A random source that has made its words anew more often than this is written out."""


def describe(baseline: Baseline) -> dict[str, Any]:
    """What another version of the game needs to know of this one's baseline."""
    return {
        "digest": baseline.digest,
        "seed": baseline.seed,
        "floors": floor_names(baseline.state),
        "tiles": baseline.names,
        "things": list(map(_FIELDS, baseline.marks)),
    }


def read_marks(described: dict[str, Any]) -> list[Mark]:
    """The things of `describe`."""
    return [
        Mark(members, floor, layer, tuple(spot), *rest)
        for members, floor, layer, spot, *rest in described["things"]
    ]


def changes_of(snapshot: Snapshot, base: State) -> Snapshot:
    """With `changes` in place of those parts of its `state` that have a form."""
    steps = changes_in_steps(snapshot, base)
    while True:
        try:
            next(steps)
        except StopIteration as end:
            changed: Snapshot = end.value
            return changed


def changes_in_steps(snapshot: Snapshot, base: State) -> Generator[None, None, Snapshot]:
    """As `changes_of`, with a pause after each form."""
    state, changes, formed = snapshot["state"], {}, set[str]()
    old, new = with_blanks(base), with_blanks(state)
    for form in Part.forms():
        formed.update(own := form.parts(state))
        if own or form.parts(base):
            changes[form.name] = form.changes(old, new)
            yield
    return snapshot | {
        "state": {name: data for name, data in state.items() if name not in formed},
        "changes": changes,
        "parts": sorted(name for name in formed if ":" not in name),
    }


def with_blanks(state: State) -> State:
    """With each optional part that it lacks, as just made."""
    blanks = {form.name: blank_state(form.name) for form in Part.forms() if form.name not in state}
    return {name: data for name, data in blanks.items() if data is not None} | state


def floor_names(state: State) -> list[str]:
    """Those of a state."""
    return [name.removeprefix("floor:") for name in state if name.startswith("floor:")]


def with_short_random(snapshots: list[Snapshot], seed: int) -> list[Snapshot]:
    """The words of a random source are 2.5 KB that no packing shrinks, so count rounds instead.

    Each counts from the one before it, and the first from the seed.
    """
    source, short = random.Random(seed), []
    for snapshot in snapshots:
        version, (*words, place), gauss = snapshot["random"]
        rounds, wanted = 0, tuple(words)
        while rounds <= _MOST_ROUNDS and source.getstate()[1][:-1] != wanted:
            source.getrandbits(32 * _WORDS)
            rounds += 1
        if rounds <= _MOST_ROUNDS:
            snapshot = snapshot | {"random": [version, [rounds, place], gauss]}
        source.setstate((version, (*words, _WORDS), None))
        short.append(snapshot)
    return short


def with_whole_random(snapshots: list[Snapshot], seed: int) -> list[Snapshot]:
    """The reverse of `with_short_random`."""
    source, long = random.Random(seed), []
    for snapshot in snapshots:
        version, (*words, place), gauss = expect(snapshot["random"], list, '"random"')
        if len(words) == 1:
            for _ in range(whole(words[0], '"random"', 0, _MOST_ROUNDS)):
                source.getrandbits(32 * _WORDS)
            words = list(source.getstate()[1][:-1])
        source.setstate((version, (*words, _WORDS), None))
        long.append(snapshot | {"random": [version, [*words, place], gauss]})
    return long
