"""Snapshots as JSON, put together from pieces that are kept while nothing in them changes.

Nothing has to report a change. A thing's `state_fingerprint()` is a tuple of all that its snapshot
is made from, which is far quicker to compare than the snapshot is to encode; or None if that cannot
be told, as when a game has added to the snapshot.
"""

from __future__ import annotations

import functools
import json
from collections.abc import Callable, Collection, Iterable, Mapping
from operator import attrgetter
from typing import Any

from ._plain import canonical, plain

Encode = Callable[[Any], bytes]

_parse_at = json.JSONDecoder().raw_decode


class SavedFields:
    """The one list of a thing's saved fields, from which its snapshot and its fingerprint come.

    Each keyword is a key of the snapshot. Its value names an attribute of the thing, alone or with
    a function that makes plain data of it. No such attribute may be changed in place.
    """

    def __init__(self, **fields: str | tuple[str, Callable[[Any], Any]]) -> None:
        self.fields = fields
        self._converted = [(key, it[1]) for key, it in fields.items() if not isinstance(it, str)]
        names = [it if isinstance(it, str) else it[0] for it in fields.values()]
        self.fingerprint: Callable[[Any], tuple[Any, ...]] = attrgetter(*names)

    def snapshot(self, thing: object) -> dict[str, Any]:
        """The fields of a thing as plain data."""
        data = dict(zip(self.fields, self.fingerprint(thing)))  # noqa: B905  # `strict` is slow.
        for key, convert in self._converted:
            data[key] = convert(data[key])
        return data


class Texts:
    """The latest text of each of some things, and of one piece of data beside them."""

    __slots__ = ("_captures", "_data", "_rows")

    def __init__(self) -> None:
        self._rows: dict[int, tuple[object, bytes]] = {}
        self._captures: dict[int, tuple[object, Any]] = {}
        self._data: tuple[object, bytes] = None, b"null"

    def rows(
        self, things: Collection[Any], encode: Encode, fingerprints: list[Any] | None = None
    ) -> bytes:
        """The list of their snapshots. `encode` is for those that have no fingerprint.

        A caller that has just taken their `fingerprints` hands them in.
        """
        old, new, texts = self._rows, {}, []
        if fingerprints is None:
            fingerprints = [thing.state_fingerprint() for thing in things]
        for thing, fingerprint in zip(things, fingerprints):  # noqa: B905  # `strict` is slow.
            if fingerprint is None:
                texts.append(encode(thing.snapshot()))
                continue
            known = old.get(key := id(thing))
            if known is None or known[0] != fingerprint:
                known = fingerprint, canonical(thing.snapshot())
            new[key] = known
            texts.append(known[1])
        self._rows = new
        return b"[%b]" % b",".join(texts)

    def captures(self, things: Iterable[Any]) -> list[Any]:
        """Their snapshots as plain data. An unchanged thing's is the same object as before."""
        old, new = self._captures, {}
        for thing in things:
            fingerprint, known = thing.state_fingerprint(), old.get(key := id(thing))
            if known is None or fingerprint is None or known[0] != fingerprint:
                known = fingerprint, plain(thing.snapshot())
            new[key] = known
        self._captures = new
        return [data for _, data in new.values()]

    def read_rows(self, text: str, at: int) -> tuple[list[Any], int]:
        """The list that `rows` once gave, which begins at a place in a text, and where it ends.

        A row that is still as it was then is its thing's capture, which need not be parsed.
        """
        rows, known = [], iter(self._rows.items())
        at += 1
        while text[at] != "]":
            key, (fingerprint, own) = next(known, (0, (None, b"")))
            captured, row = self._captures.get(key, (None, None))
            if own and captured == fingerprint and text.startswith(own.decode(), at):
                at += len(own)
            else:
                row, at = _parse_at(text, at)
            rows.append(row)
            at += text[at] == ","
        return rows, at + 1

    def is_as_captured(self, thing: Any, data: object) -> bool:
        """Whether a thing has not changed since the latest `captures`, which gave this data."""
        fingerprint, known = self._captures.get(id(thing), (None, None))
        is_same = fingerprint is not None and (known is data or known == data)
        return is_same and fingerprint == thing.state_fingerprint()

    def data(self, data: object) -> bytes:
        """The text of data that is never changed in place, and has no 1.0 or True for a 1."""
        if data != self._data[0]:
            self._data = data, canonical(data)
        return self._data[1]


def sorted_text(data: object) -> bytes:
    """As `canonical`, for data that has not been through a file."""
    try:
        return canonical(data)
    except TypeError:  # Keys of mixed kinds cannot be sorted until they are text.
        return canonical(plain(data))


def mapping(texts: Mapping[str, bytes]) -> bytes:
    """The text of a dict, from those of its values."""
    return b"{%b}" % b",".join([_key(name) + texts[name] for name in sorted(texts)])


@functools.lru_cache(1024)
def _key(name: str) -> bytes:
    return canonical(name) + b":"


def _adds_nothing(kind: type, base: type) -> bool:
    """Whether a class's `snapshot` is that of a base of the kit, with no mixin's in between."""
    return not any("snapshot" in vars(it) for it in kind.__mro__ if it not in base.__mro__)


adds_nothing: Callable[[type, type], bool] = functools.lru_cache(1024)(_adds_nothing)
