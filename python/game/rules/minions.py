"""The three kinds of common monster."""

from tilestep import Cell, FaceDirection, get_face_movement

from .events import Event
from .monster import Monster
from .sides import SIDES, ahead, side_towards

SWOOP = 50
"""A swooping bat's milliseconds for a cell."""


class Slime(Monster):
    """Creeps up to the hero and splashes all round itself. Keep your distance."""

    def aim(self, hero: Cell) -> list[Cell]:
        """The eight cells around it."""
        x, y = self.cell
        around = [(x + dx, y + dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy]
        return self.combat.open_ground(around) if hero in around else []


class Bat(Monster):
    """Flutters about and swoops along a row or column. Step aside, or throw first."""

    def aim(self, hero: Cell) -> list[Cell]:
        """A short line through the hero."""
        line = self.combat.line(self.cell, side_towards(self.cell, hero), self.spec.reach)
        return line if hero in line else []

    def approach(self, hero: Cell) -> FaceDirection | None:
        """Nearly half of its moves are whims, and all of them after a swoop."""
        if self.cooldown or self.combat.world.random.random() < 0.4:
            return self.any_way()
        return super().approach(hero)

    def strike(self) -> None:
        """Bite, and fly as far along the line as it is free."""
        super().strike()
        side = side_towards(self.cell, self.marks[0])
        self.walker.mover.speed(SWOOP).step(side, len(self.marks)).start()


class Skeleton(Monster):
    """Keeps away, lines up with the hero and throws a bone. Leave its row, then answer."""

    def aim(self, hero: Cell) -> list[Cell]:
        """The way of its bone."""
        line = self.combat.line(self.cell, side_towards(self.cell, hero), self.spec.reach)
        return line if hero in line else []

    def approach(self, hero: Cell) -> FaceDirection | None:
        """Make for the hero's row or column, four cells off; sidestep while it has no bone."""
        if self.cooldown:
            return self.any_way()
        posts = [line[-1] for side in SIDES if (line := self.combat.line(hero, side, 4))]
        walker = self.walker
        field = walker.terrain.path_map.distance_field(
            self.combat.open_ground(posts), obstacles=walker.obstacles(), limit=16
        )
        side = field.direction(*self.cell)
        return super().approach(hero) if side is FaceDirection.UNKNOWN else side

    def strike(self) -> None:
        """Throw the bone."""
        side, combat = side_towards(self.cell, self.marks[0]), self.combat
        assert self.entity is not None
        speed = combat.numbers.bone_speed
        self.shots.fire("bone", self.entity, get_face_movement(side), speed, len(self.marks))
        combat.emit(Event.SHOOT, ahead(self.cell, side))
