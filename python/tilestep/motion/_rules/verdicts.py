"""Whether a hero mover's step may happen. Nothing here changes anything."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .._movers.steps import WALKING_STEPS, Face, Jump, ObjectMoveStep, Slide, Teleport
from .top import Blocked, BlockReason, HeroMoveCode, HeroMoveTopHandler

if TYPE_CHECKING:
    from .hero import HeroMover


def judge(
    mover: HeroMover, step: ObjectMoveStep, handler: HeroMoveTopHandler
) -> tuple[HeroMoveCode, Blocked | None]:
    """A step's code, and what blocks it."""
    top, config, walker = mover._hero.top, mover._hero.config, mover.tile._walker
    x, y = target = handler.next_loc
    if top is None:
        return HeroMoveCode.STOP, Blocked(BlockReason.RULE, target)
    walks = isinstance(step, WALKING_STEPS)
    if not walks and not isinstance(step, Teleport | Jump):
        return HeroMoveCode.STEP, None
    inside = top.in_bound(x, y, handler.floor_id)
    if inside and walker is not None and walker.size != (1, 1):
        inside = top.in_bound(x + walker.size[0] - 1, y + walker.size[1] - 1, handler.floor_id)
    if not inside and not config.allow_out_bound:
        return HeroMoveCode.CANNOT_MOVE, Blocked(BlockReason.BOUNDS, target)
    if config.ignore_terrain:
        return HeroMoveCode.STEP, None
    code = HeroMoveCode.STEP
    if not walks:
        if not inside:
            return HeroMoveCode.STOP, Blocked(BlockReason.BOUNDS, target)
    elif not (predicate := top.predicate()).can_pass(handler):
        code = HeroMoveCode.CANNOT_MOVE
    elif predicate.should_hit(handler):
        code = HeroMoveCode.HIT
    if code:
        found = walker._obstruction(handler) if walker is not None else None
        return code, found or Blocked(BlockReason.RULE, target)
    # No top implementation can put two walkers on one cell.
    if walker is not None and (found := walker._collision(handler, walks)) is not None:
        return HeroMoveCode.CANNOT_MOVE, found
    return code, None


def has_effect(mover: HeroMover, step: ObjectMoveStep, handler: HeroMoveTopHandler) -> bool:
    """Whether a step moves, turns on purpose, or is a hit that sets something off."""
    code, walker = judge(mover, step, handler)[0], mover.tile._walker
    if code is HeroMoveCode.HIT and walker is not None:
        realm = walker.realm
        is_usual = mover._hero.top is realm._top and not realm._turns.binds(walker)
        return not is_usual or realm._top._hits_a_trigger(handler)
    moves = handler.curr_loc != handler.next_loc
    return code is HeroMoveCode.STEP and (moves or isinstance(step, Face))


def takes_turn(step: ObjectMoveStep) -> bool:
    """Whether a walker that moves by turns needs one for this step."""
    return isinstance(step, (*WALKING_STEPS, Jump)) and not isinstance(step, Slide)
