"""Fights: who is in them, what they may do to the hero, and what they leave behind."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Annotated, Any

from tilestep import (
    ActorSystem,
    BattleZone,
    Cell,
    DropChance,
    Drops,
    DynamicTile,
    EnemySpawn,
    Entity,
    FaceDirection,
    MapLayer,
    MonsterSpec,
    MonsterState,
    StagePlay,
    load_actors,
    load_data,
    spawn_actor,
)

from .king import Arena, King
from .minions import Bat, Skeleton, Slime
from .missiles import Shots, Sword
from .monster import Monster
from .sides import ahead

if TYPE_CHECKING:
    from .dungeon import Dungeon

KINDS: dict[str, type[Monster]] = {"slime": Slime, "bat": Bat, "skeleton": Skeleton, "king": King}
"""The behaviour for each monster of data/actors.yaml."""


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


class Combat:
    """The dungeon's monsters, missiles and battles."""

    def __init__(self, dungeon: Dungeon) -> None:
        self.dungeon, self.world = dungeon, dungeon.world
        self.system = ActorSystem.of(self.world)
        self.numbers = load_data("res://data/combat.yaml", Numbers)
        actors = load_actors("res://data/actors.yaml")
        self.specs = {name: it for name, it in actors.items() if isinstance(it, MonsterSpec)}
        self._safe_until = 0
        self.world.add_state("combat", self)
        self.sword, self.shots = Sword(self), Shots(self)
        floors = (floor for floor in dungeon.scene.floors if dungeon.markers("arena", floor))
        self.arena = next(map(self._find_arena, floors), Arena((), (), ()))
        self._stages: dict[str, StagePlay] = {}
        self._join_stages()
        self.system.add_hook(on_update_end=self._update)

    @property
    def live_floor(self) -> str | None:
        """The floor on which monsters act: the hero's, unless she is dead or in a talk."""
        return self.dungeon.floor if self.dungeon.may_act else None

    @property
    def hero_cell(self) -> Cell:
        """The cell that most of the hero is on, so that half a step is enough to dodge."""
        assert self.dungeon.player.entity is not None
        x, y = self.dungeon.player.entity.position
        return math.floor(x), math.floor(y)

    @property
    def safe(self) -> bool:
        """Whether the hero has just been hit, and cannot be hurt again yet."""
        return self.world.tick_count < self._safe_until

    @property
    def king(self) -> King | None:
        """The King, while his fight is on."""
        floor = self.dungeon.floor
        for it in self.system.actors:
            if isinstance(it, King) and it.awake and it.entity and it.entity.floor == floor:
                return it
        return None

    @property
    def fighting(self) -> bool:
        """Whether the hero is shut in with the King, or in a battle zone."""
        stage = self._stages.get(self.dungeon.floor)
        return self.king is not None or (stage is not None and stage.battle is not None)

    def monsters(self) -> list[Monster]:
        """Those on the hero's floor."""
        floor = self.dungeon.floor
        return [
            actor
            for actor in self.system.actors
            if isinstance(actor, Monster) and actor.entity and actor.entity.floor == floor
        ]

    def danger_cells(self) -> frozenset[Cell]:
        """The cells that monsters have announced."""
        return frozenset(cell for monster in self.monsters() for cell in monster.marks)

    def missiles(self) -> list[tuple[str, Entity]]:
        """The kind and entity of all that flies."""
        flying = self.shots.entities() + ([self.sword.entity] if self.sword.away else [])
        return [(entity.kind, entity) for entity in flying]

    def hurt_hero(self, damage: int) -> None:
        """Hurt her, unless she is still safe."""
        if not self.safe and self.dungeon.may_act:
            self._safe_until = self.world.tick_count + self.ticks(self.numbers.safety)
            self.dungeon.player.take_damage(damage)

    def summon(self, name: str, cell: Cell) -> Monster:
        """Put a monster on the hero's floor. It hunts her after a moment's grace."""
        dungeon, spec = self.dungeon, self.specs[name]
        layer = self._things(dungeon.floor).dynamic_layer
        tile = layer.create_dynamic(dungeon.tiles.number(name), *cell)
        monster = spawn_actor(dungeon.realm, tile, spec, actor=KINDS[name](spec))
        monster.pause = self.ticks(0.8 + self.world.random.random())
        monster.enter_state(MonsterState.CHASE)
        return monster

    def drop(self, table: Sequence[DropChance], cell: Cell) -> None:
        """Draw a row of a monster's table, and lay its item down."""
        number = self.dungeon.tiles.number
        shown = [replace(row, num=number(row.item)) if row.item else row for row in table]
        Drops.of(self.world).roll(shown, self.dungeon.hero.tile.layer, cell)

    def paint(self, name: str | None, cells: Iterable[Cell]) -> None:
        """Put a tile, or nothing, on cells of the hero's floor."""
        number = 0 if name is None else self.dungeon.tiles.number(name)
        for cell in cells:
            self._things(self.dungeon.floor).set_block(number, *cell)

    def thing_at(self, cell: Cell) -> str:
        """The name of what stands on a cell of the hero's floor."""
        return self.dungeon.tiles.name_at(self._things(self.dungeon.floor), cell)

    def open_ground(self, cells: Iterable[Cell]) -> list[Cell]:
        """Those of the cells on which one can stand, each once."""
        is_solid = self.dungeon.hero.terrain.path_map.is_solid
        return [cell for cell in dict.fromkeys(cells) if not is_solid(*cell)]

    def stops_missiles(self, floor: str, x: int, y: int) -> bool:
        """Whether something stands in the way. Chasms, water and lava are only in the ground."""
        paths = self.dungeon.realm.terrain(floor).path_map
        if not paths.is_solid(x, y):
            return False
        return not paths.in_bounds(x, y) or bool(self._things(floor).get_block(x, y))

    def line(self, start: Cell, side: FaceDirection, length: float) -> list[Cell]:
        """The cells that a missile from `start` would fly over."""
        cells, floor = [], self.dungeon.floor
        for steps in range(1, int(length) + 1):
            if self.stops_missiles(floor, *(cell := ahead(start, side, steps))):
                break
            cells.append(cell)
        return cells

    def ticks(self, seconds: float) -> int:
        """A time in ticks."""
        return round(seconds * self.world.tick_rate)

    def snapshot(self) -> dict[str, Any]:
        """Its own state. Monsters and missiles save theirs."""
        return {"safe_until": self._safe_until}

    def restore(self, data: dict[str, Any]) -> None:
        """Take back a snapshot."""
        self._safe_until = data["safe_until"]

    def _things(self, floor: str) -> MapLayer[DynamicTile]:
        return self.dungeon.realm.terrain(floor).floor["Things"]

    def _update(self, _: ActorSystem) -> None:
        self.sword.update()
        self.shots.update()

    def _find_arena(self, floor: str) -> Arena:
        [corner] = self.dungeon.markers("arena", floor)
        (left, top), (width, height) = corner.cell, map(int, corner.properties["arena"].split())
        cells = tuple((left + x, top + y) for y in range(height) for x in range(width))
        name_at, things = self.dungeon.tiles.name_at, self._things(floor)
        return Arena(
            cells,
            crystals=tuple(cell for cell in cells if name_at(things, cell) == "crystal_gold"),
            doorways=tuple(marker.cell for marker in self.dungeon.markers("seal", floor)),
        )

    def _join_stages(self) -> None:
        for name, floor in self.dungeon.scene.floors.items():
            if (stage := StagePlay.of(floor)) is not None:
                self._stages[name], stage.spawner = stage, self._spawn_in_zone
                stage.add_hook(
                    on_battle_start=lambda *_: self.dungeon.emit("battle"),
                    on_battle_won=lambda *_: self.dungeon.emit("cleared"),
                )

    def _spawn_in_zone(self, stage: StagePlay, _: BattleZone, spawn: EnemySpawn) -> Monster | None:
        cell = stage.free_cell(spawn.x, spawn.y)
        return None if cell is None else self.summon(spawn.id.partition("_")[0], cell)
