"""The pictures of a crowd's tiles, gathered from any number of atlases into one texture."""

import logging
import math

import numpy as np
from godot import Image, ImageTexture, Rect2i, TileMapLayer, Vector2, Vector2i
from numpy.typing import NDArray

from .._views.tile_appearance import Look, Looks
from .._views.tile_table import TileTable

log = logging.getLogger("tilestep")


class CrowdSheet:
    """A texture of pictures, and a table that tells the shader how to draw each tile number.

    A row of the table begins with the number's two halves and its count of walk frames. Then come
    four texels for the tile and for each frame: its region, its two sides, its corner, its colour.
    """

    def __init__(self, node: TileMapLayer, table: TileTable) -> None:
        self._looks, self._table = Looks(node, table), table
        self._atlases: dict[object, Image] = {}
        self.nums: NDArray[np.uint32] = np.zeros(0, np.uint32)
        self.sort_origins: NDArray[np.float32] = np.zeros(0, np.float32)
        self.reach = 0.0
        """How far any picture extends from the centre of its cell."""
        self.pictures, self.table = ImageTexture(), ImageTexture()

    def cover(self, nums: NDArray[np.uint32]) -> None:
        """Be able to draw these numbers too."""
        new = np.setdiff1d(np.append(nums, np.uint32(0)), self.nums)
        if not len(new):
            return
        for num in new.tolist():
            if num and self._look(num) is None:
                log.warning("a crowd's members of tile %d show nothing: no atlas has it", num)
        self.nums = np.union1d(self.nums, new)
        rows = [
            [self._look(it) for it in (num, *self._table.walk_of(num))]
            for num in self.nums.tolist()
        ]
        entries = self._gather(list({look: None for row in rows for look in row if look}))
        table = np.zeros((len(rows), 1 + 4 * max(map(len, rows)), 4), np.float32)
        for line, num, row in zip(table, self.nums.tolist(), rows, strict=True):
            line[0, :3] = num >> 16, num & 0xFFFF, len(row) - 1
            for index, look in enumerate(row):
                line[1 + 4 * index : 5 + 4 * index] = entries[look] if look else 0
        origins = [row[0].y_sort_origin if row[0] else 0 for row in rows]
        self.sort_origins = np.array(origins, np.float32)
        height, width, _ = table.shape
        data = table.tobytes()
        self.table.set_image(Image.create_from_data(width, height, False, Image.FORMAT_RGBAF, data))

    def _look(self, num: int) -> Look | None:
        look = self._looks[num]
        return look if look and look.style and look.style["texture"] else None

    def _gather(self, looks: list[Look]) -> dict[Look, list[tuple[float, ...]]]:
        """Draw the sheet, and give each look's four texels."""
        regions = [Rect2i(look.region) for look in looks if look.region is not None]
        # A clear rim keeps neighbours out of a filtered picture.
        slot = Vector2i(2, 2) + Vector2i(
            max((it.size.x for it in regions), default=0),
            max((it.size.y for it in regions), default=0),
        )
        across = math.isqrt(len(looks)) + 1
        sheet = Image.create_empty(slot.x * across, slot.y * across, False, Image.FORMAT_RGBA8)
        entries: dict[Look, list[tuple[float, ...]]] = {}
        for index, (look, region) in enumerate(zip(looks, regions, strict=True)):
            style, size = look.style or {}, Vector2(region.size)
            at = slot * Vector2i(index % across, index // across) + Vector2i(1, 1)
            sheet.blit_rect(self._atlas(style["texture"]), region, at)
            turn, tint = style["transform"], style["self_modulate"]
            corner = turn * (style["offset"] - size / 2)
            right, down = turn.x * size.x, turn.y * size.y
            entries[look] = [
                (at.x, at.y, size.x, size.y),
                (right.x, right.y, down.x, down.y),
                (corner.x, corner.y, 0, 0),
                (tint.r, tint.g, tint.b, tint.a),
            ]
            self.reach = max(self.reach, style["offset"].length() + size.length() / 2)
        self.pictures.set_image(sheet)
        return entries

    def _atlas(self, texture: ImageTexture) -> Image:
        if texture not in self._atlases:
            image = Image.create_empty(1, 1, False, Image.FORMAT_RGBA8)
            if (given := texture.get_image()) is not None:
                image.copy_from(given)
                image.decompress()
                image.convert(Image.FORMAT_RGBA8)
            self._atlases[texture] = image
        return self._atlases[texture]
