"""The door to the C that makes plain steps: walks of one cell that meet nothing."""

from __future__ import annotations

from collections.abc import Awaitable
from typing import TYPE_CHECKING, Literal

from ...world._internal import Alarm, Scheduler
from .steps import ObjectMoveStep


class PlainSteps(Alarm):
    """The alarm of a tile's run. Its methods are those of `_rules/native/plain_steps.c`.

    When it rings it takes the task's place in the queue. If nobody hears of the landing or of the
    next step, it makes both and is set again, and the run's coroutine sleeps on.
    """

    __slots__ = ("_cell", "_run", "_tile")

    def __init__(self, scheduler: Scheduler, run: object, tile: object) -> None:
        super().__init__(scheduler)
        self._run, self._tile, self._cell = run, tile, None

    if TYPE_CHECKING:

        def begin(self, step: ObjectMoveStep) -> int | None:
            """Judge, claim and show a prepared step. Gives its code, or None if it is not plain.

            `time` is then that of its landing.
            """

        def land(self, step: ObjectMoveStep) -> Awaitable[None] | Literal[False] | None:
            """Land and settle a step. Gives what there is to await, or False if it is not plain."""
