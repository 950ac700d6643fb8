"""The flow of a step under rules: wait for the turn, judge, claim, land, and tell the top."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace
from enum import Enum
from itertools import count, repeat
from typing import Any, Self, cast

from ..._unpromised import internal
from ...grid import Cell, FaceDirection
from ...world import World
from ...world._internal import made_from
from .._movers.controller import MoverController
from .._movers.endings import finish
from .._movers.mover import MoverBusyError
from .._movers.steps import WALKING_STEPS, Dir, ObjectMoveStep, Slide, Teleport
from .._movers.tiles import MOVER_KINDS, DynamicTile, DynamicTileMover
from .occupancy import Occupant, Verdict
from .player_moves import in_trigger
from .top import (
    Blocked,
    BlockReason,
    HeroMoveCode,
    HeroMoverConfig,
    HeroMoveTopHandler,
    HeroMoveTopImpl,
)
from .turns import takes_turn
from .verdicts import Judge

_SETTINGS = ("ignore_terrain", "auto_save", "allow_out_bound")
_PATIENCE, _BREATH = 100, 0.1
"""After so many turns of waiting for his way, the hero lets these seconds pass with each."""


class AutoSaveMoment(Enum):
    """Why `on_auto_save` is called."""

    BEFORE_HIT = "before_hit"
    FLOOR_CHANGED = "floor_changed"


class _AutoSaves:
    """Marks a world in which all hero movers ask for autosaves."""


def set_auto_saves(world: World, on: bool) -> None:
    """For a node. A mover's own setting is state, and would change the hash."""
    world.attach_part(_AutoSaves, _AutoSaves() if on else None)


class HeroSteps(Judge):
    """All that a hero mover has beyond a tile's mover. These are its stepper's rules."""

    __slots__ = ("_mover", "_undo", "former_walker", "saved", "verdict")

    def __init__(self, mover: DynamicTileMover, undo: Callable[[], object] | None) -> None:
        super().__init__(mover.tile)
        self._mover, self._undo = mover, undo
        self.verdict: Verdict | None = None
        """That of the latest step."""
        self.former_walker: Occupant | None = None
        """The one that a restore took away, and that a later one may bring back."""
        self.saved: Mapping[str, Any] | None = None
        """What a restore has left for the realm to start."""

    def blocked(self, direction: FaceDirection, push: bool) -> Blocked | None:
        """What would stop a step from the tile's cell now."""
        step, tile = Dir(direction), self.tile
        board = self.walker.occupancy.map.board if self.walker else tile.layer.map_layer.floor.board
        target = board.neighbour((tile.x, tile.y), step.move)
        return self.judge(step, target, step.move, push=push).blocked

    def slides(self, direction: FaceDirection) -> bool:
        """Whether the ground under a walker carries it on."""
        if (walker := self.walker) is None or not walker.occupancy.map.may_have_ice:
            return False
        if not all(map(walker.occupancy.map.is_slippery, walker.cells, repeat(walker.storey))):
            return False
        return self.blocked(direction, push=False) is None

    def begin(self, step: ObjectMoveStep) -> HeroMoveCode:
        """Judge a step, and claim its cells if it may happen."""
        walker, target, way = self.walker, self._mover.target_of(step), self._mover.stepper.move
        verdict = self.judge(step, target, way)
        if (
            walker
            and walker is self.referee.moves.expected
            and self.has_effect(walker, step, verdict)
        ):
            self.referee.moves.announce(walker, is_bump=verdict.code is HeroMoveCode.HIT)
            if (
                self.referee.moves.listeners
            ):  # A game's hooks have run, and may have changed things.
                verdict = self.judge(step, target, way)
        self.verdict = verdict
        if walker and not verdict.code and verdict.origin != target:
            walker.occupancy.claim(walker, verdict)
        return verdict.code

    async def begin_in_turn(
        self, walker: Occupant, step: ObjectMoveStep, run: MoverController, tried: int = 0
    ) -> int:
        """As `begin`, once it is the walker's turn and, if it waits, its way is free."""
        stepper, turns = self._mover.stepper, self.referee.turns
        if not tried:  # It does not look the way of a step that it has yet to make.
            stepper.face = self.tile.landed_face
        for tries in count(tried):
            if tries > _PATIENCE and walker is turns.hero and turns.binds(walker):
                # If nobody else moves, his turns take no time, and the tick would never end.
                await walker.occupancy.map.floor.world.sleep(_BREATH)  # type: ignore[union-attr]
            await turns.wait(walker)
            if run.end_reason is not None:
                self.verdict = None
                return HeroMoveCode.STOP
            stepper.prepare(step)
            if not (walker.waits or run.patrols):
                break
            blocked = self.judge(step, self._mover.target_of(step), stepper.move).blocked
            if blocked is None or not (run.patrols or blocked.reason is BlockReason.OCCUPIED):
                break
            await self.pause(walker)
        code = self.begin(step)
        # A bump costs the player no turn, and a hit's turn begins when the hit is over.
        if code is HeroMoveCode.STEP or walker is not turns.hero:
            turns.spend(walker, is_step=True)
        return code

    async def pause(self, walker: Occupant) -> None:
        """Spend the walker's turn. In real time, wait for the length of one tick."""
        turns, world = self.referee.turns, walker.occupancy.map.floor.world
        if turns.binds(walker):
            await turns.wait(walker)
            turns.spend(walker)
        elif world is not None:
            await world.sleep(1 / world.tick_rate)

    async def refuse(self, code: int, step: ObjectMoveStep, run: MoverController) -> Cell:
        """End the run at a blocked step, report it, and return the cell on which the tile stays."""
        top, walker, verdict = self.top, self.walker, self.verdict
        if not isinstance(step, Slide):
            run.stop()
        if walker and verdict and verdict.blocked:
            self.referee.on_blocked(walker, verdict.blocked)
        if top is not None and verdict and not verdict.ignores_terrain:
            if code == HeroMoveCode.HIT:
                self.auto_save(AutoSaveMoment.BEFORE_HIT)
                turn = walker and self.referee.turns.count
                await finish(top.hit(self.handler(verdict)))
                # An attack that the hit has set off has begun the turn already.
                is_hero = walker and walker is self.referee.turns.hero
                if walker and is_hero and self.referee.turns.count == turn and takes_turn(step):
                    self.referee.turns.spend(walker, is_step=True)
                if walker:
                    self.referee.moves.end_bump(walker)
            elif code == HeroMoveCode.CANNOT_MOVE:
                await finish(top.cannot_enter(self.handler(verdict)))
        return self.tile.x, self.tile.y

    def settle(
        self, before: Cell, cell: Cell, step: ObjectMoveStep, run: MoverController
    ) -> Awaitable[None] | None:
        """Release the step's claim, and after a real move tell the top implementation."""
        pushed = self.walker is not None and self.walker.end_step()
        top, walker, verdict = self.top, self.walker, self.verdict
        if before == cell or top is None or verdict is None or verdict.ignores_terrain:
            return None
        if walker and top is self.referee.top and self._is_unnoticed(walker, before, cell):
            return None
        if (verdict.origin, verdict.target) != (before, cell):
            verdict = replace(verdict, origin=before, target=cell)
        handler = self.handler(verdict)
        return self._arrive(top, handler, run, isinstance(step, WALKING_STEPS) and not pushed)

    def auto_save(self, moment: AutoSaveMoment) -> None:
        """Call the `on_auto_save` hooks, if the mover or its world asks for that."""
        mover, world = self._mover, self.tile.layer.map_layer.floor.world
        if self.config.auto_save or (world is not None and world.part(_AutoSaves) is not None):
            mover.notify_hooks(mover.stepper.scheduler, "on_auto_save", moment, self.tile, mover)

    def go_on_waiting(
        self, tries: int, step: ObjectMoveStep, tile: DynamicTile, run: MoverController
    ) -> Awaitable[int]:
        assert self.walker is not None
        return self.begin_in_turn(self.walker, step, run, tries)

    def motion_begun(self, start: int, duration: int) -> None:
        if (walker := self.walker) and (claim := walker.claim):
            if claim.boxes:
                claim.show_boxes(start, duration)
            if walker is self.referee.turns.chosen:
                self.referee.party.follow_step(walker, duration)

    def pass_turn(self) -> Awaitable[None] | None:
        walker = self.walker
        return self.pause(walker) if walker and self.referee.turns.binds(walker) else None

    def rest(self) -> Awaitable[None] | None:
        if self.walker and self.referee.turns.is_resting(self.walker.occupancy):
            return self.referee.turns.gate(self.walker)
        return None

    def run_stopped(self) -> None:
        if self.walker:
            self.referee.turns.release(self.walker)

    def run_closed(self) -> None:
        if self.walker:
            self.referee.moves.forget(self.walker)
            self.walker.end_step()

    def withdraw(self) -> None:
        if self._undo is not None:
            self._undo()

    def _is_unnoticed(self, walker: Occupant, before: Cell, cell: Cell) -> bool:
        """Whether, by the default rules, no trigger, stairs or slide can follow its step."""
        if walker is self.referee.turns.chosen or self.referee.triggers.meet(walker, before, cell):
            return False
        ground = walker.occupancy.map
        if not ground.may_have_ice:
            return True
        return not ground.is_slippery((self.tile.x, self.tile.y), walker.storey)

    async def _arrive(
        self, top: HeroMoveTopImpl, step: HeroMoveTopHandler, run: MoverController, may_slide: bool
    ) -> None:
        """Call `leave` and `enter`, as long as the tile stays where it landed; then slide on."""
        tile, layer, reason = self.tile, self.tile.layer, run.end_reason

        def still_there() -> bool:
            return not tile.deleted and tile.layer is layer and (tile.x, tile.y) == step.next_loc

        if still_there():
            await finish(top.leave(step))
        if still_there():
            await finish(top.enter(step))
        # A stop from a trigger ends a slide. One from before, such as a key let go, does not.
        if may_slide and still_there() and run.end_reason is reason and self.slides(step.direction):
            run.carry_on(Slide(step.direction, self._mover.stepper.face))


class HeroMover(DynamicTileMover, hooks=("on_auto_save",)):
    """The mover of the hero, and of every tile under the same rules. A blocked step ends its run.

    Beside a mover's hooks it has `on_auto_save(moment, tile, mover)`, which is not awaited.
    """

    __slots__ = ()
    _hero: HeroSteps

    def __init__(self, tile: DynamicTile) -> None:
        super().__init__(tile)
        self._hero = self.stepper.rules = HeroSteps(self, None)

    @classmethod
    def of(cls, tile: DynamicTile) -> HeroMover:
        """Make the mover of a tile at rest a hero mover. It keeps its identity, state and hooks."""
        mover = tile.mover
        if isinstance(mover, HeroMover):
            return mover
        if type(mover) is not DynamicTileMover:
            raise TypeError(f"{type(mover).__name__} must derive from HeroMover to follow rules")
        if mover.moving:
            raise MoverBusyError(f"{tile!r} is moving; give it rules before it starts")
        # Scripts and views hold the mover already, so it cannot be replaced by another.
        mover.__class__ = HeroMover
        changed: HeroMover = cast(HeroMover, mover)
        changed._become_hero()
        return changed

    def config(
        self,
        *,
        ignore_terrain: bool | None = None,
        auto_save: bool | None = None,
        allow_out_bound: bool | None = None,
    ) -> Self:
        """Change the given settings, from the next step on. The others keep their values."""
        given = zip(_SETTINGS, (ignore_terrain, auto_save, allow_out_bound), strict=True)
        changes = {name: bool(value) for name, value in given if value is not None}
        self._hero.config = replace(self._hero.config, **changes)
        return self

    def get_config(self) -> HeroMoverConfig:
        """The settings as they are now."""
        return self._hero.config

    def use_top_implementation(self, top: HeroMoveTopImpl | None) -> Self:
        """Have `top` decide its steps. With none, every step is dropped and ends the run."""
        self._hero.top = top
        return self

    @property
    @internal
    def top_implementation(self) -> HeroMoveTopImpl | None:
        """What decides its steps."""
        return self._hero.top

    def start(self) -> MoverController | None:
        """As on any tile's mover. Also None while the tile is being pushed."""
        if self.stepper.run is not None:
            self.stepper.run.land_if_due()
        if (walker := self._hero.walker) is not None:
            if walker.pushed_by is not None:
                return None
            referee, world = self._hero.referee, walker.occupancy.map.floor.world
            is_idle_hero = walker is referee.turns.chosen and self.stepper.run is None
            if is_idle_hero and world and not world.has_state("steering") and not in_trigger.get():
                referee.moves.expect(walker)
        return super().start()

    @made_from("_hero.config", "_hero.walker")
    def snapshot(self) -> dict[str, Any]:
        """As on any mover, with its kind and the settings that are on."""
        data, config = super().snapshot(), self._hero.config
        data["kind"] = "hero" if self._hero.walker is None else "walker"
        if config.ignore_terrain or config.auto_save or config.allow_out_bound:
            data |= {name: True for name in _SETTINGS if getattr(config, name)}
        return data

    def restore(self, data: Mapping[str, Any]) -> None:
        """As on any mover, with its settings. It keeps its top implementation."""
        self._hero.config = HeroMoverConfig(*(bool(data.get(name)) for name in _SETTINGS))
        self._hero.verdict = self._hero.saved = None
        super().restore(data)

    def target_of(self, step: ObjectMoveStep) -> Cell:
        """As on any mover. A step that has reserved its target keeps to it."""
        walker = self._hero.walker
        return (walker and walker.claim and walker.claim.target) or super().target_of(step)

    def on_step_start(
        self, step: ObjectMoveStep, tile: DynamicTile, controller: MoverController
    ) -> Awaitable[int] | int:
        """Judge the step, in its turn, and reserve its target."""
        steps, walker = self._hero, self._hero.walker
        if walker and (walker.waits or steps.referee.turns.binds(walker)) and takes_turn(step):
            return steps.begin_in_turn(walker, step, controller)
        if controller.patrols and walker and (takes_turn(step) or isinstance(step, Teleport)):
            return steps.begin_in_turn(walker, step, controller)
        return steps.begin(step)

    def on_step_end(
        self, code: int, step: ObjectMoveStep, tile: DynamicTile, controller: MoverController
    ) -> Awaitable[Cell] | Cell:
        """Land, after what it pushes; or report a blocked step and stop the run."""
        if self.is_blocked(code):
            return self._hero.refuse(code, step, controller)
        target, walker = self.target_of(step), self._hero.walker
        if walker and walker.claim:
            walker.claim.land()
        return target

    def on_step_settled(
        self,
        before: Cell,
        curr: Cell,
        tile: DynamicTile,
        step: ObjectMoveStep,
        controller: MoverController,
    ) -> Awaitable[None] | None:
        """After a real move: `leave`, `enter`, and on with a slide."""
        return self._hero.settle(before, curr, step, controller)

    def _become_hero(self) -> None:
        steps = getattr(self, "_hero", None) or HeroSteps(self, self._become_plain)
        self._hero = self.stepper.rules = steps
        self._set_hooks(self._hook_controllers)

    def _become_plain(self) -> None:
        """Take back `of`, for a restore to the time before it."""
        self.restore({})
        self.stepper.rules, self.__class__ = None, DynamicTileMover  # type: ignore[assignment]
        self._set_hooks(self._hook_controllers)

    def _resume(self, data: Mapping[str, Any]) -> None:
        if data.get("kind") == "walker":  # Its steps may need any floor, tile or rule.
            self._hero.saved = data
        else:
            super()._resume(data)


MOVER_KINDS.update(hero=HeroMover.of, walker=HeroMover.of)
