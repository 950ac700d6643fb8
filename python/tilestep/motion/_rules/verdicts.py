"""The one place that says whether a step may happen. Nothing here changes anything."""

from __future__ import annotations

from collections.abc import Callable

from ..._dataclass import dataclass
from ...grid import Cell, FaceDirection
from ...paths import Diagonals
from ...paths._internal import core
from .._movers.steps import WALKING_STEPS, Face, Jump, ObjectMoveStep, Slide, Teleport
from .._movers.tiles import DynamicTile
from .footprints import cells_ahead, corners
from .obstacles import Obstacles, end_storey
from .occupancy import Occupant, Pushing, Verdict
from .party import Party
from .player_moves import PlayerMoves
from .top import (
    Blocked,
    BlockReason,
    HeroMoveCode,
    HeroMoverConfig,
    HeroMoveTopHandler,
    HeroMoveTopImpl,
    handler_kind,
)
from .triggers import TriggerEvent, Triggers
from .turns import Turns

# The verdicts of `judge_step` in paths/native/map.h.
_FREE, _BOUNDS, _TERRAIN, _OCCUPIED = range(4)
_USUAL_CONFIG = HeroMoverConfig()


@dataclass(frozen=True, slots=True)
class Referee:
    """What the walkers of one realm share. `top` is its default top implementation."""

    turns: Turns
    moves: PlayerMoves
    triggers: Triggers
    top: HeroMoveTopImpl
    on_blocked: Callable[[Occupant, Blocked], object]
    party: Party

    def code_for(
        self, walker: Occupant, blocked: Blocked | None, origin: Cell, target: Cell
    ) -> HeroMoveCode:
        """By the default rules a blocked step is a hit if it meets a walker or a hit trigger."""
        if blocked is None:
            return HeroMoveCode.STEP
        is_hit = blocked.reason is BlockReason.OCCUPIED or self.hits_trigger(walker, origin, target)
        return HeroMoveCode.HIT if is_hit else HeroMoveCode.CANNOT_MOVE

    def hits_trigger(self, walker: Occupant, origin: Cell, target: Cell) -> bool:
        """Whether running into a cell would set anything off."""
        cells = cells_ahead(origin, target, walker.size)
        return bool(self.triggers.at(walker, TriggerEvent.HIT, cells, FaceDirection.UNKNOWN))


class Judge:
    """Judges the steps of one tile, which is no `walker` until a realm has added it."""

    __slots__ = ("config", "referee", "tile", "top", "walker")

    referee: Referee
    """That of the walker's realm, and unset without a walker."""

    def __init__(self, tile: DynamicTile) -> None:
        self.tile, self.config = tile, _USUAL_CONFIG
        self.top: HeroMoveTopImpl | None = None
        self.walker: Occupant | None = None

    def judge(
        self, step: ObjectMoveStep, target: Cell, direction: FaceDirection, *, push: bool = True
    ) -> Verdict:
        """The verdict on a step from the tile's cell. Without `push`, no box gives way."""
        tile, top, walker = self.tile, self.top, self.walker
        origin, walks = (tile.x, tile.y), isinstance(step, WALKING_STEPS)
        verdict = Verdict(
            origin, target, direction, tile.face_direction, tile.layer, isinstance(step, Slide),
            self.config.ignore_terrain,
        )  # fmt: skip
        if top is None:
            return _refused(verdict, HeroMoveCode.STOP, BlockReason.RULE)
        if not walks and not isinstance(step, Teleport | Jump):
            return verdict
        if walks and walker and top is self.referee.top and self._judge_in_c(walker, verdict, push):
            return verdict
        if walker:
            verdict.direction = walker.occupancy.map.board.way(origin, direction)
            verdict.storey = end_storey(walker, origin, target, walks)
        inside = self._is_inside(top, verdict)
        if not inside and not self.config.allow_out_bound:
            return _refused(verdict, HeroMoveCode.CANNOT_MOVE, BlockReason.BOUNDS)
        if verdict.ignores_terrain:
            return verdict
        if walks:
            self._judge_walk(top, verdict, push)
        elif not inside:
            return _refused(verdict, HeroMoveCode.STOP, BlockReason.BOUNDS)
        elif walker and (found := Obstacles(walker, origin, target, None, False).collision()):
            verdict.code, verdict.blocked = HeroMoveCode.CANNOT_MOVE, found
        return verdict

    def handler(self, verdict: Verdict, *, push: bool = True) -> HeroMoveTopHandler:
        """A step as a top implementation is told of it."""
        it, floor = verdict, verdict.layer.map_layer.floor
        return handler_kind(push)(
            it.origin,
            it.target,
            it.direction,
            floor.name,
            it.face,
            floor.world,
            self.tile,
            it.sliding,
        )

    def has_effect(self, walker: Occupant, step: ObjectMoveStep, verdict: Verdict) -> bool:
        """Whether a step moves, turns on purpose, or is a hit that sets something off."""
        if verdict.code is HeroMoveCode.HIT:
            referee = self.referee
            is_usual = self.top is referee.top and not referee.turns.binds(walker)
            return not is_usual or referee.hits_trigger(walker, verdict.origin, verdict.target)
        moves = verdict.origin != verdict.target
        return verdict.code is HeroMoveCode.STEP and (moves or isinstance(step, Face))

    def _judge_in_c(self, walker: Occupant, verdict: Verdict, push: bool) -> bool:
        """Complete the verdict on a walk by the default rules. False if the C cannot."""
        origin, target, direction = verdict.origin, verdict.target, verdict.direction
        reason, ground = core.judge_walk(walker, origin, target, direction), walker.occupancy.map
        if reason is None or reason == _BOUNDS:
            return False
        if verdict.ignores_terrain:
            return True
        is_side = direction in ground.board.sides
        if reason == _FREE:
            if not is_side and ground.diagonals() is not Diagonals.CORNER_CUTTING:
                verdict.swept = corners(ground.board, origin, target, walker.size)
            return True
        if not is_side or (push and walker.pushing is not Pushing.NONE):
            return False
        if reason == _TERRAIN:
            verdict.blocked = Blocked(BlockReason.TERRAIN, target)
        else:
            others = (it.tile for it in walker.occupancy.at(target) if walker.collides_with(it))
            verdict.blocked = Blocked(BlockReason.OCCUPIED, target, next(others, None))
        verdict.code = self.referee.code_for(walker, verdict.blocked, origin, target)
        return True

    def _is_inside(self, top: HeroMoveTopImpl, verdict: Verdict) -> bool:
        (x, y), (width, height) = verdict.target, self.walker.size if self.walker else (1, 1)
        floor = verdict.layer.map_layer.floor.name
        return top.in_bound(x, y, floor) and (
            width == height == 1 or top.in_bound(x + width - 1, y + height - 1, floor)
        )

    def _judge_walk(self, top: HeroMoveTopImpl, verdict: Verdict, push: bool) -> None:
        walker, origin, target = self.walker, verdict.origin, verdict.target
        is_usual = walker is not None and top is self.referee.top
        if not is_usual:
            predicate, handler = top.predicate(), self.handler(verdict, push=push)
            if not predicate.can_pass(handler):
                _refused(verdict, HeroMoveCode.CANNOT_MOVE, BlockReason.RULE)
            elif predicate.should_hit(handler):
                _refused(verdict, HeroMoveCode.HIT, BlockReason.RULE)
        if walker is None:
            return
        if not (is_usual or verdict.code) and meets_nothing(
            walker, origin, target, verdict.direction
        ):
            return
        met = Obstacles(walker, origin, target, verdict.direction, push and not verdict.sliding)
        if is_usual or verdict.code:
            verdict.blocked = met.obstruction() or verdict.blocked
        if is_usual:
            verdict.code = self.referee.code_for(walker, verdict.blocked, origin, target)
        if verdict.code:
            return
        if found := met.collision():
            verdict.code, verdict.blocked = HeroMoveCode.CANNOT_MOVE, found
            return
        verdict.boxes = met.boxes
        if walker.occupancy.map.diagonals() is not Diagonals.CORNER_CUTTING:
            verdict.swept = corners(walker.occupancy.map.board, origin, target, walker.size)


def meets_nothing(walker: Occupant, origin: Cell, target: Cell, direction: FaceDirection) -> bool:
    """Whether the C can tell that a walk across a side is free, which spares its `Obstacles`."""
    is_side = direction in walker.occupancy.map.board.sides
    return is_side and core.judge_walk(walker, origin, target, direction) == _FREE


def _refused(verdict: Verdict, code: HeroMoveCode, reason: BlockReason) -> Verdict:
    verdict.code, verdict.blocked = code, Blocked(reason, verdict.target)
    return verdict
