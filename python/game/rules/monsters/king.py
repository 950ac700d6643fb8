"""The Hollow King, and the arena whose crystals lower his shield."""

import math
from dataclasses import dataclass, replace

from tilestep import ActorSystem, Cell, DropChance, Entity, FaceDirection, MonsterState

from ..events import Event
from ..hero import Hero
from ..sides import SIDES, ahead
from .minions import Bat
from .monster import Monster, monsters_near

FAN = 0.45
"""The radians between two fireballs."""


@dataclass
class Reign:
    """What is saved of the King, beyond any monster's state."""

    shielded: bool = True
    attacks_made: int = 0
    attack: str = ""
    """The attack that he has announced."""
    heading: float = 0.0
    """Where his fireballs will go, in radians."""


class King(Monster, state=Reign):
    """Sleeps until the hero enters his arena. In each phase he goes through a list of attacks."""

    state: Reign

    @property
    def shielded(self) -> bool:
        """Whether the sword glances off him."""
        return self.state.shielded

    @property
    def awake(self) -> bool:
        """Whether his fight has begun."""
        return self.ai_state is not MonsterState.PATROL

    @property
    def phase(self) -> int:
        """From 0, by the share of his life that he has lost."""
        count = len(self.combat.numbers.phases)
        return min((self.max_hp - self.hp) * count // self.max_hp, count - 1)

    def servants(self) -> list[Monster]:
        """The other monsters in his arena."""
        cells = self.combat.arena.cells
        near = monsters_near(self.combat.hero)
        return [it for it in near if it is not self and it.cell in cells]

    def on_patrol(self) -> None:
        """Wake when the hero is in the arena, and clear of its doorways."""
        combat, arena = self.combat, self.combat.arena
        if self.entity is None or self.entity.floor != combat.live_floor:
            return
        hero = combat.hero.walker
        if (hero.tile.x, hero.tile.y) in arena.cells and hero.destination in arena.cells:
            combat.paint("rock", arena.doorways)
            self._begin_phase()
            combat.emit(Event.BATTLE, self.cell)

    def on_crystal(self) -> None:
        """Lose the shield if that was the last dark crystal."""
        combat = self.combat
        lit = (combat.thing_at(cell) == "crystal_lit" for cell in combat.arena.crystals)
        if self.shielded and all(lit):
            self.state.shielded = False
            self.stun(2)
            combat.emit(Event.SHIELD, self.cell)

    def take_blow(self, damage: int) -> None:
        """The shield turns the sword. Without it he is hurt, until the next phase raises it."""
        if self.shielded:
            self.combat.emit(Event.SHIELD, self.cell)
            return
        phase = self.phase
        super().take_blow(damage)
        if not self.is_dead and self.phase != phase:
            cell = self.combat.world.random.choice(self._free_cells())
            self.combat.drop([DropChance("heart")], cell)
            self._begin_phase()

    def aim(self, target: Entity) -> list[Cell]:
        """The cells of the next attack in this phase's list."""
        combat, phase = self.combat, self.combat.numbers.phases[self.phase]
        self.state.attack = phase.attacks[self.state.attacks_made % len(phase.attacks)]
        self.state.attacks_made += 1
        usual = combat.specs[self.monster_id]
        self.spec = replace(usual, cooldown=usual.cooldown / phase.haste)
        x, y = combat.hero_cell
        match self.state.attack:
            case "slam":
                cells = [(x + dx, y + dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1)]
            case "cross":
                cells = [cell for cell in combat.arena.cells if cell[0] == x or cell[1] == y]
            case "fire":
                left, top = self.cell
                self.state.heading = round(math.atan2(y - top - 0.5, x - left - 0.5), 3)
                cells = [
                    (math.floor(left + 1 + dx * far), math.floor(top + 1 + dy * far))
                    for dx, dy in self._fan()
                    for far in (1.5, 2.5, 3.5)
                ]
            case _:
                wanted = combat.numbers.most_bats - len(self.servants())
                free = self._free_cells()
                cells = combat.world.random.sample(free, max(0, min(wanted, len(free))))
        return combat.open_ground(cells)

    def approach(self, target: Entity) -> FaceDirection | None:
        """Stride about the arena, but keep a cell from its walls, so that nobody is cornered."""
        side = self.combat.world.random.choice(SIDES)
        x, y = ahead(self.cell, side)
        cells = self.combat.arena.cells
        return side if (x - 1, y - 1) in cells and (x + 2, y + 2) in cells else None

    def strike(self, cells: tuple[Cell, ...]) -> None:
        """Carry out what he has announced."""
        combat = self.combat
        self.stun(self.spec.cooldown / 3)
        if self.state.attack == "fire":
            assert self.entity is not None
            speed = combat.numbers.fireball_speed
            for way in self._fan():
                self.shots.fire("fireball", self.entity, way, speed, self.spec.reach)
            combat.emit(Event.SHOOT, self.cell)
        elif self.state.attack == "summon":
            for cell in cells:
                if not self.walker.terrain.walkers_at(*cell):
                    Bat.summon(combat, "bat", cell)
            combat.emit(Event.ROAR, self.cell)
        else:
            combat.emit(Event.SLAM, cells[len(cells) // 2])
            if combat.hero_cell in cells:
                combat.hurt_hero(self.spec.damage)

    def on_death(self) -> None:
        """Leave the ember, and take his bats and his fire with him."""
        combat = self.combat
        for monster in self.servants():
            monster.vanish()
        self.shots.clear()
        combat.paint(None, combat.arena.doorways)
        cell = self.cell
        super().on_death()
        combat.emit(Event.CLEARED, cell)

    def _begin_phase(self) -> None:
        combat = self.combat
        combat.raise_shield()
        self.state.shielded, self.state.attacks_made = True, 0
        self.stun(1.5)
        self.enter_state(MonsterState.CHASE)
        combat.emit(Event.ROAR, self.cell)

    def _fan(self) -> list[tuple[float, float]]:
        count = self.combat.numbers.phases[self.phase].fireballs
        angles = (self.state.heading + FAN * (n - (count - 1) / 2) for n in range(count))
        # Rounded, since the last digit of a sine differs among machines, and a replay must not.
        return [(round(math.cos(angle), 3), round(math.sin(angle), 3)) for angle in angles]

    def _free_cells(self) -> list[Cell]:
        """Open cells of the arena at some distance from the hero and from himself."""
        hero, cells = self.combat.hero_cell, self.combat.open_ground(self.combat.arena.cells)
        return [c for c in cells if math.dist(c, hero) > 3 and math.dist(c, self.cell) > 2]


def king_near(hero: Hero) -> King | None:
    """The King, while his fight is on."""
    floor = hero.floor
    for it in ActorSystem.of(hero.world).actors:
        if type(it) is King and it.awake and it.entity and it.entity.floor == floor:
            return it
    return None
