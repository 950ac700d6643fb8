"""What every reader of a grid level gives: plain data, from which any number of floors are made."""

from collections.abc import Mapping
from dataclasses import field
from typing import Any

from ..._dataclass import dataclass
from ...grid import Cell, FloorDefinition
from ...motion import Floor, Realm, RuleBook
from ...world import Fault


@dataclass(frozen=True, slots=True)
class Spawn:
    """A place that a level marks for the game to put something on."""

    name: str
    kind: str
    cell: Cell
    layer: str = ""
    """The name of the floor's layer that it belongs on, or empty."""
    num: int = 0
    """The number of the tile that shows it, or 0."""
    properties: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Level:
    """A floor with its rules and spawns."""

    floor: FloorDefinition
    rules: RuleBook = field(default_factory=RuleBook)
    names: Mapping[str, int] = field(default_factory=dict)
    """The numbers of the tiles that have names."""
    spawns: tuple[Spawn, ...] = ()
    title: str = ""
    properties: Mapping[str, Any] = field(default_factory=dict)
    warnings: tuple[Fault, ...] = ()
    """What is doubtful in its file, or was left out."""

    def build(self, realm: Realm) -> Floor:
        """Make its floor in the realm's world, under its rules. Spawns are left to the caller."""
        floor = Floor.from_definition(self.floor, realm.world)
        realm.add_floor(floor, self.rules)
        return floor
