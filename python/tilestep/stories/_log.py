"""What a story has asked and done so far. Run again with these answers, it comes to where it was.

An entry is a mapping of the things read between two deeds, or one deed or wait as
`[key, result, rows]`. A key holds no spoken text, and reads are matched by name and not by order.
So a patch of the words changes nothing here, and one of the logic makes a key differ.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import field
from typing import Any

from .._dataclass import dataclass
from ..world._internal import expect, plain
from ._setting import Row
from ._story import Place


class Diverged(BaseException):
    """The story no longer does what its log says. A story's own `except Exception` lets it by."""


@dataclass(slots=True)
class Record:
    """All that is saved of a running story."""

    story: str
    args: dict[str, Any]
    here: Place
    who: str = ""
    speaker: str = ""
    entries: list[Any] = field(default_factory=list)
    waiting: str = ""
    """The key of the wait that it is in."""
    progress: dict[str, Any] = field(default_factory=dict)
    """How far that wait has come."""
    owed: dict[str, int] = field(default_factory=dict)
    """Items that it gave before a patch and could not take back, and so does not give again."""
    has_camera: bool = False
    uses: bool = False
    """Whether it is the use of the item `who`."""

    def snapshot(self) -> dict[str, Any]:
        """As plain data."""
        return {name: getattr(self, name) for name in _KINDS}

    @classmethod
    def read(cls, data: Any) -> Record:
        """The reverse of `snapshot`. Raises `ValueError` for damaged data."""
        expect(data, dict, "a running story")
        given = {name: expect(data.get(name), it, f'"{name}"') for name, it in _KINDS.items()}
        deeds = [it for it in given["entries"] if not isinstance(it, dict)]
        if [type(it) for it in given["here"]] != [str, int, int] or not all(
            isinstance(it, list) and len(it) == 3 and isinstance(it[2], list) for it in deeds
        ):
            raise ValueError("the log of a running story is damaged")
        given["here"] = Place(*given["here"])
        return cls(**given)


_KINDS: dict[str, Any] = {
    "story": str, "args": dict, "here": list, "who": str, "speaker": str, "entries": list,
    "waiting": str, "progress": dict, "owed": dict, "has_camera": bool, "uses": bool,
}  # fmt: skip


class Log:
    """One pass through a record: first it recalls the entries, and then it adds to them."""

    def __init__(self, record: Record) -> None:
        self._record, self._entries = record, record.entries
        self._next = 0
        self._reads: dict[str, Any] | None = None
        self._seen: dict[Hashable, int] = {}
        self.is_recalling = bool(record.entries or record.waiting)

    def read(self, key: str, fetch: Callable[[], Any]) -> Any:
        """What was read here, or else what `fetch` gives now."""
        if self._reads is None:
            if not self._is_at_reads():
                self._entries.insert(self._next, {})
            self._reads = self._entries[self._next]
            self._next += 1
        if key not in self._reads:
            self._reads[key] = stored(fetch())
        return stored(self._reads[key])

    def recall(self, key: str) -> list[Any] | None:
        """The entry of the next deed or wait; None if that has yet to end."""
        self._next += self._is_at_reads()
        self._reads = None
        if self._next == len(self._entries):
            if self._record.waiting not in ("", key):
                raise Diverged
            self.is_recalling = False
            return None
        entry: list[Any] = self._entries[self._next]
        if entry[0] != key:
            raise Diverged
        self._next += 1
        return entry

    def add(self, key: str, result: Any = None) -> list[Any]:
        """A new entry, after `recall` has found none."""
        entry: list[Any] = [key, result, []]
        self._entries.append(entry)
        self._next += 1
        return entry

    def close_loop(self, state: Hashable) -> bool:
        """The latest entry is a wait, made in this state. Cut out the way from an equal one.

        From equal states a story goes on alike, so a restore need not go round the loop again.
        """
        place = self._next - 1
        earlier = self._seen.setdefault(state, place)
        if earlier == place or self.is_recalling:
            return False
        del self._entries[earlier:place]
        self._next = earlier + 1
        while self._seen[next(reversed(self._seen))] > earlier:
            self._seen.popitem()
        return True

    def rows(self) -> list[Row]:
        """How to take back all that it lists."""
        return [row for entry in self._entries if isinstance(entry, list) for row in entry[2]]

    def _is_at_reads(self) -> bool:
        return self._next < len(self._entries) and isinstance(self._entries[self._next], dict)


def stored(value: Any) -> Any:
    """A value as it comes back from a save, so that a story sees the same both times."""
    return value if value is None or type(value) in (int, bool, str) else plain(value)
