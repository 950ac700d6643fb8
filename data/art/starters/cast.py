"""People who walk, a row each, and below them the monsters that stand in a tower."""

from figures.maps import recoloured
from figures.people import people, townsfolk
from PIL.Image import Image

from .sheets import Tile, tile

_POSES = [f"{way}{step}" for way in ("down", "up", "right", "left") for step in ("", "_a", "_b")]
_WALKERS = (
    *("hero", "guard", "villager", "elder", "smith", "trader", "child", "dog"),
    *("slime", "bat", "skeleton"),
)
_STANDING = {
    # Whose pictures it has, which two of them, and how they are dyed.
    "green_slime": ("slime", (0, 1), "", ""),
    "red_slime": ("slime", (0, 1), "gGLT", "rRKf"),
    "cave_bat": ("bat", (1, 2), "", ""),
    "bone_soldier": ("skeleton", (1, 2), "", ""),
    "wizard": ("wizard", (1, 2), "", ""),
    "black_knight": ("guard", (1, 2), "w5432rRy", "4321dIHf"),
}


def _cycles(picture: Image, names: str) -> dict[str, list[Image]]:
    return {
        name: [picture.crop((x, row * 24, x + 16, row * 24 + 24)) for x in range(0, 192, 16)]
        for row, name in enumerate(names.split())
    }


def rows() -> list[list[Tile]]:
    """people.png"""
    cycles = _cycles(people(), "hero guard elder smith trader slime bat skeleton")
    cycles |= _cycles(townsfolk(), "villager child dog wizard")
    cycles["hero"] = [recoloured(it, "yf", "rR") for it in cycles["hero"]]
    walking = [
        [tile(f"{name}_{pose}", it) for pose, it in zip(_POSES, cycles[name], strict=True)]
        for name in _WALKERS
    ]
    standing = [
        tile(name, *(recoloured(cycles[kind][pose], old, new) for pose in poses))
        for name, (kind, poses, old, new) in _STANDING.items()
    ]
    return [*walking, standing]
