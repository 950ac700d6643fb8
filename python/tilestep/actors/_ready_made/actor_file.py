"""The actors file: kinds of monsters, players and NPCs."""

from __future__ import annotations

import os
import re
from dataclasses import fields
from typing import Any

from ..._data.datafile import DataFile, Node
from ..._data.words import quoted
from ...grid import Cell
from ...grid._internal import MAX_NUM
from .specs import (
    MAX_AMOUNT,
    MAX_SIZE,
    RANGES,
    ActorSpec,
    DropChance,
    MonsterSpec,
    NpcSpec,
    Patrol,
    PlayerSpec,
)

ACTOR_SECTIONS: dict[str, type[ActorSpec]] = {
    "monsters": MonsterSpec,
    "players": PlayerSpec,
    "npcs": NpcSpec,
}

_WHOLE = ("max_hp", "damage", "roam", "rolls")
_DECIMAL = re.compile(r"\+?([0-9]{1,18}\.?[0-9]*|\.[0-9]+)")
_FAR = 2**31 - 1


def load_actors(
    path: str | os.PathLike[str], *, text: str | bytes | None = None
) -> dict[str, ActorSpec]:
    """Read an actors file, or its `text`, into specs by name. Raises `DataError`."""
    return read_actors(DataFile(path, text))


def read_actors(file: DataFile) -> dict[str, ActorSpec]:
    """The specs of an open file, in its order."""
    specs: dict[str, ActorSpec] = {}
    lines: dict[str, int] = {}
    for section, entries in file.fields(file.root, "an actors file", ACTOR_SECTIONS).items():
        kind = ACTOR_SECTIONS[section]
        keys = [field.name for field in fields(kind) if field.name != "name"]
        for name, key, node in file.pairs(entries, quoted(section)) if entries.value != "" else ():
            if name in lines:
                file.fault(key, f"the name {quoted(name)} is taken, on line {lines[name]}")
            given = file.fields(node, quoted(name), keys) if node.value != "" else {}
            specs[name], lines[name] = kind(name, **_values(file, given)), key.line
    file.finish()
    return specs


def _values(file: DataFile, given: dict[str, Node]) -> dict[str, Any]:
    values = {key: _value(file, key, node) for key, node in given.items()}
    return {key: value for key, value in values.items() if value is not None}


def _value(file: DataFile, key: str, node: Node) -> object:
    match key:
        case "patrol":
            return _patrol(file, node)
        case "drops":
            return _drops(file, node)
        case "items":
            return _items(file, node)
        case "count":
            return _count(file, node)
        case "size":
            return file.point(node, '"size"', 1, MAX_SIZE)
        case "in_party":
            return file.flag(node)
        case "num":
            return file.integer(node, '"num"', 1, MAX_NUM)
        case "dialogue" | "speaker" | "item":
            return file.text(node, f"a name after {quoted(key)}")
    low, high = RANGES[key]
    if key in _WHOLE:
        return file.integer(node, quoted(key), int(low), int(high))
    text = node.value.strip() if isinstance(node.value, str) else ""
    if _DECIMAL.fullmatch(text) and low <= float(text) <= high:
        return float(text)
    wanted = f"a number from {low} to {high}, such as 2.5"
    file.fault(node, f"{quoted(key)} must be {wanted}, not {node.describe()}")
    return None


def _patrol(file: DataFile, node: Node) -> Patrol | tuple[Cell, ...] | None:
    if isinstance(node.value, str):
        return file.choice(node, "patrol", {patrol.value: patrol for patrol in Patrol})
    if node.value == []:
        file.fault(node, '"patrol" has no waypoints; give some, as in [[1, 1], [5, 1]]')
    points = (file.point(item, "a waypoint", -_FAR, _FAR) for item in file.items(node, '"patrol"'))
    return tuple(point for point in points if point is not None)


def _drops(file: DataFile, node: Node) -> tuple[DropChance, ...]:
    rows = []
    for item in file.items(node, '"drops"') if node.value != "" else ():
        given = {"item": item}
        if not isinstance(item.value, str):
            given = file.fields(item, "a drop", ("item", "weight", "count", "num"))
        if "item" not in given and given.keys() - {"weight"}:
            file.fault(item, 'a drop needs "item"; the chance of nothing has only "weight"')
        values = _values(file, given)
        rows.append(DropChance(values.pop("item", None), **values))
    if rows and not any(row.weight for row in rows):
        file.fault(node, "every drop has a weight of 0")
    return tuple(rows)


def _count(file: DataFile, node: Node) -> tuple[int, int] | None:
    if isinstance(node.value, str):
        count = file.integer(node, '"count"', 1, MAX_AMOUNT)
        return None if count is None else (count, count)
    span = file.point(node, '"count"', 1, MAX_AMOUNT)
    if span is not None and span[0] > span[1]:
        file.fault(node, f'"count" goes from least to most, as in {sorted(span)}')
        return None
    return span


def _items(file: DataFile, node: Node) -> tuple[tuple[str, int], ...]:
    pairs = file.pairs(node, '"items"') if node.value != "" else []
    counts = ((name, file.integer(n, quoted(name), 0, MAX_AMOUNT)) for name, _, n in pairs)
    return tuple((name, count) for name, count in counts if count)
