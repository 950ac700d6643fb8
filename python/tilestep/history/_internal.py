"""What the rest of the kit needs of `history`, and users are not promised."""

import typing as _typing

from .. import _lazy

if _typing.TYPE_CHECKING:
    from ._replay.replay import play_through
    from ._saves.slots import SUFFIX as SAVE_SUFFIX
    from ._saves.slots import Migration, list_slots, read_save, summarise_save
    from ._store import kind_of

__all__ = [
    "SAVE_SUFFIX",
    "Migration",
    "kind_of",
    "list_slots",
    "play_through",
    "read_save",
    "summarise_save",
]

_lazy.defer()
