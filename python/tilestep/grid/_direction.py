"""Directions, and the handlers that turn them into offsets."""

from enum import IntEnum

Cell = tuple[int, int]
"""A place on the grid, `(x, y)`. x grows to the right and y grows downwards."""


class FaceDirection(IntEnum):
    """The way that something faces or moves."""

    UNKNOWN = 0
    LEFT = 1
    UP = 2
    RIGHT = 3
    DOWN = 4
    LEFT_UP = 5
    RIGHT_UP = 6
    LEFT_DOWN = 7
    RIGHT_DOWN = 8

    def __str__(self) -> str:
        return self.name.lower()

    @classmethod
    def _missing_(cls, value: object) -> None:
        raise ValueError(f"{value!r} is not a FaceDirection, such as FaceDirection.LEFT")


_ALL = tuple(FaceDirection)
OFFSETS = ((0, 0), (-1, 0), (0, -1), (1, 0), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1))
BY_OFFSET = dict(zip(OFFSETS, _ALL, strict=True))
_OPPOSITE = tuple(BY_OFFSET[-x, -y] for x, y in OFFSETS)
_DEGRADED = tuple(BY_OFFSET[x, 0 if x else y] for x, y in OFFSETS)

DIRECTION_WORDS = {direction.name.lower(): direction for direction in _ALL[1:]}
DIRECTION_WORDS |= {"_".join(w.split("_")[::-1]): d for w, d in DIRECTION_WORDS.items()}


def get_face_movement(direction: FaceDirection) -> Cell:
    """The offset of one step. `UNKNOWN` has none."""
    return OFFSETS[direction]


def degrade_face(direction: FaceDirection) -> FaceDirection:
    """The horizontal half of a diagonal; any other direction as it is."""
    return _DEGRADED[direction]


class FaceHandler:
    """A system of directions. Subclass it for a grid with other neighbours."""

    directions: tuple[FaceDirection, ...] = _ALL[1:]
    """The directions that it tells apart."""

    def degrade(self, direction: FaceDirection) -> FaceDirection:
        """The one of `directions` that stands for `direction`."""
        return direction

    def movement(self, direction: FaceDirection) -> Cell:
        """The offset of one step."""
        return OFFSETS[self.degrade(direction)]

    def opposite(self, direction: FaceDirection) -> FaceDirection:
        """The way back. `UNKNOWN` is its own opposite."""
        return _OPPOSITE[self.degrade(direction)]


class Dir8FaceHandler(FaceHandler):
    """Eight directions: a diagonal step changes x and y by one each."""

    def movement(self, direction: FaceDirection) -> Cell:
        """The offset of one step."""
        return OFFSETS[direction]


class Dir4FaceHandler(FaceHandler):
    """Four directions: a diagonal counts as its horizontal half."""

    directions = _ALL[1:5]

    def degrade(self, direction: FaceDirection) -> FaceDirection:
        """The horizontal half of a diagonal; any other direction as it is."""
        return _DEGRADED[direction]
