"""How a kind of part is told from the baseline, and joined to the baseline of a patched game.

A part without a `Form` is saved whole, as a game's parts are. The ids in it stay right, because a
load gives each thing the id that it had in the save.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import field
from typing import Any

from .._dataclass import dataclass
from ._differences import Table, applied, difference

State = dict[str, Any]
"""Parts by name, as a snapshot or `Part.baseline_state` has them. It is never changed in place."""

REFERENCE = "$id"
"""The only key of the mapping that stands for a thing in a record's data."""

_FLIPS = 0xE0000000


@dataclass(slots=True)
class Mark:
    """What a thing is known by in any version of a game: a tile with all on it, or an entity."""

    members: dict[str, int]
    """Its ids by role, such as "tile". An actor's is its ticket, below zero."""
    floor: str = ""
    layer: str = ""
    spot: tuple[float, ...] = ()
    num: int = 0
    name: str = ""
    """Its kind, with its actor's name or class. Empty for a bare tile."""
    key: str = ""
    is_hero: bool = False

    def __str__(self) -> str:
        what = f'"{self.key}"' if self.key else self.name or f"tile {self.num}"
        return f'{what} at {self.spot} on floor "{self.floor}"' if self.floor else what


@dataclass(slots=True)
class Labels:
    """Other ids and tile numbers for some data, and what is to be left out of it."""

    ids: Mapping[int, int] = field(default_factory=dict)
    nums: Mapping[int, int] = field(default_factory=dict)
    """A tile that the game no longer has becomes 0."""
    gone: set[int] = field(default_factory=set)
    """Each form adds what goes with these, such as a tile's entity, for the forms after it."""
    gone_floors: frozenset[str] = frozenset()
    first_nums: Mapping[int, int] = field(default_factory=dict)
    """By id, the numbers that tiles fall back on if theirs has become 0."""

    def id(self, id: Any) -> Any:
        """The new id. None for None, and for a thing that is gone."""
        return None if id in self.gone else self.ids.get(id, id)

    def ticket(self, ticket: int) -> int:
        """An actor's new ticket."""
        return -self.ids.get(-ticket, -ticket)

    def each(self, ids: Iterable[int]) -> list[int]:
        """The new ids of those that are not gone."""
        return [self.ids.get(id, id) for id in ids if id not in self.gone]

    def rows(self, rows: Iterable[dict[str, Any]], key: str) -> list[dict[str, Any]]:
        """Rows with a new id under `key`, without those whose thing is gone."""
        return [row | {key: self.id(row[key])} for row in rows if row[key] not in self.gone]

    def num(self, num: int) -> int:
        """The new tile number, flipped as the old one was."""
        if (new := self.nums.get(num & ~_FLIPS)) is None:
            return num
        return new and new | num & _FLIPS

    def record(self, data: Any) -> Any:
        """A record's data, with the new ids of the things that it holds."""
        if type(data) is list:
            return [self.record(item) for item in data]
        if type(data) is not dict:
            return data
        if REFERENCE in data:
            return None if (id := self.id(data[REFERENCE])) is None else {REFERENCE: id}
        return {key: self.record(item) for key, item in data.items()}


@dataclass(slots=True)
class Joining:
    """What the forms know of one load."""

    base: State
    """The running game's baseline, with the save's ids."""
    now: int
    """The saved time, in microseconds."""
    is_patched: bool
    notes: list[str]
    """What the patch does to the save, in words for its author."""


class Form:
    """By default, a part is compared key by key, and where both have changed a key, play wins.

    The methods get a whole state, in which an optional part that is absent counts as blank.
    """

    name = ""
    """That of its part, which sets it."""

    def parts(self, state: State) -> State:
        """Its own of a state."""
        is_family = self.name.endswith(":")
        return {
            name: data
            for name, data in state.items()
            if name == self.name or (is_family and name.startswith(self.name))
        }

    def outline(self, state: State) -> Any:
        """Its parts as nested mappings, whose keys mean the same in any version of the game."""
        return self.parts(state)

    def rebuild(self, outline: Any) -> State:
        """The reverse of `outline`."""
        return dict(outline)

    def changes(self, base: State, now: State) -> Any:
        """What play has done to its parts, as plain data."""
        return difference(self.outline(base), self.outline(now))

    def join(self, changes: Any, joining: Joining) -> State:
        """Its parts as the baseline has them, with those changes."""
        return self.rebuild(applied(self.outline(joining.base), changes))

    def relabel(self, state: State, labels: Labels) -> State:
        """Its parts with other ids and tile numbers, and without what is gone."""
        return self.parts(state)

    def mark(self, state: State, marks: dict[int, Mark]) -> None:
        """Add its things by id, or add to those of the forms before it."""

    def align(self, base: State, saved: State) -> tuple[State, State]:
        """Its parts of both, for a whole save: the baseline without what that cannot have known."""
        return self.parts(base), self.parts(saved)

    def fit(self, state: State, changes: Any, joining: Joining) -> State:
        """The parts that must change for a joined state to hold together. May raise ValueError."""
        return {}


def table(rows: Iterable[dict[str, Any]], key: str) -> Table:
    """Rows by the id under one of their keys."""
    return Table({str(row[key]): row for row in rows})


def by_id(rows: Mapping[str, Any]) -> list[Any]:
    """The rows of a table, oldest first."""
    return [rows[key] for key in sorted(rows, key=int)]
