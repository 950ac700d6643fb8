"""Decodes the images that a level file names, within limits."""

import struct

from godot import Image, PackedByteArray

MAX_SIDE = 16384
"""The longest side of a texture that graphics cards commonly take."""
MAX_PIXELS = 2**27
"""The pixels of all the pictures of one level, those that are cut from its images included."""

_PNG_SIZE = struct.Struct(">16xII")


class ImageError(ValueError):
    """Its text goes on from an image's name, as in "is too large"."""


class ImageBudget:
    """Counts the pixels of one level, which its messages call `what`."""

    def __init__(self, what: str) -> None:
        limits = f"at most {MAX_SIDE:,} pixels a side, and {MAX_PIXELS:,} a {what}"
        self.refusal = f"is too large: {limits}"
        self._pixels_left = MAX_PIXELS

    def afford(self, width: int, height: int) -> bool:
        """Count a picture against the limits, if it is within them."""
        if max(width, height) > MAX_SIDE or width * height > self._pixels_left:
            return False
        self._pixels_left -= width * height
        return True

    def decode(self, kind: str, data: bytes) -> Image:
        """The image in a file of a kind such as "png", counted. Raises `ImageError`."""
        # A small PNG can unpack to a gigabyte, so it is judged by its header.
        stated = data.startswith(b"\x89PNG") and len(data) >= _PNG_SIZE.size
        if stated and not self.afford(*_PNG_SIZE.unpack_from(data)):
            raise ImageError(self.refusal)
        image = Image()
        if not data or getattr(image, f"load_{kind}_from_buffer")(PackedByteArray(data)):
            raise ImageError(f"is damaged, or is no {kind} file")
        if not stated and not self.afford(*image.get_size()):
            raise ImageError(self.refusal)
        return image
