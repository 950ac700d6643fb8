"""Reports a story's own code that changes the world past `s`: a restore would do that again."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from .._data.words import quoted
from ..grid import GridFloor
from ..motion import Crowd, Realm
from ..world._internal import in_order, log
from ._frames import author_line
from ._setting import Setting

Line = tuple[str, int]
_FIRST_LOOKS = 4


class Watch:
    """What tells of its changes is caught in the act. The rest is compared before and after.

    Comparing is dear, so a stretch of code gets it the first few times, and then ever more rarely.
    """

    def __init__(self, setting: Setting) -> None:
        self._setting, self._world = setting, setting.world
        self._since: Line | None = None
        self._before: dict[str, object] | None = None
        self._rounds: Counter[Line] = Counter()
        self._reported: set[str] = set()

    @contextmanager
    def listening(self) -> Iterator[None]:
        """Around all that a story does between two waits."""
        unsubscribe = self._world.journal.subscribe(lambda change: self.notice("the map"))
        hooks = self._setting.bag.add_hook(on_change=lambda *change: self.notice("the bag"))
        try:
            yield
        finally:
            self._since = self._before = None
            hooks.unload()
            unsubscribe()

    def begin(self, line: Line | None) -> None:
        """The author's code goes on from a line."""
        self._since, self._before = line, None
        if line is not None:
            count = self._rounds[line] = self._rounds[line] + 1
            if count <= _FIRST_LOOKS or count.bit_count() == 1:
                self._before = self._look()

    def end(self, line: Line | None) -> None:
        """It calls `s` on a line, or with None returns."""
        since, before, self._since, self._before = self._since, self._before, None, None
        if since is None or before is None:
            return
        for what in (name for name, it in self._look().items() if before.get(name) != it):
            first, last = since[1] + 1, line[1] - 1 if line and line[0] == since[0] else 0
            span = "" if last == first else f" (or up to line {last})" if last > first else None
            if span is None:
                span = " (or near it)"
            self._report(f"{since[0]}:{first}{span}", what)

    def notice(self, what: str) -> None:
        """Something is changing now."""
        if self._since is not None and (line := author_line()) is not None:
            self._before = None
            self._report(f"{line[0]}:{line[1]}", what)

    def _report(self, where: str, what: str) -> None:
        if where not in self._reported:
            self._reported.add(where)
            log.error(
                "%s: a story changes %s past `s`, so each load would do that again; use the "
                "methods of `s`, or put the change in a function and call s.do(function)",
                *(where, what),
            )

    def _look(self) -> dict[str, object]:
        world = self._world
        seen: dict[str, object] = {
            "world.random": world.random.getstate(),
            "what moves or runs": len(world.scheduler.tasks),
        }
        for name, part in world.state_parts.items():
            if name != "stories" and not isinstance(part, (GridFloor, Realm, Crowd)):
                with suppress(Exception):  # A part that cannot be saved says so at a save.
                    seen[quoted(name)] = world.state_parts[name].state_text(in_order)
        return seen
