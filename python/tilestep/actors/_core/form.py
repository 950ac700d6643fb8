"""Entities and actors in a save. Each is known by its tile, or else by its kind and place."""

from __future__ import annotations

from typing import Any

from ...world._internal import (
    Form,
    Joining,
    Labels,
    Mark,
    State,
    Table,
    by_id,
    difference,
    table,
)

WRITTEN = "written by the game"
"""In a baseline's row, the keys that come from a `snapshot()` of the game's."""

_MADE = ("type", "attributes")
_Row = dict[str, Any]


class ActorForm(Form):
    """A row is compared key by key, so a patch's spec meets the hit points that play has left.

    What a game's `snapshot()` adds is saved whole, since it may hold ids.
    """

    def outline(self, state: State) -> Any:
        data = state[self.name]
        entities = (_placed(row) for row in data["entities"])
        actors = (Table({k: it for k, it in row.items() if k != WRITTEN}) for row in data["actors"])
        watches: dict[str, Any] = {}
        for row in data["watches"]:
            key = f"{row['entity']} {row['radius']} {row['kind']}"
            while key in watches:
                key += "+"
            watches[key] = row
        rows = {"entities": table(entities, "id"), "actors": table(actors, "id")}
        return Table(data | rows, watches=watches)

    def rebuild(self, outline: Any) -> State:
        actors = by_id(outline["actors"])
        data = {
            "entities": [_unplaced(row) for row in by_id(outline["entities"])],
            "actors": [dict(row) for row in actors],
            "watches": list(outline["watches"].values()),
            "last_actor": max([outline["last_actor"], *(row["id"] for row in actors)]),
        }
        return {self.name: outline | data}

    def changes(self, base: State, now: State) -> Any:
        old = self.outline(base)
        for row in base[self.name]["actors"]:
            for key in row.get(WRITTEN, ()):
                old["actors"][str(row["id"])].pop(key, None)
        # Always kept: the baseline's own count says nothing of the tickets in a save.
        del old["last_actor"]
        return difference(old, self.outline(now))

    def relabel(self, state: State, labels: Labels) -> State:
        data, gone = state[self.name], labels.gone
        for row in data["entities"]:
            if row.get("tile") in gone or row.get("floor") in labels.gone_floors:
                gone.add(row["id"])
        gone.update(-row["id"] for row in data["actors"] if row["entity"] in gone)
        rows = {
            "entities": [
                row | {"tile": labels.id(row["tile"])} if "tile" in row else row
                for row in labels.rows(data["entities"], "id")
            ],
            "actors": [
                _relabelled(row, labels) for row in data["actors"] if -row["id"] not in gone
            ],
            "watches": [
                row | {"inside": labels.each(row["inside"])}
                for row in labels.rows(data["watches"], "entity")
            ],
        }
        return {self.name: data | rows}

    def mark(self, state: State, marks: dict[int, Mark]) -> None:
        roles = {}
        for row in state[self.name]["entities"]:
            if (mark := marks.get(row.get("tile"))) is None:
                mark = Mark({}, row["floor"], spot=tuple(row["position"]))
            role = row["kind"]
            while f"entity {role}" in mark.members:
                role += "+"
            mark.members[f"entity {role}"], roles[row["id"]] = row["id"], role
            mark.name, marks[row["id"]] = mark.name or role, mark
        for row in state[self.name]["actors"]:
            role = roles.get(row["entity"], "alone")
            mark = marks[-row["id"]] = marks.get(row["entity"]) or Mark({}, name=role)
            mark.members[f"actor {role}"] = -row["id"]
            if mark.name == role:
                name = row.get("monster_id") or row.get("npc_id") or row["type"]
                mark.name = f'{role} "{name}"'
            if type(home := row.get("home")) is list:  # Where it began, in any save.
                mark.spot = tuple(home)

    def align(self, base: State, saved: State) -> tuple[State, State]:
        """The running game has made the actors, so their classes and attributes are its own."""
        old, new = table(base[self.name]["actors"], "id"), table(saved[self.name]["actors"], "id")
        for id in old.keys() & new.keys():
            made = {key: old[id][key] for key in _MADE if key in old[id]}
            new[id] = {key: it for key, it in new[id].items() if key not in _MADE} | made
            old[id] = {key: it for key, it in old[id].items() if key in new[id]}
        return (
            {self.name: base[self.name] | {"actors": list(old.values())}},
            {self.name: saved[self.name] | {"actors": list(new.values())}},
        )

    def fit(self, state: State, changes: Any, joining: Joining) -> State:
        if not joining.is_patched:
            return {}
        data = state[self.name]
        actors = [
            row | {"hp": min(row["hp"], row["max_hp"])} if {"hp", "max_hp"} <= row.keys() else row
            for row in data["actors"]
        ]
        return {self.name: data | {"actors": actors}}


def relabelled_attributes(noted: dict[str, Any], labels: Labels) -> dict[str, Any]:
    """What `Attributes.note` gave, with other ids."""
    return {name: value and _attribute(value, labels) for name, value in noted.items()}


def _attribute(data: list[Any], labels: Labels) -> list[Any]:
    kind, value = data
    if kind in ("list", "tuple", "dict"):
        return [kind, [_attribute(item, labels) for item in value]]
    if kind in ("tile", "entity"):
        return [kind, labels.ids.get(value, value)]
    return [kind, labels.ticket(value)] if kind == "actor" else data


def _placed(row: _Row) -> _Row:
    """With floor and position as one value."""
    if "tile" in row:
        return Table(row)
    rest = {key: it for key, it in row.items() if key not in ("floor", "position")}
    return Table(rest, at=[row["floor"], row["position"]])


def _unplaced(row: _Row) -> _Row:
    rest = {key: it for key, it in row.items() if key != "at"}
    return rest | dict(zip(("floor", "position"), row.get("at", ()), strict=False))


def _relabelled(row: _Row, labels: Labels) -> _Row:
    row = row | {"id": labels.ticket(row["id"]), "entity": labels.id(row["entity"])}
    if "monster_id" in row:
        row["target"] = labels.id(row["target"])
    if "attributes" in row:
        row["attributes"] = relabelled_attributes(row["attributes"], labels)
    if "own" in row:
        row["own"] = labels.record(row["own"])
    if labels.nums and type(spec := row.get("spec")) is dict and "drops" in spec:
        drops = [
            it | {"tile": labels.num(it["tile"])} if "tile" in it else it for it in spec["drops"]
        ]
        row["spec"] = spec | {"drops": drops}
    return row
