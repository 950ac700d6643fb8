"""Tile numbers, singly and in arrays."""

import operator

import numpy as np
from numpy.typing import ArrayLike, NDArray

Cells = NDArray[np.uint32]

MAX_NUM = 0xFFFFFFFF
MAX_CELLS = 1 << 26

TILE_MASK = 0x1FFFFFFF
"""The bits of a tile number that say which tile it is. The top three are its flips."""


def checked_num(num: int) -> int:
    """A tile number as a plain int."""
    num = operator.index(num)
    if not 0 <= num <= MAX_NUM:
        raise ValueError(f"a tile number must be from 0 to {MAX_NUM}, not {num}")
    return num


def checked_cells(rows: ArrayLike) -> Cells:
    """A copy as `uint32`. Numpy alone would wrap a negative number and cut a fraction."""
    cells = np.asarray(rows)
    if cells.ndim != 2:
        raise ValueError(f"cells must be rows of numbers, not an array of shape {cells.shape}")
    if cells.size and cells.dtype != np.uint32:
        if cells.dtype.kind not in "iub":
            raise TypeError(f"tile numbers must be whole numbers, not {cells.dtype}")
        checked_num(int(cells.min()))
        checked_num(int(cells.max()))
    return cells.astype(np.uint32, order="C")


def empty_cells(width: int, height: int) -> Cells:
    """Rows of zeros."""
    if width < 0 or height < 0 or int(width) * int(height) > MAX_CELLS:
        raise ValueError(f"a size must be from 0 to {MAX_CELLS:,} cells, not {width} by {height}")
    return np.zeros((height, width), np.uint32)


def read_only(cells: Cells) -> Cells:
    """A view that cannot be written to."""
    view = cells.view()
    view.flags.writeable = False
    return view
