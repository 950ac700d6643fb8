"""The enemy that a battle zone brings against a runner, when a game names none of its own."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ...actors import BaseMonster
from .definition import BattleZone, EnemySpawn
from .ground import Box, Ground, in_cells
from .runner import Runner

ENEMY_HP = 2


class Prowler(BaseMonster):
    """Paces its platform within its zone, and hurts the runner by touch."""

    _attached = ("_find_prey", "_ground", "_body", "_stage", "_way", "_range", "_speed")

    def __init__(
        self,
        ground: Ground,
        find_prey: Callable[[], Runner | None],
        zone: BattleZone,
        spawn: EnemySpawn,
    ) -> None:
        super().__init__(spawn.id, ENEMY_HP)
        self._ground, self._stage = ground, ground.floor.name
        self._find_prey = find_prey
        prey = find_prey()
        assert prey is not None
        width, height = prey.body.entity.size
        size, space = (1.25 * width, 0.7 * height), self._ground.space
        box = self._ground.standing_box(spawn.x, spawn.y, size)
        x, y = (box.left + box.right) / 2, (box.top + box.bottom) / 2
        entity = space.system.spawn("monster", x, y, floor=ground.floor.name, size=size)
        self._body = space.add_body(entity, gravity=prey.body.gravity, solid=False)
        self._range = in_cells(zone.camera, ground.cell_size).merged(box)
        self._speed = prey.spec.speed / ground.cell_size / 4
        self._way = 1 if prey.body.entity.position[0] > x else -1
        self.bind_entity(entity)
        space.system.add(self)

    def on_patrol(self) -> None:
        """Walk on, and turn at a wall, a ledge or the zone's side."""
        body, prey = self._body, self._find_prey()
        box = Box.of(body.entity)
        if box.top > self._ground.box.bottom:
            self.enter_state(self.STATE_DEAD)
            return
        if body.on_ground:
            if not self._may_walk(box, self._way):
                self._way = -self._way
            body.velocity = self._way * self._speed * self._may_walk(box, self._way), 0
        if prey is None:
            return
        # One who comes down on it, or bounces off it, has his feet above its own.
        feet, falling = Box.of(prey.body.entity), prey.body.velocity[1]
        from_above = (
            falling != 0 and prey.previous_box().bottom < box.bottom - (box.bottom - box.top) / 8
        )
        if box.overlaps(feet) and not (from_above or prey.invulnerable):
            self._notify("on_attack", prey)
            prey.take_damage(1)

    def on_death(self) -> None:
        """Leave the world."""
        self._ground.space.system.remove(self)

    def snapshot(self) -> dict[str, Any]:
        """As on any monster, with its stage's floor, its way, its range and its speed."""
        own = {"stage": self._stage, "way": self._way, "range": self._range, "speed": self._speed}
        return super().snapshot() | own

    def restore(self, data: dict[str, Any]) -> None:
        """As on any monster."""
        super().restore(data)
        self._stage, self._way = data["stage"], 1 if data["way"] > 0 else -1
        self._range, self._speed = Box(*data["range"]), float(data["speed"])

    def join_stage(self, ground: Ground, find_prey: Callable[[], Runner | None]) -> None:
        """If it belongs to this stage, hunt whoever is its runner. A restore needs this too."""
        if self._stage == ground.floor.name:
            self._ground, self._find_prey, self._body = ground, find_prey, ground.body_of(self)

    def _may_walk(self, box: Box, way: int) -> bool:
        step = (box.right - box.left) / 8
        left = box.right if way > 0 else box.left - step
        ahead = Box(left, box.top, left + step, box.bottom)
        under = ahead._replace(top=box.bottom, bottom=box.bottom + step)
        inside = self._range.left <= ahead.left and ahead.right <= self._range.right
        return inside and not self._ground.solids_in(ahead) and bool(self._ground.solids_in(under))
