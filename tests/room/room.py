"""The rules of the room: a hero who pushes boxes onto plates, and a guard on patrol."""

from typing import Any

import numpy as np

from tilestep import (
    TILE_MASK,
    Conversations,
    Inventory,
    Realm,
    SceneWorld,
    Steering,
    Trigger,
    load_dialogues,
    load_plans,
    load_tiles,
)

WALKING = 180
"""Milliseconds a cell."""


class Room:
    """Plays on a floor with the layers Ground and Things, by the commands of `Steering`.

    The kit saves the tiles. What the room adds to a save is in `snapshot`.
    """

    def __init__(self, realm: Realm, scene: SceneWorld) -> None:
        self.hero, self.guard = scene.lift("hero"), scene.lift("guard")
        floor, world = self.hero.layer.map_layer.floor, realm.world
        self._ground, self.things = floor["Ground"], floor["Things"]
        self._names = load_tiles("res://tests/room/tiles.yaml").names
        self._round = list(load_plans("res://tests/room/plans.yaml")["patrol"])
        self._door = load_dialogues("res://tests/room/dialogues.yaml")["door"]
        self._talks = Conversations.of(world)
        self._next_step, self.guard_rests = 0, False
        realm.add_hero(self.hero).mover.speed(WALKING).start()
        self._watchman = realm.add(self.guard)
        self._watchman.mover.add_hook(on_step_end=self._count_step)
        realm.on_trigger("onto_plate", lambda it: self._paint(it, "box_on_plate"), anyone=True)
        realm.on_trigger("off_plate", lambda it: self._paint(it, "box"), anyone=True)
        realm.on_trigger("knock", self._knock)
        self.steering = Steering.of(realm)
        world.add_state("room", self)
        world.spawn(self._patrol())
        # A load or an undo ends every coroutine.
        world.add_hook(on_restore=lambda _: world.spawn(self._patrol()))

    @property
    def solved(self) -> bool:
        """Whether a box rests on every plate."""
        plates = self._ground.cells & TILE_MASK == self._names["plate"]
        boxes = self._names["box"], self._names["box_on_plate"]
        return bool(np.isin(self.things.cells[plates] & TILE_MASK, boxes).all())

    def snapshot(self) -> dict[str, Any]:
        return {"next_step": self._next_step, "guard_rests": self.guard_rests}

    def restore(self, data: dict[str, Any]) -> None:
        self._next_step = data["next_step"] % len(self._round)
        self.guard_rests = bool(data["guard_rests"])

    def _paint(self, trigger: Trigger, name: str) -> None:
        if trigger.walker.pushable:
            trigger.walker.tile.set_num(self._names[name])

    async def _knock(self, trigger: Trigger) -> None:
        for event in await self._talks.talk(self._door, Inventory()):
            self.guard_rests = event == "rest"

    async def _patrol(self) -> None:
        """Walk the round again and again. A step that the hero or a box blocks is tried anew."""
        guard = self._watchman
        while not guard.tile.deleted:
            if not self.guard_rests:
                await guard.mover.push([self._round[self._next_step]]).run()
            if self.guard_rests or guard.last_blocked is not None:
                await guard.rest()

    def _count_step(self, *_: object) -> None:
        # In the hook, so that no save falls between a step's landing and its count.
        if self._watchman.last_blocked is None:
            self._next_step = (self._next_step + 1) % len(self._round)


def set_up(realm: Realm, scene: SceneWorld) -> Room:
    """Called by the scene's node, and without the engine by tests and `tilestep replay`."""
    return Room(realm, scene)
