"""The town under its great lantern, in layers: dark for the title, lit for the ending."""

import math
from collections.abc import Callable
from itertools import product
from random import Random

from PIL.Image import Image
from PIL.ImageDraw import ImageDraw

from .items import item
from .maps import PALETTE as INK
from .maps import blank, enlarged, recoloured, stamp
from .people import people

WIDTH, HEIGHT = 320, 180
X, Y = 255, 48  # The middle of the lantern.
DITHER = ((0, 8, 2, 10), (12, 4, 14, 6), (3, 11, 1, 9), (15, 7, 13, 5))


def _canvas() -> tuple[Image, ImageDraw]:
    picture = blank(WIDTH, HEIGHT)
    return picture, ImageDraw(picture)


def _shade(ramp: str, level: float, x: int, y: int) -> tuple[int, ...]:
    """The colour at a level of a ramp, in flat bands with dithered seams."""
    step = math.floor(level + 0.5 + (DITHER[y % 4][x % 4] - 7.5) / 32)
    return INK[ramp[max(0, min(step, len(ramp) - 1))]]


def _land(pen: ImageDraw, top: Callable[[int], float], body: str, rim: str) -> None:
    for x in range(WIDTH):
        pen.line((x, round(top(x)), x, HEIGHT), INK[body])
        pen.point((x, round(top(x))), INK[rim])


def _pine(pen: ImageDraw, x: int, y: int, height: int, letter: str) -> None:
    for row in range(height):
        half = row // 4 + row % 4 // 2
        pen.line((x - half, y - height + row, x + half, y - height + row), INK[letter])


def sky(lit: bool) -> Image:
    """Stars, and behind the lantern either the moon or its own rays."""
    picture, pen = _canvas()
    for x, y in product(range(WIDTH), range(HEIGHT)):
        distance = math.hypot(x - X, y - Y)
        haze = (y / 112) ** 3
        if lit:
            level = 0.8 + 1.6 * haze + 9 * math.exp(-distance / 55)
            pen.point((x, y), _shade("ppPRrEfyY", level, x, y))
        else:
            level = 0.4 + y / 150 + 1.4 * haze + 4 * math.exp(-distance / 44)
            pen.point((x, y), _shade("kaABc" if y < 80 else "kaAB", level, x, y))
    chance = Random(4)
    for index in range(110):
        x, y = chance.randrange(WIDTH), chance.randrange(90)
        if math.hypot(x - X, y - Y) > (105 if lit else 55):
            if index % 16 == 0:
                pen.point(((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)), INK["3"])
            pen.point((x, y), INK["w3242353"[index % 8]])
    if lit:
        for reach in range(50, 210, 10):
            rays, light = _canvas()
            for angle in range(8, 368, 30):
                circle = (X - reach, Y - reach, X + reach, Y + reach)
                light.pieslice(
                    circle, angle, angle + 12, (*INK["y" if reach < 130 else "f"][:3], 5)
                )
            stamp(picture, rays)
    else:
        pen.ellipse((X - 28, Y - 38, X + 44, Y + 34), INK["C"])
        pen.ellipse((X - 28, Y - 37, X + 39, Y + 30), INK["x"])
        for x, y, size in ((-21, -18, 6), (22, -26, 8), (27, 2, 6), (-8, -31, 4), (32, -10, 3)):
            pen.ellipse((X + x, Y + y, X + x + size, Y + y + size), INK["C"])
    return picture


def clouds(lit: bool) -> Image:
    """Banks of cloud, which join at the left and right edges."""
    picture, pen = _canvas()
    chance = Random(2)
    for left, base, length in ((20, 86, 84), (132, 76, 60), (200, 90, 76), (288, 70, 56)):
        bank = blank(length + 20, 16)
        puffs = ImageDraw(bank)
        arch = [(x, 3 + 8 * math.sin(math.pi * x / length)) for x in range(0, length, 9)]
        tops = [(x, 15 - round(rise * chance.uniform(0.6, 1.2))) for x, rise in arch]
        for drop, letter in enumerate("HPP" if lit else "BAa"):
            for x, top in tops:
                puffs.ellipse((x - drop, top + drop, x + 15 - drop, top + 18), INK[letter])
        for shift in (0, -WIDTH):
            stamp(picture, bank, left + shift, base - 16)
        pen.line((left + 14, base + 2, left + length // 2, base + 2), INK["P" if lit else "A"])
    return picture


def hills(lit: bool) -> Image:
    """Mountains, and a wooded ridge before them."""
    picture, pen = _canvas()
    peaks = ((22, 106), (78, 115), (136, 103), (188, 112), (300, 96))

    def mountains(x: int) -> float:
        return min(y + abs(x - peak) * 0.6 for peak, y in peaks) + math.sin(x / 3)

    def ridge(x: int) -> float:
        return 136 + 4 * math.sin(x / 31)

    _land(pen, mountains, *("PH" if lit else "Ac"))
    for peak, top in peaks:
        for y in range(top + 1, top + 20):
            spine = peak + round(2 * math.sin(y / 2))
            slope = [x for x in range(spine, spine + 32) if y > round(mountains(x))]
            for x in slope:
                level = 1.4 - (y - top) / 14 - (x - spine) / 60
                pen.point((x, y), _shade("PH" if lit else "AB", level, x, y))
    _land(pen, ridge, *("pp" if lit else "aa"))
    chance = Random(3)
    for x in range(0, WIDTH, 4):
        _pine(pen, x, round(ridge(x)) + 2, chance.randrange(4, 13), "p" if lit else "a")
    return picture


def _house(pen: ImageDraw, x: int, y: int, width: int, chance: Random, lit: bool) -> None:
    """A house with its eaves at `y`, and either its gable or its roof to the street."""
    wall, side, roof, edge = (INK[letter] for letter in ("hePf" if lit else "1daB"))
    right, middle, rise = x + width, x + width // 2, width // 2
    pen.rectangle((x, y, right, y + 30), wall)
    pen.rectangle((x, y, x + 2, y + 30), side)
    pen.rectangle((x + 2, y - rise - 1, x + 4, y), side)
    pen.line((x + 1, y - rise - 1, x + 5, y - rise - 1), wall)
    if chance.random() < 0.6:
        pen.polygon(((x - 2, y), (middle, y - rise - 2), (right + 2, y)), roof)
        pen.polygon(((x + 2, y), (middle, y - rise + 2), (right - 2, y)), wall)
        pen.line((middle, y - rise - 2, right + 2 if x < X else x - 2, y), edge)
        pen.rectangle((middle, y - 3, middle + 1, y - 2), INK["y" if lit else "k"])
    else:
        top = y - rise + 2
        pen.polygon(((x - 2, y), (x + 1, top), (right - 1, top), (right + 2, y)), roof)
        pen.line((x + 1, top, right - 1, top), edge)
        for row in range(top + 3, y, 2):
            pen.point([(at, row) for at in range(x + row % 4, right, 4)], side)
    pen.line((x, y + 1, right, y + 1), side)
    for left, top in product(range(x + 4, right - 2, 5), (y + 4, y + 11)):
        awake = chance.random() < (0.85 if lit else 0.07)
        pen.rectangle((left, top, left + 1, top + 2), INK["y" if awake else "k"])
        if awake:
            pen.line((left, top + 2, left + 1, top + 2), INK["f"])


def _tower(pen: ImageDraw, lit: bool) -> None:
    dark, stone, light, bright = (INK[letter] for letter in ("ehij" if lit else "kd12"))
    for y in range(Y + 24, 150):
        half, course = 13 + (y - Y - 24) // 14, y // 4
        for x in range(X - half, X + half + 1):
            joint = y % 4 == 0 or (x + course % 2 * 4) % 8 == 0
            level = 2.4 - 1.7 * abs(x - X - 4) / half - joint * 0.8
            pen.point((x, y), _shade("ehij" if lit else "kd12", level, x, y))
        pen.point((X + half, y), bright)
    for y in (Y + 38, Y + 58):
        pen.rounded_rectangle((X - 3, y - 1, X + 3, y + 10), 3, bright)
        pen.rounded_rectangle((X - 2, y, X + 2, y + 9), 2, INK["y"] if lit else dark)
    pen.polygon(((X - 23, Y + 23), (X + 23, Y + 23), (X + 14, Y + 31), (X - 14, Y + 31)), dark)
    for x in range(X - 15, X + 16, 6):
        pen.rectangle((x - 1, Y + 24, x + 1, Y + 28), stone)
    pen.rectangle((X - 25, Y + 20, X + 25, Y + 23), light)
    pen.line((X - 25, Y + 20, X + 25, Y + 20), INK["y"] if lit else bright)


def _lantern(picture: Image, pen: ImageDraw, lit: bool) -> None:
    iron, metal, shine = (INK[letter] for letter in ("bnt" if lit else "kd2"))
    glass = ((X - 19, Y - 15), (X + 19, Y - 15), (X + 14, Y + 17), (X - 14, Y + 17))
    pen.polygon(glass, INK["Y" if lit else "a"])
    if lit:
        pen.ellipse((X - 14, Y - 14, X + 14, Y + 16), INK["w"])
        stamp(picture, enlarged(recoloured(item("ember"), "kR", ".E"), 2), X - 16, Y - 13)
    else:
        for shift in (0, 1, 2, 5):
            pen.line((X - 8, Y + shift, X + 5, Y - 13 + shift), INK["A"])
        pen.chord((X - 7, Y + 6, X + 7, Y + 16), 0, 180, iron)
        pen.point(((X - 1, Y + 10), (X + 2, Y + 10)), INK["R"])
    pen.polygon(glass, outline=iron, width=2)
    for side in (-1, 1):
        pen.line((X + 12 * side, Y - 15, X + 9 * side, Y + 17), iron)
        pen.line((X + 23 * side, Y - 17, X + 25 * side, Y - 20), iron)
        for post in (16, 20, 24):
            pen.line((X + post * side, Y + 13, X + post * side, Y + 19), iron)
        pen.line((X + 14 * side, Y + 14, X + 24 * side, Y + 14), iron)
    for row in range(15):
        half, y = round(2 + row * 0.5 + row * row / 15), Y - 30 + row
        pen.line((X - half, y, X + half, y), metal if row < 13 else iron)
        pen.point(((X + half // 2, y), (X + half, y)), shine)
    pen.rectangle((X - 16, Y + 17, X + 16, Y + 19), iron)
    pen.ellipse((X - 3, Y - 37, X + 3, Y - 31), outline=iron)
    pen.line((X, Y - 43, X, Y - 37), iron)


def town(lit: bool) -> Image:
    """The tower, and rows of houses that climb towards it."""
    picture, pen = _canvas()
    _tower(pen, lit)
    _lantern(picture, pen, lit)
    for row, (eaves, climb) in enumerate(((152, 20), (162, 16), (174, 12))):
        streets, x = Random(row), -6 - 7 * row
        while x < WIDTH:
            width = streets.choice((12, 16, 18)) + 2 * row
            y = eaves - round(climb * math.exp(-(((x - X) / 70) ** 2))) + streets.randrange(-3, 4)
            _house(pen, x, y, width, Random(streets.random()), lit)
            x += width + streets.randrange(2, 6)
    return picture


def front(lit: bool) -> Image:
    """Wren on a knoll beside a street lamp: alone at first, and among friends at the end."""
    picture, pen = _canvas()

    def knoll(x: int) -> float:
        return 178 - 15 * math.exp(-(((x - 222) / 42) ** 2)) - 9 * math.exp(-((x / 40) ** 2))

    _land(pen, knoll, "k", "V" if lit else "Z")
    chance = Random(5)
    for x in chance.sample(range(WIDTH), 90):
        y = round(knoll(x))
        pen.line((x, y, x + chance.randrange(-1, 2), y - chance.randrange(1, 4)), INK["v"])
    for x, height in ((316, 58), (302, 34), (2, 44)):
        _pine(pen, x, HEIGHT, height, "k")
    pen.line((236, 138, 236, 166), INK["k"], 2)
    pen.polygon(((232, 131), (236, 127), (237, 127), (241, 131), (239, 139), (234, 139)), INK["k"])
    pen.rectangle((235, 132, 238, 137), INK["f"])
    pen.rectangle((236, 133, 237, 136), INK["Y"])
    # The column and row in the sheet of people, and where each stands.
    crowd = ((6, 3, 180), (0, 2, 198), (0, 0, 216), (9, 4, 242)) if lit else ((3, 0, 214),)
    sheet = people()
    for column, row, x in crowd:
        figure = sheet.crop((16 * column, 24 * row, 16 * column + 16, 24 * row + 24))
        stamp(picture, figure, x, round(knoll(x + 8)) - 21)
    return picture


LAYERS = (sky, clouds, hills, town, front)
