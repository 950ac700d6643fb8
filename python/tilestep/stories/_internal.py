"""What the rest of the kit needs of `stories`, and users are not promised."""

from ._file import STORY_SECTIONS, read_stories
from ._tile_source import TileSource

__all__ = ["STORY_SECTIONS", "TileSource", "read_stories"]
