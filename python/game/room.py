"""The rules of the room: a hero who pushes boxes onto plates, and a guard on patrol."""

from collections.abc import Mapping
from itertools import cycle

import numpy as np

from tilestep import TILE_MASK, DynamicTile, Plan, Realm, Steering, Trigger, Walker

WALKING = 180
"""Milliseconds a cell."""


class Room:
    """Plays on a floor with the layers Ground and Things, by the commands of `Steering`."""

    def __init__(
        self,
        realm: Realm,
        hero: DynamicTile,
        guard: DynamicTile,
        names: Mapping[str, int],
        patrol: Plan,
    ) -> None:
        floor = hero.layer.map_layer.floor
        self._ground, self._things, self._names = floor["Ground"], floor["Things"], names
        self.hero, self.guard = hero, guard
        realm.add_hero(hero).mover.speed(WALKING).start()
        realm.world.spawn(_patrol(realm.add(guard), patrol))
        realm.on_trigger("onto_plate", lambda it: self._paint(it, "box_on_plate"), anyone=True)
        realm.on_trigger("off_plate", lambda it: self._paint(it, "box"), anyone=True)
        self.steering = Steering.of(realm)

    @property
    def solved(self) -> bool:
        """Whether a box rests on every plate."""
        plates = self._ground.cells & TILE_MASK == self._names["plate"]
        boxes = self._names["box"], self._names["box_on_plate"]
        return bool(np.isin(self._things.cells[plates] & TILE_MASK, boxes).all())

    def _paint(self, trigger: Trigger, name: str) -> None:
        if trigger.walker.pushable:
            trigger.walker.tile.set_num(self._names[name])


async def _patrol(guard: Walker, plan: Plan) -> None:
    """Walk a plan round and round. A step that the hero or a box blocks is tried again."""
    for step in cycle(plan):
        while not guard.tile.deleted:
            await guard.mover.push([step]).run()
            if guard.last_blocked is None:
                break
            await guard.rest()
        else:
            return
