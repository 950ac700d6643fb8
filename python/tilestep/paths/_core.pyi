import numpy as np
from numpy.typing import NDArray

from ..grid import Cell

_Cells = tuple[Cell, ...]

def create(
    width: int, height: int, origin: Cell, shaped: bool, six: bool, vertical: bool, layout: int, /
) -> object: ...
def get_cell(map: object, cell: Cell, /) -> tuple[float, int]: ...
def set_cell(map: object, x: int, y: int, cost: float, mask: int, flags: int, /) -> None: ...
def set_area(
    map: object,
    x: int,
    y: int,
    width: int,
    height: int,
    costs: NDArray[np.float64],
    mask: int,
    flags: NDArray[np.uint32],
    /,
) -> None: ...
def fits(map: object, cell: Cell, size: Cell, obstacles: _Cells, /) -> bool: ...
def can_step(
    map: object, cell: Cell, direction: int, diagonals: int, size: Cell, obstacles: _Cells, /
) -> bool: ...
def find(
    map: object,
    start: Cell,
    goal: Cell,
    diagonals: int,
    arrive: int,
    size: Cell,
    goal_size: Cell,
    obstacles: _Cells,
    budget: int,
    /,
) -> tuple[int, _Cells, float]: ...
def fill_field(
    map: object,
    goals: _Cells,
    diagonals: int,
    size: Cell,
    obstacles: _Cells,
    limit: float,
    costs: NDArray[np.float64],
    directions: NDArray[np.uint8],
    /,
) -> None: ...
def line_of_sight(map: object, one: Cell, other: Cell, /) -> bool: ...
def field_of_view(map: object, cell: Cell, radius: float, /) -> _Cells: ...
def solid_cells(map: object, /) -> bytes: ...
def storey_after(maps: tuple[object, ...], cell: Cell, storey: int, target: Cell, /) -> int: ...
def step_across(
    maps: tuple[object, ...],
    cell: Cell,
    storey: int,
    direction: int,
    diagonals: int,
    obstacles: tuple[_Cells, ...],
    /,
) -> bool: ...
def search_across(
    maps: tuple[object, ...],
    start: Cell,
    start_storey: int,
    goal: Cell,
    goal_storey: int,
    diagonals: int,
    arrive: int,
    size: Cell,
    goal_size: Cell,
    obstacles: tuple[_Cells, ...],
    budget: int,
    limit: float,
    /,
) -> tuple[int, list[tuple[Cell, float, int]]]: ...
def create_agenda(now: int, /) -> object: ...
def add_dates(
    agenda: object, minds: NDArray[np.void], rows: NDArray[np.int64], count: int, /
) -> None: ...
def is_due(agenda: object, until: int, /) -> bool: ...
def take_events(agenda: object, /) -> bytes: ...
def run_crowds(crowds: list[tuple[object, ...]], until: int, /) -> None: ...
