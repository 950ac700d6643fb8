"""A Tiled map as plain data: its level, and all that drawing it needs.

A tile's number is its global id in the map. Tiled's three flip bits are the kit's own.
"""

import math
from collections.abc import Mapping
from dataclasses import field
from enum import StrEnum
from typing import Any

from ..._dataclass import dataclass
from ..._unpromised import internal
from ...grid import TILE_MASK, BoardLayout, Cell, LayerDefinition
from ...world import Fault
from .._level.level import Level

Point = tuple[float, float]
Rgba = tuple[float, float, float, float]
"""Red, green, blue and alpha, each from 0 to 1."""

WHITE: Rgba = (1.0, 1.0, 1.0, 1.0)
HEX_TURN = 1 << 28
"""Turns a hexagon by 120 degrees. On any other map Tiled says to clear it."""


class TiledOrientation(StrEnum):
    """How a map's cells are laid out."""

    ORTHOGONAL = "orthogonal"
    ISOMETRIC = "isometric"
    STAGGERED = "staggered"
    HEXAGONAL = "hexagonal"


class TiledLayerKind(StrEnum):
    """What a layer holds, in Tiled's words."""

    TILES = "tilelayer"
    OBJECTS = "objectgroup"
    IMAGE = "imagelayer"
    GROUP = "group"


class TiledShape(StrEnum):
    """What an object looks like."""

    RECTANGLE = "rectangle"
    ELLIPSE = "ellipse"
    POINT = "point"
    POLYGON = "polygon"
    POLYLINE = "polyline"
    TILE = "tile"
    TEXT = "text"


@dataclass(frozen=True, slots=True)
class TiledImage:
    """An image file, which the reader has not decoded."""

    path: str
    """Joined to the folder of the file that names it, so it may start with `res://`."""
    size: tuple[int, int] = (0, 0)
    """As stated, or zeros."""
    transparent: Rgba | None = None
    """The colour that stands for no colour."""
    file: str = field(default="", compare=False)
    line: int = field(default=1, compare=False)
    """Where it is named, for messages."""
    data: bytes = field(default=b"", repr=False)
    """The file's bytes if it is embedded. Its `path` then leads nowhere."""


@dataclass(frozen=True, slots=True)
class TiledText:
    """What a text object says, and how."""

    text: str
    color: Rgba = (0.0, 0.0, 0.0, 1.0)
    size: float = 16
    font: str = "sans-serif"
    wrap: bool = False
    bold: bool = False
    italic: bool = False
    halign: str = "left"
    valign: str = "top"


@dataclass(frozen=True, slots=True)
class TiledObject:
    """An object, with its template applied. Its measures are the file's: see `TiledMap.project`."""

    id: int
    name: str
    kind: str
    """Its class, or else that of its tile."""
    shape: TiledShape
    position: Point
    size: Point = (0, 0)
    rotation: float = 0
    """Degrees clockwise about `position`."""
    visible: bool = True
    num: int = 0
    """The number of its tile, with flips, or 0."""
    anchor: Point = (0, 0)
    """The point of a tile's picture that lies on `position`: (0, 1) is its bottom left."""
    points: tuple[Point, ...] = ()
    """The corners of a polygon or polyline, from `position`."""
    text: TiledText | None = None
    properties: Mapping[str, Any] = field(default_factory=dict)
    """Its own, over those of its template, over those of its tile."""
    cell: Cell = (0, 0)
    """The cell of its spawn."""


@dataclass(frozen=True, slots=True)
class TiledTile:
    """A tile of which its tileset says something."""

    kind: str = ""
    properties: Mapping[str, Any] = field(default_factory=dict)
    frames: tuple[tuple[int, int], ...] = ()
    """Its animation: ids in the same tileset, each with its milliseconds."""
    image: TiledImage | None = None
    """Its own image, in a collection of images."""
    region: tuple[int, int, int, int] | None = None
    """The x, y, width and height of its part of that image; None for all of it."""
    shapes: tuple[TiledObject, ...] = ()
    """Its collision shapes, from the top left of its picture."""


@dataclass(frozen=True, slots=True)
class TiledTileset:
    """A sheet of tiles or, with no `image`, a collection of images. A number is `first + id`."""

    name: str
    first: int
    count: int
    """One more than the highest id. A collection may have gaps."""
    tile_size: tuple[int, int]
    image: TiledImage | None = None
    columns: int = 0
    margin: int = 0
    spacing: int = 0
    offset: Point = (0, 0)
    """Pixels by which its tiles are drawn aside."""
    tiles: Mapping[int, TiledTile] = field(default_factory=dict)
    """By id."""
    anchor: Point = (0, 1)
    """The `anchor` of objects that show its tiles."""
    properties: Mapping[str, Any] = field(default_factory=dict)
    source: str | None = None
    """Its file as the map or a template spells it; None if it is embedded."""

    def region(self, id: int) -> tuple[int, int, int, int]:
        """The x, y, width and height of a tile in the sheet."""
        (width, height), (row, column) = self.tile_size, divmod(id, max(1, self.columns))
        x, y = column * (width + self.spacing), row * (height + self.spacing)
        return self.margin + x, self.margin + y, width, height


@dataclass(frozen=True, slots=True)
class TiledLayer:
    """A layer of any kind. Offset, opacity, tint, visibility and parallax include its groups'."""

    name: str
    kind: TiledLayerKind
    groups: tuple[str, ...] = ()
    """The names of the groups around it, outermost first."""
    offset: Point = (0, 0)
    opacity: float = 1
    tint: Rgba = WHITE
    visible: bool = True
    parallax: Point = (1, 1)
    properties: Mapping[str, Any] = field(default_factory=dict)
    tiles: LayerDefinition | None = None
    """The floor's layer. Its name is made unique, and its `z_index` counts the tile layers."""
    objects: tuple[TiledObject, ...] = ()
    """In the file's order."""
    y_sorted: bool = True
    """Whether objects are drawn from the top down, and not in the file's order."""
    image: TiledImage | None = None
    repeat: tuple[bool, bool] = (False, False)


@dataclass(frozen=True, slots=True)
class TiledMap:
    """What `load_tiled` gives."""

    level: Level
    orientation: TiledOrientation
    size: tuple[int, int]
    """In cells, as declared. It does not bound the cells of an infinite map."""
    tile_size: tuple[int, int]
    infinite: bool = False
    tilesets: tuple[TiledTileset, ...] = ()
    """By rising `first`. Those that only templates use come last."""
    layers: tuple[TiledLayer, ...] = ()
    """From the bottom up; a group comes before what it holds."""
    background: Rgba | None = None
    parallax_origin: Point = (0, 0)
    render_order: str = "right-down"
    sources: tuple[str, ...] = ()
    """The paths of the map and of every tileset, template and image that it names."""
    hex_side: int = 0
    """The length of a hexagon's two straight sides. `level.floor.board` has the staggering."""

    @property
    def warnings(self) -> tuple[Fault, ...]:
        """What is doubtful in its files, or was left out."""
        return self.level.warnings

    def tileset_of(self, num: int) -> TiledTileset | None:
        """The tileset of a tile number, flipped or not."""
        num &= TILE_MASK ^ HEX_TURN
        found = next((it for it in reversed(self.tilesets) if it.first <= num), None)
        return found if found and num < found.first + found.count else None

    def project(self, point: Point) -> Point:
        """Where an object's point is drawn, in pixels from the top corner of the cell (0, 0).

        On an isometric map, objects are measured along the grid's axes, a tile's height a cell.
        """
        if self.orientation is not TiledOrientation.ISOMETRIC:
            return point
        (x, y), (width, height) = point, self.tile_size
        return (x - y) * width / height / 2, (x + y) / 2

    def cell_at(self, pixel: Point) -> Cell:
        """The cell that is drawn at a pixel, measured as `project` does."""
        if self.level.floor.board.is_plain:
            x, y = self.in_cells(pixel)
            # Rounding first keeps a point on a cell's edge from slipping into the cell before.
            return math.floor(round(x, 6)), math.floor(round(y, 6))
        (width, height), (across, down) = self.cell_size(), self.pitch()

        def distance(cell: Cell) -> float:
            x, y = self.middle_of(*cell)
            if self.orientation is TiledOrientation.HEXAGONAL:
                return math.dist(pixel, (x, y))
            return float(abs(pixel[0] - x) / width + abs(pixel[1] - y) / height)

        column, row = math.floor(pixel[0] / across), math.floor(pixel[1] / down)
        return min(((column - x, row - y) for y in (0, 1) for x in (0, 1)), key=distance)

    @internal
    def in_cells(self, pixel: Point) -> Point:
        """A pixel of an orthogonal or isometric map, in cells and their fractions."""
        x, y = pixel[0] / self.tile_size[0], pixel[1] / self.tile_size[1]
        return (y + x, y - x) if self.orientation is TiledOrientation.ISOMETRIC else (x, y)

    @internal
    def middle_of(self, x: Any, y: Any) -> tuple[Any, Any]:
        """The pixel in the middle of a cell, or of each in two arrays."""
        board, (width, height) = self.level.floor.board, self.cell_size()
        if board.is_plain:
            unit = height if self.orientation is TiledOrientation.ISOMETRIC else width
            return self.project(((x + 0.5) * unit, (y + 0.5) * height))
        even, (across, down) = board.layout is BoardLayout.STACKED_OFFSET, self.pitch()
        if board.vertical:
            y = y + (x + even) % 2 / 2
        else:
            x = x + (y + even) % 2 / 2
        return x * across + width / 2, y * down + height / 2

    @internal
    def cell_size(self) -> tuple[int, int]:
        """The box around a cell. Tiled gives a staggered cell's slanted parts whole pixels."""
        if self.level.floor.board.is_plain:
            return self.tile_size
        (width, height), (x, y) = self.tile_size, self._straight()
        return max(2, width - (width - x) % 2), max(2, height - (height - y) % 2)

    @internal
    def pitch(self) -> tuple[int, int]:
        """The pixels from one column of a staggered map to the next, and from row to row."""
        (width, height), (x, y) = self.cell_size(), self._straight()
        if self.level.floor.board.vertical:
            return (width + x) // 2, height
        return width, (height + y) // 2

    def _straight(self) -> tuple[int, int]:
        return (self.hex_side, 0) if self.level.floor.board.vertical else (0, self.hex_side)
