"""The mover: runs the planned steps of one object, and holds its facing and speed."""

from __future__ import annotations

from collections.abc import Awaitable, Mapping
from typing import Any, Generic, Protocol, TypeVar

from ...grid import Cell, Dir8FaceHandler, FaceDirection, FaceHandler
from ...world import Hookable, World
from ...world._hooks import Hook
from ...world._scheduler import Scheduler
from .controller import MoverController
from .endings import EndReason
from .planner import Planner
from .resuming import resume
from .steps import (
    WALKING_STEPS,
    AnimDir,
    Dir,
    DirFace,
    Face,
    Jump,
    Motion,
    ObjectAnimDirection,
    ObjectMoveStep,
    ObjectSpecialStep,
    Special,
    Speed,
    Teleport,
    step_data,
)


class ObjectMovable(Protocol):
    """What a mover can move."""

    @property
    def x(self) -> int:
        """The column."""

    @property
    def y(self) -> int:
        """The row."""

    def set_pos(self, x: int, y: int) -> None:
        """Take the cell on which a step lands."""

    def get_current_face_direction(self) -> FaceDirection:
        """The facing with which a new mover starts."""


class MoverBusyError(RuntimeError):
    """`run()` was called on a mover that is moving."""


MovableT = TypeVar("MovableT", bound=ObjectMovable)

_EIGHT_WAYS = Dir8FaceHandler()
_HOOKS = ("on_move_start", "on_move_end", "on_step_start", "on_step_end")
_SETTER_HOOKS = ("on_set_pos", "on_set_face_dir", "on_set_move_dir")


class ObjectMover(Planner, Hookable, Generic[MovableT], hooks=_HOOKS + _SETTER_HOOKS):
    """Plan steps with the chained methods, then `start()` or `await run()`.

    Steps take their time on the clock of `world`, and none without one. A subclass gives its own
    rules in the five `on_...` methods, each plain or async.
    """

    __slots__ = (
        "__weakref__", "_anim", "_controller", "_face", "_free_since", "_loop_from", "_move",
        "_planned", "_scheduler", "_speed", "_timing", "face_handler", "tile",
    )  # fmt: skip

    def __init__(
        self,
        tile: MovableT,
        face_handler: FaceHandler = _EIGHT_WAYS,
        *,
        world: World | None = None,
    ) -> None:
        super().__init__()
        self.tile = tile
        """What it moves."""
        self.face_handler = face_handler
        """Says what each direction means for it."""
        self._scheduler = Scheduler(timed=False) if world is None else world._scheduler
        self._face = FaceDirection(tile.get_current_face_direction())
        self._move = FaceDirection.UNKNOWN
        self._anim = ObjectAnimDirection.FORWARD
        self._speed: float = 100
        self._planned: list[ObjectMoveStep] = []
        self._loop_from: int | None = None
        self._controller: MoverController | None = None
        self._free_since = 0
        self._timing: tuple[int, ObjectMoveStep, int, int] | None = None

    @property
    def moving(self) -> bool:
        """True from `start()` until the run has ended."""
        return self._controller is not None

    @property
    def controller(self) -> MoverController | None:
        """The controller of the run in progress."""
        return self._controller

    @property
    def face_direction(self) -> FaceDirection:
        """The way that it looks."""
        return self._face

    @property
    def move_direction(self) -> FaceDirection:
        """The way of this run's latest walking step; `UNKNOWN` before the first."""
        return self._move

    @property
    def current_speed(self) -> float:
        """Milliseconds a cell; 100 at first."""
        return self._speed

    @property
    def curr_anim_dir(self) -> ObjectAnimDirection:
        """The order in which walk frames play."""
        return self._anim

    @property
    def motion(self) -> Motion | None:
        """In a world, the step in progress: from just before its start hooks until it lands."""
        if self._timing is None:
            return None
        code, step, start, duration = self._timing
        origin = self._locate()
        target = origin if code and self.is_blocked(code) else self.target_of(step)
        return Motion(step, origin, target, start, duration)

    def start(self) -> MoverController | None:
        """Hand the planned steps to a new run, which begins after this returns.

        Returns None, and changes nothing, if the mover is moving.
        """
        if self._controller is not None:
            return None
        steps = self._planned
        cycle = [] if self._loop_from is None else steps[self._loop_from :]
        self.clear()
        self._move = FaceDirection.UNKNOWN
        self._controller = MoverController(self, steps, cycle)
        return self._controller

    async def run(self) -> EndReason:
        """Start, and wait for the end. If it is moving: drop the plan, raise `MoverBusyError`."""
        controller = self.start()
        if controller is None:
            self.clear()
            raise self._refusal()
        return await controller

    def _refusal(self) -> Exception:
        return MoverBusyError(f"{self.tile!r} is moving; await or stop mover.controller first")

    def set_pos(self, x: int, y: int) -> None:
        """Put the object on a cell now. A step in progress goes on from there."""
        self.tile.set_pos(x, y)
        self._scheduler.notify(self._hooks["on_set_pos"], x, y, self.tile, self)

    def set_face_dir(self, direction: FaceDirection) -> None:
        """Set the facing now."""
        self._face = direction = FaceDirection(direction)
        self._scheduler.notify(self._hooks["on_set_face_dir"], direction, self.tile, self)

    def set_move_dir(self, direction: FaceDirection) -> None:
        """Set the move direction now."""
        self._move = direction = FaceDirection(direction)
        self._scheduler.notify(self._hooks["on_set_move_dir"], direction, self.tile, self)

    def on_move_start(self, tile: MovableT, controller: MoverController) -> Awaitable[None] | None:
        """Override: runs before the first step."""
        return None

    def on_move_end(self, tile: MovableT, controller: MoverController) -> Awaitable[None] | None:
        """Override: runs after the last step, however the run ends."""
        return None

    def on_step_start(
        self, step: ObjectMoveStep, tile: MovableT, controller: MoverController
    ) -> Awaitable[int] | int:
        """Override: judge a step and return its code. 0 lets it happen."""
        return 0

    def on_step_end(
        self, code: int, step: ObjectMoveStep, tile: MovableT, controller: MoverController
    ) -> Awaitable[Cell] | Cell:
        """Override: return the cell on which the step lands. The mover writes it."""
        return self._locate() if code and self.is_blocked(code) else self.target_of(step)

    def on_step_settled(
        self,
        before: Cell,
        curr: Cell,
        tile: MovableT,
        step: ObjectMoveStep,
        controller: MoverController,
    ) -> Awaitable[None] | None:
        """Override: runs when the cell has been written."""
        return None

    def is_blocked(self, code: int) -> bool:
        """Whether a step with this code stays where it is and takes no time: any code but 0."""
        return bool(code)

    def target_of(self, step: ObjectMoveStep) -> Cell:
        """Where the current step leads from the object's cell, if nothing blocks it."""
        tile = self.tile
        if isinstance(step, WALKING_STEPS):
            dx, dy = self.face_handler.movement(self._move)
            return tile.x + dx, tile.y + dy
        if isinstance(step, Teleport | Jump):
            return (tile.x + step.x, tile.y + step.y) if step.rel else (step.x, step.y)
        return tile.x, tile.y

    def duration_of(self, step: ObjectMoveStep) -> int:
        """The microseconds that the current step takes, if nothing blocks it."""
        if isinstance(step, WALKING_STEPS):
            return round(self._speed * 1000) if self._move else 0
        if isinstance(step, Jump):
            x, y = self.target_of(step)
            return round(self._speed * 1000) * max(1, abs(x - self.tile.x), abs(y - self.tile.y))
        return 0

    def snapshot(self) -> dict[str, Any]:
        """What differs from a new mover, facing aside, as plain data."""
        run, timing = self._controller, self._timing
        state = {
            "move": int(self._move),
            "anim": int(self._anim),
            "planned": [step_data(step) for step in self._planned],
            "loop_from": self._loop_from is not None and [self._loop_from],
            "run": run is not None and run._snapshot(),
            "step": timing is not None and [int(timing[0]), step_data(timing[1]), *timing[2:]],
        }
        state = {key: value for key, value in state.items() if value}
        return state if self._speed == 100 else state | {"speed": float(self._speed)}

    def restore(self, data: Mapping[str, Any]) -> None:
        """Take the state of a `snapshot`. Its run goes on only if it loops, or is a slide."""
        if self._controller is not None:
            self._controller.cancel()
        self._move = FaceDirection(data.get("move", 0))
        self._anim = ObjectAnimDirection(data.get("anim", 0))
        self._speed = Speed(data["speed"]).value if "speed" in data else 100
        self._planned, self._loop_from, self._timing, self._free_since = [], None, None, 0
        self._resume(data)

    def _resume(self, data: Mapping[str, Any]) -> None:
        resume(self, data, {})

    def _own(self, name: str) -> Hook | None:
        """A subclass's method; None where it is the one here, which a run need not call."""
        method: Hook = getattr(self, name)
        return None if getattr(method, "__func__", None) is getattr(ObjectMover, name) else method

    def _prepare(self, step: ObjectMoveStep) -> None:
        match step:
            case Dir():
                self._move = self._face = step.move
            case Special(direction=ObjectSpecialStep.FORWARD):
                self._move = self._face
            case Special():
                self._move = self.face_handler.opposite(self._face)
            case DirFace():
                self._move, self._face = step.move, step.face
            case Face():
                self._face = step.value
            case Speed():
                self._speed = step.value
            case AnimDir():
                self._anim = step.dir

    def _locate(self) -> Cell:
        return self.tile.x, self.tile.y

    def _write(self, step: ObjectMoveStep, cell: Cell) -> None:
        tile, (x, y) = self.tile, cell
        if x != tile.x or y != tile.y:
            tile.set_pos(x, y)

    def _begin_motion(self, code: int, step: ObjectMoveStep, start: int) -> int:
        duration = 0 if code and self.is_blocked(code) else self.duration_of(step)
        self._timing = code or 0, step, start, duration
        return start + duration

    def _end_motion(self) -> None:
        self._timing = None

    def _step_on_quietly(self, now: int) -> int:
        """Go on to the next step without the run's coroutine, and return its end; or else 0."""
        return 0

    def _rest(self) -> Awaitable[None] | None:
        """What an endless run has to wait for before its next step, if anything."""
        return None

    def _on_stop(self) -> None:
        """Called on `stop()`, for a step that is waiting to begin."""

    def _close_run(self) -> None:
        if self._timing is not None:
            self._end_motion()
