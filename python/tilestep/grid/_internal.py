"""What the rest of the kit needs of `grid`, and users are not promised."""

from ._binder import faces_of
from ._board import SQUARE
from ._catalog import SECTIONS, names_in_use, read_catalog
from ._cells import MAX_CELLS, MAX_NUM, Cells, empty_cells
from ._direction import BY_OFFSET, DIRECTION_WORDS, OFFSETS

__all__ = [
    "BY_OFFSET", "DIRECTION_WORDS", "MAX_CELLS", "MAX_NUM", "OFFSETS", "SECTIONS", "SQUARE",
    "Cells", "empty_cells", "faces_of", "names_in_use", "read_catalog",
]  # fmt: skip
