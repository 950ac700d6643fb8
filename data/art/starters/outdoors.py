"""Grass, paths, water, rock, houses and trees."""

import math
from collections.abc import Callable
from itertools import product

from scenery.blob import AROUND, MASKS
from scenery.canvas import CELL, Canvas, drawn, noise
from scenery.ground import bridge

from .rooms import standing
from .sheets import Tile, tile, variants

_ROUNDING = 7
_COLUMNS = 16
_HOUSE = 5, 4


def _depth(mask: int, x: int, y: int) -> float:
    """How far a pixel lies inside a terrain whose edge is rounded, and a little wavy."""
    gaps_x, gaps_y = {-1: x + 0.5, 1: CELL - x - 0.5}, {-1: y + 0.5, 1: CELL - y - 0.5}
    ends = {way for bit, way in enumerate(AROUND) if not mask >> bit & 1}
    found = [float(CELL)]
    for dx, dy in ends:
        across, down = gaps_x.get(dx, 0), gaps_y.get(dy, 0)
        found.append(math.hypot(across, down))
        if {(dx, 0), (0, dy)} <= ends and max(across, down) < _ROUNDING:
            found.append(_ROUNDING - math.hypot(_ROUNDING - across, _ROUNDING - down))
    return min(found) + 0.6 * math.sin((x + y) * math.tau / CELL) + 0.4 * noise(x // 2, y // 2)


def _grass(variant: int) -> Canvas:
    lawn = Canvas(ink="g")
    for tuft in range(2 + variant):
        x, y = (1 + int(noise(variant, tuft, axis) * 12) for axis in (1, 2))
        ink = "J" if tuft % 3 == 2 else "D"
        lawn.dot(x, y, ink).dot(x + 1, y + 1, ink).dot(x + 2, y, ink)
    return lawn


def _earth(variant: int) -> Canvas:
    soil = Canvas(ink="h")
    for stone in range(2 + variant):
        x, y = (1 + int(noise(variant, stone, axis) * 12) for axis in (3, 4))
        soil.rect(x, y, 1 + stone % 2, 1, "i").rect(x, y + 1, 2, 1, "b")
    return soil


def _path(mask: int) -> Canvas:
    def ink(x: int, y: int) -> str:
        depth = _depth(mask, x, y)
        if depth < 3:
            return "g" if depth < 1.2 else "D" if depth < 2.1 else "X"
        return "X" if noise(x // 2, y, mask) < 0.045 else "W"

    return Canvas.of(ink)


def _water(mask: int) -> Canvas:
    def ink(x: int, y: int) -> str:
        depth = _depth(mask, x, y)
        if depth < 2.2:
            return "g" if depth < 1.2 else "G"
        if y < 8 and _depth(mask, x, max(0, y - 3)) < 2.2:
            return "o" if _depth(mask, x, max(0, y - 1)) < 2.2 else "n"
        if depth < 3.3 or (y < 8 and _depth(mask, x, max(0, y - 4)) < 2.2):
            return "C"
        return "C" if y % 5 == 2 and abs(x - 3 - noise(y, mask) * 10) < 1.5 else "u"

    return Canvas.of(ink)


def _rock(mask: int) -> Canvas:
    """Boulders from above, which end in a cliff to the south."""
    stones = [
        (x + dx, y + dy)
        for x, y in ((3, 3), (11, 5), (6, 11), (14, 13))
        for dx, dy in product((-CELL, 0, CELL), repeat=2)
    ]

    def ink(x: int, y: int) -> str:
        depth = _depth(mask, x, y)
        if depth < 1.3:
            return "." if depth < 0.3 else "k"
        brink = CELL if mask >> 4 & 1 else 5 + int(noise(x // 4, 9) * 3)
        if y > brink:
            column = (x + (y > 10) * 2) % 16 % 5
            return "d" if column == 4 or y > 13 else "2" if column == 0 or y < brink + 3 else "1"
        if y == brink or depth < 2.3:
            return "4"
        near, further = sorted(stones, key=lambda it: math.dist(it, (x, y)))[:2]
        seam = math.dist(further, (x, y)) - math.dist(near, (x, y))
        if seam < 0.9:
            return "1"
        return "3" if x - near[0] + y - near[1] < 1 else "2"

    return Canvas.of(ink)


def _cave_mouth() -> Canvas:
    cliff = _rock(0b11000111)
    for x, y in product(range(CELL), repeat=2):
        reach = math.hypot(x - 7.5, min(0, y - 9))
        if reach < 7.6:
            cliff.dot(x, y, "4" if reach > 6.6 else "k" if reach > 5.6 or y > 13 else "0")
    return cliff


def _fence(*, across: bool) -> Canvas:
    fence = Canvas()
    for y in (5, 10) if across else ():
        fence.rect(0, y - 1, CELL, 4, "b").rect(0, y, CELL, 1, "t").rect(0, y + 1, CELL, 1, "o")
    if not across:
        fence.rect(6, 0, 4, CELL, "b").rect(7, 0, 2, CELL, "o")
    post = Canvas(3, 11, "o").rect(0, 0, 1, 11, "t").rect(0, 0, 3, 1, "l").rect(2, 1, 1, 10, "n")
    return fence.rect(5, 15, 7, 1, ",").put(post.outlined(), 5, 2)


def _crops() -> Canvas:
    bed = Canvas(ink="n").rect(0, 7, CELL, 1, "b").rect(0, 15, CELL, 1, "b")
    for x, y in product((1, 9), (1, 9)):
        bed.put(drawn("sprig"), x + y // 8, y)
    return bed


def _window() -> Canvas:
    pane = Canvas(10, 13).rect(0, 0, 10, 10, "b").rect(1, 1, 8, 8, "c").rect(1, 1, 8, 2, "B")
    pane.dot(2, 5, "x").dot(3, 4, "x").dot(7, 7, "C").rect(5, 1, 1, 8, "n").rect(1, 5, 8, 1, "n")
    pane.rect(0, 10, 10, 3, "n").rect(0, 10, 10, 1, "o").rect(0, 9, 10, 1, "N")
    return pane.dot(1, 8, "K").dot(3, 9, "y").dot(6, 8, "K").dot(8, 9, "w")


def _house(roof: str) -> Canvas:
    """`roof` has four letters, from dark to light."""
    width, eaves = _HOUSE[0] * CELL - 2, 35

    def shingle(x: int, y: int) -> str:
        if min(x, width - 1 - x) < 4 - y // 6:
            return "."
        course, row = divmod(y - 2, 5)
        column = (x + course * 3) % 6
        if y < 2:
            return roof[3 - y]
        if row == 4 or (row == 3 and column in (0, 5)):
            return roof[0]
        if column == 0 or (course > 3 and noise((x + course * 3) // 6, course) < 0.3):
            return roof[1]
        return roof[3] if row == 0 and column < 3 and course < 3 else roof[2]

    house = Canvas(width, _HOUSE[1] * CELL - 2).rect(2, eaves, width - 4, 27, "w")
    house.rect(2, eaves, width - 4, 5, "l")
    for x in (2, 28, 48, width - 4):
        house.rect(x, eaves, 2, 24, "n").rect(x, eaves + 5, 1, 19, "o")
    house.rect(2, eaves, width - 4, 2, "b").rect(2, 57, width - 4, 5, "2")
    for x in range(2, width - 4, 6):
        house.rect(x, 57, min(5, width - 2 - x), 2, "4").rect(x + 2, 60, min(5, 74 - x), 2, "3")
    house.put(_window(), 11, 42).put(_window(), 57, 42)
    house.rect(32, 43, 14, 19, "b").rect(34, 42, 10, 1, "b").rect(33, 44, 12, 17, "o")
    for x in (33, 37, 41):
        house.rect(x, 44, 1, 17, "t").rect(x + 3, 44, 1, 17, "n")
    house.rect(42, 52, 2, 2, "y").rect(31, 61, 16, 1, "5")
    house.put(Canvas.of(shingle, width, 32), 0, 3)
    chimney = Canvas(6, 10, "3").rect(0, 0, 6, 3, "5").rect(1, 1, 4, 1, "k").rect(4, 3, 2, 7, "2")
    return house.put(chimney.outlined(), 56, 0).outlined()


def _slice(picture: Canvas, column: int, row: int) -> Canvas:
    return Canvas.of(lambda x, y: picture.at(column * CELL + x, row * CELL + y))


def _terrain(name: str, draw: Callable[[int], Canvas]) -> list[list[Tile]]:
    tiles = variants(name, map(draw, MASKS))
    return [tiles[start : start + _COLUMNS] for start in range(0, len(tiles), _COLUMNS)]


def rows() -> list[list[Tile]]:
    """outdoors.png: single tiles, three houses, and the 47 shapes of each terrain."""
    blooms = (drawn("blooms").swapped("wy", inks) for inks in ("wy", "Kw", "yf"))
    singles = [
        *variants("grass", map(_grass, range(4))),
        *variants("grass", (_grass(0).put(it, 3 + n, 5) for n, it in enumerate(blooms))),
        tile("grass", _grass(0).put(drawn("blades"), 3, 6)),
        *variants("earth", map(_earth, range(3))),
        tile("bridge", bridge()),
        tile("crops", _crops()),
        tile("cave_mouth", _cave_mouth()),
        *variants("fence", (_fence(across=True), _fence(across=False))),
    ]
    houses = [_house(roof) for roof in ("bRrK", "aUuC", "noty")]
    streets = [
        variants("house", (_slice(it, x, y) for it in houses for x in range(_HOUSE[0])))
        for y in range(_HOUSE[1])
    ]
    for street, name in zip(streets, ("bush", "stump", "boulder"), strict=False):
        street.append(tile(name, standing(drawn(name.replace("boulder", "rock")))))
    terrains = (("path", _path), ("water", _water), ("rock", _rock))
    return [singles, *streets, *(row for it in terrains for row in _terrain(*it))]


def _planted(crown: Canvas) -> Canvas:
    tree = Canvas(2 * CELL, 2 * CELL).rect(8, 28, 16, 3, ",").rect(10, 31, 12, 1, ",")
    trunk = Canvas(6, 9).rect(1, 0, 4, 9, "n").rect(1, 3, 1, 6, "o").rect(0, 8, 6, 1, "n")
    return tree.centre(trunk.rect(4, 0, 1, 8, "b").outlined(), 20).centre(crown.outlined(), 0)


def _oak(ramp: str) -> Canvas:
    boughs = ((13, 6.5, 7), (6.5, 11, 6.5), (19.5, 11, 6.5), (9, 16, 6), (17, 16, 6), (13, 12, 5))

    def ink(x: int, y: int) -> str:
        for middle, height, radius in reversed(boughs):
            dx, dy = x + 0.5 - middle, y + 0.5 - height
            if math.hypot(dx, dy) < radius - 0.8 * noise(x // 2, y // 2):
                light = 3.3 - (dx * 0.6 + dy) / radius * 1.2 - y / 13 - x / 40
                return ramp[max(0, min(4, int(light + 0.9 * noise((x + y % 2) // 2, y, 3))))]
        return "."

    return _planted(Canvas.of(ink, 26, 22))


def _pine() -> Canvas:
    def ink(x: int, y: int) -> str:
        for top, height, reach in ((0, 9, 6), (4, 12, 8.5), (10, 14, 11)):
            down = (y - top + 1) / (height - x % 3 % 2)
            if 0 < down <= 1 and abs(x - 10.5) < reach * down:
                side = (x - 10.5) / (reach * down)
                return "ZGNg"[max(0, min(3, int(down * 2.4 - side + 0.5 * noise(x, y))))]
        return "."

    return _planted(Canvas.of(ink, 22, 24))


def trees() -> list[list[Tile]]:
    """trees.png. Each stands on one cell, and its crown hangs over those around it."""
    return [variants("tree", (_oak("ZGNgL"), _pine(), _oak("RrKKw"), _oak("nEfyY")))]
