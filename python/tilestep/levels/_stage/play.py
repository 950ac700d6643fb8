"""A stage in a world: its floor, its battles and its camera's bounds."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import Any, cast

from ..._data.words import quoted, unknown
from ..._unpromised import internal
from ...actors import BaseActor, Entity, MonsterSpec, spawn_actor
from ...grid import Cell
from ...motion import Floor, Realm, Walker
from ...world import Hookable, World
from ...world._internal import Order, Part, made_from
from .battle import Battles, BattleState, Hero
from .definition import BattleZone, EnemySpawn, LevelDefinition, StageRect
from .form import StageForm
from .ground import Box, Ground
from .prowler import ENEMY_HP, Prowler
from .runner import Runner, RunnerSpec

CELL_SIZE = 32

Spawner = Callable[["StagePlay", BattleZone, EnemySpawn], BaseActor | Entity | None]


class StagePlay(
    Hookable,
    Part,
    part="stage:",
    order=Order.LEVELS,
    form=StageForm(),
    hooks=("on_battle_start", "on_battle_won", "on_battle_interrupted"),
):
    """Plays a stage on a floor, with cells of `cell_size` pixels.

    With no `floor`, it makes one that is named for the stage and has a layer `actors`. A floor that
    you give grows to fit. All its state is in the world's snapshot.

    `spawner(play, zone, spawn)` makes each enemy, and returns an actor, an entity or None. If it
    fails, the error is logged and that enemy is left out. Against a runner, the default spawner
    makes enemies that pace their platform and hurt by touch. Against a hero on the grid, it makes a
    `MonsterActor` with the tile number `enemy_num`. Both kinds have 2 hit points. A spawner of your
    own can put a tile on `play.free_cell(spawn.x, spawn.y)`, and return what `spawn_actor` makes of
    it.

    Each hook gets `(play, zone)`, and none is awaited.
    """

    def __init__(
        self,
        realm: Realm,
        definition: LevelDefinition,
        *,
        cell_size: float = CELL_SIZE,
        floor: Floor | None = None,
        spawner: Spawner | None = None,
        enemy_num: int = 0,
    ) -> None:
        super().__init__()
        if floor is not None and StagePlay.of(floor) is not None:
            raise ValueError(f"floor {quoted(floor.name)} has a stage; StagePlay.of finds it")
        self.realm = realm
        """The realm that it belongs to."""
        self.world = realm.world
        """The world that it belongs to."""
        self.definition = definition
        """The stage that is played."""
        self.cell_size, self.enemy_num = float(cell_size), enemy_num
        self.spawner: Spawner = spawner or StagePlay.default_enemy
        self._ground = Ground(realm, definition, cell_size, floor)
        self.floor, self._owns_floor = self._ground.floor, floor is None
        self._battles = Battles(
            definition.battle_zones, self._ground, self._spawn_enemy, self._notify
        )
        self._runner: Runner | None = None
        self._part_name = f"stage:{self.floor.name}"
        self.reopen_part()

    @staticmethod
    def of(floor: Floor) -> StagePlay | None:
        """The stage that is on a floor, if any."""
        return None if floor.world is None else floor.world.part(StagePlay, floor.name)

    @property
    def runner(self) -> Runner | None:
        """The hero from `add_runner`, until it is removed."""
        return None if self._runner is None or self._runner.system is None else self._runner

    @property
    def hero(self) -> Entity | Walker | None:
        """Who sets off the zones: the runner's entity, or else the realm's hero if here."""
        if (runner := self.runner) is not None:
            return runner.entity
        return self._walker()

    @property
    def battle(self) -> BattleZone | None:
        """The zone that is being fought in."""
        return self._battles.current

    @property
    def camera_bounds(self) -> StageRect:
        """The pixels that the camera keeps to now: the battle's, or else the stage's."""
        return (self.battle or self.definition).camera

    @property
    def fence(self) -> tuple[tuple[int, int], ...]:
        """The cells that are shut for the battle, for a game to draw. The stage's walls are not."""
        return self._ground.fenced_cells()

    def state_of(self, zone: str) -> BattleState:
        """How far the zone of this id has come."""
        return self._battles.states[self._known(zone)]

    def enemies_of(self, zone: str) -> list[Entity]:
        """Those whom the zone of this id has spawned, and who are not yet defeated."""
        return self._battles.standing(self._known(zone))

    def free_cell(self, x: float, y: float) -> Cell | None:
        """The cell nearest to a spawn's pixel that is neither solid nor taken, within 63 cells."""
        return self._ground.free_cell(x, y)

    def add_runner(self, spec: RunnerSpec | None = None) -> Runner:
        """Put a hero who runs and jumps on `player_spawn`. The world's newest gets the commands."""
        if self.runner is not None:
            raise ValueError(f"stage {quoted(self.definition.id)} has a runner already")
        self._runner = Runner(self._battles, spec or RunnerSpec.fitting(self.definition))
        return self._runner

    def close(self) -> None:
        """Remove its runner, enemies and rectangles, and the floor if it made that."""
        if self._closed:
            return
        self._leave()
        system = self._ground.space.system
        for name in self._battles.enemies:
            for enemy in self._battles.standing(name):
                system.remove_entity(enemy)
                if enemy.tile is not None and not enemy.tile.deleted:
                    enemy.tile.delete()
        if self._runner is not None:
            system.remove(self._runner)
        self._battles.current = None
        self._ground.close()
        if self._owns_floor:
            self.floor.close()

    @made_from(
        "definition", "cell_size", "_runner.system", "_runner.body.entity.id", inside=["_battles"]
    )
    def snapshot(self) -> dict[str, Any]:
        """Its battles as plain data. Its walls, rectangles and actors are in other parts."""
        runner = self.runner
        return self._battles.snapshot() | {
            "stage": self.definition.id,
            "cell_size": self.cell_size,
            "runner": None if runner is None else runner.body.entity.id,
        }

    def restore(self, data: dict[str, Any]) -> None:
        """Go back to what `snapshot` gave, once the floor, the actors and the space have."""
        self.floor = self._ground.floor = cast(Floor, self.realm.terrain(self.floor.name).floor)
        self._battles.restore(data)
        system = self._ground.space.system
        self._runner = None
        for actor in system.actors:
            if actor.entity is None:
                continue
            if isinstance(actor, Runner) and actor.entity.id == data["runner"]:
                self._runner = actor
                actor.join_stage(self._battles)
            elif isinstance(actor, Prowler):
                actor.join_stage(self._ground, lambda: self.runner)

    @internal
    def given_floor(self) -> Floor | None:
        """Its floor, unless it has made that itself."""
        return None if self._owns_floor else self.floor

    @internal
    def default_enemy(self, zone: BattleZone, spawn: EnemySpawn) -> BaseActor | None:
        """A prowler against a runner, and a ready-made monster against a hero on the grid."""
        if self.runner is not None and self.hero is self.runner.entity:
            return Prowler(self._ground, lambda: self.runner, zone, spawn)
        if (cell := self.free_cell(spawn.x, spawn.y)) is None:
            return None
        hero = self.realm.hero
        here = hero is not None and hero.terrain.floor is self.floor
        layer = hero.tile.layer if hero and here else self.floor.layers[-1].dynamic_layer
        tile = layer.create_dynamic(self.enemy_num, *cell)
        return spawn_actor(self.realm, tile, MonsterSpec(spawn.id, max_hp=ENEMY_HP))

    @classmethod
    @internal
    def make_part(cls, world: World, name: str) -> None:
        # Reached only if making the floors has not brought the stage, which no snapshot describes.
        raise ValueError(
            f"floor {quoted(name.partition(':')[2])} has no stage here; "
            "make its StagePlay first, or in the realm's load_floor"
        )

    @internal
    def check_state(self, data: dict[str, Any]) -> None:
        if (data["stage"], data["cell_size"]) != (self.definition.id, self.cell_size):
            raise ValueError(
                f"it is of stage {quoted(data['stage'])} in cells of {data['cell_size']:g} pixels, "
                f"not {quoted(self.definition.id)} in cells of {self.cell_size:g}"
            )

    @internal
    def living_things(self) -> dict[str, StagePlay]:
        return {self._part_name: self}

    @internal
    def reopen_part(self) -> None:
        self._closed = False
        self.world.add_state(self._part_name, self)
        self.world.state_parts.things[self._part_name] = self
        # After the space's own hook, so that it sees where this tick has taken the bodies.
        self._ticks = self._ground.space.system.add_hook(on_update_end=self._update)

    def _leave(self) -> None:
        self._closed = True
        self._ticks.unload()
        self.world.remove_state(self._part_name)

    @internal
    def empty_state(self) -> None:
        self._leave()
        self._battles.current = None
        self._ground.release()

    def _known(self, zone: str) -> str:
        if zone not in self._battles.zones:
            raise KeyError(unknown("battle zone", zone, self._battles.zones))
        return zone

    def _update(self, system: object) -> None:
        if not self._closed:
            self._battles.update(self._find_hero)

    def _notify(self, hook: str, zone: BattleZone) -> None:
        self.notify_hooks(self.world.scheduler, hook, self, zone)

    def _spawn_enemy(self, zone: BattleZone, spawn: EnemySpawn) -> BaseActor | Entity | None:
        return self.spawner(self, zone, spawn)

    def _find_hero(self) -> Hero | None:
        if self._runner is not None and (runner := self.runner) is not None:
            box = Box.of(runner.body.entity)
            return Hero(box, box.merged(runner.previous_box()), leaps=True)
        if (walker := self._walker()) is None:
            return None
        return _hero_on_grid((walker.tile.x, walker.tile.y), walker.destination, walker.size)

    def _walker(self) -> Walker | None:
        walker = self.realm.hero
        return walker if walker is not None and walker.terrain.floor is self.floor else None


@lru_cache(1)
def _hero_on_grid(cell: Cell, destination: Cell, size: Cell) -> Hero:
    """Each tick asks, and few have another answer than the one before."""
    here, there = (Box(x, y, x + size[0], y + size[1]) for x, y in (cell, destination))
    return Hero(here.merged(there), here, leaps=False)
