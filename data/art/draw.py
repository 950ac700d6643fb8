"""Turn the sources in this folder into the game's images: `.venv/bin/python data/art/draw.py`.

A pixel map has one letter of `palette.txt` for each pixel. `scenery` draws the tiles and
backdrops, `figures` the people, items, font and title pictures, and `starters` the sheets of the
games that `tilestep new` makes.
"""

from pathlib import Path

import figures
import scenery
import starters

IMAGES = Path(__file__).parent.parent / "images"

if __name__ == "__main__":
    for name, image in scenery.pictures().items():
        image.save(IMAGES / f"{name}.png", optimize=True)
    figures.draw_all()
    for name, image in starters.pictures().items():
        image.save(starters.DATA / f"images/{name}.png", optimize=True)
