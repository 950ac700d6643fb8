"""Draw the game's people, items, effects, font and title pictures."""

from .font import font
from .maps import HERE

IMAGES = HERE.parent.parent / "images"


def draw_all() -> None:
    """Write every picture, and the font's description, to `data/images`."""
    page, description = font()
    page.save(IMAGES / "font.png")
    (IMAGES / "font.fnt").write_text(description, encoding="utf-8")
