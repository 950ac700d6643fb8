"""Pictures of hexagons that are turned by 60 degrees or more, which a TileMapLayer cannot do."""

import math

import numpy as np
from godot import Image, Rect2i
from numpy.typing import NDArray

from ...levels._internal import HEX_TURN
from .._views.tile_table import FLIP_H, FLIP_V, TRANSPOSE
from .images import Region, from_pixels, pixels_of

TURNS = TRANSPOSE | HEX_TURN
"""On a hexagonal map, the bit that elsewhere transposes a tile turns it by 60 degrees."""


def degrees_of(num: int) -> int:
    """How far a hexagon is turned clockwise, after it is flipped."""
    return 60 * bool(num & TRANSPOSE) + 120 * bool(num & HEX_TURN)


def turned_size(width: int, height: int, num: int) -> tuple[int, int]:
    """A box that holds the turned picture, and has the same middle."""
    angle = math.radians(degrees_of(num))
    cos, sin = abs(math.cos(angle)), abs(math.sin(angle))
    across, down = round(width * cos + height * sin), round(width * sin + height * cos)
    return across + (across - width) % 2, down + (down - height) % 2


def turned(image: Image, regions: tuple[Region, ...], num: int) -> Image:
    """The frames of a tile side by side, each flipped and turned as its number says."""
    frames = [_turned(pixels_of(image.get_region(Rect2i(*it))), num) for it in regions]
    return from_pixels(np.hstack(frames))


def _turned(pixels: NDArray[np.uint8], num: int) -> NDArray[np.uint8]:
    pixels = pixels[:: -1 if num & FLIP_V else 1, :: -1 if num & FLIP_H else 1]
    (height, width, _), angle = pixels.shape, math.radians(degrees_of(num))
    across, down = turned_size(width, height, num)
    x = np.arange(across, dtype=np.float32) + 0.5 - across / 2
    y = np.arange(down, dtype=np.float32)[:, None] + 0.5 - down / 2
    cos, sin = math.cos(angle), math.sin(angle)
    # What lies outside comes from a clear rim.
    columns = np.floor(x * cos + y * sin + width / 2 + 1).astype(np.int32).clip(0, width + 1)
    rows = np.floor(y * cos - x * sin + height / 2 + 1).astype(np.int32).clip(0, height + 1)
    return np.asarray(np.pad(pixels, ((1, 1), (1, 1), (0, 0)))[rows, columns], np.uint8)
