"""The chained methods with which a mover's next run is planned."""

from __future__ import annotations

from collections.abc import Iterable
from operator import index
from typing import TYPE_CHECKING, Self

from ..._unpromised import Internal
from ...grid import FaceDirection, GridTile
from ...paths import PathGoal
from .controller import MoverController
from .plans import MAX_STEPS, Plan
from .route_steps import BUDGET, TIMEOUT, Follow, MoveTo, Wander, WhenBlocked
from .stepper import Stepper
from .steps import (
    DIRS,
    AnimDir,
    Dir,
    DirFace,
    Face,
    Jump,
    ObjectAnimDirection,
    ObjectMoveStep,
    ObjectSpecialStep,
    Pause,
    Special,
    Speed,
    Teleport,
    checked_steps,
    speed_of,
)


class Planner:
    """Collects steps until `start()` takes them.

    Routes run on a tile that was added to a `Realm`. Their times are seconds, or turns for a
    walker that moves by turns.
    """

    if not TYPE_CHECKING:  # Only one base may have slots, so the mover has this one.
        __slots__ = ()
    stepper: Internal[Stepper[MoverController]]

    def step(self, direction: FaceDirection, count: int = 1) -> Self:
        """Plan to walk `count` cells, facing that way."""
        return self._plan(DIRS.get(direction) or Dir(direction), count)

    def step_face(self, move: FaceDirection, face: FaceDirection, count: int = 1) -> Self:
        """Plan to walk `count` cells towards `move` while facing `face`."""
        return self._plan(DirFace(move, face), count)

    def forward(self, count: int = 1) -> Self:
        """Plan to walk `count` cells the way that it then faces."""
        return self._plan(Special(ObjectSpecialStep.FORWARD), count)

    def backward(self, count: int = 1) -> Self:
        """Plan to back away by `count` cells, keeping the facing."""
        return self._plan(Special(ObjectSpecialStep.BACKWARD), count)

    def face(self, direction: FaceDirection) -> Self:
        """Plan to turn on the spot."""
        return self._plan(Face(direction))

    def tp(self, x: int, y: int, rel: bool = False) -> Self:
        """Plan to teleport to a cell, or by an offset if `rel`."""
        return self._plan(Teleport(x, y, rel))

    def jump(self, x: int, y: int, rel: bool = False) -> Self:
        """Plan to jump to a cell, or by an offset if `rel`."""
        return self._plan(Jump(x, y, rel))

    def pause(self, seconds: float) -> Self:
        """Plan to stand still for some seconds; by turns, for as many turns."""
        return self._plan(Pause(seconds))

    def cells_per_second(self, speed: float) -> Self:
        """Plan to walk `speed` cells a second from then on. A new mover walks 10."""
        return self._plan(speed_of(speed))

    def speed(self, value: float) -> Self:
        """Plan to take `value` milliseconds a cell from then on.

        Prefer `ObjectMover.cells_per_second`, in which more is faster.
        """
        return self._plan(Speed(value))

    def anim_dir(self, direction: ObjectAnimDirection) -> Self:
        """Plan to play walk frames forwards or backwards from then on."""
        return self._plan(AnimDir(direction))

    def move_to(
        self,
        x: int,
        y: int,
        *,
        arrive: PathGoal = PathGoal.AT,
        when_blocked: WhenBlocked = WhenBlocked.REROUTE,
        timeout: float | None = TIMEOUT,
        diagonal: bool = False,
        foresee_ice: bool = False,
        max_slides: int | None = None,
        storey: int | None = None,
    ) -> Self:
        """Plan to walk to a cell. If that fails, the run ends with a reason that says how."""
        step = MoveTo(
            x,
            y,
            arrive=arrive,
            when_blocked=when_blocked,
            timeout=timeout,
            diagonal=diagonal,
            foresee_ice=foresee_ice,
            max_slides=max_slides,
            storey=storey,
        )
        return self._plan(step)

    def follow(
        self,
        target: GridTile | None = None,
        *,
        distance: int = 1,
        until_reached: bool = False,
        when_blocked: WhenBlocked = WhenBlocked.REROUTE,
        timeout: float | None = None,
        budget: int = BUDGET,
        diagonal: bool = False,
        foresee_ice: bool = False,
    ) -> Self:
        """Plan to keep near a tile, or the hero, searching at most `budget` cells a tick."""
        step = Follow(
            target,
            distance=distance,
            until_reached=until_reached,
            when_blocked=when_blocked,
            timeout=timeout,
            budget=budget,
            diagonal=diagonal,
            foresee_ice=foresee_ice,
        )
        return self._plan(step)

    def wander(
        self,
        radius: int | None = None,
        *,
        count: int | None = None,
        pause: float = 0.0,
        diagonal: bool = False,
    ) -> Self:
        """Plan to try `count` random steps, or to go on for ever, with a `pause` after each."""
        return self._plan(Wander(radius, count=count, pause=pause, diagonal=diagonal))

    def push(self, steps: Iterable[ObjectMoveStep]) -> Self:
        """Plan ready-made steps. A `Plan` that loops is repeated until the run is stopped."""
        checked = checked_steps(tuple(steps))
        if isinstance(steps, Plan) and steps.loop:
            self.stepper.loop_from, self.stepper.patrols = len(self.stepper.planned), steps.patrol
        self.stepper.plan(list(checked))
        return self

    def loop(self) -> Self:
        """Make the next run repeat all its planned steps until it is stopped."""
        self.stepper.loop_from = 0
        return self

    def patrol(self) -> Self:
        """As `loop`, but a walker waits where it is blocked, and goes on when its way is free."""
        self.stepper.patrols = True
        return self.loop()

    def clear(self) -> Self:
        """Drop the planned steps. A run in progress keeps its own."""
        it = self.stepper
        it.planned, it.loop_from, it.patrols = (), None, False
        return self

    def _plan(self, step: ObjectMoveStep, count: int = 1) -> Self:
        if not 0 <= index(count) <= 10 * MAX_STEPS:
            raise ValueError(f"count must be from 0 to {10 * MAX_STEPS:,}, not {count}")
        self.stepper.plan([step] * count)
        return self
