"""Plates and crystals, and the gates that they open."""

from tilestep import Cell, Realm, Trigger

from .events import Emit, Event
from .tiles import Tiles


class Gates:
    """Opens a colour's gates for good once its plates have boxes and its crystals are lit.

    It keeps no state: the tiles say it all, and the kit saves those.
    """

    def __init__(self, tiles: Tiles, realm: Realm, emit: Emit) -> None:
        self._tiles, self._emit = tiles, emit
        realm.on_trigger("onto_plate", self._onto_plate, anyone=True)
        realm.on_trigger("off_plate", self._off_plate, anyone=True)

    def light(self, cell: Cell) -> bool:
        """Light the crystal on a cell. False if there is no dark one."""
        for name in self._tiles.names_at(cell):
            if name.startswith("crystal_") and name != "crystal_lit":
                self._tiles.replace(cell, name, "crystal_lit")
                self._emit(Event.CRYSTAL, cell)
                self._open_if_solved(name.removeprefix("crystal_"))
                return True
        return False

    def _onto_plate(self, trigger: Trigger) -> None:
        if trigger.walker.pushable:
            trigger.walker.tile.set_num(self._tiles.number("box_on_plate"))
            self._emit(Event.PLATE, trigger.cell)
            self._open_if_solved(self._tiles.name_of(trigger.num).removeprefix("plate_"))

    def _off_plate(self, trigger: Trigger) -> None:
        if trigger.walker.pushable:
            trigger.walker.tile.set_num(self._tiles.number("box"))

    def _open_if_solved(self, colour: str) -> None:
        tiles = self._tiles
        plates = tiles.cells(f"plate_{colour}")
        if all(map(tiles.has_box, plates)) and not tiles.cells(f"crystal_{colour}"):
            for cell in tiles.cells(f"gate_{colour}"):
                tiles.replace(cell, f"gate_{colour}", "gate_open")
                self._emit(Event.GATE, cell)
