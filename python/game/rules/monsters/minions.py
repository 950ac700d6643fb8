"""The three kinds of common monster."""

from tilestep import Cell, Entity, FaceDirection, get_face_movement

from ..events import Event
from ..sides import SIDES, ahead, side_towards
from .monster import Monster

SWOOP = 20
"""A swooping bat's cells a second."""


class Slime(Monster):
    """Creeps up to the hero and splashes all round itself. Keep your distance."""

    def aim(self, target: Entity) -> list[Cell]:
        """The eight cells around it."""
        x, y = self.cell
        around = [(x + dx, y + dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy]
        return self.combat.open_ground(around) if self.combat.hero_cell in around else []


class _Liner(Monster):
    """Attacks along a row or column."""

    def aim(self, target: Entity) -> list[Cell]:
        """A line through the hero, as long as its reach."""
        hero = self.combat.hero_cell
        line = self.combat.line(self.cell, side_towards(self.cell, hero), self.spec.reach)
        return line if hero in line else []


class Bat(_Liner):
    """Flutters about and swoops along a row or column. Step aside, or throw first."""

    def approach(self, target: Entity) -> FaceDirection | None:
        """Nearly half of its moves are whims, and all of them after a swoop."""
        chance = self.combat.world.random
        is_whim = not self.can_attack or chance.random() < 0.4
        return chance.choice(SIDES) if is_whim else super().approach(target)

    def strike(self, cells: tuple[Cell, ...]) -> None:
        """Bite, and fly as far along the line as it is free."""
        super().strike(cells)
        side = side_towards(self.cell, cells[0])
        self.walker.mover.cells_per_second(SWOOP).step(side, len(cells)).start()


class Skeleton(_Liner):
    """Keeps away, lines up with the hero and throws a bone. Leave its row, then answer."""

    def approach(self, target: Entity) -> FaceDirection | None:
        """Make for the hero's row or column, four cells off; sidestep while it has no bone."""
        combat, walker = self.combat, self.walker
        if not self.can_attack:
            return combat.world.random.choice(SIDES)
        posts = [line[-1] for side in SIDES if (line := combat.line(combat.hero_cell, side, 4))]
        field = walker.terrain.path_map.distance_field(
            combat.open_ground(posts), obstacles=walker.obstacles(), limit=16
        )
        return field.direction(*self.cell) or super().approach(target)

    def strike(self, cells: tuple[Cell, ...]) -> None:
        """Throw the bone."""
        side, combat = side_towards(self.cell, cells[0]), self.combat
        assert self.entity is not None
        speed = combat.numbers.bone_speed
        self.shots.fire("bone", self.entity, get_face_movement(side), speed, len(cells))
        combat.emit(Event.SHOOT, ahead(self.cell, side))
        self.stun(self.spec.cooldown / 2)
