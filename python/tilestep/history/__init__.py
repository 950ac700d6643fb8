"""Saving, undoing and replaying a world."""

from ._saves import Saves
from ._slots import SaveError, SaveSlot
from ._undo import Undo

__all__ = [
    "SaveError",
    "SaveSlot",
    "Saves",
    "Undo",
]
