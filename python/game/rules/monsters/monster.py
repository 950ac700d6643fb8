"""What all monsters share, beyond the kit's chase and wind-up."""

from functools import cached_property
from typing import Self

from tilestep import ActorSystem, Cell, MonsterActor, MonsterState, Walker, spawn_actor

from ..battlefield import Battlefield
from ..events import Event
from ..hero import Hero
from ..shots import Shots

MOMENT = 0.4
"""The seconds that the hero has to get her bearings after a talk."""


class Monster(MonsterActor):
    """A kind of monster overrides `aim`, and `strike` or `approach` if it has its own way."""

    @classmethod
    def summon(cls, combat: Battlefield, name: str, cell: Cell) -> Self:
        """Put one on the hero's floor. It hunts her after a moment's grace."""
        spec, tile = combat.specs[name], combat.create(name, cell)
        monster = spawn_actor(combat.hero.realm, tile, spec, actor=cls(spec))
        monster.stun(0.8 + combat.world.random.random())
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
    def walker(self) -> Walker:
        """What moves it."""
        assert self.entity and self.entity.tile and self.entity.tile.walker
        return self.entity.tile.walker

    @property
    def cell(self) -> Cell:
        """Where it stands, or will when its step has landed."""
        return self.walker.destination

    def strike(self, cells: tuple[Cell, ...]) -> None:
        """Hurt the hero if she is on the cells, and stand open to a blow for a moment."""
        if self.combat.hero_cell in cells:
            self.combat.hurt_hero(self.spec.damage)
        self.stun(self.spec.cooldown / 2)

    def on_patrol(self) -> None:
        """Stroll until it sees the hero."""
        if self._is_live():
            super().on_patrol()

    def on_chase(self) -> None:
        """Hunt the hero, also if it was summoned or struck and has not seen her."""
        if self._is_live():
            if self.target_id is None and (hero := self.combat.hero.player.entity):
                self.set_target(hero.id)
            super().on_chase()

    def on_attack(self) -> None:
        """Strike when the warning is over."""
        if self._is_live():
            super().on_attack()
        else:
            self.stun(MOMENT, keep_aim=True)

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

    def _is_live(self) -> bool:
        """None acts on another floor, or while the hero cannot answer."""
        return (entity := self.entity) is not None and entity.floor == self.combat.live_floor


def monsters_near(hero: Hero) -> list[Monster]:
    """Those on the hero's floor."""
    floor = hero.floor
    return [
        actor
        for actor in ActorSystem.of(hero.world).actors
        if isinstance(actor, Monster) and actor.entity and actor.entity.floor == floor
    ]
