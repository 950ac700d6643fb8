"""What the themes share underfoot: pits, ice, carpets, plates, stairs, bridges and shadows."""

import math

from .blob import FULL, MASKS, below_bank, edge
from .canvas import CELL, Canvas, drawn, noise
from .fire import FRAMES

COLOURS = {"red": "RrK", "blue": "UuC", "green": "GgL", "gold": "oyY"}
"""The dark, middle and light letter of each puzzle colour. Each has a symbol of its name, too."""

SHAPES = (*((mask, 0) for mask in MASKS), (FULL, 1), (FULL, 2), (FULL, 3))
"""The mask and variant of each tile of a terrain: its middle has three more looks."""


def chasm(mask: int, variant: int) -> Canvas:
    """A pit, whose far side falls away into the dark."""

    def ink(x: int, y: int) -> str:
        depth, drop = edge(mask, x, y)[0], below_bank(mask, y)
        if depth == 0:
            return "3"
        reach = 6 + noise(x // 2, 5) * 7
        if drop < reach:
            return "d" if x % 5 == 4 or drop > reach - 3 else "2" if drop < reach - 7 else "1"
        if depth < 2 + noise(x // 2, y // 2) * 1.4:
            return "1" if depth == 1 else "d"
        return "d" if noise(x, y, variant) < 0.004 * variant else "0"

    return Canvas.of(ink)


def ice(mask: int, variant: int) -> Canvas:
    """A sheet of ice, with faint seams so that its cells can be counted."""

    def ink(x: int, y: int) -> str:
        depth, dx, dy = edge(mask, x, y)
        if depth == 0:
            return "x" if dx + dy < 0 else "c"
        if 15 in (x, y):
            return "c" if (x + y) % 2 else "C"
        start = 7 + (mask + variant * 5) % 11
        gleams = (x + y == start and 2 < x < 10) or (x + y == start + 3 and 4 < x < 9)
        return "x" if gleams and 1 < y < 13 else "C"

    return Canvas.of(ink)


def carpet(mask: int, variant: int) -> Canvas:
    """A red carpet with a golden hem."""

    def ink(x: int, y: int) -> str:
        depth, reach = edge(mask, x, y)[0], abs(x - 7.5) + abs(y - 7.5)
        if depth < 4:
            return "bRtb"[depth]
        if reach == 1:
            return "r" if variant % 2 else "o"
        return "r" if reach in (4, 15) else "R"

    return Canvas.of(ink)


def water(mask: int, variant: int, frame: int) -> Canvas:
    """Deep water, with ripples that widen and fade."""

    def ink(x: int, y: int) -> str:
        depth, drop = edge(mask, x, y)[0], below_bank(mask, y)
        if depth == 0:
            return "3"
        if drop < 4:
            return "d" if x % 8 == 7 or drop == 3 else "1"
        if depth == 1 or drop == 4:
            return "c" if (x + y + frame * 2) % 8 < 5 else "A"
        if drop < 7:
            return "A"
        age = (frame + y // 5) % FRAMES
        off = abs(x - 4 - int(noise(y, variant, mask) * 8))
        ripples = y % 5 == 2 and (off <= age if age < 3 else off in (2, 3))
        return ("C" if age == 1 and not off else "u") if ripples else "U"

    return Canvas.of(ink)


def lava(mask: int, variant: int, frame: int) -> Canvas:
    """Molten rock: bright seams between cooler plates, and a bubble now and then."""
    turn = math.tau * frame / FRAMES
    plates = [
        (x + 0.8 * math.sin(turn + y) + dx, y + 0.8 * math.cos(turn + x) + dy)
        for x, y in ((3, 3), (11, 6), (5, 12))
        for dx in (-CELL, 0, CELL)
        for dy in (-CELL, 0, CELL)
    ]

    def ink(x: int, y: int) -> str:
        depth, drop = edge(mask, x, y)[0], below_bank(mask, y)
        if depth == 0:
            return "m"
        if drop < 4:
            return "m" if x % 5 == 4 else "mMRr"[drop]
        if depth == 1 or drop == 4:
            return "r" if drop != 4 else "y"
        if variant > 1 and round(math.hypot(x - variant * 3, y - 8)) == (frame + variant) % 4:
            return "Y" if (frame + variant) % 4 < 2 else "y"
        first, second = sorted(math.hypot(x - px, y - py) for px, py in plates)[:2]
        seam = second - first
        return "f" if seam < 0.7 else "E" if seam < 3.2 else "r"

    return Canvas.of(ink)


def plate(colour: str) -> Canvas:
    """A pressure plate in a steel frame."""
    tile = Canvas(ink="d").rect(1, 1, 14, 14, "k").rect(2, 2, 12, 12, "R")
    tile.rect(2, 2, 12, 11, "r").rect(2, 2, 12, 1, "K").rect(2, 2, 1, 11, "K")
    tile.rect(4, 4, 8, 8, "R").centre(drawn(colour), 5)
    for x, y in ((0, 0), (15, 0), (0, 15), (15, 15)):
        tile.dot(x, y, "4")
    return tile.swapped("RrK", COLOURS[colour])


def rune(frame: int) -> Canvas:
    """A ring of light that pulses."""

    def ink(x: int, y: int) -> str:
        radius, reach = math.hypot(x - 7.5, y - 7.5), abs(x - 7.5) + abs(y - 7.5)
        if 5.4 < radius < 6.6:
            return "GTxT"[frame]
        return "TxTG"[frame] if reach in (1, 4) else "z" if radius < 7.5 else "1"

    return Canvas.of(ink)


def stairs(*, down: bool) -> Canvas:
    """Steps between two kerbs, which lead up to the light or, gilded, down into the dark."""
    tile = Canvas(ink="k").rect(1, 0, 14, 15, "3").rect(1, 0, 14, 1, "5").rect(1, 0, 1, 15, "4")
    tile = tile.swapped("345", "tyY") if down else tile
    tile.rect(3, 2, 10, 14, "0")
    for step, inks in enumerate(("54", "43", "21", "d0") if down else ("32", "43", "54")):
        y, inset = (13 - step * 3, step // 2) if down else (12 - step * 4, 0)
        tile.rect(3 + inset, y, 10 - 2 * inset, 3, inks[1])
        tile.rect(3 + inset, y, 10 - 2 * inset, 1 if down else 2, inks[0])
    return tile if down else tile.rect(3, 0, 10, 2, "w").rect(3, 2, 10, 1, "5")


def bridge() -> Canvas:
    """Planks on two ropes, running from west to east."""
    tile = Canvas().rect(0, 2, CELL, 12, "b")
    for x in range(0, CELL, 4):
        y = x // 4 % 2
        tile.rect(x, y, 3, 15, "o").rect(x, y, 1, 14, "t").rect(x, y + 14, 3, 1, "n")
        tile.dot(x + 2, 5 + x * 3 % 5, "n")
    for y in (2, 12):
        tile.put(Canvas.of(lambda x, _: "l" if x % 4 < 3 else "n", CELL, 1), 0, y)
    return tile


def shade(*, north: bool, west: bool) -> Canvas:
    """The shadow of walls to the north and west, or with neither, of one at that corner."""

    def ink(x: int, y: int) -> str:
        gaps = [gap for gap, cast in ((y - 1, north), (x, west)) if cast] or [max(x, y - 1)]
        return "," if min(gaps) < 2 else ";" if min(gaps) < 4 else "."

    return Canvas.of(ink)


def rim(sides: int) -> Canvas:
    """The grassy brink of an island. The bits of `sides` are north, east, south and west."""

    def ink(x: int, y: int) -> str:
        ends = ((y, x), (CELL - 1 - x, y), (CELL - 1 - y, x), (x, y))
        brinks = (end for bit, end in enumerate(ends) if sides >> bit & 1)
        depth, along = min(brinks, default=(CELL, 0))
        reach = 1.5 + noise(along, 6) * 3
        return "g" if depth < reach - 1.5 else "G" if depth < reach + 0.5 else "."

    return Canvas.of(ink)


def sheet() -> Canvas:
    """ground.png: the still terrains, a row of single tiles, and the animated terrains."""
    atlas = Canvas(32 * CELL, 21 * CELL)
    for index, shape in enumerate(SHAPES):
        for row, still in ((0, chasm), (2, ice), (4, carpet)):
            atlas.row([still(*shape)], index % 32, row + index // 32)
        for row, liquid in ((7, water), (14, lava)):
            frames = (liquid(*shape, frame) for frame in range(FRAMES))
            atlas.row(frames, index % 8 * FRAMES, row + index // 8)
    singles = [*map(plate, COLOURS), *map(rune, range(FRAMES))]
    singles += [stairs(down=True), stairs(down=False), bridge(), bridge().transposed()]
    for north, west in ((True, False), (False, True), (True, True), (False, False)):
        singles.append(shade(north=north, west=west))
    for name in ("grate", "bones", "cobweb", "straw", "puddle", "rubble"):
        picture = drawn(name)
        inset = 0 if name == "cobweb" else 1
        corner = inset * (CELL - picture.width) // 2, inset * (CELL - picture.height) // 2
        singles.append(Canvas().put(picture, *corner))
    return atlas.row(singles, 0, 6).row(map(rim, range(1, 16)), 8, 13)
