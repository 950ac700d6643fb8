"""The ways in which a run ends."""

from enum import Enum


class EndReason(Enum):
    """Why a run ended."""

    FINISHED = "finished"
    """It ran out of steps."""
    STOPPED = "stopped"
    """`stop()` was called."""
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
