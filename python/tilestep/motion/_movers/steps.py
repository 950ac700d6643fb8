"""The kinds of step, and what a view reads of the one in progress."""

import math
from dataclasses import fields
from enum import Enum, IntEnum
from numbers import Real
from operator import index
from typing import Any, ClassVar

from ..._dataclass import dataclass
from ...grid import Cell, FaceDirection, GridTile

MAX_PAUSE = 86_400
LATER = {"later": True}
"""Marks a field that the first release lacked. A step's data names it, and only if it is set."""


class ObjectMoveType(IntEnum):
    """A step's `type`."""

    DIR = 0
    DIR_FACE = 1
    SPEED = 2
    FACE = 3
    SPECIAL = 4
    ANIM_DIR = 5
    TELEPORT = 6
    JUMP = 7
    ROUTE = 8
    PAUSE = 9


class ObjectSpecialStep(IntEnum):
    """A step along, or against, the facing."""

    FORWARD = 0
    BACKWARD = 1


class ObjectAnimDirection(IntEnum):
    """The order in which walk frames play."""

    FORWARD = 0
    BACKWARD = 1


@dataclass(frozen=True, slots=True)
class ObjectMoveStep:
    """Base of the steps. A mover stays where it is on a kind that it does not know."""

    type: ClassVar[ObjectMoveType]

    def _convert(self, convert: Any, *names: str) -> None:
        # A wrong value fails where the plan is written, and a command's ints become enums again.
        for name in names:
            object.__setattr__(self, name, convert(getattr(self, name)))


@dataclass(frozen=True, slots=True)
class Dir(ObjectMoveStep):
    """Walk one cell and face that way."""

    type = ObjectMoveType.DIR
    move: FaceDirection

    def __post_init__(self) -> None:
        self._convert(FaceDirection, "move")


@dataclass(frozen=True, slots=True)
class DirFace(ObjectMoveStep):
    """Walk one cell towards `move` while facing `face`."""

    type = ObjectMoveType.DIR_FACE
    move: FaceDirection
    face: FaceDirection

    def __post_init__(self) -> None:
        self._convert(FaceDirection, "move", "face")


@dataclass(frozen=True, slots=True)
class Slide(DirFace):
    """A step that slippery ground adds to a run. It pushes nothing and takes no turn."""


@dataclass(frozen=True, slots=True)
class Speed(ObjectMoveStep):
    """Take `value` milliseconds a cell from now on."""

    type = ObjectMoveType.SPEED
    value: float

    def __post_init__(self) -> None:
        if not isinstance(self.value, Real) or not 0 <= self.value < math.inf:
            raise ValueError(f"a speed is zero or more milliseconds a cell, not {self.value!r}")
        self._convert(int if self.value == int(self.value) else float, "value")


@dataclass(frozen=True, slots=True)
class Face(ObjectMoveStep):
    """Turn on the spot."""

    type = ObjectMoveType.FACE
    value: FaceDirection

    def __post_init__(self) -> None:
        self._convert(FaceDirection, "value")


@dataclass(frozen=True, slots=True)
class Special(ObjectMoveStep):
    """Walk one cell forward or backward, and keep the facing."""

    type = ObjectMoveType.SPECIAL
    direction: ObjectSpecialStep

    def __post_init__(self) -> None:
        self._convert(ObjectSpecialStep, "direction")


@dataclass(frozen=True, slots=True)
class AnimDir(ObjectMoveStep):
    """Play walk frames forwards or backwards from now on."""

    type = ObjectMoveType.ANIM_DIR
    dir: ObjectAnimDirection

    def __post_init__(self) -> None:
        self._convert(ObjectAnimDirection, "dir")


@dataclass(frozen=True, slots=True)
class _ToCell(ObjectMoveStep):
    x: int
    y: int
    rel: bool = False

    def __post_init__(self) -> None:
        self._convert(index, "x", "y")
        self._convert(bool, "rel")


@dataclass(frozen=True, slots=True)
class Teleport(_ToCell):
    """Be on a cell at once, or shift by an offset if `rel`."""

    type = ObjectMoveType.TELEPORT


@dataclass(frozen=True, slots=True)
class Jump(_ToCell):
    """Leap to a cell, or by an offset if `rel`."""

    type = ObjectMoveType.JUMP


@dataclass(frozen=True, slots=True)
class Pause(ObjectMoveStep):
    """Stand still for some seconds; by turns, for as many turns. No step hook hears of it."""

    type = ObjectMoveType.PAUSE
    seconds: float

    def __post_init__(self) -> None:
        if not isinstance(self.seconds, Real) or not 0 <= self.seconds <= MAX_PAUSE:
            raise ValueError(f"a pause is from 0 to {MAX_PAUSE:,} seconds, not {self.seconds!r}")
        self._convert(float, "seconds")


WALKING_STEPS = (Dir, DirFace, Special)
DIRS = {direction: Dir(direction) for direction in FaceDirection}


@dataclass(frozen=True, slots=True, init=False)
class Motion:
    """The step in progress. `start` and `duration` are microseconds of the world's time."""

    step: ObjectMoveStep
    origin: Cell
    target: Cell
    start: int
    duration: int

    def __init__(
        self, step: ObjectMoveStep, origin: Cell, target: Cell, start: int, duration: int
    ) -> None:
        # Each shown step makes one, and a frozen dataclass's own `__init__` takes twice as long.
        _set_step(self, step)
        _set_origin(self, origin)
        _set_target(self, target)
        _set_start(self, start)
        _set_duration(self, duration)

    def progress(self, time: int) -> float:
        """How far the step is at a time, such as `world.now`: from 0 to 1."""
        return min(1.0, max(0.0, (time - self.start) / self.duration)) if self.duration else 1.0


_set_step, _set_origin, _set_target, _set_start, _set_duration = (
    vars(Motion)[name].__set__ for name in ("step", "origin", "target", "start", "duration")
)


def speed_of(cells_per_second: float) -> Speed:
    """The step that sets a speed in cells a second."""
    if not isinstance(cells_per_second, Real) or not 0 < cells_per_second <= math.inf:
        raise ValueError(f"a speed is more than zero cells a second, not {cells_per_second!r}")
    return Speed(1000 / cells_per_second)


def checked_steps(steps: tuple[Any, ...]) -> tuple[ObjectMoveStep, ...]:
    """The steps, if all are steps."""
    for step in steps:
        if not isinstance(step, ObjectMoveStep):
            raise TypeError(
                f"expected a step, such as Dir(FaceDirection.UP), not {step!r}; "
                "a mover's push takes one list, a controller's takes the steps one by one"
            )
    return steps


def step_data(step: ObjectMoveStep) -> list[Any]:
    """A step as plain data."""
    if type(step) is Dir:  # Most are, and each undo mark asks for those of all who walk.
        return ["Dir", int(step.move)]
    kind = type(step)
    if (names := _FIELDS.get(kind)) is None:
        names = _FIELDS[kind] = listed_fields(kind)
        _LATER[kind] = [(it.name, it.default) for it in fields(step) if it.metadata == LATER]
    data: list[Any] = [kind.__name__]
    for name in names:
        value = getattr(step, name)
        data.append(value if type(value) in _PLAIN else _plain(value))
    if later := _LATER[kind]:
        named = {name: value for name, usual in later if (value := getattr(step, name)) != usual}
        data += [named] if named else []
    return data


def listed_fields(kind: type[ObjectMoveStep]) -> list[str]:
    """Those whose values a step's data has in a row."""
    return [field.name for field in fields(kind) if field.metadata != LATER]


_LATER: dict[type, list[tuple[str, Any]]] = {}
_FIELDS: dict[type, list[str]] = {}
_PLAIN = frozenset((int, bool, float, type(None)))


def _plain(value: object) -> Any:
    if isinstance(value, Enum):
        return value.value
    return value.id if isinstance(value, GridTile) else value
