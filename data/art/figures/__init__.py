"""Draw the game's people, portraits, items, effects, font and title pictures."""

from PIL.Image import Image

from .font import font
from .items import effects, items, shield
from .logo import icon, logo
from .maps import HERE
from .people import king, people
from .portraits import portraits
from .town import LAYERS

IMAGES = HERE.parent.parent / "images"


def pictures() -> dict[str, Image]:
    """Every picture, by the name of its file."""
    drawn = {draw.__name__: draw() for draw in (people, king, items, effects, shield, logo, icon)}
    for layer in LAYERS:
        drawn[f"title_{layer.__name__}"] = layer(lit=False)
        drawn[f"ending_{layer.__name__}"] = layer(lit=True)
    return drawn | portraits() | {"font": font()[0]}


def draw_all() -> None:
    """Write every picture, and the font's description, to `data/images`."""
    for name, picture in pictures().items():
        picture.save(IMAGES / f"{name}.png")
    (IMAGES / "font.fnt").write_text(font()[1], encoding="utf-8")
