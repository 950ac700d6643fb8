"""The grid's tiles with movers, and the floor that makes them."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from heapq import heappush
from operator import index
from typing import TYPE_CHECKING, Any, Protocol

from ..._unpromised import internal
from ...grid import (
    Cell,
    Dir8FaceHandler,
    DynamicLayer,
    FaceDirection,
    FaceHandler,
    GridFloor,
    GridTile,
    RoleFaceBinder,
)
from ...paths._internal import core
from ...world import Hookable, Journal, Task, World
from ...world._internal import SECOND, Scheduler, made_from
from .controller import MoverController
from .mover import ObjectMover
from .plain_steps import PlainSteps
from .stepper import Stepper
from .steps import DIRS, AnimDir, Dir, DirFace, Motion, ObjectMoveStep, Slide, Special, Speed

if TYPE_CHECKING:
    # Only to annotate the released `tile.walker`. The code here knows it as a `CellIndex`.
    from .._rules.realm import Walker

MOVER_KINDS: dict[str, Callable[[DynamicTile], object]] = {}
"""By the "kind" in a mover's snapshot: what turns a tile's mover into one of that kind."""


class CellIndex(Protocol):
    """A record of a tile's cell that has to be right before any hook or journal reader runs."""

    def before_move(self) -> None: ...

    def after_move(self) -> None: ...

    def after_removal(self) -> None: ...


class DynamicTile(GridTile):
    """A tile that can move. It comes from its layer's `create_dynamic` or `transfer_to_dynamic`."""

    __slots__ = ("_mover", "_sprite", "_walker")

    def __init__(self, layer: DynamicLayer[Any], id: int, num: int, x: int, y: int) -> None:
        super().__init__(layer, id, num, x, y)
        self._mover: DynamicTileMover | None = None
        self._walker: CellIndex | None = None
        self._sprite: Any = None

    @property
    def walker(self) -> Walker | None:
        """What `Realm.add` made of it; None if it follows no rules."""
        return self._walker  # type: ignore[return-value]

    @property
    def mover(self) -> DynamicTileMover:
        """Its mover, which is always the same one."""
        if self._mover is None:
            self._mover = self.create_mover()
        return self._mover

    def create_mover(self) -> DynamicTileMover:
        """Override to give tiles a mover of another class. Called once, on first use."""
        return DynamicTileMover(self)

    @property
    def face_direction(self) -> FaceDirection:
        """The way that it faces, which is its mover's facing."""
        return self._face if self._mover is None else self._mover.stepper.face

    def step(self, direction: FaceDirection, count: int = 1) -> MoverController | None:
        """Plan to walk `count` cells, and start. While moving: plan nothing and return None."""
        mover = self.mover
        if mover.controller is not None:
            mover.controller.land_if_due()
        return None if mover.moving or self._deleted else mover.step(direction, count).start()

    @made_from("_mover.stepper.face", inside=["_mover"])
    def snapshot(self) -> dict[str, Any]:
        """Its state and its mover's as plain data."""
        return super().snapshot() | {"mover": {} if self._mover is None else self._mover.snapshot()}

    @property
    @internal
    def step_end(self) -> int:
        """When its step in progress lands; 0 if it has none. This makes no mover."""
        timing = None if self._mover is None else self._mover.stepper.timing
        return 0 if timing is None else timing[2] + timing[3]

    @property
    @internal
    def landed_face(self) -> FaceDirection:
        """The facing that the grid knows. Its mover turns as a step begins, this as it lands."""
        return self._face

    @property
    @internal
    def grid_sprite(self) -> Any:
        """What draws it while it has no node, or None. Plain steps tell it of themselves."""
        return self._sprite

    @grid_sprite.setter
    def grid_sprite(self, sprite: Any) -> None:
        self._sprite = sprite

    @internal
    def set_walker(self, walker: CellIndex | None) -> None:
        """Tell this of its moves from now on, or nobody."""
        self._walker = walker

    @internal
    def land_step(self, step: ObjectMoveStep, face: FaceDirection, cell: Cell) -> None:
        """Take the facing and the cell with which a step ends."""
        layer = self._layer
        if (face is not self._face or layer.face_binder) and not isinstance(step, (Speed, AnimDir)):
            self.change_look(self.num_facing(face), face)
            if self._deleted:  # By a hook on the turn.
                return
        self.move_within(layer, (index(cell[0]), index(cell[1])))

    @internal
    def is_idle(self, now: int) -> bool:
        if self._mover is None:
            return True
        it, walker = self._mover.stepper, self.walker
        is_at_rest = it.run is None and it.timing is None and not it.planned
        return is_at_rest and it.free_since <= now and not (walker and walker.last_blocked)

    @internal
    def finish_restore(self, data: dict[str, Any]) -> None:
        state = data["mover"]
        if "kind" in state:
            if make := MOVER_KINDS.get(str(state["kind"])):
                make(self)
        elif self._mover is not None and self._mover.stepper.rules is not None:
            self._mover.stepper.rules.withdraw()
        if state or self._mover is not None:
            self.mover.restore(state)
        if "step" in state and self.num_facing(self._face) != self._num:
            self.set_face_direction(self._face)  # The number would have followed on landing.

    def _turn(self, face: FaceDirection) -> None:
        self._face = face
        if self._mover is not None:
            self._mover.stepper.face = face

    def _before_move(self) -> None:
        if self._walker is not None:
            self._walker.before_move()

    def _after_move(self) -> None:
        if self._walker is not None:
            self._walker.after_move()

    def _on_new_layer(self) -> None:
        if self._mover is not None:
            _suit_board(self._mover)

    def _on_removed(self) -> None:
        if self._mover is not None and (run := self._mover.stepper.run) is not None:
            run.cancel()
        if self._walker is not None:
            self._walker.after_removal()


class _TileStepper(Stepper[MoverController]):
    __slots__ = ()

    def plain_steps(self, run: MoverController) -> PlainSteps | None:
        tile = self.mover.tile
        if not self.scheduler.timed or not _steps_as_usual(type(tile)):
            return None
        _teach_c()
        self.scheduler.look_ahead, world = core.warm_steps, tile.layer.map_layer.floor.world
        return PlainSteps(self.scheduler, run, tile, round(1 / world.tick_rate * SECOND))

    def land(self, step: ObjectMoveStep, cell: Cell) -> None:
        self.mover.tile.land_step(step, self.face, cell)
        if self.scheduler.timed:
            self.timing = None
            self.show()

    def close_run(self) -> None:
        if self.rules is not None:
            self.rules.run_closed()
        # A step that was given up has still turned the tile.
        tile = self.mover.tile
        if self.face is not tile.landed_face and not tile.deleted:
            tile.layer.set_dynamic_direction(tile, self.face)
        self.end_motion()

    def show(self) -> None:
        tile = self.mover.tile
        if (layer := tile.layer).has_motion_hooks():
            layer.tell_hooks("on_tile_motion", tile, self.timing and self.mover.motion)


class DynamicTileMover(ObjectMover[DynamicTile]):
    """A dynamic tile's mover: eight directions, and no check of bounds or collisions."""

    # Only a `HeroMover` fills it. It is here so that a mover in use can become one.
    __slots__ = ("_hero",)

    def __init__(self, tile: DynamicTile) -> None:
        super().__init__(tile)
        _suit_board(self)

    def start(self) -> MoverController | None:
        """As on any mover. Also None once the tile is deleted."""
        return None if self.tile.deleted else super().start()

    def set_face_dir(self, direction: FaceDirection) -> None:
        """Set the facing now. The tile's number follows only on the next step."""
        if not self.tile.deleted:
            self.tile.change_look(self.tile.num, FaceDirection(direction))
        super().set_face_dir(direction)

    def target_of(self, step: ObjectMoveStep) -> Cell:
        """Where the current step leads from the tile's cell, if nothing blocks it."""
        if type(step) is not Dir:
            return super().target_of(step)
        tile, (dx, dy) = self.tile, self.face_handler.movement(self.stepper.move)
        # Two calls fewer, up to three times a step: see `MoverController._walk`.
        return tile._x + dx, tile._y + dy  # noqa: SLF001

    def _steps_to(self, cell: Cell) -> int:
        tile = self.tile
        return tile.layer.map_layer.floor.board.distance((tile.x, tile.y), cell, diagonal=True)

    def _make_stepper(self, world: World | None) -> Stepper[MoverController]:
        return _TileStepper(self, self.tile.layer.map_layer.floor.scheduler)

    def _refusal(self) -> Exception:
        if self.tile.deleted:
            return RuntimeError(f"{self.tile!r} was deleted or turned static, and cannot move")
        return super()._refusal()


_NOT_IN_A_STEP = frozenset(("create_mover", "snapshot", "_restore"))


def _steps_as_usual(kind: type) -> bool:
    """Whether a class of tiles overrides nothing that a step might call."""
    if kind is DynamicTile:
        return True
    own = {name for it in kind.__mro__ if it not in DynamicTile.__mro__ for name in vars(it)}
    overrides = {name for name in own - _NOT_IN_A_STEP if not name.startswith("__")}
    return issubclass(kind, DynamicTile) and not any(hasattr(DynamicTile, it) for it in overrides)


@cache
def _teach_c() -> None:
    """Not on import, since set-up imports the kit before it has compiled the C."""
    named: tuple[Any, ...] = (
        Hookable, Journal, Scheduler, Task, heappush, DynamicLayer, RoleFaceBinder, Dir8FaceHandler,
        DynamicTile, DynamicTileMover, Stepper, MoverController, PlainSteps, Dir, DirFace, Special,
        Slide, Speed, AnimDir, Motion,
    )  # fmt: skip
    others = {"directions": tuple(FaceDirection), "BoardFaces": _BoardFaces, "DIRS": DIRS}
    core.learn({it.__name__: it for it in named} | others)


class _BoardFaces(FaceHandler):
    """The directions of a tile among cells that are not square, whose offsets vary."""

    def __init__(self, tile: DynamicTile) -> None:
        self._tile = tile

    def movement(self, direction: FaceDirection) -> Cell:
        tile = self._tile
        x, y = tile.layer.map_layer.floor.board.neighbour((tile.x, tile.y), direction)
        return x - tile.x, y - tile.y


def _suit_board(mover: DynamicTileMover) -> None:
    """Among squares a step never asks the board. A handler of the game's own is left alone."""
    tile = mover.tile
    if (
        not tile.layer.map_layer.floor.board.is_plain
        and type(mover.face_handler) is Dir8FaceHandler
    ):
        mover.face_handler = _BoardFaces(tile)


class Floor(GridFloor[DynamicTile]):
    """Named static layers in z-order, each with a dynamic layer of tiles that can move."""

    tile_type = DynamicTile
