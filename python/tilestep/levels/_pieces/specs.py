"""What the inspector says of a scene's pieces, figures and stories, as data that can be baked."""

from collections.abc import Mapping
from dataclasses import field
from enum import Enum
from typing import Any

from ..._dataclass import dataclass
from ...grid import Cell, FaceDirection
from .lore import Lore


class PieceKind(Enum):
    """What a `Piece` is. Each kind has a node, such as `DoorNode`."""

    DOOR = "door"
    CHEST = "chest"
    PICKUP = "pickup"
    PLATE = "plate"
    SWITCH = "switch"
    STAIRS = "stairs"
    SIGN = "sign"
    ZONE = "zone"


class Presser(Enum):
    """Who is heavy enough for a plate."""

    ANYONE = "anyone"
    """The hero, a box, an NPC or a monster."""
    BOX = "box"
    """Only what can be pushed."""
    HERO = "hero"
    """Only the hero."""


@dataclass(frozen=True, slots=True)
class Words:
    """A script in the inspector: its `lines`, or else the name of a `story`."""

    lines: str = ""
    story: str = ""

    def __bool__(self) -> bool:
        return bool(self.lines.strip() or self.story)


@dataclass(frozen=True, slots=True)
class Spot:
    """Where a node stands. Saves and links know it by its `name`, and messages by its `path`."""

    name: str
    path: str
    floor: str
    layer: str
    cell: Cell
    size: Cell = (1, 1)

    def cells(self) -> list[Cell]:
        """All that it covers, row by row."""
        (left, top), (width, height) = self.cell, self.size
        return [(left + x, top + y) for y in range(height) for x in range(width)]

    def covers(self, cell: Cell) -> bool:
        """Whether a cell is one of those."""
        (left, top), (width, height) = self.cell, self.size
        return 0 <= cell[0] - left < width and 0 <= cell[1] - top < height


@dataclass(frozen=True, slots=True)
class PieceSpec:
    """A piece's node. A field with the name of an export holds that export."""

    kind: PieceKind
    spot: Spot
    tile_name: str = ""
    changed_tile: str = ""
    words: Words = Words()
    locked_lines: str = ""
    sets_flag: str = ""
    needs_flag: str = ""
    key: str = ""
    keeps_key: bool = False
    unlocked: bool = False
    by_hand: bool = True
    stays: bool = False
    """Whether it is on for good once it has been: `stays_open`, `stays_on` or `once`."""
    needs_all: bool = True
    item: str = ""
    item_title: str = ""
    count: int = 1
    spills: bool = False
    pressed_by: Presser = Presser.ANYONE
    targets: tuple[str, ...] = ()
    """The names of the doors that it opens, or of where it leads."""
    facing: FaceDirection = FaceDirection.UNKNOWN
    properties: Mapping[str, Any] = field(default_factory=dict)
    is_scripted: bool = False
    """Whether its node has a script or a connection of the game's, which may do anything."""


@dataclass(frozen=True, slots=True)
class FigureSpec:
    """What an actor's node says beyond the actor's own spec."""

    kind: str
    spot: Spot
    actor_name: str
    """What stories know it by."""
    words: Words = Words()
    speaker: str = ""
    has_dialogue: bool = False
    in_party: bool = False
    goals: tuple[Cell, ...] = ()
    """Its round. A monster walks that by itself."""
    plan_name: str = ""
    pause: float = 1.0
    speed: float = 2.0
    sight: float = 0.0
    sight_angle: float = 360.0
    seen: Words = Words()
    items: tuple[str, ...] = ()
    """Those that it carries or may drop."""
    is_scripted: bool = False

    @property
    def is_active(self) -> bool:
        """Whether it needs more than its actor."""
        is_npc = self.kind == "npc"
        return bool(self.words or self.seen or self.plan_name or (is_npc and self._is_on_duty()))

    def _is_on_duty(self) -> bool:
        return bool(self.goals or self.sight)


@dataclass(frozen=True, slots=True)
class Layout:
    """All of that for a scene. One that is false leaves its world as it would be without."""

    lores: tuple[Lore, ...] = ()
    pieces: tuple[PieceSpec, ...] = ()
    figures: tuple[FigureSpec, ...] = ()
    markers: tuple[Spot, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.lores or self.pieces or any(it.is_active for it in self.figures))

    def spots(self) -> list[Spot]:
        """Where all its nodes stand."""
        return [*self.markers, *(it.spot for it in self.figures), *(it.spot for it in self.pieces)]

    def targets_of(self, piece: PieceSpec) -> tuple[str, ...]:
        """What a piece links to. Stairs with no target have the first stairs that lead to them."""
        if piece.kind is not PieceKind.STAIRS:
            return piece.targets
        flights = (it for it in self.pieces if it.kind is PieceKind.STAIRS)
        back = tuple(it.spot.name for it in flights if piece.spot.name in it.targets[:1])
        return (piece.targets or back)[:1]


@dataclass(frozen=True, slots=True)
class Problem:
    """What is wrong with the node at `path`, and what to do about it."""

    path: str
    cause: str
    is_fatal: bool = False
    """Whether the node, or its script, is left out for it."""

    def __str__(self) -> str:
        return f"{self.path}: {self.cause}"
