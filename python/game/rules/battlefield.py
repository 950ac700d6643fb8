"""What monsters and missiles can see of a fight, and do in it."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from tilestep import (
    ActorSystem,
    Cell,
    DropChance,
    Drops,
    DynamicTile,
    FaceDirection,
    MapLayer,
    MonsterSpec,
    Piece,
    load_actors,
    load_data,
)

from .events import Emit
from .hero import Hero
from .markers import Markers, cells_of
from .sides import ahead
from .tiles import Tiles


@dataclass(frozen=True, slots=True)
class Phase:
    """A part of the last fight."""

    attacks: tuple[str, ...]
    fireballs: Annotated[int, range(1, 13)]
    haste: float


@dataclass(frozen=True, slots=True)
class Numbers:
    """data/combat.yaml."""

    safety: float
    sword_speed: float
    sword_return: float
    sword_rest: float
    bone_speed: float
    fireball_speed: float
    most_bats: int
    phases: tuple[Phase, ...]


@dataclass(frozen=True, slots=True)
class Arena:
    """The cells of the last fight, as its floor's nodes give them."""

    floor: str
    cells: tuple[Cell, ...]
    crystals: tuple[Cell, ...]
    doorways: tuple[Cell, ...]


@dataclass(eq=False)
class Battlefield:
    """The hero's floor as a place to fight in. It knows none of the fighters but her."""

    safe_until: int
    """The tick from which she can be hurt again."""

    def __init__(self, hero: Hero, tiles: Tiles, markers: Markers, emit: Emit) -> None:
        self.hero, self.world, self.emit, self._tiles = hero, hero.world, emit, tiles
        self.system = ActorSystem.of(self.world)
        self.numbers = load_data("res://data/combat.yaml", Numbers)
        actors = load_actors("res://data/actors.yaml")
        self.specs = {name: it for name, it in actors.items() if isinstance(it, MonsterSpec)}
        self.arena, self._crystals = Arena("", (), (), ()), list[Piece]()
        for floor in markers.floors:
            for zone in markers.pieces("arena", floor):
                self._crystals = markers.pieces("shields_king", floor)
                crystals = tuple(it.cell for it in self._crystals)
                doorways = tuple(it.cell for it in markers.having("seal", floor))
                self.arena = Arena(floor, cells_of(zone), crystals, doorways)
        self.safe_until = 0
        self.world.add_state("combat", self)

    @property
    def live_floor(self) -> str | None:
        """The floor on which monsters act: the hero's, unless she is dead or in a talk."""
        return self.hero.floor if self.hero.may_act else None

    @property
    def hero_cell(self) -> Cell:
        """The cell that most of the hero is on, so that half a step is enough to dodge."""
        assert self.hero.player.entity is not None
        x, y = self.hero.player.entity.position
        return math.floor(x), math.floor(y)

    @property
    def safe(self) -> bool:
        """Whether the hero has just been hit, and cannot be hurt again yet."""
        return self.world.tick_count < self.safe_until

    def hurt_hero(self, damage: int) -> None:
        """Hurt her, unless she is still safe."""
        if not self.safe and self.hero.may_act:
            self.safe_until = self.world.tick_count + self.ticks(self.numbers.safety)
            self.hero.player.take_damage(damage)

    def create(self, name: str, cell: Cell) -> DynamicTile:
        """Put a monster's tile on the hero's floor."""
        layer = self._things(self.hero.floor).dynamic_layer
        return layer.create_dynamic(self._tiles.number(name), *cell)

    def drop(self, table: Sequence[DropChance], cell: Cell) -> None:
        """Draw a row of a monster's table, and lay its item down."""
        number = self._tiles.number
        shown = [replace(row, num=number(row.item)) if row.item else row for row in table]
        Drops.of(self.world).roll(shown, self.hero.walker.tile.layer, cell)

    def paint(self, name: str | None, cells: Iterable[Cell]) -> None:
        """Put a tile, or nothing, on cells of the hero's floor."""
        number = 0 if name is None else self._tiles.number(name)
        for cell in cells:
            self._things(self.hero.floor).set_block(number, *cell)

    def thing_at(self, cell: Cell) -> str:
        """The name of what stands on a cell of the hero's floor."""
        return self._tiles.name_at(self._things(self.hero.floor), cell)

    def open_ground(self, cells: Iterable[Cell]) -> list[Cell]:
        """Those of the cells on which one can stand, each once."""
        is_solid = self.hero.walker.terrain.path_map.is_solid
        return [cell for cell in dict.fromkeys(cells) if not is_solid(*cell)]

    def stops_missiles(self, floor: str, x: int, y: int) -> bool:
        """Whether something stands in the way. Chasms, water and lava are only in the ground."""
        paths = self.hero.realm.terrain(floor).path_map
        if not paths.is_solid(x, y):
            return False
        return not paths.in_bounds(x, y) or bool(self._things(floor).get_block(x, y))

    def line(self, start: Cell, side: FaceDirection, length: float) -> list[Cell]:
        """The cells that a missile from `start` would fly over."""
        cells, floor = [], self.hero.floor
        for steps in range(1, int(length) + 1):
            if self.stops_missiles(floor, *(cell := ahead(start, side, steps))):
                break
            cells.append(cell)
        return cells

    def ticks(self, seconds: float) -> int:
        """A time in ticks."""
        return round(seconds * self.world.tick_rate)

    def _things(self, floor: str) -> MapLayer[DynamicTile]:
        return self.hero.realm.terrain(floor).floor["Things"]

    def raise_shield(self) -> None:
        """Put out the crystals that lower the King's shield."""
        for crystal in self._crystals:
            crystal.set(False)
