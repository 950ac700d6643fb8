"""What the rest of the kit needs of `paths`, and users are not promised."""

from .._library import core
from ._storeys import MAX_STOREY, Spot, Storeys

__all__ = ["MAX_STOREY", "Spot", "Storeys", "core"]
