"""The whole game without the engine. scenes/dungeon.tscn names this file as its `rules_script`."""

from functools import partial
from itertools import pairwise

from tilestep import (
    ActorSystem,
    Cell,
    Conversations,
    DynamicTile,
    Entity,
    FaceDirection,
    Hookable,
    MonsterSpec,
    PlayerActor,
    Realm,
    SceneWorld,
    Spawn,
    Stairs,
    Steering,
    TileRule,
    Undo,
    Walker,
    load_dialogues,
    load_plans,
)

from .clicks import plan_click
from .combat import KINDS, Combat
from .cutscenes import Cutscenes
from .footing import Footing
from .gates import Gates
from .guards import Guards
from .items import Items
from .king import King
from .markers import check_markers
from .monster import Monster
from .progress import Counters, Progress
from .settings import load_settings
from .signs import Signs
from .tiles import Tiles


class Dungeon(Hookable, hooks=("on_event", "on_checkpoint")):
    """Ties the rules together, and is all that the view and the menus look at.

    They change it only by commands: the kit's, and `game.throw`, `game.drink` and `game.retry`.
    `on_event(name, cell)` is for sound and effects; `on_checkpoint()` is a good time to save.
    """

    def __init__(self, realm: Realm, scene: SceneWorld) -> None:
        super().__init__()
        self.realm, self.world, self.scene = realm, realm.world, scene
        players = [it for it in ActorSystem.of(self.world).actors if isinstance(it, PlayerActor)]
        if realm.hero is None or not players:
            raise LookupError("the dungeon has no hero; put a PlayerNode on its first floor")
        self.hero: Walker = realm.hero
        self.player = players[0]
        self.settings = load_settings()
        self.plans = load_plans("res://data/plans.yaml")
        self.dialogues = load_dialogues("res://data/dialogues.yaml")
        self.tiles = Tiles(realm, scene)
        self._titles = {it.name: it.title for it in self.settings.floors if it.name in scene.floors}
        self._markers = {floor: scene.markers(floor) for floor in scene.floors}
        self._starts = {floor: self._start_of(floor) for floor in self._titles}

        self.talks, self.undo = Conversations.of(self.world), Undo.of(self.world)
        self.steering = Steering.of(realm)
        self.steering.planner, self.steering.click_interacts = partial(plan_click, self), True
        self.hero.mover.speed(self.settings.step_time).start()

        self.progress = Progress(self)
        self.footing = Footing(self)
        self.signs = Signs(self)
        self.items = Items(self)
        self.gates = Gates(self)
        self.cutscenes = Cutscenes(self)
        self.watch = Guards(self)
        self.combat = Combat(self)
        check_markers(self)
        realm.add_hook(on_change_floor=self._changed_floor)
        self._enter_floor()

    # What there is to see.

    @property
    def cell(self) -> Cell:
        """Where the hero stands."""
        return self.hero.tile.x, self.hero.tile.y

    @property
    def floor(self) -> str:
        """The name of the hero's floor."""
        return self.hero.terrain.floor.name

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
        return self.signs.hint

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
        return self.cutscenes.playing is not None

    @property
    def focus(self) -> DynamicTile | None:
        """Whom a cutscene looks at."""
        return self.cutscenes.focus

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
        return not (self.player.is_dead or self.won or self.in_cutscene or self.steering.locked)

    def watched_cells(self) -> list[Cell]:
        """The cells that guards see."""
        return self.watch.watched_cells()

    def danger_cells(self) -> frozenset[Cell]:
        """The cells on which a blow is about to fall."""
        return self.combat.danger_cells()

    def missiles(self) -> list[tuple[str, Entity]]:
        """The kind and entity of all that flies."""
        return self.combat.missiles()

    # What the rules ask of each other.

    def emit(self, name: str, cell: Cell | None = None) -> None:
        """Tell of something that has happened on a cell, or else where the hero stands."""
        if name == "slain":
            self.counters.slain += 1
        self.call_hooks("on_event", name, cell or self.cell)
        if name == "cleared" and not self.player.is_dead:
            self.checkpoint()

    def strike(self, cell: Cell) -> bool:
        """The sword meets a cell. True if that lights a crystal or breaks a pot."""
        return self.gates.light(cell) or self.items.smash(cell)

    def has_box(self, cell: Cell) -> bool:
        """Whether a box is on a cell, at rest or moving."""
        terrain = self.hero.terrain
        moving = (box.tile for box in terrain.walkers_at(*cell) if box.pushable)
        return terrain.rule_at(*cell).pushable or any((it.x, it.y) == cell for it in moving)

    def markers(self, key: str, floor: str | None = None) -> list[Spawn]:
        """The markers of a floor, or else of the hero's, that have this metadata."""
        return [it for it in self._markers[floor or self.floor] if key in it.properties]

    def markers_in_range(self, key: str) -> list[Spawn]:
        """Those that the hero is near enough to, the nearest first."""
        x, y = self.cell

        def distance(marker: Spawn) -> int:
            return max(abs(marker.cell[0] - x), abs(marker.cell[1] - y))

        usual = self.settings.marker_range
        near = (it for it in self.markers(key) if distance(it) <= it.properties.get("range", usual))
        return sorted(near, key=distance)

    def marked(self, key: str, cell: Cell) -> str | None:
        """The metadata of a marker on a cell."""
        return next((str(it.properties[key]) for it in self.markers(key) if it.cell == cell), None)

    async def hero_at_rest(self) -> None:
        """Wait until her step, slide or hop is over."""
        while (run := self.hero.mover.controller) is not None:
            await run

    # From floor to floor.

    def _start_of(self, floor: str) -> Cell:
        for marker in self._markers[floor]:
            if marker.name == "Start":
                return marker.cell
        raise LookupError(f'the floor {floor} needs a Marker2D named "Start"')

    def _changed_floor(self, walker: Walker, *_: object) -> None:
        if walker is self.hero:
            self._enter_floor()
            self.emit("stairs")
            self.checkpoint()

    def _enter_floor(self) -> None:
        if below := dict(pairwise(self._titles)).get(self.floor):
            rule = TileRule(stairs=Stairs(below, self._starts[below], FaceDirection.DOWN))
            for cell in self.tiles.cells("stairs_down"):
                self.hero.terrain.set_cell_rule(*cell, rule)
        self.watch.post()
        self.cutscenes.set_stage()

    def checkpoint(self) -> None:
        """Make the present the place that a restart leads to, with no way back past it."""
        self.progress.checkpoint()
        self.call_hooks("on_checkpoint")


def make_actor(spec: object, dialogues: object) -> Monster | None:
    """Called for each actor's node. With None, it gets the kit's ready-made actor."""
    return KINDS[spec.name](spec) if isinstance(spec, MonsterSpec) and spec.name in KINDS else None


def set_up(realm: Realm, scene: SceneWorld) -> Dungeon:
    """Called by the scene's root, and without the engine by tests and `tilestep replay`."""
    return Dungeon(realm, scene)
