"""The snapshots that a recording has loaded, each kept as its difference from the one before."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ...world._internal import applied, difference

SINCE = "since the last"
"""The only key of an entry that is a difference."""


class LoadedSnapshots:
    """Reads and extends a recording's `snapshots`. It is quick to go through them in order."""

    def __init__(self, entries: Iterable[dict[str, Any]] = ()) -> None:
        self.entries = list(entries)
        self._place = -1
        self._whole: dict[str, Any] = {}

    def __getitem__(self, place: int) -> dict[str, Any]:
        if place < self._place:
            self._place = -1
        for entry in self.entries[self._place + 1 : place + 1]:
            self._whole = applied(self._whole, entry[SINCE]) if SINCE in entry else entry
        self._place = place
        return self._whole

    def add(self, snapshot: dict[str, Any]) -> int:
        """Keep one that will not be changed, and return its place."""
        if not self.entries:
            self.entries.append(snapshot)
        elif (change := difference(self[len(self.entries) - 1], snapshot, items=True)) is not None:
            self.entries.append({SINCE: change})
        return len(self.entries) - 1

    def keep(self, count: int) -> None:
        """Forget all but the first few."""
        del self.entries[count:]
        if self._place >= count:
            self._place = -1
