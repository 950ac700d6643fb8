"""What the rest of the kit needs of `stories`, and users are not promised."""

import typing as _typing

from .. import _lazy

if _typing.TYPE_CHECKING:
    from ._doubts import slip_of
    from ._file import STORY_SECTIONS, read_stories
    from ._lines import read_lines
    from ._scene import TileSource, Unheard
    from ._setting import HERO
    from ._story import Need

__all__ = [
    "HERO",
    "STORY_SECTIONS",
    "Need",
    "TileSource",
    "Unheard",
    "read_lines",
    "read_stories",
    "slip_of",
]

_lazy.defer()
