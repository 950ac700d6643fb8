"""The realm in a save: rules come from the running game, and nobody is left in a new wall."""

from __future__ import annotations

from collections.abc import Iterator
from operator import itemgetter
from typing import Any

from ..._data.words import quoted
from ...grid import Cell
from ...world._internal import (
    Form,
    Joining,
    Labels,
    Mark,
    State,
    Table,
    applied,
    by_id,
    difference,
)
from .._movers.resuming import with_other_targets
from .footprints import footprint
from .saved_ground import SavedGround

_Row = dict[str, Any]


class RealmForm(Form):
    """A baseline's realm also has its `book`: the rules of a floor that has no terrain yet."""

    def outline(self, state: State) -> Any:
        """All but the rules of tiles, which are many and seldom change."""
        realm = state[self.name]
        floors = realm["floors"].items()
        return Table(
            {key: it for key, it in realm.items() if key != "book"},
            floors=Table({name: _keyed(it["cells"]) for name, it in floors}),
            walkers=Table(
                {
                    str(row["tile"]): Table(row, floor=name)
                    for name, terrain in floors
                    for row in terrain["walkers"]
                }
            ),
        )

    def changes(self, base: State, now: State) -> Any:
        known, terrains = base[self.name]["floors"], now[self.name]["floors"]
        # A floor that play has made often has the rules of one that the game began with.
        models = {
            name: None
            if name in known
            else next((it for it in known if known[it]["tiles"] == terrain["tiles"]), None)
            for name, terrain in terrains.items()
        }
        old = _with_terrains(base[self.name], models)
        return {
            "models": models,
            "tiles": {
                name: _changed_rules(old["floors"][name]["tiles"], terrain["tiles"])
                for name, terrain in terrains.items()
                if terrain["tiles"] != old["floors"][name]["tiles"]
            },
            "rest": difference(self.outline({self.name: old}), self.outline(now)),
            "stuck": [id for floor in terrains for id in _Standing(now, floor).stuck()],
        }

    def join(self, changes: Any, joining: Joining) -> State:
        old = _with_terrains(joining.base[self.name], changes["models"])
        realm = dict(applied(self.outline({self.name: old}), changes["rest"]))
        floors = {}
        for name, cells in realm["floors"].items():
            tiles = old["floors"][name]["tiles"]
            if name in changes["tiles"]:
                tiles = _with_changed_rules(tiles, changes["tiles"][name] or {})
            floors[name] = {"tiles": tiles, "cells": _unkeyed(cells), "walkers": []}
        for row in by_id(realm.pop("walkers")):
            floors[row["floor"]]["walkers"].append({k: it for k, it in row.items() if k != "floor"})
        return {self.name: realm | {"floors": floors}}

    def relabel(self, state: State, labels: Labels) -> State:
        realm = state[self.name]
        floors = {
            name: terrain
            | {
                "tiles": _renumbered(terrain["tiles"], labels),
                "walkers": [
                    row | {"load": labels.each(row["load"])}
                    for row in labels.rows(terrain["walkers"], "tile")
                ],
            }
            for name, terrain in realm["floors"].items()
        }
        # A walker whose tile has left a floor that is gone stays listed, for `fit` to move.
        floors = {k: it for k, it in floors.items() if it["walkers"] or k not in labels.gone_floors}
        realm = realm | {"hero": labels.id(realm["hero"]), "floors": floors}
        if book := realm.get("book"):
            realm["book"] = book | {"tiles": _renumbered(book["tiles"], labels)}
        return {self.name: realm} | (_with_new_targets(state, labels) if labels.ids else {})

    def mark(self, state: State, marks: dict[int, Mark]) -> None:
        if (hero := marks.get(state[self.name]["hero"])) is not None:
            hero.is_hero = True

    def align(self, base: State, saved: State) -> tuple[State, State]:
        realm, floors = base[self.name], {}
        opened = _with_terrains(realm, dict.fromkeys(saved[self.name]["floors"]))["floors"]
        for name, terrain in saved[self.name]["floors"].items():
            nums = dict(terrain["tiles"])
            tiles = [row for row in opened[name]["tiles"] if row[0] in nums]
            floors[name] = opened[name] | {"tiles": tiles}
        return {self.name: realm | {"floors": floors}}, self.parts(saved)

    def fit(self, state: State, changes: Any, joining: Joining) -> State:
        realm, places = state[self.name], _places(state)
        floors = {
            name: terrain | {"walkers": []}
            for name, terrain in realm["floors"].items()
            if f"floor:{name}" in state
        }
        # A patch or a migration may have put a tile on another floor than its walker's.
        rows = (row for terrain in realm["floors"].values() for row in terrain["walkers"])
        for row in sorted(rows, key=lambda row: row["tile"]):
            if (name := places[row["tile"]][0]) not in floors:
                opened = _with_terrains(joining.base[self.name], {name: None})["floors"][name]
                floors[name] = opened | {"walkers": []}
            floors[name]["walkers"].append(row)
        parts = {self.name: realm | {"floors": floors}}
        if joining.is_patched:
            first, stuck = _places(joining.base), set(changes["stuck"])
            placed = {id for id, place in places.items() if first.get(id) == place}
            for name in floors:
                parts |= _Standing(state | parts, name).cleared(stuck | placed, joining.notes)
        return parts


class _Standing:
    """The walkers of one floor of a state, the hero first, and the cells that they hold."""

    def __init__(self, state: State, floor: str) -> None:
        self._name, self._floor = floor, state[f"floor:{floor}"]
        self._hero, rows = state["realm"]["hero"], state["realm"]["floors"][floor]["walkers"]
        self._rows = sorted(rows, key=lambda row: row["tile"] != self._hero)
        self._held: dict[Cell, list[_Row]] = {}
        if rows:
            self._ground = SavedGround(state, floor)
            self._tiles = {it["id"]: it for layer in self._floor["layers"] for it in layer["tiles"]}

    def stuck(self) -> list[int]:
        """The tiles of those who stand in a wall, or in one another."""
        for row in self._rows:
            self._hold(row, self._cell(row))
        return [row["tile"] for row in self._rows if not self._is_free(row, self._cell(row))]

    def cleared(self, staying: set[int], notes: list[str]) -> State:
        """The floor with each walker on a free cell, but for those `staying`. Empty if they are."""
        blocked, moves = [], {}
        for row in sorted(self._rows, key=lambda row: row["tile"] not in staying):
            if row["tile"] in staying or self._is_free(row, self._cell(row)):
                self._hold(row, self._cell(row))
            else:
                blocked.append(row)
        for row in blocked:
            old, is_hero = self._cell(row), row["tile"] == self._hero
            new = self._ground.nearest(old, lambda cell: self._is_free(row, cell))  # noqa: B023
            if new is None and is_hero:
                raise ValueError(f"floor {quoted(self._name)} has no free cell for the hero")
            if new is not None:
                self._hold(row, new)
                moves[row["tile"]] = {"x": new[0], "y": new[1]}
                who, where = "the hero" if is_hero else "a walker", f"floor {quoted(self._name)}"
                notes.append(f"{who} goes from {old}, which is now blocked, to {new} on {where}")
        layers = [
            layer | {"tiles": [tile | moves.get(tile["id"], {}) for tile in layer["tiles"]]}
            for layer in self._floor["layers"]
        ]
        return {f"floor:{self._name}": self._floor | {"layers": layers}} if moves else {}

    def _cell(self, row: _Row) -> Cell:
        return self._tiles[row["tile"]]["x"], self._tiles[row["tile"]]["y"]

    def _hold(self, row: _Row, corner: Cell) -> None:
        for cell in footprint(corner, tuple(row["size"])):
            self._held.setdefault(cell, []).append(row)

    def _is_free(self, row: _Row, corner: Cell) -> bool:
        is_ghost = self._tiles[row["tile"]]["mover"].get("ignore_terrain")
        return is_ghost or all(
            self._ground.is_open(cell) and not any(self._rivals(row, cell))
            for cell in footprint(corner, tuple(row["size"]))
        )

    def _rivals(self, row: _Row, cell: Cell) -> Iterator[_Row]:
        others = (it for it in self._held.get(cell, ()) if it is not row)
        return (it for it in others if set(it["groups"]) & set(row["groups"]))


def _with_new_targets(state: State, labels: Labels) -> State:
    """The floors again, since a walker's steps may name a tile to follow."""

    def layer(data: _Row) -> _Row:
        movers = ((it, with_other_targets(it["mover"], labels.ids)) for it in data["tiles"])
        return data | {"tiles": [tile | {"mover": mover} for tile, mover in movers]}

    floors = ((name, it) for name, it in state.items() if name.startswith("floor:"))
    return {name: it | {"layers": list(map(layer, it["layers"]))} for name, it in floors}


def _places(state: State) -> dict[int, tuple[str, int, int]]:
    return {
        tile["id"]: (name.removeprefix("floor:"), tile["x"], tile["y"])
        for name, floor in state.items()
        if name.startswith("floor:")
        for layer in floor["layers"]
        for tile in layer["tiles"]
    }


def _with_terrains(realm: dict[str, Any], models: dict[str, str | None]) -> dict[str, Any]:
    """With a terrain for each of these floors: if need be a new one, with its model's rules."""
    floors, book = dict(realm["floors"]), realm.get("book", {"tiles": [], "cells": {}})
    for name, model in models.items():
        tiles = realm["floors"].get(model, book)["tiles"]
        floors.setdefault(
            name, {"tiles": tiles, "cells": book["cells"].get(name, []), "walkers": []}
        )
    return realm | {"floors": floors}


def _changed_rules(old: list[Any], new: list[Any]) -> Any:
    """A floor has hundreds of tile rules, so only the few that differ are looked into."""
    rules = dict(old)
    same = {num for num, rule in new if rules.get(num) == rule}
    return difference(*(_keyed([row for row in it if row[0] not in same]) for it in (old, new)))


def _with_changed_rules(old: list[Any], changes: dict[str, Any]) -> list[Any]:
    """The reverse of `_changed_rules`. The other rows stay the same objects."""
    nums = set(map(int, changes))
    changed = _unkeyed(applied(_keyed([row for row in old if row[0] in nums]), changes))
    return sorted([row for row in old if row[0] not in nums] + changed, key=itemgetter(0))


def _keyed(rows: list[Any]) -> Table:
    """Each rule is one value, so that a patch's flags are never mixed with those of play."""
    return Table({" ".join(map(str, row[:-1])): row[-1:] for row in rows})


def _unkeyed(rules: dict[str, Any]) -> list[Any]:
    rows = [[*map(int, key.split()), *rule] for key, rule in rules.items()]
    return sorted(rows, key=lambda row: row[:-1])


def _renumbered(rows: list[Any], labels: Labels) -> list[Any]:
    if not labels.nums:
        return rows
    rules = {labels.num(num): rule for num, rule in rows if labels.num(num) or not num}
    return [[num, rules[num]] for num in sorted(rules)]
