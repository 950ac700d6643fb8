"""The Cavern's backdrops, which repeat without a seam, and the cliffs under its islands."""

import math

from .canvas import CELL, Canvas, dither, noise

WIDTH, HEIGHT = 320, 256


def _cloud(x: float, y: float, columns: int, rows: int, seed: int) -> float:
    """Smooth noise from 0 to 1, which repeats with the backdrop."""
    (column, u), (row, v) = divmod(x * columns / WIDTH, 1), divmod(y * rows / HEIGHT, 1)
    u, v = u * u * (3 - 2 * u), v * v * (3 - 2 * v)
    a, b, c, d = (
        noise(int(column + dx) % columns, int(row + dy) % rows, seed)
        for dy in (0, 1)
        for dx in (0, 1)
    )
    return (a + (b - a) * u) * (1 - v) + (c + (d - c) * u) * v


def far() -> Canvas:
    """Rivers of fire, far below, and their glow on the rock."""

    def ink(x: int, y: int) -> str:
        land = 0.8 * _cloud(x, y, 4, 5, 3) + 0.2 * _cloud(x, y, 16, 20, 2)
        shore = abs(land - 0.5)
        if shore < 0.011:
            return "E" if shore < 0.004 else "r"
        if noise(x, y) < 0.0012:
            return "E"
        return dither("kpeR", math.exp(-shore * 11) * 0.95, x, y)

    return Canvas.of(ink, WIDTH, HEIGHT)


def _spire(width: int, height: int, seed: int, inks: str) -> Canvas:
    """A jagged cone, lit from the left, whose foot is lost in the mist."""

    def ink(x: int, y: int) -> str:
        girth = (y / height) ** 0.7 * width / 2 * (0.8 + 0.2 * noise(y // 5, seed)) + 0.6
        across = (x + 0.5 - width / 2) / girth
        if abs(across) > 1 or dither(".k", min(1, 3.2 * (1 - y / height)), x, y) == ".":
            return "."
        ridge = across + 0.3 * noise(y // 4, seed, 1)
        return inks[2] if ridge < -0.5 else inks[1] if ridge < 0.25 else inks[0]

    return Canvas.of(ink, width, height)


def mid() -> Canvas:
    """Spires of rock that rise through drifting mist."""

    def mist(x: int, y: int) -> str:
        return dither(".;,", _cloud(x, y, 4, 12, 7) * 1.7 - 0.3, x, y)

    picture = Canvas.of(mist, WIDTH, HEIGHT)
    for index in range(12):
        x = index % 4 * 80 + int(noise(index, 1) * 60)
        y = index // 4 * 85 + int(noise(index, 2) * 45)
        size = 18 + int(noise(index, 3) * 16)
        group = Canvas(2 * size, 3 * size).put(_spire(size, size * 5 // 2, index, "kpP"))
        group.put(_spire(size * 2 // 3, size * 3 // 2, -index, "kpP"), size // 2, size + 4)
        for dx, dy in ((0, 0), (-WIDTH, 0), (0, -HEIGHT), (-WIDTH, -HEIGHT)):
            picture.put(group, x + dx, y + dy)
    return picture


def front() -> Canvas:
    """Stalactites, black against the glow, to hang from the top of the view."""
    lengths = [3.0] * WIDTH
    for index in range(20):
        middle, length = index * 16 + int(noise(index, 4) * 12), 8 + noise(index, 5) ** 3 * 38
        for off in range(-12, 13):
            x = (middle + off) % WIDTH
            lengths[x] = max(lengths[x], length * (1 - abs(off) / (4 + length / 6)))

    def ink(x: int, y: int) -> str:
        return "." if y > lengths[x] else "d" if y > lengths[x - 1] else "0"

    return Canvas.of(ink, WIDTH, 48)


def cliff() -> Canvas:
    """Four tiles of 16 x 32, in any order: the mossy underside of an island."""

    def ink(x: int, y: int) -> str:
        rib, across = divmod(x, 8)
        length = 19 + noise(rib, 9) * 13 - abs(across - 3.5) * 2.6
        if y > length:
            return "."
        if y < 1 + noise(x, 8) ** 3 * 7:
            return "z" if y == 0 else "G"
        if y > length - 2 and across < 4:
            return "R"
        stratum = (y + rib * 3) % 7 == 0
        return dither("kd123", 0.9 - y / 44 - across * 0.07 - stratum * 0.2, x, y)

    return Canvas.of(ink, 4 * CELL, 2 * CELL)
