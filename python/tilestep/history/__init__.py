"""Saving, undoing and replaying a world."""

from ._undo import Undo

from ._saves import Saves
from ._slots import SaveError, SaveSlot

__all__ = [
    "SaveError",
    "SaveSlot",
    "Saves",
    "Undo",
]
