"""How far the player has come: restart points, undo, death and retry, and the end."""

from collections.abc import Callable
from dataclasses import dataclass

from tilestep import Undo

from .events import Emit, Event
from .hero import Hero
from .rooms import Rooms


@dataclass
class Counters:
    """What the ending shows. An undo takes them back with the move."""

    steps: int = 0
    coins: int = 0
    slain: int = 0
    caught: int = 0
    deaths: int = 0


@dataclass(eq=False)
class Progress:
    """Carries out `game.retry`, and stands between the player and the kit's `Undo`.

    A restart sets up the hero's room again. In a fight or a cutscene, after her death, and where
    the floor has no room, it leads to the latest checkpoint.
    """

    counters: Counters
    won: bool

    def __init__(
        self,
        hero: Hero,
        rooms: Rooms,
        emit: Emit,
        is_fighting: Callable[[], bool],
        in_cutscene: Callable[[], bool],
    ) -> None:
        self._rooms, self._in_cutscene = rooms, in_cutscene
        self._hero, self._emit, self._is_fighting = hero, emit, is_fighting
        self._world, self._undo = hero.world, Undo.of(hero.world)
        self.counters, self.won = Counters(), False
        # Carried across the restore of a retry, which would otherwise take the death back.
        self._deaths: int | None = None
        self._world.add_state("progress", self)
        self._world.add_hook(on_restore=self._restored, on_tick=self._allow_undo)
        self._world.on_command("history.undo", lambda: self._allow_undo() and self._undo.undo())
        self._world.on_command("history.redo", lambda: self._allow_undo() and self._undo.redo())
        self._world.on_command("history.restart", self._restart)
        self._world.on_command("game.retry", self._retry)
        hero.player.add_hook(on_damaged=self._hurt, on_death=self._died)

    def checkpoint(self) -> None:
        """Make this the place that a retry leads to, with no way back past it."""
        self._undo.clear()
        self._undo.set_restart_point()

    def win(self) -> None:
        """End the game."""
        if not self.won:
            self.won = True
            self._world.spawn(self._hold_hero())
            self._emit(Event.WON)

    def _allow_undo(self, *_: object) -> bool:
        """Undo is for puzzles: it is off in a fight, and afterwards does not reach back into it."""
        allowed = not (self._is_fighting() or self.won)
        if not allowed:
            self._undo.forget_moves()
        self._undo.enabled = allowed
        return allowed

    def _retry(self) -> None:
        if self._hero.player.is_dead:
            self._back_to_checkpoint()

    def _restart(self) -> None:
        is_calm = not (self._hero.player.is_dead or self._is_fighting() or self._in_cutscene())
        if is_calm and not self.won and self._rooms.here is not None:
            self._rooms.restart()
        else:
            self._back_to_checkpoint()

    def _back_to_checkpoint(self) -> None:
        if self.won:
            return
        self._undo.enabled = True
        if self._undo.restart() and (self._hero.player.is_dead or self._is_fighting()):
            self._undo.forget_moves()
            self._deaths = self.counters.deaths
        self._allow_undo()

    def _restored(self, world: object) -> None:
        deaths, self._deaths = self._deaths, None
        player = self._hero.player
        if deaths is not None and (deaths != self.counters.deaths or player.is_dead):
            self.counters.deaths = deaths
            if player.is_dead:  # A checkpoint waits for her move to end, and she fell in it.
                player.revival_point = self._hero.floor, *self._hero.cell
                player.revive()
            player.heal(player.max_hp)
            self.checkpoint()
        if self.won:
            self._world.spawn(self._hold_hero())
        self._allow_undo()

    def _hurt(self, *_: object) -> None:
        self._emit(Event.HURT)

    def _died(self, *_: object) -> None:
        self.counters.deaths += 1
        self._emit(Event.DEATH)

    async def _hold_hero(self) -> None:
        with self._hero.steering.lock():
            while True:
                await self._world.sleep(3600)
