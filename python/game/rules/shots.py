"""The monsters' bones and fireballs."""

from dataclasses import dataclass

from tilestep import Entity, Response, Space

from .battlefield import Battlefield


@dataclass(eq=False)
class Shots:
    """Bones and fireballs. Each is a body, and is gone once anything has changed its course."""

    velocities: dict[int, tuple[float, float]]
    """By each one's id, the velocity that it was given."""

    def __init__(self, combat: Battlefield) -> None:
        self._combat, self._space = combat, Space.of(combat.world)
        self.velocities = {}
        for kind in "bone", "fireball":
            self._space.on_contact(kind, "player", self._hit)
            self._space.set_cell_test(kind, combat.stops_missiles)
        combat.world.add_state("shots", self)

    def entities(self) -> list[Entity]:
        """Those in the air."""
        return [self._combat.system.entities[shot] for shot in self.velocities]

    def fire(
        self, kind: str, source: Entity, way: tuple[float, float], speed: float, reach: float
    ) -> None:
        """Send one from the middle of an entity."""
        shot = self._combat.system.spawn(
            kind, *source.position, floor=source.floor, size=(0.2, 0.2)
        )
        velocity = way[0] * speed, way[1] * speed
        self._space.add_body(shot, velocity=velocity, distance_limit=reach, solid=False)
        self.velocities[shot.id] = shot.velocity

    def update(self) -> None:
        """Remove those that have met a wall, gone their distance or been left behind."""
        for shot in self.entities():
            body = self._space.body_of(shot)
            flies = body and body.distance_limit and shot.velocity == self.velocities[shot.id]
            if not flies or shot.floor != self._combat.live_floor:
                self._remove(shot)

    def clear(self) -> None:
        """Remove them all."""
        for shot in self.entities():
            self._remove(shot)

    def _hit(self, shot: Entity, _: Entity) -> Response:
        self._remove(shot)
        self._combat.hurt_hero(1)
        return Response.PASS

    def _remove(self, shot: Entity) -> None:
        del self.velocities[shot.id]
        self._combat.system.remove_entity(shot)
