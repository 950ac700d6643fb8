"""The door to the C that makes plain steps: walks of one cell that set nothing off."""

from __future__ import annotations

from collections.abc import Awaitable
from typing import TYPE_CHECKING, Literal

from ...world._internal import Alarm, Scheduler
from .steps import ObjectMoveStep


class PlainSteps(Alarm):
    """The alarm of a tile's run. Its methods are those of `_rules/native/plain_steps.c`.

    When it rings it takes the task's place in the queue. If nobody hears of the landing or of the
    next step, it makes both and is set again, and the run's coroutine sleeps on. So it does while a
    walker waits for its way to open, and tries again after each `beat` of microseconds.
    """

    __slots__ = ("_beat", "_cell", "_claim", "_run", "_tile", "tries")

    def __init__(self, scheduler: Scheduler, run: object, tile: object, beat: int) -> None:
        super().__init__(scheduler)
        self._run, self._tile, self._beat = run, tile, beat
        # The C uses these again from step to step.
        self._cell = self._claim = None
        self.tries = 0
        """How often the run's current step has found its way closed; 0 unless it waits."""

    if TYPE_CHECKING:

        def begin(self, step: ObjectMoveStep) -> int | None:
            """Judge, claim and show a prepared step. Gives its code, or None if it is not plain.

            `time` is then that of its landing, or with `tries` that of its next try.
            """

        def land(self, step: ObjectMoveStep) -> Awaitable[None] | Literal[False] | None:
            """Land and settle a step. Gives what there is to await, or False if it is not plain."""
