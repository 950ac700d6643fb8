"""Guards: their nodes walk and watch, and the story `caught` sends the hero back to a rune."""

from dataclasses import dataclass

from tilestep import (
    Blocked,
    Cell,
    FaceDirection,
    Pieces,
    Stories,
    StoryScript,
    Trigger,
    Walker,
    story,
)

from .events import Emit, Event
from .hero import Hero
from .hints import Hints
from .progress import Progress
from .settings import Settings
from .tiles import Tiles


@dataclass(eq=False)
class Guards:
    """Those of the hero's floor: all who are shown by the face group `guard`."""

    rune: Cell
    """Where a hero who is caught goes back to."""
    moved: dict[str, tuple[int, int, int]]
    """From a save that is older than their nodes: each guard's cell and face, by his name."""

    def __init__(
        self,
        hero: Hero,
        tiles: Tiles,
        hints: Hints,
        progress: Progress,
        settings: Settings,
        emit: Emit,
    ) -> None:
        self._hero, self._tiles, self._hints = hero, tiles, hints
        self._progress, self._settings, self._emit = progress, settings, emit
        self._stories, self._pieces = Stories.of(hero.world), Pieces.of(hero.world)
        self.rune, self.moved = hero.cell, {}
        self.walkers: list[Walker] = []
        hero.world.add_state("guards", self)
        hero.world.add_hook(on_restore=self._find)
        hero.realm.on_trigger("rune", self._touch_rune)
        hero.realm.add_hook(on_blocked=self._bumped)

        @story
        async def caught(s: StoryScript) -> None:
            """Each guard's node names this as its Seen Story. Guards stand still while it runs."""
            s.do(self._raise_alarm)
            await s.wait(settings.caught_pause)
            s.do(self._send_back)

        self._stories.add(caught)

    def enter_floor(self) -> None:
        """Until she finds a rune, the hero is sent back to where she has arrived."""
        self.rune = self._hero.cell
        self._find()

    def watched_cells(self) -> list[Cell]:
        """The cells on which the hero would be seen."""
        return self._pieces.watched_cells(self._hero.floor)

    def _raise_alarm(self) -> None:
        if not self._hero.player.is_dead:
            self._progress.counters.caught += 1
            self._hints.notice = self._settings.texts.caught
            self._emit(Event.CAUGHT)
            if (run := self._hero.walker.mover.controller) is not None:
                run.stop()

    def _send_back(self) -> None:
        if not self._hero.player.is_dead:
            self._hero.walker.change_floor(self._hero.floor, *self.rune)

    def _find(self, *_: object) -> None:
        name_of, walkers = self._tiles.name_of, self._hero.walker.terrain.walkers
        self.walkers = [it for it in walkers if name_of(it.tile.num).startswith("guard")]
        for tile in (it.tile for it in self.walkers if it.tile.key in self.moved):
            x, y, face = self.moved.pop(tile.key)
            tile.set_pos(x, y)
            tile.set_face_direction(FaceDirection(face))

    def _bumped(self, walker: Walker, blocked: Blocked) -> None:
        is_guard = any(blocked.tile is guard.tile for guard in self.walkers)
        if is_guard and walker is self._hero.walker and not self._stories.busy:
            self._stories.start("caught")

    def _touch_rune(self, trigger: Trigger) -> None:
        if not self._stories.busy:
            self.rune = trigger.cell
