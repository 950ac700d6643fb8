"""The one stream of a world's changes.

Recordings digest it, and a game may read it. Views follow hooks instead, and undo reads snapshots.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import field
from typing import Any

from .._dataclass import dataclass
from ._scheduler import Scheduler


@dataclass(frozen=True, slots=True)
class Change:
    """Base of the journal's entries. Each says enough to be shown and to be taken back."""


@dataclass(frozen=True, slots=True)
class Command(Change):
    """An input from outside, journalled on its tick just before its handler runs."""

    tick: int
    name: str
    args: tuple[Any, ...] = ()


@dataclass(frozen=True, slots=True)
class PausedCommand(Command):
    """One that was sent to a paused world. It runs before any time passes towards its `tick`."""


@dataclass(frozen=True, slots=True)
class Restored(Change):
    """The world was put back to a snapshot. If that `failed`, it was put back as it had been."""

    old_tick: int
    new_tick: int
    snapshot: dict[str, Any] = field(repr=False, compare=False)
    failed: bool = False


class Journal:
    """Hands every change to its readers, in order. It keeps nothing itself."""

    __slots__ = ("_backlog", "_readers", "_scheduler", "active")

    def __init__(self, scheduler: Scheduler) -> None:
        self._scheduler = scheduler
        self._readers: dict[object, Callable[[Change], object]] = {}
        self._backlog: list[Change] = []
        self.active = False
        """Whether anyone reads. A writer may skip making an entry when nobody does."""

    def subscribe(self, reader: Callable[[Change], object]) -> Callable[[], None]:
        """Call `reader` with each change from now on. Returns a function that ends this."""
        key = object()

        def unsubscribe() -> None:
            self._readers.pop(key, None)
            self.active = bool(self._readers)

        self._readers[key] = reader
        self.active = True
        return unsubscribe

    @contextmanager
    def collect(self) -> Iterator[list[Change]]:
        """Gather in a list the changes made during a `with` block."""
        changes: list[Change] = []
        unsubscribe = self.subscribe(changes.append)
        try:
            yield changes
        finally:
            unsubscribe()

    def write(self, change: Change) -> None:
        """Report a change that has just been made."""
        self._backlog.append(change)
        # A change made by a reader waits its turn, so that all readers see one order.
        if len(self._backlog) == 1:
            try:
                for entry in self._backlog:
                    self._scheduler.notify(tuple(self._readers.values()), entry)
            finally:
                self._backlog.clear()
