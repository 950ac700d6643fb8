"""Walk cycles: down, up, right and left, each standing and in two strides."""

from collections.abc import Callable
from functools import partial

from PIL import ImageDraw
from PIL.Image import Image

from .maps import PALETTE, blank, mirrored, outlined, read_maps, recoloured, sheet, stamp

MAPS = read_maps("people.txt")
Pose = Callable[[str, int], Image]


def _person(name: str, legs: str, arms: str | None, facing: str, stride: int) -> Image:
    """`legs` dyes trousers and boots; `arms` dyes sleeves, their shade, hands and their shade."""
    limb = f"{facing.replace('up', 'down')}_{stride}"
    return _jointed(
        MAPS[f"{name}_{facing}"],
        recoloured(MAPS[f"legs_{limb}"], "Un", legs),
        recoloured(MAPS[f"arms_{limb}"], "uUsS", arms) if arms else blank(1, 1),
        stride,
    )


def _skeleton(facing: str, stride: int) -> Image:
    limb = f"{facing.replace('up', 'down')}_{stride}"
    return _jointed(
        MAPS[f"skeleton_{facing}"], MAPS[f"bones_{limb}"], MAPS[f"claws_{limb}"], stride
    )


def _jointed(body: Image, legs: Image, arms: Image, stride: int) -> Image:
    dip = 1 if stride else 0
    frame = stamp(blank(16, 24), legs, 1, 18)
    stamp(frame, body, 1, 21 - body.height + dip)
    return stamp(frame, arms, 1, 13 + dip)


def _slime(facing: str, stride: int) -> Image:
    hop, eyes = ((0, 16), (0, 17), (2, 12))[stride]
    frame = stamp(blank(16, 24), MAPS[f"slime_{stride}"], 1, 10 - hop)
    return stamp(frame, MAPS[f"slime_{facing}"], 1, eyes)


def _bat(facing: str, stride: int) -> Image:
    bat = MAPS[f"bat_{facing.replace('up', 'down')}_{stride}"]
    if facing == "up":
        bat = recoloured(bat, "yEwK", "IIHH")
    return stamp(blank(16, 24), bat, 1, (6, 7, 5)[stride])


def _dog(facing: str, stride: int) -> Image:
    frame = stamp(blank(16, 24), MAPS[f"paws_{facing.replace('up', 'down')}_{stride}"], 1, 20)
    return stamp(frame, MAPS[f"dog_{facing}"], 1, 11)


def _king(facing: str, stride: int) -> Image:
    frame = blank(32, 40)
    body = MAPS[f"king_{facing}"]
    if facing == "right":
        boots = (((14, 34), (18, 34)), ((10, 34), (22, 34)), ((13, 33), (20, 34)))
    else:
        boots = (((11, 34), (17, 34)), ((11, 34), (17, 32)), ((11, 32), (17, 34)))
        body = sheet([[body, recoloured(mirrored(body), "IY", "Hy")]])
    for place in boots[stride]:
        stamp(frame, MAPS["king_boot"], *place)
    return stamp(frame, body, 1, 2 if stride else 1)


def _cycle(pose: Pose, shadow: tuple[int, int, int, int] = (2, 19, 13, 23)) -> list[Image]:
    frames = []
    for facing in ("down", "up", "right"):
        for stride in range(3):
            figure = outlined(pose(facing, stride))
            frame = blank(*figure.size)
            ImageDraw.Draw(frame).ellipse(shadow, PALETTE[","])
            frames.append(stamp(frame, figure))
    return frames + [mirrored(frame) for frame in frames[-3:]]


def people() -> Image:
    """A row each for hero, guard, elder, smith, trader, slime, bat and skeleton."""
    return sheet(
        [
            _cycle(partial(_person, "hero", "Uo", "uUsS")),
            _cycle(partial(_person, "guard", "R4", "rR54")),
            _cycle(partial(_person, "elder", "Pn", None)),
            _cycle(partial(_person, "smith", "2n", None)),
            _cycle(partial(_person, "trader", "no", "gGsS")),
            _cycle(_slime, shadow=(1, 19, 14, 23)),
            _cycle(_bat, shadow=(4, 20, 11, 22)),
            _cycle(_skeleton),
        ]
    )


def townsfolk() -> Image:
    """A row each for the villager, child, dog and wizard of the starters."""
    return sheet(
        [
            _cycle(partial(_person, "villager", "Sn", "rRsS")),
            _cycle(partial(_person, "child", "nb", None)),
            _cycle(_dog),
            _cycle(partial(_person, "wizard", "Ua", None)),
        ]
    )


def king() -> Image:
    """The Hollow King's row."""
    return sheet([_cycle(_king, shadow=(1, 31, 30, 39))])
