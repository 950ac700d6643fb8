"""Walls and floors. All are drawn in the stone's letters, "d1234", and take a theme's after."""

import math
from dataclasses import dataclass

from .blob import MASKS, edge
from .canvas import CELL, Canvas, drawn, noise
from .fire import FRAMES, flame

Slab = tuple[int, int, int, int]
WHOLE = ((0, 0, 16, 16),)
HALVES = ((0, 0, 16, 8), (0, 8, 16, 8))
MIXED = ((0, 0, 9, 8), (9, 0, 7, 8), (0, 8, 16, 8))
QUARTERS = ((0, 0, 8, 8), (8, 0, 8, 8), (0, 8, 8, 8), (8, 8, 8, 8))
COBBLES = ((0, 0, 10, 7), (10, 0, 6, 7), (0, 7, 6, 9), (6, 7, 10, 9))


@dataclass(frozen=True, slots=True)
class Theme:
    """The colours of a part of the dungeon, and what lies about in it."""

    name: str
    ramp: str
    """Five letters, from dark to light."""
    growth: str
    """Two letters for what creeps over the stone: moss, snow, embers."""
    cloth: str
    """Two letters for banners."""
    brick: tuple[int, int]
    """The width and height of a wall's stones."""
    litter: tuple[str, str, str, str]

    def dye(self, picture: Canvas) -> Canvas:
        """A picture of mossy stone in this theme's colours."""
        return picture.swapped("d1234GgRr", self.ramp + self.growth + self.cloth)


THEMES = (
    Theme("stone", "d1234", "Gg", "Rr", (8, 4), ("tuft", "pebbles", "chips", "sprouts")),
    Theme("brick", "ehijl", "ot", "Rr", (8, 4), ("stalks", "chips", "stalks", "pebbles")),
    Theme("frost", "aABcC", "Cx", "Uu", (16, 6), ("drift", "flecks", "pebbles", "flecks")),
    Theme("forge", "mMqQj", "rf", "RE", (8, 6), ("flecks", "pebbles", "chips", "pebbles")),
    Theme("moss", "zZvVF", "Gg", "GT", (8, 4), ("tuft", "sprouts", "caps", "flowers")),
    Theme("royal", "pPHI5", "ty", "Rr", (16, 4), ("chips", "flecks", "chips", "pebbles")),
)


def _slabs(slabs: tuple[Slab, ...], seed: int, *, worn: bool) -> Canvas:
    tile = Canvas(ink="1")
    for x, y, width, height in slabs:
        tile.rect(x, y, width - 1, height - 1, "2")
        if noise(seed, x, y) < 0.55:
            tile.rect(x + 1, y, 2 + int(noise(seed, y, x, 1) * 3), 1, "3")
        if worn:
            tile.dot(x, y, "1").dot(x + width - 2, y + height - 2, "1").dot(x, y + height - 2, "1")
    for speck in range(3):
        tile.dot(int(noise(seed, speck, 2) * 15), int(noise(seed, speck, 3) * 15), "1")
    return tile


def _planks(seed: int) -> Canvas:
    tile = Canvas(ink="2")
    for y in (0, 8):
        tile.rect(0, y + 7, CELL, 1, "1")
        for line in (2, 4):
            tile.rect(int(noise(seed, y, line) * 20), y + line, 4, 1, "n")
        if noise(seed, y, 7) < 0.45:
            x = 3 + int(noise(seed, y, 8) * 10)
            tile.rect(x, y, 1, 7, "1").dot(x + 2, y + 1, "3").dot(x + 2, y + 5, "3")
    return tile


def _marble(seed: int) -> Canvas:
    def ink(x: int, y: int) -> str:
        reach = abs(x - 7) + abs(y - 7)
        return "d" if 15 in (x, y) else "2" if reach == 5 or (seed > 5 and reach < 2) else "1"

    return Canvas.of(ink).rect(0, 0, 2 + seed % 3, 1, "2").dot(0, 1, "2")


def floor(theme: Theme, variant: int) -> Canvas:
    """One of eight floors. The later ones are the more worn, and meant to be rare."""
    if theme.name == "brick":
        return _planks(variant).swapped("123n", "ehib")
    if theme.name == "royal":
        return _marble(variant)
    layouts = {
        "forge": (QUARTERS, WHOLE, QUARTERS, HALVES),
        "moss": (COBBLES, MIXED, WHOLE, COBBLES),
    }.get(theme.name, (WHOLE, WHOLE, MIXED, WHOLE))
    tile = _slabs(layouts[variant % 4], variant + ord(theme.ramp[0]), worn=theme.name == "moss")
    if variant in (4, 7):
        tile.put(drawn("crack"), variant - 1, 3)
    if (variant >= 6 and theme.name != "frost") or (theme.name == "moss" and variant % 2):
        for y in range(CELL):
            for x in range(CELL):
                if tile.at(x, y) == "1" and noise(x // 4, y // 4, variant) < 0.3:
                    tile.dot(x, y, "G")
    return tile.swapped("123", "672") if theme.name == "stone" else tile


def ledge(theme: Theme, way: str) -> Canvas:
    """A step that can only be hopped down, with an arrow that says which way."""
    tile = Canvas(ink="3").rect(0, 9, CELL, 1, "4").rect(0, 10, CELL, 4, "d")
    tile.rect(0, 14, CELL, 1, "k").rect(0, 15, CELL, 1, "1").rect(0, 0, CELL, 1, "2")
    for x in range(0, CELL, 4):
        tile.rect(x, 10, 3, 3 - x // 4 % 2, "1")
    arrow = drawn("arrow")
    tile.centre(arrow.swapped("w", "1"), 3).centre(arrow, 2)
    tile = tile.flipped() if way in ("up", "left") else tile
    return theme.dye(tile.transposed() if way in ("left", "right") else tile)


def top(theme: Theme, mask: int) -> Canvas:
    """A wall from above: a course of capstones round the dark of the rock."""

    def ink(x: int, y: int) -> str:
        depth, dx, dy = edge(mask, x, y)
        along = y if dx else x
        if depth == 0:
            return "k"
        if depth > 5:
            return "1" if depth == 6 else "d" if depth < 9 + (x + y) % 2 * 2 else "k"
        if along % 8 == 7 and not (dx and dy):
            return "2"
        if theme.name in ("frost", "moss") and depth < 2.3 + math.sin(along * math.tau / CELL):
            return "g" if theme.name == "frost" or depth == 1 else "G"
        return "4" if depth == 1 else "2" if depth == 5 else "3"

    return Canvas.of(ink)


def face(theme: Theme, variant: int = 0) -> Canvas:
    """A wall from the front: four variants, then one that ends on the left, the right, and both."""
    width, height = theme.brick

    def ink(x: int, y: int) -> str:
        course, row = divmod(y - 3, height)
        size = 8 if CELL % width else width
        brick, column = divmod((x + course * size // 2) % CELL, size)
        if row == height - 1 or column == size - 1:
            return "d"
        lit = noise(brick, course, variant % 4) < 0.75 - course * height / 14
        if row == 0:
            return "3" if lit else "2"
        return "2" if lit else "1"

    tile = Canvas.of(ink).rect(0, 0, CELL, 1, "4").rect(0, 1, CELL, 1, "3")
    tile.rect(0, 2, CELL, 1, "d").rect(0, 15, CELL, 1, "k")
    if theme.name == "royal":
        tile.rect(0, 1, CELL, 1, "t").rect(0, 13, CELL, 1, "o")
    elif variant == 2:
        tile.put(drawn("crack").swapped("1", "r" if theme.name == "forge" else "k"), 4, 5)
    if (variant == 3 and theme.name == "stone") or (variant and theme.name in ("frost", "moss")):
        for x in range(1, 15):
            length = int(noise(x, variant) ** 2 * 9)
            tile.rect(x, 2, 1, length, "G").rect(x, 2, 1, length // 2, "g")
    if variant in (4, 6):
        tile.rect(0, 0, 1, CELL, "k").rect(1, 0, 1, 15, "3")
    if variant in (5, 6):
        tile.rect(15, 0, 1, CELL, "k").rect(14, 2, 1, 13, "d")
    return tile


def sheet() -> Canvas:
    """terrain.png: five rows to a theme; three of wall tops, one of floors and one of faces."""
    atlas = Canvas(16 * CELL, 5 * len(THEMES) * CELL)
    for number, theme in enumerate(THEMES):
        row = 5 * number
        for index, mask in enumerate(MASKS):
            atlas.row([theme.dye(top(theme, mask))], index % 16, row + index // 16)
        atlas.row((theme.dye(floor(theme, variant)) for variant in range(8)), 0, row + 3)
        atlas.row((ledge(theme, way) for way in ("down", "left", "right", "up")), 8, row + 3)
        litter = [Canvas().put(drawn(it), 2 + at, 8 - at) for at, it in enumerate(theme.litter)]
        atlas.row(map(theme.dye, litter), 12, row + 3)
        faces = [face(theme, variant) for variant in range(7)]
        for name in ("banner", "window", "niche", "chains", "emblem"):
            faces.append(face(theme).centre(drawn(name).outlined(), 1))
        atlas.row(map(theme.dye, faces), 0, row + 4)
        sconce = theme.dye(face(theme)).centre(drawn("sconce").outlined(), 7)
        torches = (Canvas().put(sconce).centre(flame(6, 8, it), 0) for it in range(FRAMES))
        atlas.row(torches, 12, row + 4)
    return atlas
