"""Sokoban puzzles and collections, as plain data."""

from collections.abc import Mapping
from dataclasses import field
from types import MappingProxyType

import numpy as np

from ..._dataclass import dataclass
from ...grid import Cell, FaceDirection, FaceGroup, FloorDefinition, LayerDefinition
from ...motion import RuleBook, TileRule
from ...world import DataError, Fault
from .._level.level import Level, Spawn

FLOOR, GOAL, WALL, WALL_TOP, BOX, BOX_ON_GOAL, HERO = range(1, 8)
TILES: Mapping[str, int] = MappingProxyType(
    {
        "floor": FLOOR,
        "goal": GOAL,
        "wall": WALL,
        "wall_top": WALL_TOP,
        "box": BOX,
        "box_on_goal": BOX_ON_GOAL,
        "hero_down": HERO,
        "hero_up": HERO + 1,
        "hero_right": HERO + 2,
        "hero_left": HERO + 3,
    }
)
_WAYS = (FaceDirection.DOWN, FaceDirection.UP, FaceDirection.RIGHT, FaceDirection.LEFT)
FACES = (FaceGroup(FaceDirection.DOWN, {way: HERO + i for i, way in enumerate(_WAYS)}, "hero"),)
RULES = RuleBook(
    dict.fromkeys((WALL, WALL_TOP), TileRule(solid=True, opaque=True))
    | dict.fromkeys((BOX, BOX_ON_GOAL), TileRule(pushable=True))
)


@dataclass(frozen=True, slots=True)
class SokobanPuzzle:
    """One level of a collection. Two are equal if their numbers, boards and titles are."""

    number: int
    """Its place in the file, from 1."""
    rows: tuple[str, ...]
    """The board in the letters `#@+$*.` and spaces, with no margin and all rows of one length."""
    title: str = ""
    author: str = field(default="", compare=False)
    comment: str = field(default="", compare=False)
    properties: Mapping[str, str] = field(default_factory=dict, compare=False)
    """Its other notes, such as `id` and `date`, by their names in lower case."""
    line: int = field(default=1, compare=False)
    faults: tuple[Fault, ...] = field(default=(), compare=False)
    """Why it cannot be played. Empty unless it was read with `keep_broken`."""

    @property
    def width(self) -> int:
        """Its columns."""
        return len(self.rows[0]) if self.rows else 0

    @property
    def height(self) -> int:
        """Its rows."""
        return len(self.rows)

    @property
    def walls(self) -> frozenset[Cell]:
        """The cells of its walls."""
        return self._cells("#")

    @property
    def boxes(self) -> frozenset[Cell]:
        """Where its boxes start."""
        return self._cells("$*")

    @property
    def goals(self) -> frozenset[Cell]:
        """Where its boxes belong."""
        return self._cells(".*+")

    @property
    def player(self) -> Cell:
        """Where the hero starts. `DataError` if the puzzle is broken."""
        if self.faults:
            raise DataError(self.faults)
        y, x = divmod("".join(self.rows).replace("+", "@").index("@"), self.width)
        return x, y

    def level(self, name: str = "sokoban") -> Level:
        """It as a floor with the layers `ground` and `things`, and the spawn `hero`."""
        spawn = Spawn("hero", "hero", self.player, "things", HERO)
        shape = self.height, self.width
        board = np.frombuffer("".join(self.rows).encode(), np.uint8).reshape(shape)
        inside = np.frombuffer(flood(self.rows, "#"), np.uint8).reshape(shape[0] + 2, -1)
        ground, things = np.zeros(shape, np.uint32), np.zeros(shape, np.uint32)
        ground[(inside[1:-1, 1:-1] == REACHED) | (board == ord("$"))] = FLOOR
        ground[np.isin(board, list(b".*+"))] = GOAL
        for letter, num in (("#", WALL), ("$", BOX), ("*", BOX_ON_GOAL)):
            things[board == ord(letter)] = num
        things[:-1][(things[:-1] == WALL) & (things[1:] == WALL)] = WALL_TOP
        layers = LayerDefinition("ground", ground), LayerDefinition("things", things, 1)
        notes = {"author": self.author, "comment": self.comment, **self.properties}
        properties = {key: value for key, value in notes.items() if value}
        floor = FloorDefinition(name, layers, FACES)
        return Level(floor, RULES, TILES, (spawn,), self.title, properties)

    def _cells(self, letters: str) -> frozenset[Cell]:
        rows = enumerate(self.rows)
        return frozenset((x, y) for y, row in rows for x, it in enumerate(row) if it in letters)


@dataclass(frozen=True, slots=True)
class SokobanCollection:
    """What a Sokoban file holds."""

    puzzles: tuple[SokobanPuzzle, ...]
    title: str = ""
    author: str = ""
    description: str = ""
    warnings: tuple[Fault, ...] = field(default=(), compare=False)
    """What is doubtful in its file."""

    def puzzle(self, number: int) -> SokobanPuzzle:
        """The puzzle of a number, counted from 1."""
        if not 1 <= number <= len(self.puzzles):
            raise IndexError(f"there is no level {number}; choose from 1 to {len(self.puzzles)}")
        return self.puzzles[number - 1]


_OPEN, _SHUT, REACHED = 0, 1, 2


def flood(rows: tuple[str, ...], solid: str) -> bytearray:
    """The board, with a rim of one cell, in which all that the player can walk to is `REACHED`."""
    width = len(rows[0]) + 2
    board = "#" * (width + 1) + "##".join(rows) + "#" * (width + 1)
    table = bytes(_SHUT if chr(code) in solid else _OPEN for code in range(256))
    cells = bytearray(board.encode().translate(table))
    seeds = [board.replace("+", "@").index("@")]
    while seeds:
        at = seeds.pop()
        if cells[at] != _OPEN:
            continue
        # A whole stretch of a row at a time, so that a large hall costs little.
        start, end = cells.rindex(_SHUT, 0, at) + 1, cells.index(_SHUT, at)
        cells[start:end] = bytes([REACHED]) * (end - start)
        for shift in (-width, width):
            at, stop = start + shift, end + shift
            while at >= 0 and (at := cells.find(_OPEN, at, stop)) >= 0:
                seeds.append(at)
                at = cells.find(_SHUT, at, stop)
    return cells
