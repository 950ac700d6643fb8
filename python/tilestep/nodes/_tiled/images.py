"""The pictures of a Tiled map: its image files, and stand-ins for those that cannot be read."""

from pathlib import PurePosixPath

import numpy as np
from godot import Color, Image, ImageTexture, PackedByteArray, Rect2i, Texture2D
from numpy.typing import NDArray

from ..._data.files import read_file
from ..._data.words import quoted
from ...levels import TiledImage, TiledMap
from ...levels._internal import MAX_FILE_BYTES, Rgba
from ...world import Fault
from .._views.image_budget import ImageBudget, ImageError

Region = tuple[int, int, int, int]

_DECODERS = {"jpeg": "jpg"} | {kind: kind for kind in ("png", "jpg", "webp", "bmp", "tga", "svg")}


class Images:
    """Opens each image of one map once. What goes wrong is a warning in `warnings`."""

    def __init__(self, tiled: TiledMap) -> None:
        self.warnings: list[Fault] = []
        self._known = {(fault.file, fault.line) for fault in tiled.warnings}
        self._images: dict[tuple[str, Rgba | None], Image | None] = {}
        self._textures: dict[tuple[str, Rgba | None], Texture2D] = {}
        self.budget = ImageBudget("map")

    def image(self, named: TiledImage) -> Image | None:
        """Its pixels as RGBA, or None if it cannot be read."""
        key = named.path, named.transparent
        if key not in self._images:
            self._images[key] = self._open(named)
        return self._images[key]

    def texture(self, named: TiledImage) -> Texture2D | None:
        """The same, for drawing."""
        key = named.path, named.transparent
        if key not in self._textures and (image := self.image(named)) is not None:
            self._textures[key] = ImageTexture.create_from_image(image)
        return self._textures.get(key)

    def warn(self, named: TiledImage, cause: str) -> None:
        """Note one thing for each place that names an image."""
        fault = Fault(named.file, named.line, f"the image {quoted(named.path)} {cause}")
        if fault not in self.warnings:
            self.warnings.append(fault)

    def _open(self, named: TiledImage) -> Image | None:
        try:
            image = self._decode(named, named.data or read_file(named.path, MAX_FILE_BYTES))
        except OSError as error:
            image = None
            # The reader has told of a missing one.
            if (named.file, named.line) not in self._known:
                self.warn(named, f"cannot be read: {error.strerror}")
        if image is None:
            return None
        image.decompress()
        image.clear_mipmaps()
        image.convert(Image.FORMAT_RGBA8)
        if named.transparent is None:
            return image
        pixels = pixels_of(image)
        key = [round(255 * part) for part in named.transparent[:3]]
        pixels[(pixels[..., :3] == key).all(axis=2)] = 0
        return from_pixels(pixels)

    def _decode(self, named: TiledImage, data: bytes) -> Image | None:
        kind = _DECODERS.get(PurePosixPath(named.path).suffix[1:].lower())
        if kind is None and (named.file, named.line) in self._known:
            return None
        if kind is None:
            self.warn(named, f"is of a kind that Godot does not read; use {', '.join(_DECODERS)}")
            return None
        try:
            return self.budget.decode(kind, data)
        except ImageError as error:
            self.warn(named, str(error))
            return None


def holds(image: Image, region: Region) -> bool:
    """Whether a region has pixels, and lies inside an image."""
    return min(region[2:]) > 0 and bool(Rect2i(0, 0, *image.get_size()).encloses(Rect2i(*region)))


def swatch(num: int, width: int, height: int) -> Image:
    """A plain colour for a tile with no picture. Neighbouring numbers get unlike ones."""
    image = Image.create_empty(width, height, False, Image.FORMAT_RGBA8)
    image.fill(Color.from_hsv(num * 0.618 % 1, 0.45, 0.8))
    return image


def pawn(side: int) -> Image:
    """A hero for a map that has none: a yellow face with a dark rim."""
    y, x = (np.mgrid[:side, :side] + 0.5) / side - 0.5
    pixels = np.zeros((side, side, 4), np.uint8)
    dark, radius = (40, 28, 24, 255), np.hypot(x, y)
    pixels[radius < 0.47] = dark
    pixels[radius < 0.39] = 255, 210, 70, 255
    pixels[(abs(abs(x) - 0.14) < 0.05) & (abs(y + 0.06) < 0.1)] = dark
    return from_pixels(pixels)


def pixels_of(image: Image) -> NDArray[np.uint8]:
    """A copy of an RGBA image, by rows."""
    pixels = np.frombuffer(bytearray(bytes(image.get_data())), np.uint8)
    return pixels.reshape(image.get_height(), image.get_width(), 4)


def from_pixels(pixels: NDArray[np.uint8]) -> Image:
    """The reverse of `pixels_of`."""
    (height, width, _), data = pixels.shape, PackedByteArray(pixels.tobytes())
    return Image.create_from_data(width, height, False, Image.FORMAT_RGBA8, data)
