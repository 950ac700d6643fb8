"""The state of a mover, which its runs, its tile and any rules that it follows all share."""

from __future__ import annotations

from collections.abc import Awaitable
from typing import Any, Generic, Protocol, TypeVar

from ...grid import Cell, FaceDirection, FaceHandler
from ...world._internal import Hook, Scheduler
from .plain_steps import PlainSteps
from .steps import (
    AnimDir,
    Dir,
    DirFace,
    Face,
    Motion,
    ObjectAnimDirection,
    ObjectMoveStep,
    ObjectSpecialStep,
    Special,
    Speed,
)

RunT = TypeVar("RunT")


class Mover(Protocol):
    """What a run asks of a mover, and a subclass may override."""

    tile: Any
    face_handler: FaceHandler

    @property
    def motion(self) -> Motion | None: ...

    def is_blocked(self, code: int) -> bool: ...

    def duration_of(self, step: ObjectMoveStep) -> int: ...

    def hooks_named(self, name: str) -> tuple[Hook, ...] | None: ...

    def own_method(self, name: str) -> Hook | None:
        """One of its `on_...` methods; None where no subclass has overridden it."""


class StepRules(Protocol):
    """What rules have to do with a run, beside judging its steps in the mover's own methods."""

    def go_on_waiting(
        self, tries: int, step: ObjectMoveStep, tile: Any, run: Any
    ) -> Awaitable[int]:
        """In place of `on_step_start`, for a step that has found its way closed so often."""

    def motion_begun(self, start: int, duration: int) -> None: ...

    def rest(self) -> Awaitable[None] | None:
        """What an endless run has to wait for before its next step, if anything."""

    def pass_turn(self) -> Awaitable[None] | None:
        """What spends one turn without a step; None for a mover that does not move by turns."""

    def run_stopped(self) -> None: ...

    def run_closed(self) -> None: ...

    def withdraw(self) -> None:
        """A restore goes back to a time when the mover had no rules."""


class Stepper(Generic[RunT]):
    """Held by a mover in one attribute, so that none of these names is taken from a subclass."""

    __slots__ = (
        "anim", "face", "free_since", "loop_from", "may_rest", "move", "mover", "patrols",
        "planned", "rules", "run", "scheduler", "speed", "timing",
    )  # fmt: skip

    def __init__(self, mover: Mover, scheduler: Scheduler) -> None:
        self.mover, self.scheduler = mover, scheduler
        self.face = FaceDirection(mover.tile.get_current_face_direction())
        self.move = FaceDirection.UNKNOWN
        self.anim = ObjectAnimDirection.FORWARD
        self.speed: float = 100
        # No list while nothing is planned, since most tiles are at rest.
        self.planned: list[ObjectMoveStep] | tuple[()] = ()
        self.loop_from: int | None = None
        self.patrols = False
        """Whether the planned run is to wait where it is blocked."""
        self.run: RunT | None = None
        self.free_since = 0
        self.timing: tuple[int, ObjectMoveStep, int, int] | None = None
        """The code, step, start and duration of the step in progress."""
        self.rules: StepRules | None = None
        self.may_rest = False
        """Whether its rules ever hold an endless run back, and so are worth asking."""

    def plan(self, steps: list[ObjectMoveStep]) -> None:
        """Add steps to the next run."""
        self.planned = planned = self.planned or []
        planned += steps

    def plain_steps(self, run: RunT) -> PlainSteps | None:
        """What makes a run's plain steps in C, if this mover can have any."""
        return None

    def prepare(self, step: ObjectMoveStep) -> None:
        """Take the direction, facing, speed or animation that a step brings."""
        match step:
            case Dir():
                self.move = self.face = step.move
            case Special(direction=ObjectSpecialStep.FORWARD):
                self.move = self.face
            case Special():
                self.move = self.mover.face_handler.opposite(self.face)
            case DirFace():
                self.move, self.face = step.move, step.face
            case Face():
                self.face = step.value
            case Speed():
                self.speed = step.value
            case AnimDir():
                self.anim = step.dir

    def begin_motion(self, code: int, step: ObjectMoveStep, start: int) -> int:
        """Begin a step on the world's clock, and return the time of its end."""
        mover = self.mover
        duration = 0 if code and mover.is_blocked(code) else mover.duration_of(step)
        self.timing = code or 0, step, start, duration
        self.show()
        if self.rules is not None:
            self.rules.motion_begun(start, duration)
        return start + duration

    def land(self, step: ObjectMoveStep, cell: Cell) -> None:
        """Write the cell on which a step ends."""
        tile, (x, y) = self.mover.tile, cell
        if x != tile.x or y != tile.y:
            tile.set_pos(x, y)
        self.timing = None

    def end_motion(self) -> None:
        """Give up the step in progress, if there is one."""
        if self.timing is not None:
            self.timing = None
            self.show()

    def close_run(self) -> None:
        """Free all that the run took, however it ends."""
        self.end_motion()

    def show(self) -> None:
        """Tell views that the step in progress is another, or none."""
