"""A stage in a world: its floor, its battles and its camera's bounds."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, cast

from ..._data.words import quoted, unknown
from ...actors import BaseActor, Entity
from ...grid import Cell
from ...motion import Floor, Realm, Walker
from ...world import Hookable, World
from .battle import Battles, BattleState
from .battle_enemies import Prowler, spawn_enemy
from .definition import BattleZone, EnemySpawn, LevelDefinition, StageRect
from .ground import Box, Ground
from .runner import Runner, RunnerSpec

CELL_SIZE = 32

Spawner = Callable[["StagePlay", BattleZone, EnemySpawn], BaseActor | Entity | None]


class StagePlay(Hookable, hooks=("on_battle_start", "on_battle_won", "on_battle_interrupted")):
    """Puts a stage on `floor`, or on a new floor named for it, with cells of `cell_size` pixels.

    `spawner(play, zone, spawn)` makes each enemy. The default one shows those on the grid with
    the tile number `enemy_num`. Each hook gets `(play, zone)`, and none is awaited.
    """

    _restore_order = 70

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
        self.spawner: Spawner = spawner or spawn_enemy
        self._ground = Ground(realm, definition, cell_size, floor)
        self.floor, self._owns_floor = self._ground.floor, floor is None
        self._battles = Battles(self)
        self._runner: Runner | None = None
        self._part_name = f"stage:{self.floor.name}"
        self._reopen()

    @staticmethod
    def of(floor: Floor) -> StagePlay | None:
        """The stage that is on a floor, if any."""
        play = floor.world and floor.world._states.get(f"stage:{floor.name}")
        return play if isinstance(play, StagePlay) else None

    @property
    def runner(self) -> Runner | None:
        """The hero from `add_runner`, until it is removed."""
        return None if self._runner is None or self._runner.system is None else self._runner

    @property
    def hero(self) -> Entity | Walker | None:
        """Who sets off the zones: the runner's entity, or else the realm's hero if here."""
        if (runner := self.runner) is not None:
            return runner.entity
        walker = self.realm.hero
        return walker if walker is not None and walker.terrain.floor is self.floor else None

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
        return tuple(self._ground._ring)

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
        self._runner = Runner(self, spec or RunnerSpec.fitting(self.definition))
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
                actor._join(self)
            elif isinstance(actor, Prowler) and actor._stage == self.floor.name:
                actor._join(self)

    def _check_snapshot(self, data: dict[str, Any]) -> None:
        if (data["stage"], data["cell_size"]) != (self.definition.id, self.cell_size):
            raise ValueError(
                f"it is of stage {quoted(data['stage'])} in cells of {data['cell_size']:g} pixels, "
                f"not {quoted(self.definition.id)} in cells of {self.cell_size:g}"
            )

    def _pinned(self) -> dict[str, StagePlay]:
        return {self._part_name: self}

    def _reopen(self) -> None:
        self._closed = False
        self.world.add_state(self._part_name, self)
        self.world._things[self._part_name] = self
        # After the space's own hook, so that it sees where this tick has taken the bodies.
        self._ticks = self._ground.space.system.add_hook(on_update_end=self._update)

    def _leave(self) -> None:
        self._closed = True
        self._ticks.unload()
        self.world.remove_state(self._part_name)

    def _restore_absent(self) -> None:
        self._leave()
        self._battles.current = None
        self._ground.space.set_floor_test(self.floor.name, None)

    def _known(self, zone: str) -> str:
        if zone not in self._battles.zones:
            raise KeyError(unknown("battle zone", zone, self._battles.zones))
        return zone

    def _update(self, system: object) -> None:
        if not self._closed:
            self._battles.update()

    def _notify(self, hook: str, zone: BattleZone) -> None:
        self.world._scheduler.notify(self._hooks[hook], self, zone)

    def _hero_boxes(self) -> tuple[Box | None, Box | None]:
        """All that the hero holds, and what he has passed over in this tick."""
        if (runner := self.runner) is not None:
            box = Box.of(runner.body.entity)
            return box, box.merged(runner._before)
        if not isinstance(walker := self.hero, Walker):
            return None, None
        width, height = walker.size
        here, there = (
            Box(x, y, x + width, y + height)
            for x, y in ((walker.tile.x, walker.tile.y), walker.destination)
        )
        return here.merged(there), here


def _missing_stage(world: World, name: str) -> None:
    """Reached only if making the floors has not brought the stage, which no snapshot describes."""
    raise ValueError(
        f"floor {quoted(name.partition(':')[2])} has no stage here; "
        "make its StagePlay first, or in the realm's load_floor"
    )


World._makers["stage:"] = _missing_stage
