"""The hero's sword."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from tilestep import Cell, Entity, FaceDirection, Space, ThrownSword, get_face_movement

from .battlefield import Battlefield
from .events import Event
from .monsters.king import king_near
from .monsters.monster import Monster
from .sides import SIDES


@dataclass(eq=False)
class Sword:
    """The kit's thrown sword, which here strikes what stops it and flies back to the hand."""

    away: bool
    """Whether it is out of the hero's hand."""
    side: FaceDirection
    ready_at: int

    def __init__(self, combat: Battlefield, strike: Callable[[Cell], bool]) -> None:
        self._combat, self._hero, self._strike = combat, combat.hero, strike
        # It does no damage by itself: the whetstone and the King's shield have a say.
        self._blade = ThrownSword(
            combat.system,
            damage=0,
            speed=combat.numbers.sword_speed,
            distance=self._hero.player.spec.reach,
            size=(0.7, 0.7),
        )
        self._blade.add_hook(on_hit=self._hit, on_land=self._land)
        self.entity = self._blade.entity
        self.away, self.side, self.ready_at = False, FaceDirection.DOWN, 0
        Space.of(combat.world).set_cell_test("sword", combat.stops_missiles)
        combat.world.on_command("game.throw", self.throw)
        combat.world.add_state("sword", self)

    @property
    def ready(self) -> bool:
        """Whether the hero has it, and could throw it now."""
        rested = not self.away and self._combat.world.tick_count >= self.ready_at
        return rested and self._hero.may_act and "sword" in self._hero.player.inventory

    def throw(self, side: int | None = None) -> None:
        """Throw it the way that the hero faces. One who stands first turns to `side`, if given."""
        combat, hero, thrower = self._combat, self._hero.walker, self._hero.player.entity
        if not self.ready or thrower is None:
            return
        if side in SIDES and not hero.mover.moving:
            hero.tile.set_face_direction(FaceDirection(side))
        facing = hero.mover.face_direction if hero.mover.moving else hero.tile.face_direction
        self.side, self.away = facing, True
        self.ready_at = combat.world.tick_count + combat.ticks(combat.numbers.sword_rest)
        self._blade.throw(thrower, facing)
        self._combat.emit(Event.THROW)

    def update(self) -> None:
        """While it is away: fly a tick's way back, or all of it if the hero has left the floor."""
        hero = self._hero.player.entity
        if hero is None:
            return
        if self.entity.floor != hero.floor:
            self._blade.land()
            self.away = False
        elif not self._blade.flying:
            (x, y), (to_x, to_y) = self.entity.position, hero.position
            left = math.dist((x, y), (to_x, to_y))
            step = self._combat.numbers.sword_return / self._combat.world.tick_rate
            if left > step:
                self.entity.move((to_x - x) * step / left, (to_y - y) * step / left)
            else:
                self.away = False
                self._combat.emit(Event.CATCH)

    def _hit(self, _: ThrownSword, target: Entity) -> None:
        player = self._hero.player
        # A battle must not be won by the dead, since that makes the point of the next retry.
        here = target.floor == self._hero.floor and not player.is_dead
        if here and isinstance(target.actor, Monster):
            target.actor.take_blow(player.spec.damage + player.inventory.count("whetstone"))

    def _land(self, _: ThrownSword) -> None:
        (x, y), (dx, dy) = self.entity.position, get_face_movement(self.side)
        tip = math.floor(x + dx * 0.4), math.floor(y + dy * 0.4)
        here = self.entity.floor == self._hero.floor
        if here and self._strike(tip) and (king := king_near(self._hero)):
            king.on_crystal()
