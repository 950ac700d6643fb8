"""Fights: the monsters, missiles and battles on the battlefield."""

from collections.abc import Callable, Mapping

from tilestep import ActorSystem, BattleZone, Cell, EnemySpawn, Entity, Floor, StagePlay

from .battlefield import Battlefield
from .events import Emit, Event
from .hero import Hero
from .markers import Markers
from .monsters.king import King, king_near
from .monsters.minions import Bat, Skeleton, Slime
from .monsters.monster import Monster, monsters_near
from .shots import Shots
from .sword import Sword
from .tiles import Tiles

KINDS: dict[str, type[Monster]] = {"slime": Slime, "bat": Bat, "skeleton": Skeleton, "king": King}
"""The behaviour for each monster of data/actors.yaml."""


class Combat(Battlefield):
    """A battlefield with its fighters. `strike(cell)` is what the sword does to things."""

    def __init__(
        self,
        hero: Hero,
        tiles: Tiles,
        markers: Markers,
        emit: Emit,
        floors: Mapping[str, Floor],
        strike: Callable[[Cell], bool],
    ) -> None:
        super().__init__(hero, tiles, markers, emit)
        self.sword, self.shots = Sword(self, strike), Shots(self)
        self._stages: dict[str, StagePlay] = {}
        self._join_stages(floors)
        self.system.add_hook(on_update_end=self._update)

    @property
    def king(self) -> King | None:
        """The King, while his fight is on."""
        return king_near(self.hero) if self.hero.floor == self.arena.floor else None

    @property
    def fighting(self) -> bool:
        """Whether the hero is shut in with the King, or in a battle zone."""
        stage = self._stages.get(floor := self.hero.floor)
        if stage is not None and stage.battle is not None:
            return True
        return floor == self.arena.floor and king_near(self.hero) is not None

    def monsters(self) -> list[Monster]:
        """Those on the hero's floor."""
        return monsters_near(self.hero)

    def danger_cells(self) -> frozenset[Cell]:
        """The cells that monsters have announced."""
        return frozenset(cell for monster in self.monsters() for cell in monster.aimed_cells)

    def missiles(self) -> list[tuple[str, Entity]]:
        """The kind and entity of all that flies."""
        flying = self.shots.entities() + ([self.sword.entity] if self.sword.away else [])
        return [(entity.kind, entity) for entity in flying]

    def summon(self, name: str, cell: Cell) -> Monster:
        """Put a monster on the hero's floor. It hunts her after a moment's grace."""
        return KINDS[name].summon(self, name, cell)

    def _update(self, _: ActorSystem) -> None:
        if self.sword.away:
            self.sword.update()
        if self.shots.velocities:
            self.shots.update()

    def _join_stages(self, floors: Mapping[str, Floor]) -> None:
        for name, floor in floors.items():
            if (stage := StagePlay.of(floor)) is not None:
                self._stages[name], stage.spawner = stage, self._spawn_in_zone
                stage.add_hook(
                    on_battle_start=lambda *_: self.emit(Event.BATTLE),
                    on_battle_won=lambda *_: self.emit(Event.CLEARED),
                )

    def _spawn_in_zone(self, stage: StagePlay, _: BattleZone, spawn: EnemySpawn) -> Monster | None:
        cell = stage.free_cell(spawn.x, spawn.y)
        return None if cell is None else self.summon(spawn.id.partition("_")[0], cell)
