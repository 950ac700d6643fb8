"""The game's name in glowing letters, and its icon."""

from itertools import product

from PIL import ImageDraw
from PIL.Image import Image

from .items import item
from .maps import PALETTE, blank, enlarged, outlined, read_maps, recoloured, stamp

HEAT = "YYYYYYYYYYyyyyyyyyffffffEEEErrrr"  # A colour for each row of the letters.
SPARKS = ((30, 12), (44, 15), (39, 7), (86, 13), (126, 14), (139, 8), (151, 15), (170, 11))


def _doubled(small: Image) -> Image:
    """Twice the size, with steps smoothed: a corner takes the colour of two like neighbours."""
    big = enlarged(small, 2)
    inside = product(range(1, small.width - 1), range(1, small.height - 1), (-1, 1), (-1, 1))
    for x, y, dx, dy in inside:
        beside, above = small.getpixel((x + dx, y)), small.getpixel((x, y + dy))
        if small.getpixel((x - dx, y)) != above == beside != small.getpixel((x, y - dy)):
            pixel = small.crop((x + dx, y, x + dx + 1, y + 1))
            big.paste(pixel, (2 * x + (dx > 0), 2 * y + (dy > 0)))
    return big


def logo() -> Image:
    """The name, with the ember burning on its `d` as on a candle."""
    letters = read_maps("logo.txt")
    word, x = blank(96, 24), 2
    for letter in "Emberdeep":
        stamp(word, letters[letter], x, 6)
        x += letters[letter].width + (0 if letter in "mr" else 1)
    word = _doubled(word)
    face, picture = blank(*word.size), blank(*word.size)
    for y, letter in enumerate(HEAT, 12):
        face.paste(PALETTE[letter], (0, y), word.crop((0, y, word.width, y + 1)))
    for depth in (1, 2):
        picture.paste(PALETTE["R"], (0, depth), word)
    picture = stamp(outlined(stamp(picture, face)), item("ember"), 118, -2)
    for index, place in enumerate(SPARKS):
        picture.putpixel(place, PALETTE["fyE"[index % 3]])
    return picture


def icon() -> Image:
    """The ember in a lantern."""
    picture = blank(32, 32)
    pen = ImageDraw.Draw(picture)
    pen.rounded_rectangle((0, 0, 31, 31), 5, PALETTE["p"])
    pen.ellipse((1, 2, 30, 30), PALETTE["P"])
    pen.ellipse((4, 6, 27, 28), PALETTE["R"])
    lantern = blank(32, 32)
    pen = ImageDraw.Draw(lantern)
    pen.ellipse((13, 2, 18, 7), outline=PALETTE["t"])
    pen.polygon(((13, 6), (18, 6), (24, 10), (7, 10)), PALETTE["t"], PALETTE["y"])
    pen.rectangle((8, 11, 23, 26), PALETTE["b"], PALETTE["o"])
    pen.rectangle((7, 27, 24, 28), PALETTE["t"])
    pen.line((7, 27, 24, 27), PALETTE["y"])
    stamp(lantern, recoloured(item("ember"), "k", "R"), 8, 11)
    return enlarged(stamp(picture, outlined(lantern)), 4)
