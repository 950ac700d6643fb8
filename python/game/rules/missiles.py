"""What flies: the hero's sword, and the monsters' bones and fireballs."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

from tilestep import Entity, FaceDirection, Response, Space, ThrownSword, get_face_movement

from .monster import Monster
from .sides import SIDES

if TYPE_CHECKING:
    from .combat import Combat


class Sword:
    """The kit's thrown sword, which here strikes what stops it and flies back to the hand."""

    def __init__(self, combat: Combat) -> None:
        self._combat, self._dungeon = combat, combat.dungeon
        # It does no damage by itself: the whetstone and the King's shield have a say.
        self._blade = ThrownSword(
            combat.system,
            damage=0,
            speed=combat.numbers.sword_speed,
            distance=self._dungeon.player.spec.reach,
            size=(0.7, 0.7),
        )
        self._blade.add_hook(on_hit=self._hit, on_land=self._land)
        self.entity = self._blade.entity
        self.away = False
        """Whether it is out of the hero's hand."""
        self._side, self._ready_at = FaceDirection.DOWN, 0
        Space.of(combat.world).set_cell_test("sword", combat.stops_missiles)
        combat.world.on_command("game.throw", self.throw)
        combat.world.add_state("sword", self)

    @property
    def ready(self) -> bool:
        """Whether the hero has it, and could throw it now."""
        rested = not self.away and self._combat.world.tick_count >= self._ready_at
        return rested and self._dungeon.may_act and "sword" in self._dungeon.player.inventory

    def throw(self, side: int | None = None) -> None:
        """Throw it the way that the hero faces. One who stands first turns to `side`, if given."""
        combat, hero, thrower = self._combat, self._dungeon.hero, self._dungeon.player.entity
        if not self.ready or thrower is None:
            return
        if side in SIDES and not hero.mover.moving:
            hero.tile.set_face_direction(FaceDirection(side))
        facing = hero.mover.face_direction if hero.mover.moving else hero.tile.face_direction
        self._side, self.away = facing, True
        self._ready_at = combat.world.tick_count + combat.ticks(combat.numbers.sword_rest)
        self._blade.throw(thrower, facing)
        self._dungeon.emit("throw")

    def update(self) -> None:
        """Fly a tick's way back, or be there at once if the hero has left the floor."""
        hero = self._dungeon.player.entity
        if not self.away or hero is None:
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
                self._dungeon.emit("catch")

    def snapshot(self) -> list[Any]:
        """What the kit does not save of it."""
        return [self.away, int(self._side), self._ready_at]

    def restore(self, data: list[Any]) -> None:
        """Take back a snapshot."""
        self.away, self._side, self._ready_at = data[0], FaceDirection(data[1]), data[2]

    def _hit(self, _: ThrownSword, target: Entity) -> None:
        player = self._dungeon.player
        # A battle must not be won by the dead, since that makes the point of the next retry.
        here = target.floor == self._dungeon.floor and not player.is_dead
        if here and isinstance(target.actor, Monster):
            target.actor.take_blow(player.spec.damage + player.inventory.count("whetstone"))

    def _land(self, _: ThrownSword) -> None:
        (x, y), (dx, dy) = self.entity.position, get_face_movement(self._side)
        tip = math.floor(x + dx * 0.4), math.floor(y + dy * 0.4)
        here = self.entity.floor == self._dungeon.floor
        if here and self._dungeon.strike(tip) and (king := self._combat.king):
            king.on_crystal()


class Shots:
    """Bones and fireballs. Each is a body, and is gone once anything has changed its course."""

    def __init__(self, combat: Combat) -> None:
        self._combat, self._space = combat, Space.of(combat.world)
        self._velocities: dict[int, tuple[float, float]] = {}
        for kind in "bone", "fireball":
            self._space.on_contact(kind, "player", self._hit)
            self._space.set_cell_test(kind, combat.stops_missiles)
        combat.world.add_state("shots", self)

    def entities(self) -> list[Entity]:
        """Those in the air."""
        return [self._combat.system.entities[shot] for shot in self._velocities]

    def fire(
        self, kind: str, source: Entity, way: tuple[float, float], speed: float, reach: float
    ) -> None:
        """Send one from the middle of an entity."""
        shot = self._combat.system.spawn(
            kind, *source.position, floor=source.floor, size=(0.2, 0.2)
        )
        velocity = way[0] * speed, way[1] * speed
        self._space.add_body(shot, velocity=velocity, distance_limit=reach, solid=False)
        self._velocities[shot.id] = shot.velocity

    def update(self) -> None:
        """Remove those that have met a wall, gone their distance or been left behind."""
        for shot in self.entities():
            body = self._space.body_of(shot)
            flies = body and body.distance_limit and shot.velocity == self._velocities[shot.id]
            if not flies or shot.floor != self._combat.live_floor:
                self._remove(shot)

    def clear(self) -> None:
        """Remove them all."""
        for shot in self.entities():
            self._remove(shot)

    def snapshot(self) -> list[Any]:
        """Each one's id, and the velocity that it was given."""
        return [[shot, *velocity] for shot, velocity in self._velocities.items()]

    def restore(self, data: list[Any]) -> None:
        """Take back a snapshot."""
        self._velocities = {shot: (vx, vy) for shot, vx, vy in data}

    def _hit(self, shot: Entity, _: Entity) -> Response:
        self._remove(shot)
        self._combat.hurt_hero(1)
        return Response.PASS

    def _remove(self, shot: Entity) -> None:
        del self._velocities[shot.id]
        self._combat.system.remove_entity(shot)
