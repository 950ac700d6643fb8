"""The cells that pieces have taken, and what those were like before."""

from __future__ import annotations

from functools import reduce
from operator import or_

from ...grid import Cell, GridFloor
from ...grid._internal import Cells
from ...motion import Realm, TileRule
from ...stories import Place
from .footing import Footing


class TakenCells:
    """Writes pieces into their floors. `is_on` holds the names of those that are on."""

    def __init__(self, realm: Realm, is_on: dict[str, list[str | int]]) -> None:
        self._realm, self._on = realm, is_on
        self._footings: dict[Place, list[Footing]] = {}
        self._rules: dict[str, dict[Cell, TileRule]] = {}
        self._painted: dict[tuple[str, str], tuple[Cell, Cells]] = {}

    def remember_floors(self) -> None:
        """Keep each new floor as the game has it, for the cells that a patch takes a piece from."""
        for terrain in self._realm.open_terrains():
            if (name := terrain.floor.name) not in self._rules:
                self._rules[name] = dict(terrain.cell_rules)
                for layer in terrain.floor.layers:
                    self._painted[name, layer.name] = layer.origin, layer.cells.copy()

    def take(self, footing: Footing) -> None:
        """Put a piece on its floor."""
        for cell in footing.ruled_cells():
            self._footings.setdefault(Place(footing.spec.spot.floor, *cell), []).append(footing)
        self.show(footing)

    def forget(self, floor: str) -> None:
        """A floor has closed, and another may come under its name."""
        self._footings = {at: it for at, it in self._footings.items() if at.floor != floor}
        self._rules.pop(floor, None)

    def show(self, footing: Footing) -> None:
        """Give its cells the tile and the rule of its state."""
        spot = footing.spec.spot
        footing.paint(spot.name in self._on)
        for cell in footing.ruled_cells():
            self._write_rule(Place(spot.floor, *cell))

    def give_back(self, place: Place, layer_name: str) -> None:
        """A save has a piece changed on a cell where this version of the game does not have it."""
        floor = self._realm.world.get_state(f"floor:{place.floor}")
        if not isinstance(floor, GridFloor) or (place.floor, layer_name) not in self._painted:
            return
        (left, top), cells = self._painted[place.floor, layer_name]
        row, column = place.y - top, place.x - left
        if not (0 <= row < cells.shape[0] and 0 <= column < cells.shape[1]):
            return
        layer, rules = floor[layer_name], self._realm.terrain(place.floor).rules
        if not rules.rule_of(layer.get_block(place.x, place.y)).pushable:
            layer.set_block(int(cells[row, column]), place.x, place.y)
        self._write_rule(place)
        for footing in self._footings.get(place, ()):
            self.show(footing)

    def _write_rule(self, place: Place) -> None:
        own = (it.rule(it.spec.spot.name in self._on) for it in self._footings.get(place, ()))
        rules = [it for it in (self._rules[place.floor].get(place[1:]), *own) if it is not None]
        rule = reduce(or_, rules) if rules else None
        self._realm.terrain(place.floor).set_cell_rule(place.x, place.y, rule)
