"""A floor as data only: what a painted scene or a level file turns into."""

import numpy as np
from numpy.typing import ArrayLike

from .._dataclass import dataclass
from ._binder import FaceGroup
from ._board import SQUARE, Board
from ._cells import Cells, checked_cells, read_only
from ._direction import Cell


@dataclass(frozen=True, slots=True, init=False, eq=False)
class LayerDefinition:
    """A static layer: rows of tile numbers, whose top left cell is `origin`."""

    name: str
    cells: Cells
    z_index: int
    origin: Cell

    def __init__(
        self, name: str, cells: ArrayLike, z_index: int = 0, origin: Cell = (0, 0)
    ) -> None:
        values = name, read_only(checked_cells(cells)), z_index, tuple(origin)
        for field, value in zip(("name", "cells", "z_index", "origin"), values, strict=True):
            object.__setattr__(self, field, value)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, LayerDefinition)
            and (self.name, self.z_index, self.origin) == (other.name, other.z_index, other.origin)
            and np.array_equal(self.cells, other.cells)
        )


@dataclass(frozen=True, slots=True)
class FloorDefinition:
    """All that `Floor.from_definition` needs. Many floors can be built from one."""

    name: str
    layers: tuple[LayerDefinition, ...]
    faces: tuple[FaceGroup, ...] = ()
    board: Board = SQUARE
