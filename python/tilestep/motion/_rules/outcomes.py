"""What follows a hero mover's step: the top implementation hears of it, and ice carries on."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...grid import Cell
from .._movers.endings import finish
from .._movers.steps import ObjectMoveStep, Slide
from .hero_config import AutoSaveMoment
from .top import HeroMoveCode, HeroMoveTopHandler, HeroMoveTopImpl
from .verdicts import takes_turn

if TYPE_CHECKING:
    from .._movers.controller import MoverController
    from .hero import HeroMover


async def refuse(
    mover: HeroMover, code: int, step: ObjectMoveStep, controller: MoverController
) -> Cell:
    """End the run at a blocked step, report it, and return the cell on which the tile stays."""
    state, walker = mover._hero, mover.tile._walker
    top, handler = state.top, state.handler
    if not isinstance(step, Slide):
        controller.stop()
    if walker is not None and state.blocked is not None:
        mover._scheduler.notify(walker.realm._hooks["on_blocked"], walker, state.blocked)
    if top is not None and handler is not None and not state.quiet:
        if code == HeroMoveCode.HIT:
            mover._auto_save(AutoSaveMoment.BEFORE_HIT)
            turn = walker and walker.realm.turn
            await finish(top.hit(handler))
            # An attack that the hit has set off has begun the turn already.
            unspent = walker is not None and walker.realm.turn == turn
            if walker and unspent and walker is walker.realm.hero and takes_turn(step):
                walker.realm._turns.spend(walker)
        elif code == HeroMoveCode.CANNOT_MOVE:
            await finish(top.cannot_enter(handler))
    return mover._locate()


async def arrive(
    mover: HeroMover,
    top: HeroMoveTopImpl,
    handler: HeroMoveTopHandler,
    controller: MoverController,
    may_slide: bool,
) -> None:
    """Call `leave` and `enter`, as long as the tile stays where it landed; then slide on."""
    tile, layer, reason = mover.tile, mover.tile._layer, controller.end_reason

    def still_there() -> bool:
        return not tile._deleted and tile._layer is layer and mover._locate() == handler.next_loc

    if still_there():
        await finish(top.leave(handler))
    if still_there():
        await finish(top.enter(handler))
    walker = tile._walker
    if not may_slide or walker is None or not still_there() or controller._aborted:
        return
    # A stop from a trigger ends a slide. One from before, such as a key let go, does not.
    if controller.end_reason is reason and walker._slides(handler.direction):
        controller._queue.appendleft(Slide(handler.direction, mover._face))
