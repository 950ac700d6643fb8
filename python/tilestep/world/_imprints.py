"""Tells whether a snapshot would be as before, without making it.

Nothing has to report a change. An imprint holds all that an object's snapshot is made from, and
its `stamp` goes through that again in C. The stamp stays the same object for as long as nothing
differs, not even as 1 does from 1.0, 0.0 from -0.0 or one order of keys from another. What cannot
be looked into gets a new stamp each time.
"""

from __future__ import annotations

import dataclasses
import sys
from collections import ChainMap
from collections.abc import Callable, Collection, Iterable, Mapping
from enum import Enum
from operator import methodcaller
from typing import Any, NamedTuple, TypeVar

import numpy as np

from .._dataclass import dataclass
from .._library import core
from ._records import Thing

F = TypeVar("F", bound=Callable[..., Any])

_How = bool | None
_FIXED, _INSIDE, _EMPTY = True, False, None

_declared: dict[object, dict[str, _How]] = {}
"""By `snapshot` method, each of its attributes."""


def made_from(
    *fixed: str, inside: Iterable[str] = (), while_empty: Iterable[str] = ()
) -> Callable[[F], F]:
    """Above a `snapshot` method: all the attributes that it reads, beside those of its bases.

    The `fixed` ones are never changed in place, and those `inside` are looked into. Anything in
    one of `while_empty` counts as a change, which is quicker where it nearly always is one.
    A name may have dots, and ends at a None. Without this, an imprint has to call the method.
    """

    def declare(snapshot: F) -> F:
        kinds = (while_empty, _EMPTY), (fixed, _FIXED), (inside, _INSIDE)
        _declared[snapshot] = {name: how for names, how in kinds for name in names}
        return snapshot

    return declare


@dataclass(slots=True)
class GameData:
    """Has a value looked into as a game's data, in which a `snapshot` method means nothing."""

    value: object


class _Plan(NamedTuple):
    """How the C looks into an object: by its attributes, or else by what `reader` gives."""

    fields: tuple[object, ...]
    reader: Callable[[Any], object] | None
    plans: _DataPlans
    """For what it finds there."""


class _DataPlans(dict[type, _Plan | bool]):
    """For a game's data, by type. True for a constant, and False for what cannot be looked into."""

    def __missing__(self, kind: type) -> _Plan | bool:
        plan = self[kind] = self._plan_for(kind)
        return plan

    def _plan_for(self, kind: type) -> _Plan | bool:
        if issubclass(kind, Enum):
            return True
        if issubclass(kind, Thing):
            return _Plan((), methodcaller("saved_id"), self)
        if issubclass(kind, tuple | list | set | frozenset):
            return _Plan((), list, self)
        if issubclass(kind, dict):
            return _Plan((), lambda items: list(items.items()), self)
        if issubclass(kind, np.generic):
            return _Plan((), methodcaller("item"), self)
        if dataclasses.is_dataclass(kind):
            return _Plan(
                _fields({it.name: _INSIDE for it in dataclasses.fields(kind)}), None, _DATA
            )
        return False


class _KitPlans(_DataPlans):
    """For what the kit holds. There a thing stands for its snapshot, and not for its id."""

    def _plan_for(self, kind: type) -> _Plan | bool:
        methods = [vars(it)["snapshot"] for it in kind.__mro__ if "snapshot" in vars(it)]
        if not methods:
            return super()._plan_for(kind)
        if all(it in _declared for it in methods):
            return _Plan(_fields(ChainMap(*(_declared[it] for it in methods))), None, self)
        # Their snapshots cost as much to make as to encode, and their holders keep the texts.
        if issubclass(kind, Thing) or getattr(kind, "part_shares", False):
            return False
        return _Plan((), methodcaller("snapshot"), _DATA)


_DATA, _KIT = _DataPlans(), _KitPlans()


def new_imprint() -> core.Imprint:
    """One for one object. Its first stamp is new."""
    return core.Imprint(_KIT)


class Imprints:
    """Follows the members of a collection, who may come and go."""

    __slots__ = ("_ids", "_imprints")

    def __init__(self) -> None:
        self._ids: list[int] = []
        self._imprints: list[core.Imprint] = []

    def stamps(self, members: Collection[object]) -> list[object]:
        """The present stamp of each."""
        if (ids := list(map(id, members))) != self._ids:
            known = dict(zip(self._ids, self._imprints, strict=True))
            self._ids, self._imprints = ids, [known.get(it) or new_imprint() for it in ids]
        return list(map(core.Imprint.stamp, self._imprints, members))


def _fields(attributes: Mapping[str, _How]) -> tuple[object, ...]:
    """As `put_fields` in the C reads them. Names with the same beginning share it."""
    fields: list[object] = []
    inner: dict[str, dict[str, _How]] = {}
    for path, how in attributes.items():
        name, _, rest = path.partition(".")
        if rest:
            inner.setdefault(name, {})[rest] = how
        else:
            fields += sys.intern(name), how
    for name, paths in inner.items():
        fields += sys.intern(name), _fields(paths)
    return tuple(fields)
