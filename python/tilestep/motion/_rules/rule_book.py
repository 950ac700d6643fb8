"""What tiles and cells mean to those who walk on them, as plain data."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import field, fields, replace
from functools import cache, lru_cache, reduce
from operator import index, or_
from typing import Any

from ..._dataclass import dataclass
from ...grid import TILE_MASK, Cell, FaceDirection
from ...paths._internal import MAX_STOREY
from ...world._internal import canonical

SIDES = (FaceDirection.LEFT, FaceDirection.UP, FaceDirection.RIGHT, FaceDirection.DOWN)
MIN_COST, MAX_COST = 0.001, 1_000_000

FLAGS = ("solid", "opaque", "pushable", "slippery", "ramp")
_EDGES = ("no_enter", "no_leave")
ONWARD = {"next": 1, "previous": -1}
"""What stairs may name in place of a floor."""
TRIGGERS = ("on_enter", "on_leave", "on_hit", "on_interact")


@dataclass(frozen=True, slots=True)
class Stairs:
    """Leads to a floor: to `cell`, or else to the same cell there, and turns to `face` if given.

    The floor `next` or `previous` is the one beside this one, and there the hero arrives by
    default on the stairs that lead back.
    """

    floor: str
    cell: Cell | None = None
    face: FaceDirection = FaceDirection.UNKNOWN

    def __post_init__(self) -> None:
        if self.cell is not None:
            object.__setattr__(self, "cell", tuple(self.cell))


@dataclass(frozen=True, slots=True)
class TileRule:
    """The rule of one tile or cell. `below | above` is the rule of both on one cell.

    `no_enter` and `no_leave` are directions of travel in which it cannot be entered or left.
    The four `on_...` fields name triggers. `cost` weighs the cell for paths; None is 1.
    The rule holds on its `storey` only, where the tile is something to stand on; 0 is the ground.
    A `ramp` leads from its own storey to the next.
    """

    solid: bool = False
    opaque: bool = False
    pushable: bool = False
    slippery: bool = False
    cost: float | None = None
    no_enter: frozenset[FaceDirection] = frozenset()
    no_leave: frozenset[FaceDirection] = frozenset()
    on_enter: tuple[str, ...] = ()
    on_leave: tuple[str, ...] = ()
    on_hit: tuple[str, ...] = ()
    on_interact: tuple[str, ...] = ()
    stairs: Stairs | None = None
    storey: int = 0
    ramp: bool = False

    def __post_init__(self) -> None:
        if not 0 <= index(self.storey) <= MAX_STOREY:
            raise ValueError(f"a storey must be from 0 to {MAX_STOREY}, not {self.storey}")
        if self.cost is not None and not MIN_COST <= self.cost <= MAX_COST:
            raise ValueError(f"a cost must be from {MIN_COST} to {MAX_COST:,}, not {self.cost}")
        for name in _EDGES:
            sides = frozenset(map(FaceDirection, getattr(self, name)))
            if FaceDirection.UNKNOWN in sides:
                raise ValueError(f"{name} takes only directions, and UNKNOWN is none")
            object.__setattr__(self, name, sides)
        for name in TRIGGERS:
            names = getattr(self, name)
            object.__setattr__(self, name, (names,) if isinstance(names, str) else tuple(names))

    def __or__(self, above: TileRule) -> TileRule:
        both = {name: getattr(self, name) | getattr(above, name) for name in FLAGS + _EDGES}
        for name in TRIGGERS:
            both[name] = tuple(dict.fromkeys(getattr(self, name) + getattr(above, name)))
        both["storey"] = max(self.storey, above.storey)
        return TileRule(cost=above.cost or self.cost, stairs=above.stairs or self.stairs, **both)

    @property
    def triggers(self) -> tuple[str, ...]:
        """All the triggers that it names."""
        return self.on_enter + self.on_leave + self.on_hit + self.on_interact

    def snapshot(self) -> dict[str, Any]:
        """What differs from a plain cell, as plain data."""
        kind: type = type(self)
        data = {name: value for name in _names(kind) if (value := getattr(self, name))}
        for name, value in data.items():
            if name in TRIGGERS:
                data[name] = list(value)
            elif name in _EDGES:
                data[name] = sorted(map(int, value))
        if self.cost is not None:
            data["cost"] = float(self.cost)
        if self.stairs is not None:
            cell = self.stairs.cell and list(self.stairs.cell)
            data["stairs"] = [self.stairs.floor, cell, int(self.stairs.face)]
        return data


def rule_from_snapshot(data: Mapping[str, Any]) -> TileRule:
    """The reverse of `TileRule.snapshot`."""
    given = dict(data)
    if "stairs" in given:
        floor, cell, face = given["stairs"]
        there = None if cell is None else (index(cell[0]), index(cell[1]))
        given["stairs"] = Stairs(str(floor), there, FaceDirection(face))
    return TileRule(**given)


PLAIN = TileRule()


@lru_cache(1024)
def stacked(rules: tuple[TileRule, ...]) -> TileRule:
    """The rule of a cell with these tiles' rules, from back to front. Many cells come to few."""
    # A box blocks as a box. Were it solid too, it would block its own push.
    return reduce(or_, (replace(it, solid=False) if it.pushable else it for it in rules), PLAIN)


class RuleRows:
    """Rules by their keys, as a snapshot has them: as data that is never changed, and as JSON."""

    def __init__(self, rules: Mapping[Any, TileRule]) -> None:
        self.data = [[*key, rules[key].snapshot()] for key in sorted(rules)]
        self.text = canonical(self.data)


@cache
def _names(kind: Any) -> tuple[str, ...]:
    return tuple(it.name for it in fields(kind))


def cost_of(rule: TileRule, *, boxes: bool) -> float:
    """The cost of entering; infinite if it cannot be done. Pushable tiles count if `boxes`."""
    return math.inf if rule.solid or (boxes and rule.pushable) else rule.cost or 1.0


@dataclass(frozen=True, slots=True)
class RuleBook:
    """Rules by tile number, and by floor name and cell. In `a | b`, the entries of `b` win."""

    tiles: Mapping[int, TileRule] = field(default_factory=dict)
    cells: Mapping[str, Mapping[Cell, TileRule]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        # Copies, since a terrain would not hear of a later edit.
        object.__setattr__(self, "tiles", {index(num): rule for num, rule in self.tiles.items()})
        object.__setattr__(self, "cells", {name: dict(c) for name, c in self.cells.items()})

    def __or__(self, other: RuleBook) -> RuleBook:
        cells = {
            name: {**self.cells.get(name, {}), **other.cells.get(name, {})}
            for name in (*self.cells, *other.cells)
        }
        return RuleBook({**self.tiles, **other.tiles}, cells)

    def rule_of(self, num: int) -> TileRule:
        """A tile's rule. A flipped number without one of its own has that of the plain tile."""
        return self.tiles.get(num) or self.tiles.get(num & TILE_MASK, PLAIN)

    @property
    def triggers(self) -> frozenset[str]:
        """All the triggers that it names."""
        tables: list[Mapping[Any, TileRule]] = [self.tiles, *self.cells.values()]
        return frozenset(name for t in tables for rule in t.values() for name in rule.triggers)
