"""Pictures made of the palette's letters, and the pixel maps that hold some of them."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache
from itertools import product
from pathlib import Path

from PIL import Image

HERE = Path(__file__).parent
CELL = 16
SIDES = ((0, -1), (1, 0), (0, 1), (-1, 0))
_BAYER = (0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5)


class Canvas:
    """A grid of palette letters, where "." is clear. Drawing methods return the canvas."""

    def __init__(self, width: int = CELL, height: int = CELL, ink: str = ".") -> None:
        self.width, self.height = width, height
        self.rows = [[ink] * width for _ in range(height)]

    @classmethod
    def of(cls, ink_at: Callable[[int, int], str], width: int = CELL, height: int = CELL) -> Canvas:
        """A picture of what a function gives for each pixel."""
        canvas = cls(width, height)
        canvas.rows = [[ink_at(x, y) for x in range(width)] for y in range(height)]
        return canvas

    def at(self, x: int, y: int) -> str:
        """The letter of a pixel; clear outside the picture."""
        return self.rows[y][x] if 0 <= x < self.width and 0 <= y < self.height else "."

    def rect(self, x: int, y: int, width: int, height: int, ink: str) -> Canvas:
        """Fill a rectangle, as far as it lies inside."""
        for row, column in product(range(y, y + height), range(x, x + width)):
            if 0 <= column < self.width and 0 <= row < self.height:
                self.rows[row][column] = ink
        return self

    def dot(self, x: int, y: int, ink: str) -> Canvas:
        """Set one pixel."""
        return self.rect(x, y, 1, 1, ink)

    def put(self, other: Canvas, x: int = 0, y: int = 0) -> Canvas:
        """Draw another picture over this one."""
        for row, line in enumerate(other.rows, y):
            for column, ink in enumerate(line, x):
                if ink != "." and 0 <= column < self.width and 0 <= row < self.height:
                    self.rows[row][column] = ink
        return self

    def centre(self, other: Canvas, y: int) -> Canvas:
        """Draw another picture midway between the sides."""
        return self.put(other, (self.width - other.width) // 2, y)

    def swapped(self, old: str, new: str) -> Canvas:
        """A copy in which each letter of `old` has become that of `new`."""
        inks = dict(zip(old, new, strict=True))
        copy = Canvas(self.width, self.height)
        copy.rows = [[inks.get(ink, ink) for ink in row] for row in self.rows]
        return copy

    def transposed(self) -> Canvas:
        """A copy with x and y exchanged, so that light still falls from the top left."""
        return Canvas.of(lambda x, y: self.at(y, x), self.height, self.width)

    def flipped(self) -> Canvas:
        """A copy upside down."""
        return Canvas.of(lambda x, y: self.at(x, self.height - 1 - y), self.width, self.height)

    def outlined(self) -> Canvas:
        """A copy with a line of ink all round, two pixels larger each way."""

        def edge(x: int, y: int) -> str:
            touches = any(self.at(x - 1 + dx, y - 1 + dy) != "." for dx, dy in SIDES)
            return "k" if touches else "."

        return Canvas.of(edge, self.width + 2, self.height + 2).put(self, 1, 1)

    def row(self, pictures: Iterable[Canvas], column: int, row: int) -> Canvas:
        """Lay tiles of one size side by side, starting at a place in the atlas."""
        for index, picture in enumerate(pictures, column):
            self.put(picture, index * picture.width, row * picture.height)
        return self

    def image(self) -> Image.Image:
        """The picture in the palette's colours."""
        lines = (HERE.parent / "palette.txt").read_text(encoding="utf-8").splitlines()
        palette = {ink: bytes.fromhex(colour) for ink, colour, *_ in map(str.split, lines)}
        data = b"".join(palette[ink] for row in self.rows for ink in row)
        return Image.frombytes("RGBA", (self.width, self.height), data)


def noise(*keys: int) -> float:
    """A number from 0 to 1 that looks random, and is the same for the same keys."""
    state = 0x9E3779B9
    for key in keys:
        state = (state ^ key) * 0x85EBCA6B & 0xFFFFFFFF
        state = (state ^ state >> 15) * 0xC2B2AE35 & 0xFFFFFFFF
        state ^= state >> 13
    return state / (1 << 32)


def dither(ramp: str, level: float, x: int, y: int) -> str:
    """The letter at a level from 0 to 1 of a ramp, with a regular pattern between two of them."""
    index = int(level * (len(ramp) - 1) + _BAYER[y % 4 * 4 + x % 4] / 16)
    return ramp[max(0, min(index, len(ramp) - 1))]


def drawn(name: str) -> Canvas:
    """A copy of the pixel map of that name."""
    rows = _maps()[name]
    return Canvas.of(lambda x, y: rows[y][x], len(rows[0]), len(rows))


@cache
def _maps() -> dict[str, list[str]]:
    """The maps in this folder. A line "= a b" names the pictures that stand in columns below it."""
    maps: dict[str, list[str]] = {}
    names: list[str] = []
    for path in sorted(HERE.glob("*.txt")):
        for words in map(str.split, path.read_text(encoding="utf-8").splitlines()):
            if words[:1] == ["="]:
                names = words[1:]
            elif words and words[0] != "#":
                for name, row in zip(names, words, strict=True):
                    if row.strip("-"):
                        maps.setdefault(name, []).append(row)
    return maps
