"""The rules file: what tiles and cells mean."""

import json
import os
import re
from collections.abc import Collection, Mapping
from typing import Any

from ..._data.datafile import DataFile, Node, keyword
from ..._data.words import quoted, unknown
from ...grid import Cell, FaceDirection, FaceHandler
from ...grid._internal import DIRECTION_WORDS, MAX_NUM
from ...paths._internal import MAX_STOREY
from ...world import Fault
from .rule_book import (
    FLAGS,
    MAX_COST,
    MIN_COST,
    ONWARD,
    TRIGGERS,
    RuleBook,
    Stairs,
    TileRule,
)
from .trigger_calls import split_trigger

RULE_SECTIONS = ("rules", "cells")

RULE_KEYS = (*FLAGS, "cost", "one_way", "no_enter", "no_leave", *TRIGGERS, "stairs", "storey")

_DECIMAL = re.compile(r"\+?([0-9]{1,18}\.?[0-9]*|\.[0-9]+)")
_FAR = 2**31 - 1


def load_rules(
    path: str | os.PathLike[str],
    *,
    text: str | bytes | None = None,
    names: Mapping[str, int] | None = None,
    floors: Collection[str] | None = None,
) -> RuleBook:
    """Read a rules file, or its `text`, with `path` as the name in messages.

    `names` are the tile names that it may use, such as a catalog's. If `floors` are given, `cells`
    and `stairs` may name no others. Raises `DataError`.
    """
    file = DataFile(path, text)
    for node in _floor_names(file.root) if floors is not None else ():
        if (name := str(node.value).strip()) and name not in (*(floors or ()), *ONWARD):
            file.fault(node, unknown("floor", name, floors or ()))
    return read_rules(file, names or {})


def stray_floors(path: str, floors: Collection[str]) -> list[Fault]:
    """A warning for each floor under a sound file's `cells` that is none of `floors`."""
    return [
        Fault(path, key.line, f"these cells are unused: {unknown('floor', name, floors)}")
        for key, _ in _entries(_entry(DataFile(path).root, "cells"))
        if (name := str(key.value).strip()) not in floors
    ]


def _floor_names(root: Node) -> list[Node]:
    """Where a file names a floor. What has the wrong shape is left to `read_rules`."""
    floors = _entries(_entry(root, "cells"))
    rules = [rule for _, rule in _entries(_entry(root, "rules"))]
    rules += [rule for _, cells in floors for rule in _several(cells)]
    stairs = [_entry(rule, "stairs") for rule in rules]
    named = [key for key, _ in floors] + [_entry(it, "floor") or it for it in stairs]
    return [node for node in named if node is not None and isinstance(node.value, str)]


def _entries(node: Node | None) -> tuple[tuple[Node, Node], ...]:
    return node.value if node is not None and isinstance(node.value, tuple) else ()


def _entry(node: Node | None, name: str) -> Node | None:
    named = ((key.value, value) for key, value in _entries(node))
    return next((it for key, it in named if isinstance(key, str) and keyword(key) == name), None)


def read_rule(data: Mapping[str, object], source: str = "rule") -> TileRule:
    """One rule from plain data with a rules file's keys. Raises `DataError`, naming `source`.

    Empty, zero and false values count as absent: they are what unset custom data holds.
    """
    given = {key: value for key, value in data.items() if value}
    file = DataFile(source, json.dumps(given, ensure_ascii=False))
    rule = _rule(file, file.fields(file.root, "a rule", RULE_KEYS))
    file.finish()
    return rule


def read_tile_rule(file: DataFile) -> TileRule:
    """A text that is one rule, as a tile has it under `rules`. Raises `DataError`."""
    rule = _rule(file, _tile_fields(file, file.root))
    file.finish()
    return rule


def read_rules(file: DataFile, names: Mapping[str, int] | None) -> RuleBook:
    """With `names` of None, any name is taken on trust, and stands for a tile of its own."""
    sections = file.fields(file.root, "a rules file", RULE_SECTIONS)
    sections = {name: node for name, node in sections.items() if node.value != ""}
    tiles = _tiles(file, sections["rules"], names) if "rules" in sections else {}
    floors = file.pairs(sections["cells"], '"cells"') if "cells" in sections else []
    cells = {name: _cells(file, name, node) for name, _, node in floors}
    file.finish()
    return RuleBook(tiles, cells)


def _tiles(file: DataFile, section: Node, names: Mapping[str, int] | None) -> dict[int, TileRule]:
    rules: dict[int, TileRule] = {}
    lines: dict[int, int] = {}
    for place, (name, key, node) in enumerate(file.pairs(section, '"rules"')):
        if file.is_integer(key):
            num = file.integer(key, "a tile number", 0, MAX_NUM)
        elif names is None:
            num = MAX_NUM - place
        elif (num := names.get(name)) is None:
            file.fault(key, unknown("tile", name, names))
        rule = _rule(file, _tile_fields(file, node))
        if num in lines:
            file.fault(key, f"tile {quoted(name)} already has a rule, on line {lines[num]}")
        elif num is not None:
            rules[num], lines[num] = rule, key.line
    return rules


def _tile_fields(file: DataFile, node: Node) -> dict[str, Node]:
    if isinstance(node.value, tuple):
        return file.fields(node, "a rule", RULE_KEYS)
    flags = (file.choice(word, "flag", {flag: flag for flag in FLAGS}) for word in _several(node))
    return {flag: Node(node.line, "true") for flag in flags if flag}


def _cells(file: DataFile, floor: str, node: Node) -> dict[Cell, TileRule]:
    rules: dict[Cell, TileRule] = {}
    lines: dict[Cell, int] = {}
    for item in file.items(node, f"the cells of {quoted(floor)}") if node.value != "" else ():
        fields = file.fields(item, "a cell", ("at", *RULE_KEYS), ("at",))
        cell = file.point(fields["at"], '"at"', -_FAR, _FAR) if "at" in fields else None
        rule = _rule(file, fields)
        if rule.pushable:
            file.fault(fields["pushable"], 'a cell cannot be pushed; say this under "rules"')
        if cell in lines:
            file.fault(item, f"the cell {list(cell)} already has a rule, on line {lines[cell]}")
        elif cell is not None:
            rules[cell], lines[cell] = rule, item.line
    return rules


def _rule(file: DataFile, fields: dict[str, Node]) -> TileRule:
    values: dict[str, Any] = {flag: file.flag(fields.get(flag)) for flag in FLAGS}
    for key in TRIGGERS:
        names = (_trigger(file, item) for item in _several(fields.get(key)))
        values[key] = tuple(dict.fromkeys(name for name in names if name))
    for key in ("no_enter", "no_leave"):
        sides = (
            file.choice(item, "direction", DIRECTION_WORDS) for item in _several(fields.get(key))
        )
        values[key] = {side for side in sides if side}
    if "one_way" in fields and (
        way := file.choice(fields["one_way"], "direction", DIRECTION_WORDS)
    ):
        for key in ("no_enter", "no_leave"):
            values[key].add(FaceHandler().opposite(way))
    if "cost" in fields:
        values["cost"] = _cost(file, fields["cost"])
    if "storey" in fields:
        values["storey"] = file.integer(fields["storey"], '"storey"', 0, MAX_STOREY) or 0
    if "stairs" in fields:
        values["stairs"] = _stairs(file, fields["stairs"])
    return TileRule(**values)


def _trigger(file: DataFile, node: Node) -> str | None:
    text = file.text(node, "a trigger's name")
    try:
        split_trigger(text or "")
    except ValueError as error:
        file.fault(node, str(error))
    return text


def _several(node: Node | None) -> list[Node]:
    return [] if node is None else node.value if isinstance(node.value, list) else [node]


def _cost(file: DataFile, node: Node) -> float | None:
    text = node.value.strip() if isinstance(node.value, str) else ""
    if _DECIMAL.fullmatch(text) and MIN_COST <= float(text) <= MAX_COST:
        return float(text)
    wanted = f"a number from {MIN_COST} to {MAX_COST}, such as 2.5"
    file.fault(node, f'"cost" must be {wanted}, not {node.describe()}')
    return None


def _stairs(file: DataFile, node: Node) -> Stairs | None:
    fields = {"floor": node}
    if not isinstance(node.value, str):
        fields = file.fields(node, '"stairs"', ("floor", "to", "face"), ("floor",))
    floor = file.text(fields["floor"], "a floor's name") if "floor" in fields else None
    cell = file.point(fields["to"], '"to"', -_FAR, _FAR) if "to" in fields else None
    face = file.choice(fields["face"], "direction", DIRECTION_WORDS) if "face" in fields else None
    return None if floor is None else Stairs(floor, cell, face or FaceDirection.UNKNOWN)
