"""The rules of the room: a hero who pushes boxes onto plates, and a guard on patrol."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from tilestep import TILE_MASK, Cell, FaceDirection, Floor, Plan, get_face_movement

from .pieces import PATIENCE, Piece

WALKING, PUSHING = 180, 260
"""Milliseconds a cell."""


class Room:
    """Plays on a `PieceFloor` with the layers Ground and Things. All that is on Things is solid.

    Its commands are `press` and `release`, each with a direction.
    """

    def __init__(self, floor: Floor, names: Mapping[str, int], patrol: Plan) -> None:
        assert floor.world is not None
        self._world, self._names = floor.world, names
        self._ground, self._things = floor["Ground"], floor["Things"]
        self._boxes = names["box"], names["box_on_plate"]
        self._held: list[FaceDirection] = []
        self._tap: FaceDirection | None = None
        self._walking = False
        self.hero, self.guard = self._lift_person("hero"), self._lift_person("guard")
        self.guard.mover.push(patrol).start()
        self._world.on_command("press", self._press)
        self._world.on_command("release", self._release)
        self._world.add_state("room", self)

    @property
    def solved(self) -> bool:
        """Whether a box rests on every plate."""
        plates = self._ground.cells & TILE_MASK == self._names["plate"]
        return bool(np.isin(self._things.cells[plates] & TILE_MASK, self._boxes).all())

    def snapshot(self) -> dict[str, Any]:
        """What the room adds to the world's state."""
        return {"held": self._held, "tap": self._tap, "walking": self._walking}

    async def _press(self, direction: int) -> None:
        self._release(direction)
        # A key that is let go before the current step ends still counts once.
        self._tap = FaceDirection(direction)
        self._held.append(self._tap)
        if self._walking:
            return
        self._walking = True
        while self._tap or self._held:
            wanted, self._tap = self._tap or self._held[-1], None
            await self._walk(wanted)
        self._walking = False

    def _release(self, direction: int) -> None:
        self._held = [held for held in self._held if held != direction]

    async def _walk(self, direction: FaceDirection) -> None:
        hero, (dx, dy) = self.hero, get_face_movement(direction)
        ahead, beyond = (hero.x + dx, hero.y + dy), (hero.x + 2 * dx, hero.y + 2 * dy)
        if hero.can_enter(ahead):
            hero.claim = ahead
            await hero.mover.speed(WALKING).step(direction).run()
        elif self._things.get_block(*ahead) & TILE_MASK in self._boxes and hero.can_enter(beyond):
            await self._push(direction, ahead, beyond)
        else:
            hero.set_face_direction(direction)
            await self._world.sleep(PATIENCE)

    async def _push(self, direction: FaceDirection, ahead: Cell, beyond: Cell) -> None:
        box = self._lift(ahead)
        box.set_num(self._names["box"])
        self.hero.claim, box.claim = ahead, beyond
        self.hero.mover.speed(PUSHING).step(direction)
        walk = self.hero.mover.start()
        await box.mover.speed(PUSHING).step(direction).run()
        if self._ground.get_block(*beyond) & TILE_MASK == self._names["plate"]:
            box.set_num(self._names["box_on_plate"])
        box.to_static()
        assert walk is not None
        await walk

    def _lift_person(self, name: str) -> Piece:
        faces = [self._names[f"{name}_{way}"] for way in ("down", "up", "left", "right")]
        found = np.argwhere(np.isin(self._things.cells & TILE_MASK, faces)).tolist()
        if len(found) != 1:
            raise ValueError(f"paint one {name} on {self._things}; it has {len(found)}")
        (row, column), (left, top) = found[0], self._things.origin
        return self._lift((left + column, top + row))

    def _lift(self, cell: Cell) -> Piece:
        piece = self._things.dynamic_layer.transfer_to_dynamic(*cell)
        assert isinstance(piece, Piece)
        return piece
