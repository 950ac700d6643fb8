"""The grid's tiles with movers, and the floor that makes them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ..._unpromised import internal
from ...grid import Cell, DynamicLayer, FaceDirection, GridFloor, GridTile
from ...world._texts import adds_nothing
from .controller import MoverController
from .mover import ObjectMover
from .quiet_steps import step_on_quietly
from .steps import AnimDir, Dir, ObjectMoveStep, Speed

if TYPE_CHECKING:
    from .._rules.hero_config import HeroState
    from .._rules.walker import Walker


class DynamicTile(GridTile):
    """A tile that can move. It comes from its layer's `create_dynamic` or `transfer_to_dynamic`."""

    __slots__ = ("_former_walker", "_mover", "_walker")

    def __init__(self, layer: DynamicLayer[Any], id: int, num: int, x: int, y: int) -> None:
        super().__init__(layer, id, num, x, y)
        self._mover: DynamicTileMover | None = None
        self._walker: Walker | None = None
        # The one that a restore took away, and that a later one may bring back.
        self._former_walker: Walker | None = None

    @property
    def walker(self) -> Walker | None:
        """What `Realm.add` made of it; None if it follows no rules."""
        return self._walker

    @property
    def mover(self) -> DynamicTileMover:
        """Its mover, which is always the same one."""
        if self._mover is None:
            self._mover = self.create_mover()
        return self._mover

    @property
    @internal
    def step_end(self) -> int:
        """When its step in progress lands; 0 if it has none. This makes no mover."""
        timing = None if self._mover is None else self._mover._timing
        return 0 if timing is None else timing[2] + timing[3]

    def create_mover(self) -> DynamicTileMover:
        """Override to give tiles a mover of another class. Called once, on first use."""
        return DynamicTileMover(self)

    @property
    def face_direction(self) -> FaceDirection:
        """The way that it faces, which is its mover's facing."""
        return self._face if self._mover is None else self._mover._face

    def step(self, direction: FaceDirection, count: int = 1) -> MoverController | None:
        """Plan to walk `count` cells, and start. While moving: plan nothing and return None."""
        mover = self.mover
        return None if mover.moving or self._deleted else mover.step(direction, count).start()

    def snapshot(self) -> dict[str, Any]:
        """Its state and its mover's as plain data."""
        return super().snapshot() | {"mover": {} if self._mover is None else self._mover.snapshot()}

    def _fingerprint(self) -> object:
        mover = self._mover
        if not adds_nothing(type(self), DynamicTile):
            return None
        if mover is None:
            return self._id, self._num, self._x, self._y, self._face
        inner = mover._fingerprint()
        return inner and (self._id, self._num, self._x, self._y, inner)

    def _restore(self, data: dict[str, Any]) -> None:
        """Take the mover's part of a snapshot. The grid has written the rest."""
        from .._rules.hero import HeroMover

        state = data["mover"]
        if "kind" in state:
            HeroMover.of(self)
        elif isinstance(self._mover, HeroMover):
            self._mover._become_plain()
        if state or self._mover is not None:
            self.mover.restore(state)
        if "step" in state and self.num_facing(self._face) != self._num:
            self.set_face_direction(self._face)  # The number would have followed on landing.

    def _turn(self, face: FaceDirection) -> None:
        self._face = face
        if self._mover is not None:
            self._mover._face = face

    def _on_removed(self) -> None:
        if self._mover is not None and self._mover._controller is not None:
            self._mover._controller.cancel()
        if self._walker is not None:
            self._walker._on_removed()


class DynamicTileMover(ObjectMover[DynamicTile]):
    """A dynamic tile's mover: eight directions, and no check of bounds or collisions."""

    # Only a `HeroMover` fills it. It is here so that a mover in use can become one.
    __slots__ = ("_hero",)
    _hero: HeroState

    def __init__(self, tile: DynamicTile) -> None:
        super().__init__(tile, world=tile._layer._floor.world)
        self._scheduler = tile._layer._floor._scheduler

    def start(self) -> MoverController | None:
        """As on any mover. Also None once the tile is deleted."""
        return None if self.tile._deleted else super().start()

    def set_face_dir(self, direction: FaceDirection) -> None:
        """Set the facing now. The tile's number follows only on the next step."""
        tile = self.tile
        if not tile._deleted:
            tile._layer._update(tile, tile._num, FaceDirection(direction))
        super().set_face_dir(direction)

    def _fingerprint(self) -> object:
        return self._at_rest() if adds_nothing(type(self), DynamicTileMover) else None

    def _at_rest(self) -> object:
        """All that its facing and snapshot are made from. None if it has steps that may change."""
        run = self._controller
        if self._planned or self._timing is not None or (run and run._resting is None):
            return None
        waiting = run and (run._resting, len(run._queue), run._reason)
        return self._face, self._move, self._anim, self._speed, self._loop_from, waiting

    def _refusal(self) -> Exception:
        if self.tile._deleted:
            return RuntimeError(f"{self.tile!r} was deleted or turned static, and cannot move")
        return super()._refusal()

    def target_of(self, step: ObjectMoveStep) -> Cell:
        """Where the current step leads from the tile's cell, if nothing blocks it."""
        if type(step) is not Dir:
            return super().target_of(step)
        tile, (dx, dy) = self.tile, self.face_handler.movement(self._move)
        return tile._x + dx, tile._y + dy

    def _locate(self) -> Cell:
        return self.tile._x, self.tile._y

    def _write(self, step: ObjectMoveStep, cell: Cell) -> None:
        tile, face = self.tile, self._face
        layer = tile._layer
        if (face is not tile._face or layer._binder) and not isinstance(step, (Speed, AnimDir)):
            layer._update(tile, tile.num_facing(face), face)
            if tile._deleted:  # By a hook on the turn.
                return
        layer.set_dynamic_pos(tile, cell[0], cell[1])

    def _begin_motion(self, code: int, step: ObjectMoveStep, start: int) -> int:
        duration = 0 if code and self.is_blocked(code) else self.duration_of(step)
        self._timing = code or 0, step, start, duration
        self._show()
        return start + duration

    def _end_motion(self) -> None:
        self._timing = None
        self._show()

    def _step_on_quietly(self, now: int) -> int:
        is_plain = type(self) is DynamicTileMover and type(self.tile) is DynamicTile
        return step_on_quietly(self, now) if is_plain else 0

    def _show(self) -> None:
        tile = self.tile
        layer = tile._layer
        if layer._floor._hooks["on_dynamic_tile_motion"]:
            layer._announce("on_tile_motion", "on_dynamic_tile_motion", tile, self.motion)
        elif hooks := layer._hooks["on_tile_motion"]:
            self._scheduler.tell(hooks, (tile, self._timing and self.motion, layer))

    def _close_run(self) -> None:
        # A step that was given up has still turned the tile.
        tile = self.tile
        if self._face is not tile._face and not tile._deleted:
            tile._layer.set_dynamic_direction(tile, self._face)
        super()._close_run()


class Floor(GridFloor[DynamicTile]):
    """Named static layers in z-order, each with a dynamic layer of tiles that can move."""

    tile_type = DynamicTile
