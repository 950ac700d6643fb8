"""What the rest of the kit needs of `history`, and users are not promised."""

from ._saves.slots import SUFFIX as SAVE_SUFFIX
from ._saves.slots import Migration, summarise_save
from ._store import kind_of

__all__ = ["SAVE_SUFFIX", "Migration", "kind_of", "summarise_save"]
