"""What the rest of the kit needs of `paths`, and users are not promised."""

from ._library import core

__all__ = ["core"]
