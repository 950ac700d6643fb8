"""The enemies that a battle zone brings when a game names none of its own."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ...actors import BaseActor, BaseMonster, MonsterSpec, spawn_actor
from .definition import BattleZone, EnemySpawn
from .ground import Box, in_cells
from .runner import Runner

if TYPE_CHECKING:
    from .play import StagePlay

_HP = 2


def spawn_enemy(play: StagePlay, zone: BattleZone, spawn: EnemySpawn) -> BaseActor | None:
    """A prowler against a runner, and a ready-made monster against a hero on the grid."""
    if play.runner is not None and play.hero is play.runner.entity:
        return Prowler(play, play.runner, zone, spawn)
    if (cell := play.free_cell(spawn.x, spawn.y)) is None:
        return None
    hero = play.realm.hero
    here = hero is not None and hero.terrain.floor is play.floor
    layer = hero.tile.layer if hero and here else play.floor.layers[-1].dynamic_layer
    tile = layer.create_dynamic(play.enemy_num, *cell)
    return spawn_actor(play.realm, tile, MonsterSpec(spawn.id, max_hp=_HP))


class Prowler(BaseMonster):
    """Paces its platform within its zone, and hurts the runner by touch."""

    _attached = ("_play", "_ground", "_body", "_stage", "_way", "_range", "_speed")

    def __init__(self, play: StagePlay, prey: Runner, zone: BattleZone, spawn: EnemySpawn) -> None:
        super().__init__(spawn.id, _HP)
        self._play, self._ground, self._stage = play, play._ground, play.floor.name
        width, height = prey.body.entity.size
        size, space = (1.25 * width, 0.7 * height), self._ground.space
        box = self._ground.standing_box(spawn.x, spawn.y, size)
        x, y = (box.left + box.right) / 2, (box.top + box.bottom) / 2
        entity = space.system.spawn("monster", x, y, floor=play.floor.name, size=size)
        self._body = space.add_body(entity, gravity=prey.body.gravity, solid=False)
        self._range = in_cells(zone.camera, play.cell_size).merged(box)
        self._speed = prey.spec.speed / play.cell_size / 4
        self._way = 1 if prey.body.entity.position[0] > x else -1
        self.bind_entity(entity)
        space.system.add(self)

    def on_patrol(self) -> None:
        """Walk on, and turn at a wall, a ledge or the zone's side."""
        body, prey = self._body, self._play.runner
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
        from_above = falling != 0 and prey._before.bottom < box.bottom - (box.bottom - box.top) / 8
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

    def _join(self, play: StagePlay) -> None:
        """After a restore, when the space has its body again."""
        self._play, self._ground, self._body = play, play._ground, play._ground.body_of(self)

    def _may_walk(self, box: Box, way: int) -> bool:
        step = (box.right - box.left) / 8
        left = box.right if way > 0 else box.left - step
        ahead = Box(left, box.top, left + step, box.bottom)
        under = ahead._replace(top=box.bottom, bottom=box.bottom + step)
        inside = self._range.left <= ahead.left and ahead.right <= self._range.right
        return inside and not self._ground.solids_in(ahead) and bool(self._ground.solids_in(under))
