"""What the rest of the kit needs of `paths`, and users are not promised."""

from ._library import core
from ._storeys import MAX_STOREY, Storeys

__all__ = ["MAX_STOREY", "Storeys", "core"]
