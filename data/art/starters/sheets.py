"""A sheet is rows of tiles, each with the name that it has in the TileSet."""

from collections.abc import Iterable

from figures.maps import sheet
from PIL.Image import Image
from scenery.canvas import Canvas

Tile = tuple[str, list[Image]]
"""A name, and one picture or the frames of an animation."""


def tile(name: str, *frames: Canvas | Image) -> Tile:
    """A tile of pictures of either kind."""
    return name, [it.image() if isinstance(it, Canvas) else it for it in frames]


def variants(name: str, pictures: Iterable[Canvas | Image]) -> list[Tile]:
    """Tiles that share a name."""
    return [tile(name, it) for it in pictures]


def packed(rows: list[list[Tile]]) -> Image:
    """The sheet's image."""
    return sheet([[frame for _, frames in row for frame in frames] for row in rows])
