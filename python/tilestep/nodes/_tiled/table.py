"""The TileSet of a Tiled map, in which a tile's number is its global id."""

import math

from godot import (
    Geometry2D,
    Image,
    ImageTexture,
    PackedVector2Array,
    Rect2i,
    Texture2D,
    TileSet,
    TileSetAtlasSource,
    Vector2,
    Vector2i,
)

from ..._dataclass import dataclass
from ...grid import TILE_MASK, BoardLayout, BoardShape
from ...levels import (
    TiledImage,
    TiledMap,
    TiledObject,
    TiledOrientation,
    TiledShape,
    TiledTile,
    TiledTileset,
)
from ...levels._internal import HEX_TURN
from .._views.tile_appearance import flips_of
from .._views.tile_board import AS_HEXAGONS
from .._views.tile_table import (
    _ALTERNATIVE_MASK,
    _FLAGS,
    FLIP_H,
    FLIP_V,
    TRANSPOSE,
    Place,
    TileTable,
)
from .images import Images, Region, holds, pawn, swatch
from .turns import TURNS, degrees_of, turned, turned_size

PAWN = TILE_MASK
"""The number of the built-in hero. Tiled's ids stop below it."""

_FLIP_SHIFT = TILE_MASK.bit_length()
_MADE_AT_ONCE = 1024
_PAGE = 16
_MAX_SOURCES = 2**15 - 1
_SWATCH_SIDE = 256
_ELLIPSE_CORNERS = 16
_PLAIN = TiledTile()


@dataclass(frozen=True, slots=True)
class Art:
    """A tile's frames, which are all of one size. A still tile has one."""

    texture: Texture2D
    regions: tuple[Region, ...]
    seconds: tuple[float, ...] = ()
    image: Image | None = None
    """The file's pixels, if the texture is just those."""


class TiledTable(TileTable):
    """Makes the tiles of large tilesets when they are first asked for.

    A sheet is cut into atlases of 16 by 16 tiles, since the engine sorts an atlas again for each
    tile that is added. An animated tile has an atlas of its own, as Godot needs its frames side by
    side and Tiled takes them from anywhere; so has each image of a collection.
    """

    def __init__(self, tiled: TiledMap, tiles_file: str = "") -> None:
        super().__init__(None)
        self.map, self.images, self.tile_set = tiled, Images(tiled), _tile_set(tiled)
        self._turned: dict[int, Place | None] = {}
        self._turned_nums: dict[Place, int] = {}
        self._pages: dict[int, int] = {}
        self._art: dict[int, Art | None] = {}
        told = [(it.first + id, tile) for it in tiled.tilesets for id, tile in it.tiles.items()]
        self.has_shapes = any(tile.shapes for _, tile in told)
        if self.has_shapes:
            self.tile_set.add_physics_layer()
        names = dict(tiled.level.names)
        labels = {num: tile.kind for num, tile in told if tile.kind in names}
        labels |= {num: name for name, num in names.items()}
        if tiled.orientation is TiledOrientation.HEXAGONAL:
            labels |= {num | HEX_TURN: name for num, name in labels.items()}
        self._describe(names, labels, tiles_file)
        # A tile that is added during play makes the engine draw every cell anew.
        spare = _MADE_AT_ONCE
        for tileset in tiled.tilesets:
            if tileset.image and tileset.count <= spare and self.images.image(tileset.image):
                spare -= tileset.count
                for id in range(tileset.count):
                    if self._cut(tileset, id, quiet=True):
                        self.place_of(tileset.first + id)

    def num_at(self, place: Place) -> int:
        """As a TileTable's. The alternatives of a tile are only its flips."""
        if place in self._turned_nums:
            return self._turned_nums[place]
        source, x, y, alternative = place
        return super().num_at((source, x, y, alternative & ~_ALTERNATIVE_MASK))

    def place_of(self, num: int) -> Place | None:
        """As a TileTable's."""
        if self.is_turned(num):
            if num not in self._turned:
                self._turned[num] = self._make_turned(num)
            return self._turned[num]
        plain = num & TILE_MASK
        if plain not in self._places and not self._make(plain):
            return None
        source, x, y, _ = self._places[plain]
        flags, alternative = sum(flag for flag, bit in _FLAGS if num & bit), 0
        # The engine flips about the cell's middle, and Tiled about the picture's.
        if flags and (self.overhangs(num) or self.overhangs(plain)):
            alternative, atlas = num >> _FLIP_SHIFT, self.tile_set.get_source(source)
            if not atlas.has_alternative_tile(Vector2i(x, y), alternative):
                atlas.create_alternative_tile(Vector2i(x, y), alternative)
                self._fit(num, (source, x, y, alternative))
        return source, x, y, alternative | flags

    def is_turned(self, num: int) -> bool:
        """Whether it is a hexagon that is turned, and so has a picture of its own."""
        hexagonal = self.map.orientation is TiledOrientation.HEXAGONAL
        return hexagonal and num & TILE_MASK != PAWN and bool(num & TURNS)

    def overhangs(self, num: int) -> bool:
        """Whether a tile's picture, flipped as it is, covers other than just its cell."""
        art, tileset = self.art(num), self.map.tileset_of(num)
        if art is None or tileset is None:
            return False
        size = art.regions[0][2:][:: -1 if num & TRANSPOSE else 1]
        return size != self.map.cell_size() or any(tileset.offset)

    def art(self, num: int) -> Art | None:
        """How a tile looks unflipped; None if no tileset has it."""
        num &= TILE_MASK ^ HEX_TURN if self.is_turned(num) else TILE_MASK
        if num not in self._art:
            self._art[num] = self._find_art(num)
        return self._art[num]

    def _find_art(self, num: int) -> Art | None:
        if num == PAWN:
            return _whole(pawn(min(*self.map.tile_size, _SWATCH_SIDE)))
        if num & HEX_TURN or (tileset := self.map.tileset_of(num)) is None:
            return None
        id = num - tileset.first
        if (frames := tileset.tiles.get(id, _PLAIN).frames) and (
            art := self._reel(tileset, frames)
        ):
            return art
        if (cut := self._cut(tileset, id)) and (texture := self.images.texture(cut[0])):
            return Art(texture, (cut[2],), image=cut[1])
        size = tileset.tile_size if tileset.image else self.map.tile_size
        width, height = (max(1, min(side, _SWATCH_SIDE)) for side in size)
        is_affordable = self.images.budget.afford(width, height)
        return _whole(swatch(num, width, height)) if is_affordable else None

    def _cut(
        self, tileset: TiledTileset, id: int, *, quiet: bool = False
    ) -> tuple[TiledImage, Image, Region] | None:
        """Where a tile's own picture is, if it is there."""
        tile = tileset.tiles.get(id, _PLAIN)
        named = tileset.image or tile.image
        if named is None or (image := self.images.image(named)) is None:
            return None
        whole = 0, 0, image.get_width(), image.get_height()
        region = tileset.region(id) if tileset.image else tile.region or whole
        if holds(image, region):
            return named, image, region
        if not quiet:
            self.images.warn(named, f"has {whole[2]} by {whole[3]} pixels, too few for its tiles")
        return None

    def _reel(self, tileset: TiledTileset, frames: tuple[tuple[int, int], ...]) -> Art | None:
        """An animation's frames, copied into rows of one new image."""
        cuts = [cut for id, _ in frames if (cut := self._cut(tileset, id))]
        if len(cuts) < len(frames):
            return None
        width, height = (max(region[axis] for _, _, region in cuts) for axis in (2, 3))
        columns = math.isqrt(len(cuts) - 1) + 1
        size = columns * width, math.ceil(len(cuts) / columns) * height
        if not self.images.budget.afford(*size):
            self.images.warn(cuts[0][0], "has an animation that is too large, and stands still")
            return None
        reel, regions = Image.create_empty(*size, False, Image.FORMAT_RGBA8), []
        for index, (_, image, region) in enumerate(cuts):
            x, y = index % columns * width, index // columns * height
            reel.blit_rect(image, Rect2i(*region), Vector2i(x, y + height - region[3]))
            regions.append((x, y, width, height))
        seconds = tuple(max(1, milliseconds) / 1000 for _, milliseconds in frames)
        return Art(ImageTexture.create_from_image(reel), tuple(regions), seconds)

    def _make(self, num: int) -> bool:
        art, tileset = self.art(num), self.map.tileset_of(num)
        if art is None or self.tile_set.get_source_count() >= _MAX_SOURCES:
            return False
        size = art.regions[0][2:]
        if tileset is not None and art.image is not None:
            source, x, y = self._page(tileset, num - tileset.first, art.image, art.regions[0])
        else:
            source, x, y = self._add_atlas(art.texture, size), 0, 0
        self._create((source, x, y, 0), art)
        self._assign((source, x, y, 0), num)
        self._fit(num, (source, x, y, 0))
        return True

    def _make_turned(self, num: int) -> Place | None:
        art, count = self.art(num), self.tile_set.get_source_count()
        if art is None or count >= _MAX_SOURCES:
            return None
        width, height = turned_size(*art.regions[0][2:], num)
        if not self.images.budget.afford(width * len(art.regions), height):
            return None
        image = turned(art.image or art.texture.get_image(), art.regions, num)
        regions = tuple((n * width, 0, width, height) for n in range(len(art.regions)))
        art = Art(ImageTexture.create_from_image(image), regions, art.seconds)
        place = self._add_atlas(art.texture, (width, height)), 0, 0, 0
        self._create(place, art)
        self._turned_nums[place] = num
        self._fit(num & (TILE_MASK ^ HEX_TURN), place, turn=num)
        return place

    def _create(self, place: Place, art: Art) -> None:
        atlas, at = self.tile_set.get_source(place[0]), Vector2i(*place[1:3])
        atlas.create_tile(at)
        if len(art.regions) > 1:
            atlas.set_tile_animation_columns(at, art.texture.get_width() // art.regions[0][2])
            atlas.set_tile_animation_frames_count(at, len(art.regions))
            for frame, seconds in enumerate(art.seconds):
                atlas.set_tile_animation_frame_duration(at, frame, seconds)

    def _page(
        self, tileset: TiledTileset, id: int, image: Image, region: Region
    ) -> tuple[int, int, int]:
        """The source id and atlas coordinates for a still tile. Its atlas is made if need be."""
        row, column = divmod(id, max(1, tileset.columns)) if tileset.image else (0, 0)
        x, y, side = column % _PAGE, row % _PAGE, _PAGE if tileset.image else 1
        first = tileset.first + id - y * tileset.columns - x
        if first not in self._pages:
            step = Vector2i(region[2] + tileset.spacing, region[3] + tileset.spacing)
            page = Rect2i(Vector2i(*region[:2]) - step * Vector2i(x, y), step * side)
            part = image.get_region(page.intersection(Rect2i(Vector2i(), image.get_size())))
            texture = ImageTexture.create_from_image(part)
            self._pages[first] = self._add_atlas(texture, region[2:], tileset.spacing)
        return self._pages[first], x, y

    def _add_atlas(self, texture: Texture2D, size: tuple[int, int], spacing: int = 0) -> int:
        atlas = TileSetAtlasSource()
        atlas.texture_region_size, atlas.separation = Vector2i(*size), Vector2i(spacing, spacing)
        atlas.texture = texture
        return int(self.tile_set.add_source(atlas))

    def _fit(self, num: int, place: Place, turn: int = 0) -> None:
        """Stand a picture on its cell's bottom left corner, as Tiled does, and give it shapes."""
        art, tileset = self.art(num), self.map.tileset_of(num)
        if art is None or tileset is None:
            return
        size, cell = art.regions[0][2:], self.map.cell_size()
        width, height = size[::-1] if num & TRANSPOSE else size
        x = tileset.offset[0] + (width - cell[0]) / 2
        y = tileset.offset[1] + (cell[1] - height) / 2
        x, y = (
            math.floor(x) * (1 if num & FLIP_H else -1),
            math.floor(y) * (1 if num & FLIP_V else -1),
        )
        origin = Vector2i(y, x) if num & TRANSPOSE else Vector2i(x, y)
        data = self.tile_set.get_source(place[0]).get_tile_data(Vector2i(*place[1:3]), place[3])
        if origin != Vector2i():
            data.texture_origin = origin
        shapes = tileset.tiles.get((num & TILE_MASK) - tileset.first, _PLAIN).shapes
        half, flips = Vector2(*size) / 2, flips_of(turn & FLIP_H, turn & FLIP_V, 0)
        to_cell = flips.rotated(math.radians(degrees_of(turn))).translated(-Vector2(origin))
        for index, outline in enumerate(filter(None, map(_outline, shapes))):
            data.add_collision_polygon(0)
            points = PackedVector2Array([to_cell * (point - half) for point in outline])
            data.set_collision_polygon_points(0, index, points)


def _tile_set(tiled: TiledMap) -> TileSet:
    """An empty one, whose cells are as far apart as the map's."""
    tile_set, board = TileSet(), tiled.level.floor.board
    shape, size = board.shape, list(tiled.cell_size())
    if shape is BoardShape.HEXAGON:
        size, axis = list(tiled.pitch()), int(not board.vertical)
        if size[axis] % 3:
            # The engine's hexagons overlap by just a quarter. Bricks can be any distance apart.
            shape = BoardShape.HALF_OFFSET
            tile_set.set_meta(AS_HEXAGONS, True)
        else:
            size[axis] = size[axis] * 4 // 3
    tile_set.tile_size, tile_set.tile_offset_axis = Vector2i(*size), int(board.vertical)
    tile_set.tile_shape = list(BoardShape).index(shape)
    tile_set.tile_layout = list(BoardLayout).index(board.layout)
    return tile_set


def _whole(image: Image) -> Art:
    region = 0, 0, image.get_width(), image.get_height()
    return Art(ImageTexture.create_from_image(image), (region,))


def _outline(shape: TiledObject) -> list[Vector2]:
    """The corners of a collision shape; none if it encloses nothing."""
    half = Vector2(*shape.size) / 2
    if shape.shape is TiledShape.POLYGON:
        points = [Vector2(*point) for point in shape.points]
        if len(points) < 3 or not len(Geometry2D.triangulate_polygon(PackedVector2Array(points))):
            return []
    elif shape.shape is TiledShape.RECTANGLE and all(shape.size):
        points = [half * Vector2(x, y) for x, y in ((0, 0), (2, 0), (2, 2), (0, 2))]
    elif shape.shape is TiledShape.ELLIPSE and all(shape.size):
        turns = (math.tau * step / _ELLIPSE_CORNERS for step in range(_ELLIPSE_CORNERS))
        points = [half + half * Vector2(math.cos(turn), math.sin(turn)) for turn in turns]
    else:
        return []
    turn = math.radians(shape.rotation)
    return [Vector2(*shape.position) + point.rotated(turn) for point in points]
