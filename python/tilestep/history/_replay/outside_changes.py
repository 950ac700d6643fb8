"""The debug mode of a recorder: what changes the state from outside a tick?"""

from __future__ import annotations

import inspect
import logging
import sys
from types import FrameType

from ..._data.words import quoted
from ..._dataclass import dataclass
from ...world import Change, Command, Restored, World
from ...world._internal import Observer
from .digests import place_of, whole_state

log = logging.getLogger("tilestep")


@dataclass(frozen=True, slots=True)
class OutsideChange:
    """State that was changed between two ticks, and not by the world. A replay will lack it."""

    tick: int
    """The recording's tick after which it first happened."""
    part: str
    what: str
    place: str | None = None
    """The file and line of the code that did it, where that is known."""

    def __str__(self) -> str:
        return (
            f"{self.place + ': ' if self.place else ''}{quoted(self.part)} was changed from "
            f"outside a tick ({self.what}), after tick {self.tick}; a replay will lack that, so "
            "send a command instead"
        )


class Watch(Observer):
    """Compares the state that the world left with the state that it finds when it goes on."""

    def __init__(self, world: World) -> None:
        self._world = world
        self.tick = 0
        """The latest finished one. What comes before the first is the set-up."""
        self.found: dict[tuple[str, str, str | None], OutsideChange] = {}
        self._left: dict[str, int] | None = None
        self._named: set[str] = set()

    def after_advance(self) -> None:
        """Note the state that the world leaves."""
        self._left = whole_state(self._world) if self.tick else None
        self._named.clear()

    def before_advance(self) -> None:
        """Report the parts that are not as they were left."""
        if (left := self._left) is not None and not self._world.is_advancing:
            now = self._left = whole_state(self._world)
            for part in sorted((left.keys() | now.keys()) - self._named):
                if left.get(part) != now.get(part):
                    self._report(part, "its state differs", None)

    def note(self, change: Change) -> None:
        """Take in an entry of the journal."""
        if self._world.is_advancing or self._world.restoring or isinstance(change, Command):
            return
        if isinstance(change, Restored):
            self._left = None  # A load is recorded.
        elif self._left is not None:
            self._named.add(part := place_of(change))
            self._report(part, type(change).__name__, _caller())

    def started(self) -> None:
        """A coroutine or a mover's run is being started."""
        if self._left is not None and not self._world.ticking:
            self._report("coroutines", "a run or a coroutine was started", _caller())

    def _report(self, part: str, what: str, place: str | None) -> None:
        if (part, what, place) not in self.found:
            change = self.found[part, what, place] = OutsideChange(self.tick, part, what, place)
            log.warning("%s", change)


def _caller() -> str | None:
    """The innermost line that is neither the kit's nor the standard library's."""
    frame: FrameType | None = inspect.currentframe()
    while frame is not None:
        package = str(frame.f_globals.get("__name__")).partition(".")[0]
        if package not in ("tilestep", "godot") and package not in sys.stdlib_module_names:
            return f"{frame.f_code.co_filename}:{frame.f_lineno}"
        frame = frame.f_back
    return None
