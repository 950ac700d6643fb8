"""Snapshots as JSON, put together from pieces that are kept while nothing in them changes."""

from __future__ import annotations

import functools
import json
import sys
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any

from .._library import core
from ._imprints import Imprints
from ._plain import canonical, in_order, plain

Encode = Callable[[Any], bytes]

_parse_at = json.JSONDecoder().raw_decode


class SavedFields:
    """The one list of a thing's saved fields, from which its snapshot and its imprint come.

    Each keyword is a key of the snapshot. Its value names an attribute of the thing, alone or with
    a function that makes plain data of it. A name may have dots, and ends at a None. No such
    attribute may be changed in place.
    """

    def __init__(self, **fields: str | tuple[str, Callable[[Any], Any]]) -> None:
        self.fields = fields
        rows = {key: (it, None) if isinstance(it, str) else it for key, it in fields.items()}
        self.names = [name for name, _ in rows.values()]
        """The attributes, for `made_from`."""
        self._rows = tuple(
            (key, tuple(map(sys.intern, name.split("."))), convert)
            for key, (name, convert) in rows.items()
        )

    def snapshot(self, thing: object) -> dict[str, Any]:
        """The fields of a thing as plain data."""
        return core.read_fields(thing, self._rows, plain)


class Texts:
    """The latest texts and captures of some things, each under its thing's stamp."""

    __slots__ = ("_captures", "_imprints", "_rows")

    def __init__(self) -> None:
        self._imprints = Imprints()
        self._rows: dict[Encode, dict[object, bytes]] = {}
        self._captures: dict[object, Any] = {}

    def each(self, things: Collection[Any], encode: Encode) -> Iterable[bytes]:
        """The JSON of each one's snapshot."""
        stamps, old = self._imprints.stamps(things), self._rows.get(encode, {})
        if stamps == list(old):
            return old.values()
        pairs = zip(stamps, things)  # noqa: B905  # `strict` is slow.
        new = {stamp: old.get(stamp) or encode(thing.snapshot()) for stamp, thing in pairs}
        self._rows[encode] = new
        return new.values()

    def rows(self, things: Collection[Any], encode: Encode) -> bytes:
        """The JSON of the list of their snapshots."""
        return b"[%b]" % b",".join(self.each(things, encode))

    def captures(self, things: Collection[Any]) -> list[Any]:
        """Their snapshots as plain data. An unchanged thing's is the same object as before."""
        old, pairs = self._captures, zip(self._imprints.stamps(things), things)  # noqa: B905
        self._captures = {stamp: old.get(stamp) or plain(it.snapshot()) for stamp, it in pairs}
        return list(self._captures.values())

    def as_captured(self, things: Collection[Any]) -> list[Any]:
        """What the latest `captures` gave for each; None for one that has changed since."""
        return list(map(self._captures.get, self._imprints.stamps(things)))

    def read_rows(self, text: str, at: int) -> tuple[list[Any], int]:
        """The list that `rows` once gave, which begins at a place in a text, and where it ends.

        A row that is still as it was then is its thing's capture, which need not be parsed.
        """
        rows, known = [], iter(self._rows.get(in_order, {}).items())
        at += 1
        while text[at] != "]":
            stamp, own = next(known, (None, b""))
            row = self._captures.get(stamp)
            if row is not None and text.startswith(own.decode(), at):
                at += len(own)
            else:
                row, at = _parse_at(text, at)
            rows.append(row)
            at += text[at] == ","
        return rows, at + 1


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
