"""The faces in the dialogue box, which shows them 36 pixels wide."""

from PIL import ImageDraw
from PIL.Image import Image

from .maps import PALETTE, blank, mirrored, outlined, read_maps, recoloured, sheet, stamp

MAPS = read_maps("portraits.txt")
_SIDE = 36
_SITTERS = {
    # The backdrop and its halo; the lights that the shaded half loses; the place of the extra.
    "wren": ("aA", ("tYC", "oyu"), (17, 1)),
    "king": ("eR", ("IY", "Hy"), (20, 10)),
    "elder": ("zZ", ("I", "H"), None),
    "smith": ("mq", ("y", "f"), (26, 8)),
    "trader": ("pP", ("LY", "gy"), (24, 3)),
}


def _portrait(name: str) -> Image:
    (backdrop, halo), shade, place = _SITTERS[name]
    half = MAPS[name]
    figure = stamp(blank(_SIDE, _SIDE), sheet([[half, recoloured(mirrored(half), *shade)]]), 2, 3)
    if place is not None:
        stamp(figure, MAPS[f"{name}_extra"], *place)
    picture = blank(_SIDE, _SIDE)
    pen = ImageDraw.Draw(picture)
    pen.rectangle((0, 0, _SIDE, _SIDE), PALETTE[backdrop])
    pen.ellipse((2, 2, _SIDE - 3, _SIDE - 3), PALETTE[halo])
    stamp(picture, outlined(figure))
    pen.rectangle((0, 0, _SIDE - 1, _SIDE - 1), outline=PALETTE["n"])
    return picture


def portraits() -> dict[str, Image]:
    """Each speaker's, by the name of its file."""
    return {f"portrait_{name}": _portrait(name) for name in _SITTERS}
