"""Which parts of a world may have changed, told without encoding them.

An imprint is a value's content as bytes, with the type of every piece. So it tells 1 from 1.0, 0.0
from -0.0 and one order of keys from another, as a hash does. It means nothing to another process.
"""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Mapping, Sequence
from enum import Enum
from operator import attrgetter, methodcaller
from typing import Any

import numpy as np

from ...paths._internal import core
from ...world._internal import Part, Thing

_Reader = Callable[[Any], object] | None


class _Readers(dict[type, _Reader]):
    """By type, what gives the content of a value that is not plain data. None if nothing does."""

    def __missing__(self, kind: type) -> _Reader:
        reader = self[kind] = _reader_of(kind)
        return reader


def _reader_of(kind: type) -> _Reader:
    if issubclass(kind, Enum):
        return attrgetter("_name_", "_value_")
    if issubclass(kind, Thing):
        return methodcaller("saved_id")
    if issubclass(kind, tuple | list | set | frozenset):
        return list
    if issubclass(kind, dict):
        return lambda items: list(items.items())
    if issubclass(kind, np.generic):
        return methodcaller("item")
    if dataclasses.is_dataclass(kind):
        names = [field.name for field in dataclasses.fields(kind)]
        return attrgetter(*names) if names else lambda _: None
    return None


def _source_of(part: Part) -> Callable[[], object]:
    if part.part_shares:
        return object  # It keeps its own text cheap, and a new `object()` leaves no imprint.
    return part.snapshot if type(part).state_source is Part.state_source else part.state_source


class Imprints:
    """Follows some parts from one look to the next."""

    def __init__(self, parts: Mapping[str, Part]) -> None:
        self._names = list(parts)
        self._sources = tuple(map(_source_of, parts.values()))
        self._readers = _Readers()
        self._last: list[object] = [None] * len(parts)

    def changed(self) -> Sequence[str]:
        """The names of those that may differ since the last call; at first, all."""
        last = self._last
        now = self._last = core.imprints(self._sources, self._readers)
        if now == last:
            return ()
        return [name for name, old, new in zip(self._names, last, now, strict=True) if old != new]
