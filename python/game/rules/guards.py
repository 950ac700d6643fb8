"""Guards: they walk their plans, and send a hero whom they see back to her last rune."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from tilestep import Blocked, Cell, EndReason, HeroMoveCode, ObjectMoveStep, Trigger, Walker

from .events import Emit, Event
from .hero import Hero
from .markers import Markers
from .progress import Progress
from .settings import Settings
from .sides import ahead
from .signs import Signs
from .tiles import Tiles

PAUSE = 0.1
"""Seconds until a guard who could not go on tries again."""


@dataclass
class Round:
    """A guard's tile, his plan, and how far along it he is."""

    tile: int
    plan: str
    step: int = 0


class Guards:
    """Those of the hero's floor. They are posted when she arrives, and go when she leaves."""

    def __init__(
        self,
        hero: Hero,
        tiles: Tiles,
        markers: Markers,
        signs: Signs,
        progress: Progress,
        plans: Mapping[str, Iterable[ObjectMoveStep]],
        settings: Settings,
        emit: Emit,
        in_story: Callable[[], bool],
    ) -> None:
        self._hero, self._world, self._tiles, self._markers = hero, hero.world, tiles, markers
        self._signs, self._progress, self._plans = signs, progress, plans
        self._settings, self._emit, self._in_story = settings, emit, in_story
        self._rounds: list[Round] = []
        self._rune = self._hero.cell
        self._blind_until = 0
        self.holding = False
        """Whether the hero has been caught, and is yet to be sent back."""
        self.walkers: list[Walker] = []
        self._world.add_state("guards", self)
        self._world.add_hook(on_restore=lambda _: self._resume())
        self._hero.realm.on_trigger("rune", self._touch_rune)
        self._hero.realm.add_hook(on_blocked=self._bumped)
        self._hero.walker.mover.add_hook(on_step_end=self._look)

    def post(self) -> None:
        """Replace the last floor's guards by those that this floor's markers ask for."""
        for guard in self.walkers:
            guard.tile.delete()
        self._rounds, self._rune, self.holding = [], self._hero.cell, False
        for marker in self._markers.having("guard"):
            tile = self._tiles.create("guard", marker.cell, marker.properties.get("face", "down"))
            self._hero.realm.add(tile)
            self._rounds.append(Round(tile.id, marker.properties["guard"]))
        self._resume()

    def watched_cells(self) -> list[Cell]:
        """The cells on which the hero would be seen."""
        return [cell for guard in self.walkers for cell in self._seen_by(guard)]

    def snapshot(self) -> dict[str, Any]:
        return {
            "rounds": [vars(it).copy() for it in self._rounds],
            "rune": list(self._rune),
            "blind_until": self._blind_until,
            "holding": self.holding,
        }

    def restore(self, data: dict[str, Any]) -> None:
        self._rounds = [Round(**it) for it in data["rounds"]]
        x, y = data["rune"]
        self._rune, self._blind_until, self.holding = (x, y), data["blind_until"], data["holding"]
        self.walkers = self._find_walkers()

    def _find_walkers(self) -> list[Walker]:
        by_tile = {walker.tile.id: walker for walker in self._hero.walker.terrain.walkers}
        return [by_tile[it.tile] for it in self._rounds]

    def _resume(self) -> None:
        """A load or an undo ends every coroutine, so their progress is kept in the state."""
        self.walkers = self._find_walkers()
        for guard, its_round in zip(self.walkers, self._rounds, strict=True):
            self._world.spawn(self._patrol(guard, its_round))
        if self.holding:
            self._world.spawn(self._send_back())

    async def _patrol(self, guard: Walker, its_round: Round) -> None:
        steps, lap_began = list(self._plans[its_round.plan]), -1
        while not guard.tile.deleted:
            its_round.step %= len(steps)
            # A plan that only turns takes no time, and would spin for ever.
            is_too_soon = its_round.step == 0 and lap_began == self._world.now
            if is_too_soon or self._is_off_duty():
                await self._world.sleep(PAUSE)
                continue
            if its_round.step == 0:
                lap_began = self._world.now
            before = its_round.step
            await self._take_step(guard, its_round, steps[before])
            self._look()
            if its_round.step == before:
                await self._world.sleep(PAUSE)

    async def _take_step(self, guard: Walker, its_round: Round, step: ObjectMoveStep) -> None:
        following = its_round.step + 1

        def count(code: int, landed: ObjectMoveStep, *_: object) -> None:
            # In the hook, so that no undo's mark falls between the landing and its count.
            if code == HeroMoveCode.STEP and landed == step:
                its_round.step = following

        hook = guard.mover.add_hook(on_step_end=count)
        try:
            if await guard.mover.push([step]).run() is EndReason.FINISHED:
                its_round.step = following  # A route lands as other steps than itself.
        finally:
            hook.unload()

    def _is_off_duty(self) -> bool:
        return self.holding or self._in_story()

    def _seen_by(self, guard: Walker) -> Iterator[Cell]:
        terrain, cell = guard.terrain, (guard.tile.x, guard.tile.y)
        for _ in range(self._settings.guard_sight):
            cell = ahead(cell, guard.tile.face_direction)
            if not terrain.in_bounds(*cell) or terrain.rule_at(*cell).opaque:
                return
            if self._tiles.has_box(cell):
                return
            yield cell

    def _look(self, *_: object) -> None:
        x, y = cell = self._hero.cell
        sight = self._settings.guard_sight
        near = (it for it in self.walkers if max(abs(it.tile.x - x), abs(it.tile.y - y)) <= sight)
        if any(cell in self._seen_by(guard) for guard in near):
            self._catch()

    def _bumped(self, walker: Walker, blocked: Blocked) -> None:
        if walker is self._hero.walker and any(
            blocked.tile is guard.tile for guard in self.walkers
        ):
            self._catch()

    def _touch_rune(self, trigger: Trigger) -> None:
        if not self.holding:
            self._rune = trigger.cell

    def _catch(self) -> None:
        if self._is_off_duty() or self._world.now < self._blind_until or self._hero.player.is_dead:
            return
        self.holding = True
        self._progress.counters.caught += 1
        self._signs.notice = self._settings.texts.caught
        self._emit(Event.CAUGHT)
        if self._hero.walker.mover.controller is not None:
            self._hero.walker.mover.controller.stop()
        self._world.spawn(self._send_back())

    async def _send_back(self) -> None:
        with self._hero.steering.lock():
            await self._world.sleep(self._settings.caught_pause)
            await self._hero.at_rest()
            if self.holding:  # Unless her last step took her down the stairs.
                self._hero.walker.change_floor(self._hero.floor, *self._rune)
                self._blind_until = self._world.now + round(self._settings.caught_grace * 1e6)
                self.holding = False
