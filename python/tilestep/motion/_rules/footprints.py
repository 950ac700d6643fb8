"""The cells that something of a size covers, enters and brushes past."""

from ...grid import Board, Cell

Size = tuple[int, int]


def footprint(cell: Cell, size: Size) -> tuple[Cell, ...]:
    """The cells, row by row, of something whose top left is `cell`."""
    if size == (1, 1):
        return (cell,)
    return tuple((cell[0] + x, cell[1] + y) for y in range(size[1]) for x in range(size[0]))


def cells_ahead(origin: Cell, target: Cell, size: Size) -> tuple[Cell, ...]:
    """The cells that something covers at `target` and not at `origin`."""
    if size == (1, 1):
        return () if origin == target else (target,)
    behind = set(footprint(origin, size))
    return tuple(cell for cell in footprint(target, size) if cell not in behind)


def corners(board: Board, origin: Cell, target: Cell, size: Size) -> tuple[Cell, ...]:
    """The two cells that a diagonal step passes between; none for any other step."""
    if board.is_plain:
        return _corners(origin, target, size)
    if board.has_six_sides:
        return ()
    return tuple(map(board.from_axes, _corners(board.to_axes(origin), board.to_axes(target), size)))


def _corners(origin: Cell, target: Cell, size: Size) -> tuple[Cell, ...]:
    dx, dy = target[0] - origin[0], target[1] - origin[1]
    if abs(dx) != 1 or abs(dy) != 1:
        return ()
    left, top = min(origin[0], target[0]), min(origin[1], target[1])
    right, bottom = left + size[0], top + size[1]
    return ((right, top), (left, bottom)) if dx == dy else ((left, top), (right, bottom))
