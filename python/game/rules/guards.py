"""Guards: they walk their plans, and send a hero whom they see back to her last rune."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field

from tilestep import Blocked, Cell, Plan, Trigger, Walker

from .events import Emit, Event
from .hero import Hero
from .markers import Markers
from .progress import Progress
from .settings import Settings
from .sides import ahead
from .signs import Signs
from .tiles import Tiles


@dataclass
class Watch:
    """What is saved of the guards. The kit saves how far along his patrol each one is."""

    rune: Cell
    tiles: list[int] = field(default_factory=list)
    blind_until: int = 0
    holding: bool = False
    """Whether the hero has been caught, and is yet to be sent back."""


class Guards:
    """Those of the hero's floor. They are posted when she arrives, and go when she leaves."""

    def __init__(
        self,
        hero: Hero,
        tiles: Tiles,
        markers: Markers,
        signs: Signs,
        progress: Progress,
        plans: Mapping[str, Plan],
        settings: Settings,
        emit: Emit,
        in_story: Callable[[], bool],
    ) -> None:
        self._hero, self._world, self._tiles, self._markers = hero, hero.world, tiles, markers
        self._signs, self._progress, self._plans = signs, progress, plans
        self._settings, self._emit, self._in_story = settings, emit, in_story
        self._watch = Watch(hero.cell)
        self.walkers: list[Walker] = []
        self._world.add_state("guards", self._watch)
        self._world.add_hook(on_restore=lambda _: self._resume())
        self._hero.realm.on_trigger("rune", self._touch_rune)
        self._hero.realm.add_hook(on_blocked=self._bumped)
        self._hero.walker.mover.add_hook(on_step_end=self._look)

    def post(self) -> None:
        """Replace the last floor's guards by those that this floor's markers ask for."""
        for guard in self.walkers:
            guard.tile.delete()
        self._watch.tiles, self._watch.rune, self._watch.holding = [], self._hero.cell, False
        for marker in self._markers.having("guard"):
            tile = self._tiles.create("guard", marker.cell, marker.properties.get("face", "down"))
            self._hero.realm.add(tile).mover.push(self._plans[marker.properties["guard"]]).start()
            self._watch.tiles.append(tile.id)
        self._resume()

    def watched_cells(self) -> list[Cell]:
        """The cells on which the hero would be seen."""
        return [cell for guard in self.walkers for cell in self._seen_by(guard)]

    def _resume(self) -> None:
        floor = self._hero.walker.terrain.walkers
        self.walkers = [walker for walker in floor if walker.tile.id in self._watch.tiles]
        for guard in self.walkers:
            guard.mover.remove_hook(self)
            guard.mover.add_hook(self, on_step_end=self._after_step)
        if self._watch.holding:
            self._world.spawn(self._send_back())

    async def _after_step(self, *_: object) -> None:
        self._look()
        while self._is_off_duty():
            await self._world.sleep(0.1)

    def _is_off_duty(self) -> bool:
        return self._watch.holding or self._in_story()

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
        if not self._watch.holding:
            self._watch.rune = trigger.cell

    def _catch(self) -> None:
        is_blind = self._is_off_duty() or self._world.now < self._watch.blind_until
        if is_blind or self._hero.player.is_dead:
            return
        self._watch.holding = True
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
            if self._watch.holding:  # Unless her last step took her down the stairs.
                self._hero.walker.change_floor(self._hero.floor, *self._watch.rune)
                grace = round(self._settings.caught_grace * 1e6)
                self._watch.blind_until = self._world.now + grace
                self._watch.holding = False
