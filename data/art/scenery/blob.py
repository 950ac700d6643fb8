"""The 47 shapes of a tile that joins its eight neighbours, as a TileSet's terrains need them."""

from .canvas import CELL

AROUND = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
"""The neighbour of each bit of a mask. The bit is set where the terrain goes on."""

FULL = 255


def _is_shape(mask: int) -> bool:
    """A corner only counts between two sides that are joined."""
    corners = (bit for bit in (1, 3, 5, 7) if mask >> bit & 1)
    return all(mask >> bit - 1 & mask >> (bit + 1) % 8 & 1 for bit in corners)


MASKS = tuple(filter(_is_shape, range(256)))


def edge(mask: int, x: int, y: int) -> tuple[int, int, int]:
    """How many pixels lie between this one and the terrain's nearest edge, and which way it is."""
    gaps_x, gaps_y = {-1: x, 0: 0, 1: CELL - 1 - x}, {-1: y, 0: 0, 1: CELL - 1 - y}
    ends = (way for bit, way in enumerate(AROUND) if not mask >> bit & 1)
    found = [(max(gaps_x[dx], gaps_y[dy]), dx, dy) for dx, dy in ends]
    return min(found, key=lambda it: (it[0], abs(it[1]) + abs(it[2])), default=(CELL, 0, 0))


def below_bank(mask: int, y: int) -> int:
    """How many pixels lie between a row and the terrain's northern edge."""
    return CELL if mask & 1 else y
