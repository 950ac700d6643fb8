"""The ways in which a run ends, and waiting for that end from inside the run."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Generator
from enum import Enum
from inspect import isawaitable
from typing import Any

from ...world import DeadlockError

DEADLOCK = (
    "a run cannot end while its own step or hook waits for that; "
    "call controller.stop() without await"
)


class EndReason(Enum):
    """Why a run ended."""

    FINISHED = "finished"
    """It ran out of steps."""
    STOPPED = "stopped"
    """`stop()` was called, a walker's step was blocked, or the walker changed floors.

    A blocked route looks for another way or waits, and has reasons of its own below.
    """
    CANCELLED = "cancelled"
    """`cancel()` was called, its tile was deleted, or the task that awaited it was cancelled."""
    FAILED = "failed"
    """A hook or a step raised an error."""
    NO_ROUTE = "no_route"
    """A route found no way, at first or after its own had closed."""
    GAVE_UP = "gave_up"
    """A route's way closed and it was to give up, or other ways brought it no nearer."""
    TIMED_OUT = "timed_out"
    """A route waited for as long as it might."""
    TARGET_LOST = "target_lost"
    """The tile that it followed is gone."""


class OwnEnd:
    """What `stop()` gives to the run's own code, so that `asyncio.gather` cannot hide the wait."""

    def __init__(self, end: Awaitable[EndReason], is_over: Callable[[], bool]) -> None:
        self._end, self._is_over = end, is_over

    def __await__(self) -> Generator[Any, None, EndReason]:
        if not self._is_over():
            raise DeadlockError(DEADLOCK)
        return self._end.__await__()


def is_work(result: object) -> bool:
    """Whether what a hook returned is to be awaited."""
    # `lambda *_: controller.stop()` returns the stop, and does not mean to wait for it.
    return result is not None and isawaitable(result) and not isinstance(result, OwnEnd)


async def finish(result: Any) -> None:
    """Wait for what a plain or async function returned."""
    if is_work(result):
        await result
