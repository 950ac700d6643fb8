"""The hero's mover: the flow of a step whose verdict comes from a top implementation."""

from __future__ import annotations

from collections.abc import Awaitable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Self, cast

from ..._unpromised import internal
from ...grid import Cell, FaceDirection
from ...world._texts import adds_nothing
from .._movers.controller import MoverController
from .._movers.mover import MoverBusyError
from .._movers.steps import (
    WALKING_STEPS,
    Dir,
    ObjectMoveStep,
    Slide,
)
from .._movers.tiles import DynamicTile, DynamicTileMover
from .hero_config import AutoSaveMoment, HeroMoverConfig, HeroState
from .outcomes import arrive, refuse
from .player_moves import in_trigger
from .top import BlockReason, HeroMoveCode, HeroMoveTopHandler, HeroMoveTopImpl
from .verdicts import has_effect, judge, takes_turn

if TYPE_CHECKING:
    from .walker import Walker

_SETTINGS = ("ignore_terrain", "auto_save", "allow_out_bound")


class HeroMover(DynamicTileMover, hooks=("on_auto_save",)):
    """The mover of the hero, and of every tile under the same rules. A blocked step ends its run.

    Beside a mover's hooks it has `on_auto_save(moment, tile, mover)`, which is not awaited.
    """

    __slots__ = ()

    def __init__(self, tile: DynamicTile) -> None:
        super().__init__(tile)
        self._hero = HeroState()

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
        mover._hero = getattr(mover, "_hero", None) or HeroState(was_plain=True)
        mover._set_hooks(mover._hook_controllers)
        return cast(HeroMover, mover)

    def config(
        self,
        *,
        ignore_terrain: bool | None = None,
        auto_save: bool | None = None,
        allow_out_bound: bool | None = None,
    ) -> Self:
        """Change the given settings, from the next step on. The others keep their values."""
        given = {
            "ignore_terrain": ignore_terrain,
            "auto_save": auto_save,
            "allow_out_bound": allow_out_bound,
        }
        changes = {name: bool(value) for name, value in given.items() if value is not None}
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
        walker = self.tile._walker
        if walker is None:
            return super().start()
        if walker._pusher is not None:
            return None
        realm = walker.realm
        is_idle_hero = walker is realm._hero and self._controller is None
        if is_idle_hero and not realm.world.has_state("steering") and not in_trigger.get():
            realm._moves.expect(walker)
        return super().start()

    def snapshot(self) -> dict[str, Any]:
        """As on any mover, with its kind and the settings that are on."""
        data, config = super().snapshot(), self._hero.config
        data["kind"] = "hero" if self.tile._walker is None else "walker"
        if config.ignore_terrain or config.auto_save or config.allow_out_bound:
            data |= {name: True for name in _SETTINGS if getattr(config, name)}
        return data

    def restore(self, data: Mapping[str, Any]) -> None:
        """As on any mover, with its settings. It keeps its top implementation."""
        state = self._hero
        state.config = HeroMoverConfig(*(bool(data.get(name)) for name in _SETTINGS))
        state.handler = state.blocked = state.saved = None
        super().restore(data)

    def _fingerprint(self) -> object:
        inner = self._at_rest() if adds_nothing(type(self), HeroMover) else None
        return inner and (inner, self._hero.config, self.tile._walker is None)

    def _become_plain(self) -> None:
        """Take back `of`, for a restore to the time before it."""
        if self._hero.was_plain:
            self.restore({})
            self.__class__ = DynamicTileMover  # type: ignore[assignment]
            self._set_hooks(self._hook_controllers)

    def _resume(self, data: Mapping[str, Any]) -> None:
        if data.get("kind") == "walker":  # Its steps may need any floor, tile or rule.
            self._hero.saved = data
        else:
            super()._resume(data)

    def target_of(self, step: ObjectMoveStep) -> Cell:
        """As on any mover. A step that has reserved its target keeps to it."""
        walker = self.tile._walker
        if walker is not None and walker._target is not None:
            return walker._target
        return super().target_of(step)

    def on_step_start(
        self, step: ObjectMoveStep, tile: DynamicTile, controller: MoverController
    ) -> Awaitable[int] | int:
        """Judge the step, in its turn, and reserve its target."""
        walker = tile._walker
        if walker and (walker.waits or walker.realm._turns.binds(walker)) and takes_turn(step):
            return self._start_in_turn(step, walker, controller)
        return self._start(step)

    def on_step_end(
        self, code: int, step: ObjectMoveStep, tile: DynamicTile, controller: MoverController
    ) -> Awaitable[Cell] | Cell:
        """Land, after what it pushes; or report a blocked step and stop the run."""
        if self.is_blocked(code):
            return refuse(self, code, step, controller)
        target = self.target_of(step)
        if tile._walker is not None:
            tile._walker._land()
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
        state, walker = self._hero, tile._walker
        pushed = walker is not None and walker._end_step()
        if before == curr or state.quiet or state.top is None or state.handler is None:
            return None
        if walker is not None and state.top is walker.realm._top and walker._arrives_unnoticed():
            return None
        handler = replace(state.handler, curr_loc=before, next_loc=curr)
        return arrive(
            self, state.top, handler, controller, isinstance(step, WALKING_STEPS) and not pushed
        )

    async def _start_in_turn(
        self, step: ObjectMoveStep, walker: Walker, controller: MoverController
    ) -> int:
        # It does not look the way of a step that it has yet to make.
        self._face = self.tile._face
        while True:
            await walker.wait_turn()
            if controller.end_reason is not None:
                self._hero.handler = self._hero.blocked = None
                return HeroMoveCode.STOP
            self._prepare(step)
            if not walker.waits:
                break
            blocked = judge(self, step, self._handler(self.target_of(step), self._move))[1]
            if blocked is None or blocked.reason is not BlockReason.OCCUPIED:
                break
            await walker.rest()
        code = self._start(step)
        # A bump costs the player no turn, and a hit's turn begins when the hit is over.
        if code is HeroMoveCode.STEP or walker is not walker.realm.hero:
            walker.realm._turns.spend(walker)
        return code

    def _start(self, step: ObjectMoveStep) -> HeroMoveCode:
        state, walker = self._hero, self.tile._walker
        handler = self._handler(self.target_of(step), self._move, isinstance(step, Slide))
        state.handler, state.quiet = handler, state.config.ignore_terrain
        if walker and walker is walker.realm._moves._expected and has_effect(self, step, handler):
            walker.realm._moves.announce(walker)
        usual = walker and type(step) is Dir and state.top is walker.realm._top
        if walker and usual and walker._take_free_cell(handler):
            state.blocked = None
            return HeroMoveCode.STEP
        code, state.blocked = judge(self, step, handler)
        if code is HeroMoveCode.STEP and walker is not None:
            walker._begin_step(
                step, handler, walking=isinstance(step, WALKING_STEPS) and not state.quiet
            )
        return code

    def _handler(
        self, target: Cell, direction: FaceDirection, sliding: bool = False
    ) -> HeroMoveTopHandler:
        tile, floor = self.tile, self.tile._layer._floor
        origin = tile._x, tile._y
        return HeroMoveTopHandler(
            origin, target, direction, floor.name, self._face, floor.world, tile, sliding
        )

    def _auto_save(self, moment: AutoSaveMoment) -> None:
        world = self.tile._layer._floor.world
        if self._hero.config.auto_save or (world is not None and world._auto_saves):
            self._scheduler.notify(self._hooks["on_auto_save"], moment, self.tile, self)

    def _begin_motion(self, code: int, step: ObjectMoveStep, start: int) -> int:
        end = super()._begin_motion(code, step, start)
        if (walker := self.tile._walker) is not None:
            for box in tuple(walker._load):
                box._show_pushed(start, end - start)
        return end

    def _rest(self) -> Awaitable[None] | None:
        walker = self.tile._walker
        if walker is None or not walker.realm._rest_other_floors:
            return None
        return walker.realm._turns.rest(walker)

    def _on_stop(self) -> None:
        if (walker := self.tile._walker) is not None:
            walker.realm._turns.release(walker)

    def _close_run(self) -> None:
        if self.tile._walker is not None:
            self.tile._walker.realm._moves.forget(self.tile._walker)
            self.tile._walker._end_step()
        super()._close_run()
