"""Items, and the short strips of four frames that effects are made of."""

import math
from collections.abc import Iterator

from PIL import ImageDraw
from PIL.Image import Image

from .maps import PALETTE, blank, outlined, read_maps, recoloured, sheet, stamp

MAPS = read_maps("items.txt")
FRAMES = range(4)


def item(name: str) -> Image:
    """An item in its cell."""
    return outlined(stamp(blank(16, 16), MAPS[name], 1, 1))


def items() -> Image:
    """One row, from the key to the whetstone."""
    empty = recoloured(item("heart"), "rRKw", "1d22")
    half = stamp(empty.copy(), item("heart").crop((0, 0, 8, 16)))
    first = map(item, ("key", "coin", "heart", "potion", "ember", "sword"))
    last = map(item, ("bone", "fireball", "container", "whetstone"))
    return sheet([[*first, half, empty, *last]])


def _ring(centre: int, radius: float, count: int, turn: float = 0) -> Iterator[tuple[int, int]]:
    for index in range(count):
        angle = math.tau * (index + turn) / count
        yield centre + round(radius * math.cos(angle)), centre + round(radius * math.sin(angle))


def _spark(frame: int) -> Image:
    picture = blank(16, 16)
    pen = ImageDraw.Draw(picture)
    inner, outer = ((0, 4), (0, 7), (4, 7), (7, 7))[frame]
    for turn, reach, letters in ((0.5, outer - 1, "yyfE"), (0, outer, "wwyf")):
        for ray in zip(_ring(8, inner, 4, turn), _ring(8, reach, 4, turn), strict=True):
            pen.line(ray, PALETTE[letters[frame]])
    if frame < 2:
        pen.polygon(list(_ring(8, 2 + frame, 4)), PALETTE["w"])
    return picture


def _puff(frame: int) -> Image:
    picture = blank(16, 16)
    pen = ImageDraw.Draw(picture)
    spread, size = ((2, 2), (4, 3), (5, 2), (6, 1))[frame]
    for x, y in _ring(8, spread, 5, 0.25 + frame / 8):
        pen.ellipse((x - size, y - size, x + size, y + size), PALETTE["5443"[frame]])
        pen.ellipse((x - size, y - size, x + size - 1, y + size - 1), PALETTE["ww54"[frame]])
    return picture


def _sparkle(frame: int) -> Image:
    picture = blank(16, 16)
    pen = ImageDraw.Draw(picture)
    for x, y, sizes in ((7, 8, (2, 5, 3, 1)), (12, 3, (0, 1, 2, 1)), (3, 12, (1, 0, 1, 2))):
        for size, letter in ((sizes[frame], "y"), (sizes[frame] // 2, "w")):
            pen.line((x - size, y, x + size, y), PALETTE[letter])
            pen.line((x, y - size, x, y + size), PALETTE[letter])
    return picture


def _danger(frame: int) -> Image:
    picture = blank(16, 16)
    pen = ImageDraw.Draw(picture)
    near, far = ((0, 15), (1, 14), (2, 13), (1, 14))[frame]
    wash = (*PALETTE["E"][:3], 70 + 25 * near)
    pen.rectangle((0, 0, 15, 15), wash)
    pen.rectangle((near, near, far, far), outline=PALETTE["Efyf"[frame]])
    pen.rectangle((6, 0, 9, 15), wash)
    pen.rectangle((0, 6, 15, 9), wash)
    return stamp(picture, MAPS["warning"], 7, 5)


def _alert(frame: int) -> Image:
    return outlined(stamp(blank(16, 16), MAPS["alert"], 1, (4, 1, 2, 3)[frame]))


def effects() -> Image:
    """A row each for the hit spark, the puff, the sparkle, the danger mark and the alert."""
    strips = (_spark, _puff, _sparkle, _danger, _alert)
    return sheet([[strip(frame) for frame in FRAMES] for strip in strips])


def _shield(frame: int) -> Image:
    picture = blank(48, 48)
    pen = ImageDraw.Draw(picture)
    pen.ellipse((2, 2, 46, 46), (*PALETTE["T"][:3], 90), PALETTE["T"])
    pen.ellipse((6, 6, 42, 42), (*PALETTE["T"][:3], 40))
    pen.arc((6, 6, 42, 42), 200, 245, PALETTE["x"])
    for x, y in _ring(24, 21, 6, frame / len(FRAMES)):
        pen.polygon(((x - 2, y), (x, y - 2), (x + 2, y), (x, y + 2)), PALETTE["w"], PALETTE["C"])
    return picture


def shield() -> Image:
    """The bubble around the King."""
    return sheet([[_shield(frame) for frame in FRAMES]])
