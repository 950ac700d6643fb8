"""A stage seen from the side, as plain data. Lengths are pixels, and y points down."""

from dataclasses import field
from enum import Enum
from typing import NamedTuple

from ..._dataclass import dataclass
from ...world import Fault


class StageRect(NamedTuple):
    """A rectangle, by its top left corner and its size."""

    x: float
    y: float
    width: float
    height: float


class StageColor(NamedTuple):
    """A colour, each part from 0 to 1."""

    r: float
    g: float
    b: float
    a: float = 1.0


class StageLayerRole(Enum):
    """What a layer is for, from back to front. The value is the word in a stage file."""

    BACKGROUND_FAR = "BackgroundFar"
    BACKGROUND_MID = "BackgroundMid"
    LEVEL_VISUAL = "LevelVisual"
    PROPS_BACK = "PropsBack"
    PROPS_FRONT = "PropsFront"


@dataclass(frozen=True, slots=True)
class StageTile:
    """A tile of a tileset that has an id of its own. Rows and columns count from 0."""

    id: str
    row: int
    column: int


@dataclass(frozen=True, slots=True)
class StageTileset:
    """An image cut into tiles of one size."""

    id: str
    texture: str
    tile_width: float
    tile_height: float
    color: StageColor
    """The fallback colour. Its alpha aside, each `StageTiles` brings one of its own."""
    tiles: tuple[StageTile, ...] = ()

    def source(self, tile: tuple[int, int] | int | str, image_width: float) -> StageRect:
        """The part of the image that shows a `StageTiles.tile`. It may lie outside the image."""
        if isinstance(tile, str):
            row, column = {entry.id: (entry.row, entry.column) for entry in self.tiles}[tile]
        elif isinstance(tile, int):
            row, column = divmod(tile, max(1, int(image_width // self.tile_width)))
        else:
            row, column = tile
        width, height = self.tile_width, self.tile_height
        return StageRect(column * width, row * height, width, height)


@dataclass(frozen=True, slots=True)
class StageSprite:
    """A rectangle filled with a texture, or with `color` if it has none or that is missing."""

    rect: StageRect
    color: StageColor
    texture: str | None = None
    source: StageRect | None = None
    """The part of the texture to show; all of it if None."""


@dataclass(frozen=True, slots=True)
class StageTiles:
    """One tile, repeated over `columns` by `rows` cells from the top left corner `x`, `y`."""

    tileset: str
    x: float
    y: float
    columns: int
    rows: int
    tile: tuple[int, int] | int | str
    """`(row, column)`, a number that counts row by row from 0, or the id of a `StageTile`."""
    color: StageColor
    """Drawn if the tileset's texture is missing. Always opaque."""


@dataclass(frozen=True, slots=True)
class StageLayer:
    """Things drawn in order. Parallax 1 moves with the world, and 0 stays with the camera."""

    id: str
    role: StageLayerRole
    parallax: float = 1.0
    items: tuple[StageSprite | StageTiles, ...] = ()


@dataclass(frozen=True, slots=True)
class EnemySpawn:
    """Where an enemy of a battle zone appears."""

    id: str
    x: float
    y: float


@dataclass(frozen=True, slots=True)
class BattleZone:
    """Entering `trigger` locks the camera to `camera` and brings the enemies."""

    id: str
    trigger: StageRect
    camera: StageRect
    spawns: tuple[EnemySpawn, ...] = ()


@dataclass(frozen=True, slots=True)
class LevelDefinition:
    """All that a stage file says. Where it was read from takes no part in comparisons."""

    id: str
    width: float
    height: float
    camera: StageRect
    """The bounds that the camera keeps to."""
    player_spawn: tuple[float, float]
    collisions: tuple[StageRect, ...] = ()
    tilesets: tuple[StageTileset, ...] = ()
    layers: tuple[StageLayer, ...] = ()
    """In the order of the file; see `layers_in_order`."""
    battle_zones: tuple[BattleZone, ...] = ()
    warnings: tuple[Fault, ...] = field(default=(), compare=False)
    file: str = field(default="", compare=False)
    """The file it came from, as `pack.zip/map/a.map` if in an archive; empty if from none."""
    places: tuple[str, ...] = field(default=(), compare=False)
    """The folders and zip files in which its textures are looked for, in order."""

    def layers_in_order(self) -> list[StageLayer]:
        """The layers from back to front: by role, and within a role as in the file."""
        roles = list(StageLayerRole)
        return sorted(self.layers, key=lambda layer: roles.index(layer.role))
