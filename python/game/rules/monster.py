"""What all monsters share: they hunt, mark the cells that they will strike, wait, and strike."""

import math
from functools import cached_property
from typing import Any, Self

from tilestep import (
    ActorSystem,
    BaseMonster,
    Cell,
    FaceDirection,
    MonsterSpec,
    MonsterState,
    PathGoal,
    Walker,
    spawn_actor,
)

from .battlefield import Battlefield
from .events import Event
from .hero import Hero
from .shots import Shots
from .sides import SIDES, side_towards

SEARCH = 300
"""The most cells that a monster searches for its way."""


class Monster(BaseMonster):
    """A kind of monster overrides `aim`, and `strike` or `approach` if it does those its own way.

    It waits by counting ticks, not in a coroutine, so a save holds all that it is about to do.
    """

    def __init__(self, spec: MonsterSpec) -> None:
        super().__init__(spec.name, spec.max_hp)
        self.marks: list[Cell] = []
        """The cells that it has announced."""
        self.pause = 0
        """The ticks until it acts again."""
        self.cooldown = 0
        """The ticks until it may attack again."""

    @classmethod
    def summon(cls, combat: Battlefield, name: str, cell: Cell) -> Self:
        """Put one on the hero's floor. It hunts her after a moment's grace."""
        spec, tile = combat.specs[name], combat.create(name, cell)
        monster = spawn_actor(combat.hero.realm, tile, spec, actor=cls(spec))
        monster.pause = combat.ticks(0.8 + combat.world.random.random())
        monster.enter_state(MonsterState.CHASE)
        return monster

    @cached_property
    def combat(self) -> Battlefield:
        """Found on first use, since a scene's monsters are made before its rules."""
        assert self.system is not None
        combat: Battlefield = self.system.world.get_state("combat")
        return combat

    @property
    def shots(self) -> Shots:
        """The bones and fireballs in the air."""
        shots: Shots = self.combat.world.get_state("shots")
        return shots

    @property
    def spec(self) -> MonsterSpec:
        """Its numbers from data/actors.yaml."""
        return self.combat.specs[self.monster_id]

    @property
    def walker(self) -> Walker:
        """What moves it."""
        assert self.entity and self.entity.tile and self.entity.tile.walker
        return self.entity.tile.walker

    @property
    def cell(self) -> Cell:
        """Where it stands, or will when its step has landed."""
        return self.walker.destination

    def aim(self, hero: Cell) -> list[Cell]:
        """The cells that it would attack now; none if the hero is out of its reach."""
        raise NotImplementedError

    def strike(self) -> None:
        """Carry out the attack that it has announced."""
        if self.combat.hero_cell in self.marks:
            self.combat.hurt_hero(self.spec.damage)

    def approach(self, hero: Cell) -> FaceDirection | None:
        """Its next step in a chase."""
        walker = self.walker
        route = walker.terrain.path_map.find(
            self.cell,
            hero,
            arrive=PathGoal.NEXT_TO,
            size=walker.size,
            obstacles=walker.obstacles(),
            budget=SEARCH,
        )
        if not route.reached:
            return self.any_way()
        return route.directions[0] if route.directions else None

    def any_way(self) -> FaceDirection | None:
        """An open direction, by chance."""
        ways = [side for side in SIDES if self.walker.blocked(side) is None]
        return self.combat.world.random.choice(ways) if ways else None

    def on_patrol(self) -> None:
        """Stroll until it sees the hero."""
        if not self._is_ready():
            return
        hero, paths = self.combat.hero_cell, self.walker.terrain.path_map
        if math.dist(self.cell, hero) <= self.spec.sight and paths.line_of_sight(self.cell, hero):
            self.enter_state(MonsterState.CHASE)
        else:
            self._step(self.any_way(), self.spec.speed)
            self.pause = self.combat.ticks(1)

    def on_chase(self) -> None:
        """Announce an attack if it can, and else get into place for one."""
        if not self._is_ready():
            return
        hero = self.combat.hero_cell
        if not self.cooldown and (marks := self.aim(hero)):
            self.marks, self.pause = marks, self.combat.ticks(self.spec.pause)
            self.walker.tile.set_face_direction(side_towards(self.cell, hero))
            self.enter_state(MonsterState.ATTACK)
        else:
            self._step(self.approach(hero), self.spec.chase_speed or self.spec.speed)

    def on_attack(self) -> None:
        """Strike when the warning is over, and stand open to a blow for a moment."""
        if self._is_ready():
            self.cooldown = self.combat.ticks(self.spec.cooldown)
            self.pause = self.cooldown // 2
            self.strike()
            self.marks = []
            self.enter_state(MonsterState.CHASE)

    def take_blow(self, damage: int) -> None:
        """The sword has met it."""
        self.combat.emit(Event.HIT, self.cell)
        if self.ai_state is MonsterState.PATROL:
            self.enter_state(MonsterState.CHASE)
        self.take_damage(damage)

    def on_death(self) -> None:
        """Leave a drop and go."""
        self.combat.emit(Event.SLAIN, self.cell)
        self.combat.drop(self.spec.drops, self.cell)
        self.vanish()

    def vanish(self) -> None:
        """Take its actor, entity and tile out of the world."""
        tile = self.walker.tile
        self.combat.system.remove(self)
        tile.delete()

    def snapshot(self) -> dict[str, Any]:
        """As on any monster, with its warning and its waits."""
        own = {"marks": self.marks, "pause": self.pause, "cooldown": self.cooldown}
        return super().snapshot() | own

    def restore(self, data: dict[str, Any]) -> None:
        """Take back a snapshot."""
        super().restore(data)
        self.marks = [(x, y) for x, y in data["marks"]]
        self.pause, self.cooldown = data["pause"], data["cooldown"]

    def _is_ready(self) -> bool:
        """Let a tick pass. None does on another floor, or while the hero cannot answer."""
        hero = self.combat.hero
        if self.entity is None or self.entity.floor != hero.floor or not hero.may_act:
            return False
        self.pause, self.cooldown = max(0, self.pause - 1), max(0, self.cooldown - 1)
        return not self.pause and not self.walker.mover.moving

    def _step(self, side: FaceDirection | None, speed: float) -> None:
        if side is None or self.walker.blocked(side) is not None:
            self.pause = self.combat.ticks(0.2)
        else:
            self.walker.mover.speed(round(1000 / speed)).step(side).start()


def monsters_near(hero: Hero) -> list[Monster]:
    """Those on the hero's floor."""
    floor = hero.floor
    return [
        actor
        for actor in ActorSystem.of(hero.world).actors
        if isinstance(actor, Monster) and actor.entity and actor.entity.floor == floor
    ]
