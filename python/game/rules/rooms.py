"""The rooms of a floor, and how a restart sets one up again."""

from dataclasses import dataclass

from tilestep import Cell, Conversations, Stories, Undo

from .events import Emit, Event
from .hero import Hero
from .markers import Markers, cells_of
from .tiles import Tiles

_BOXES = "box", "box_on_plate"
_PLATES = "plate_red", "plate_blue", "plate_green", "plate_gold"


@dataclass(frozen=True, slots=True)
class Room:
    """A zone with the metadata `room`, and the cell by which the hero first comes into it."""

    cells: frozenset[Cell]
    entrance: Cell


class Rooms:
    """Puts the boxes back where they were painted, and the hero at her room's entrance.

    A restart does not go back in time, since no earlier moment is sure to be a good one: she may
    have jammed one room before she walked into the next. It takes nothing from her and shuts no
    gate, so whatever she has done, the floor is then no harder than when she came. It keeps no
    state either, so it works in any save.
    """

    def __init__(self, hero: Hero, tiles: Tiles, markers: Markers, emit: Emit) -> None:
        self._hero, self._tiles, self._emit = hero, tiles, emit
        self._rooms = {
            floor: [
                Room(frozenset(cells_of(zone)), markers.entrance_of(zone))
                for zone in markers.pieces("room", floor)
            ]
            for floor in markers.floors
        }
        self._painted = {floor: self._boxes(floor) for floor in markers.floors}

    def of(self, floor: str) -> list[Room]:
        """The rooms of a floor. Where two overlap, the first counts."""
        return self._rooms[floor]

    @property
    def here(self) -> Room | None:
        """The room that the hero is in."""
        cell = self._hero.cell
        return next((it for it in self._rooms[self._hero.floor] if cell in it.cells), None)

    def restart(self) -> None:
        """Set her room up again as soon as all is at rest, in a move that can be undone."""
        talks = Conversations.of(self._hero.world)
        if talks.active or (self._hero.may_act and self._is_moving()):
            talks.leave()
            self._hero.world.spawn(self._set_up_at_rest(self._hero.floor))
        elif self._hero.may_act:
            self._set_up()

    async def _set_up_at_rest(self, floor: str) -> None:
        hero, world = self._hero, self._hero.world
        with hero.steering.lock():
            while Conversations.of(world).active or self._is_moving():
                await world.sleep(1 / world.tick_rate)
        # Her last step may have led down the stairs, into a cutscene or before a guard.
        if hero.floor == floor and not (hero.player.is_dead or Stories.of(world).busy):
            self._set_up()

    def _set_up(self) -> None:
        hero, floor = self._hero, self._hero.floor
        if (room := self.here) is None:
            return
        Undo.of(hero.world).mark()
        boxes, things = self._boxes(floor), hero.walker.terrain.floor["Things"]
        kept = self._finished(room, set(boxes))
        for cell in boxes.keys() - kept:
            things.set_block(0, *cell)
        for cell, number in self._painted[floor].items():
            if cell not in kept and not things.get_block(*cell):
                things.set_block(number, *cell)
        hero.walker.change_floor(floor, *room.entrance)
        self._emit(Event.RESTART)

    def _is_moving(self) -> bool:
        hero = self._hero.walker
        return any(it.mover.moving for it in hero.terrain.walkers if it is hero or it.pushable)

    def _finished(self, here: Room, boxes: set[Cell]) -> set[Cell]:
        """The cells of the other rooms whose boxes are all on their plates, and may stay."""
        plates, rooms = set(self._tiles.cells(*_PLATES)), self._rooms[self._hero.floor]
        return {
            cell
            for room in rooms
            if room is not here and plates & room.cells == boxes & room.cells != set()
            for cell in room.cells
        }

    def _boxes(self, floor: str) -> dict[Cell, int]:
        things = self._hero.realm.terrain(floor).floor["Things"]
        return {cell: things.get_block(*cell) for cell in self._tiles.cells(*_BOXES, floor=floor)}
