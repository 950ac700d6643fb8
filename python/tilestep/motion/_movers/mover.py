"""The mover: runs the planned steps of one object, and holds its facing and speed."""

from __future__ import annotations

from collections.abc import Awaitable, Mapping
from typing import Any, Generic, Protocol, TypeVar

from ..._unpromised import internal
from ...grid import Cell, Dir8FaceHandler, FaceDirection, FaceHandler
from ...world import Hookable, World
from ...world._internal import Hook, Scheduler, made_from
from .controller import MoverController
from .endings import EndReason
from .planner import Planner
from .resuming import resume
from .stepper import Stepper
from .steps import (
    WALKING_STEPS,
    Jump,
    Motion,
    ObjectAnimDirection,
    ObjectMoveStep,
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

    __slots__ = ("__weakref__", "face_handler", "stepper", "tile")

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
        self.stepper = self._make_stepper(world)

    @property
    def moving(self) -> bool:
        """True from `start()` until the run has ended."""
        return self.stepper.run is not None

    @property
    def controller(self) -> MoverController | None:
        """The controller of the run in progress."""
        return self.stepper.run

    @property
    def face_direction(self) -> FaceDirection:
        """The way that it looks."""
        return self.stepper.face

    @property
    def move_direction(self) -> FaceDirection:
        """The way of this run's latest walking step; `UNKNOWN` before the first."""
        return self.stepper.move

    @property
    def current_speed(self) -> float:
        """Milliseconds a cell; 100 at first."""
        return self.stepper.speed

    @property
    def curr_anim_dir(self) -> ObjectAnimDirection:
        """The order in which walk frames play."""
        return self.stepper.anim

    @property
    def motion(self) -> Motion | None:
        """In a world, the step in progress: from just before its start hooks until it lands."""
        if (timing := self.stepper.timing) is None:
            return None
        code, step, start, duration = timing
        origin = self.tile.x, self.tile.y
        target = origin if code and self.is_blocked(code) else self.target_of(step)
        return Motion(step, origin, target, start, duration)

    def start(self) -> MoverController | None:
        """Hand the planned steps to a new run, which begins after this returns.

        Returns None, and changes nothing, if the mover is moving. A run whose last step lands
        at this very instant is let finish first.
        """
        it = self.stepper
        if it.run is not None and not it.run.land_if_due():
            return None
        steps, patrols = it.planned or [], it.patrols
        cycle = [] if it.loop_from is None else steps[it.loop_from :]
        self.clear()
        it.move = FaceDirection.UNKNOWN
        it.run = MoverController(it, steps, cycle)
        it.run.patrols = patrols
        return it.run

    async def run(self) -> EndReason:
        """Start, and wait for the end. If it is moving: drop the plan, raise `MoverBusyError`."""
        controller = self.start()
        if controller is None:
            self.clear()
            raise self._refusal()
        return await controller

    def set_pos(self, x: int, y: int) -> None:
        """Put the object on a cell now. A step in progress goes on from there."""
        self.tile.set_pos(x, y)
        self.notify_hooks(self.stepper.scheduler, "on_set_pos", x, y, self.tile, self)

    def set_face_dir(self, direction: FaceDirection) -> None:
        """Set the facing now."""
        self.stepper.face = direction = FaceDirection(direction)
        self.notify_hooks(self.stepper.scheduler, "on_set_face_dir", direction, self.tile, self)

    def set_move_dir(self, direction: FaceDirection) -> None:
        """Set the move direction now."""
        self.stepper.move = direction = FaceDirection(direction)
        self.notify_hooks(self.stepper.scheduler, "on_set_move_dir", direction, self.tile, self)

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
        return (
            (self.tile.x, self.tile.y) if code and self.is_blocked(code) else self.target_of(step)
        )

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
            dx, dy = self.face_handler.movement(self.stepper.move)
            return tile.x + dx, tile.y + dy
        if isinstance(step, Teleport | Jump):
            return (tile.x + step.x, tile.y + step.y) if step.rel else (step.x, step.y)
        return tile.x, tile.y

    def duration_of(self, step: ObjectMoveStep) -> int:
        """The microseconds that the current step takes, if nothing blocks it."""
        it = self.stepper
        if isinstance(step, WALKING_STEPS):
            return round(it.speed * 1000) if it.move else 0
        if isinstance(step, Jump):
            x, y = self.target_of(step)
            return round(it.speed * 1000) * max(1, self._steps_to((x, y)))
        return 0

    @made_from(
        *(
            f"stepper.{it}"
            for it in ("move", "anim", "speed", "loop_from", "patrols", "run.rest_stamp")
        ),
        while_empty=["stepper.timing", "stepper.planned"],
    )
    def snapshot(self) -> dict[str, Any]:
        """What differs from a new mover, facing aside, as plain data."""
        it = self.stepper
        state: dict[str, Any] = {"move": int(it.move)} if it.move else {}
        if it.anim:
            state["anim"] = int(it.anim)
        if it.planned:
            state["planned"] = list(map(step_data, it.planned))
        if it.loop_from is not None:
            state["loop_from"] = [it.loop_from]
        if it.patrols:
            state["patrols"] = it.patrols
        if it.run is not None:
            state["run"] = it.run.state()
        if (timing := it.timing) is not None:
            state["step"] = [int(timing[0]), step_data(timing[1]), *timing[2:]]
        if it.speed != 100:
            state["speed"] = float(it.speed)
        return state

    def restore(self, data: Mapping[str, Any]) -> None:
        """Take the state of a `snapshot`. Its run goes on only if it loops, or is a slide."""
        it = self.stepper
        if it.run is not None:
            it.run.cancel()
        it.move = FaceDirection(data.get("move", 0))
        it.anim = ObjectAnimDirection(data.get("anim", 0))
        it.speed = Speed(data["speed"]).value if "speed" in data else 100
        it.planned, it.loop_from, it.timing, it.free_since = (), None, None, 0
        it.patrols = False
        self._resume(data)

    @internal
    def own_method(self, name: str) -> Hook | None:
        """A subclass's `on_...` method; None where it is the one here, which does nothing."""
        method: Hook = getattr(self, name)
        return None if getattr(method, "__func__", None) is getattr(ObjectMover, name) else method

    def _steps_to(self, cell: Cell) -> int:
        return max(abs(cell[0] - self.tile.x), abs(cell[1] - self.tile.y))

    def _make_stepper(self, world: World | None) -> Stepper[MoverController]:
        return Stepper(self, Scheduler(timed=False) if world is None else world.scheduler)

    def _resume(self, data: Mapping[str, Any]) -> None:
        resume(self.stepper, data, {})

    def _refusal(self) -> Exception:
        return MoverBusyError(f"{self.tile!r} is moving; await or stop mover.controller first")
