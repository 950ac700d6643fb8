"""The whole game without the engine. scenes/dungeon.tscn names this file as its `rules_script`."""

from tilestep import (
    Cell,
    Conversations,
    DynamicTile,
    Entity,
    Hookable,
    MonsterSpec,
    MoveTo,
    PathGoal,
    Realm,
    SceneWorld,
    Stories,
    Undo,
    Walker,
)

from ..migrations import MIGRATIONS as MIGRATIONS  # The History node looks for them here.
from .combat import KINDS, Combat
from .cutscenes import Cutscenes
from .events import Event
from .footing import Footing
from .guards import Guards
from .hero import Hero
from .hints import Hints
from .items import Items
from .markers import Markers
from .monsters.king import King
from .monsters.monster import Monster
from .progress import Counters, Progress
from .rooms import Rooms
from .settings import load_settings
from .tiles import Tiles

_FIRST_STEPS = 4
"""Until the player has taken so many, the hint says how to walk."""


class Dungeon(Hookable, hooks=("on_event", "on_checkpoint")):
    """Gives each rule what it needs, and is all that the view and the menus look at.

    They change it only by commands: the kit's, and `game.throw`, `game.drink` and `game.retry`.
    `on_event(name, cell)` is for sound and effects; `on_checkpoint()` is a good time to save.
    """

    def __init__(self, realm: Realm, scene: SceneWorld) -> None:
        super().__init__()
        self.realm, self.world, self.scene = realm, realm.world, scene
        stories = Stories.of(self.world)
        hero = self._hero = Hero(realm, is_held=lambda: self.progress.won or stories.busy)
        self.hero, self.player, self.steering = hero.walker, hero.player, hero.steering
        settings = self.settings = load_settings()
        tiles, markers = Tiles(realm, scene), Markers(scene, hero)
        self.tiles, self._titles = tiles, {it.name: it.title for it in settings.floors}

        self.talks, self.undo = Conversations.of(self.world), Undo.of(self.world)
        self.hero.mover.speed(settings.step_time).start()

        emit = self.emit
        self.rooms = Rooms(hero, tiles, markers, emit)
        progress = self.progress = Progress(
            hero, self.rooms, emit, lambda: self.combat.fighting, lambda: self.in_cutscene
        )
        Footing(hero, tiles, progress, emit)
        hints = self._hints = Hints(hero, markers)
        self.items = Items(hero, tiles, hints, progress, settings, emit)
        self.cutscenes = Cutscenes(hero, tiles, markers, settings, emit, self.checkpoint)
        self.watch = Guards(hero, tiles, hints, progress, settings, emit)
        self.combat = Combat(hero, tiles, markers, emit, scene.floors, strike=self.items.strike)
        # A click makes one slide at most, so that it solves no puzzle.
        self.steering.planner = lambda _, cell: [
            MoveTo(*cell, arrive=PathGoal.NEAREST, foresee_ice=True, max_slides=1)
        ]
        self.steering.click_bumps = True
        realm.add_hook(on_change_floor=self._changed_floor)
        self._enter_floor()

    # What there is to see.

    @property
    def cell(self) -> Cell:
        """Where the hero stands."""
        return self._hero.cell

    @property
    def floor(self) -> str:
        """The name of the hero's floor."""
        return self._hero.floor

    @property
    def floor_number(self) -> int:
        """Its place in data/game.yaml, from 1; 0 if it is not listed there."""
        names = [it.name for it in self.settings.floors]
        return names.index(self.floor) + 1 if self.floor in names else 0

    @property
    def title(self) -> str:
        """What the player calls it."""
        return self._titles.get(self.floor, self.floor)

    @property
    def hint(self) -> str:
        """A line of help, or nothing. It may name a control in braces, as in `{undo}`."""
        if self.won or self.player.is_dead or self.in_cutscene or self.talks.active:
            return ""
        is_new = self.counters.steps < _FIRST_STEPS and self.may_act
        return self._hints.text or (self.settings.texts.walk if is_new else "")

    @property
    def counters(self) -> Counters:
        """What the ending shows."""
        return self.progress.counters

    @property
    def won(self) -> bool:
        """Whether the hero has the ember."""
        return self.progress.won

    @property
    def in_cutscene(self) -> bool:
        """Whether a cutscene is playing."""
        return self.cutscenes.playing

    @property
    def focus(self) -> DynamicTile | None:
        """Whom a cutscene looks at."""
        focus = self.cutscenes.stories.focus
        return focus if isinstance(focus, DynamicTile) else None

    @property
    def fighting(self) -> bool:
        """Whether a battle or the last fight is going on."""
        return self.combat.fighting

    @property
    def king(self) -> King | None:
        """The King, while his fight is on."""
        return self.combat.king

    @property
    def guards(self) -> list[Walker]:
        """Those of the hero's floor."""
        return self.watch.walkers

    @property
    def may_act(self) -> bool:
        """Whether the player has the hero: she lives, and no talk, menu or cutscene is on."""
        return self._hero.may_act

    def watched_cells(self) -> list[Cell]:
        """The cells that guards see."""
        return self.watch.watched_cells()

    def danger_cells(self) -> frozenset[Cell]:
        """The cells on which a blow is about to fall."""
        return self.combat.danger_cells()

    def missiles(self) -> list[tuple[str, Entity]]:
        """The kind and entity of all that flies."""
        return self.combat.missiles()

    # Where one rule leads to another.

    def emit(self, name: str, cell: Cell | None = None) -> None:
        """Tell of an `Event`, or of a cutscene's own, on a cell or where the hero stands."""
        if name == Event.SLAIN:
            self.counters.slain += 1
        self.call_hooks("on_event", str(name), cell or self.cell)
        if name == Event.CLEARED and not self.player.is_dead:
            self.checkpoint()

    # From floor to floor.

    def _changed_floor(self, walker: Walker, *_: object) -> None:
        if walker is self.hero:
            self._enter_floor()
            self.emit(Event.STAIRS)
            self.checkpoint()

    def _enter_floor(self) -> None:
        self.watch.enter_floor()
        self.cutscenes.set_stage()

    def checkpoint(self) -> None:
        """Make the present the place that a retry leads to, with no way back past it."""
        self.progress.checkpoint()
        self.call_hooks("on_checkpoint")


def make_actor(spec: object, dialogues: object) -> Monster | None:
    """Called for each actor's node. With None, it gets the kit's ready-made actor."""
    return KINDS[spec.name](spec) if isinstance(spec, MonsterSpec) and spec.name in KINDS else None


def set_up(realm: Realm, scene: SceneWorld) -> Dungeon:
    """Called by the scene's root, and without the engine by tests and `tilestep replay`."""
    return Dungeon(realm, scene)
