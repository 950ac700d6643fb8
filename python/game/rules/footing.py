"""How the hero and the boxes move, beyond data/rules.yaml: ledges, and where no box may go."""

from tilestep import (
    Blocked,
    Cell,
    DefaultHeroMoveTopImpl,
    Dir,
    FaceDirection,
    HeroMoveCode,
    HeroMoveTopHandler,
    Jump,
    PieceKind,
    Pieces,
    Slide,
    Trigger,
    Walker,
)

from .events import Emit, Event
from .hero import Hero
from .progress import Progress
from .sides import ahead
from .tiles import Tiles


class Footing(DefaultHeroMoveTopImpl):
    """Judges the steps of the hero and the boxes, tells of hers, and lights a box on a plate."""

    def __init__(self, hero: Hero, tiles: Tiles, progress: Progress, emit: Emit) -> None:
        super().__init__(hero.realm)
        self._hero, self._tiles, self._progress, self._emit = hero.walker, tiles, progress, emit
        self._pieces = Pieces.of(hero.world)
        self._hero.mover.use_top_implementation(self)
        self._hero.mover.add_hook(on_step_start=self._step_begins)
        hero.realm.add_hook(on_add_walker=self._adopt, on_blocked=self._bumped)
        hero.realm.on_trigger("hop", self._hop)
        hero.realm.on_trigger("onto_plate", self._onto_plate, anyone=True)
        hero.realm.on_trigger("off_plate", self._off_plate, anyone=True)

    def can_pass(self, handler: HeroMoveTopHandler) -> bool:
        """As by the tile rules, but no box is lost on a ledge, and no hop lands on something."""
        cell, direction = handler.next_loc, handler.direction
        if not super().can_pass(handler):
            return False
        if handler.tile is not self._hero.tile:
            return self._takes_box(cell)
        if self._tiles.has_box(cell):
            return self._takes_box(ahead(cell, direction))
        return not self._is_ledge(cell) or self._can_land(cell, direction)

    def _is_ledge(self, cell: Cell) -> bool:
        """Whether the hero hops off this cell."""
        return "hop" in self._hero.terrain.rule_at(*cell).on_enter

    def _can_land(self, ledge: Cell, direction: FaceDirection) -> bool:
        """Whether the cell below a ledge is free."""
        terrain = self._hero.terrain
        taken = terrain.walkers_at(*ahead(ledge, direction))
        return terrain.path_map.can_step(ledge, direction) and not taken

    def _takes_box(self, cell: Cell) -> bool:
        rule = self._hero.terrain.rule_at(*cell)
        pieces = self._pieces.at(self._hero.terrain.floor.name, *cell)
        is_item = any(it.kind is PieceKind.PICKUP and not it.is_on for it in pieces)
        return rule.stairs is None and "hop" not in rule.on_enter and not is_item

    def _onto_plate(self, trigger: Trigger) -> None:
        if trigger.walker.pushable:
            trigger.walker.tile.set_num(self._tiles.number("box_on_plate"))
            self._emit(Event.PLATE, trigger.cell)

    def _off_plate(self, trigger: Trigger) -> None:
        if trigger.walker.pushable:
            trigger.walker.tile.set_num(self._tiles.number("box"))

    def _adopt(self, walker: Walker) -> None:
        if walker.pushable:
            walker.mover.use_top_implementation(self)

    def _hop(self, trigger: Trigger) -> None:
        run = self._hero.mover.controller
        if run is not None and self._can_land(trigger.cell, trigger.direction):
            run.insert(Jump(*ahead(trigger.cell, trigger.direction)))

    def _step_begins(self, code: int, step: object, *_: object) -> None:
        if code != HeroMoveCode.STEP:
            return
        if isinstance(step, Jump):
            self._emit(Event.HOP)
        elif isinstance(step, Dir) and not isinstance(step, Slide):
            target = self._hero.destination
            self._progress.counters.steps += 1
            if self._tiles.has_box(target):
                self._emit(Event.PUSH, target)
            else:
                slippery = self._hero.terrain.rule_at(*target).slippery
                self._emit(Event.SLIDE if slippery else Event.STEP)

    def _bumped(self, walker: Walker, blocked: Blocked) -> None:
        if walker is self._hero and not walker.terrain.rule_at(*blocked.cell).on_hit:
            self._emit(Event.BUMP, blocked.cell)
