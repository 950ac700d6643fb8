"""The pictures of the games that `tilestep new` makes, which all share one TileSet."""

from pathlib import Path

from figures.maps import blank, enlarged, stamp
from PIL.Image import Image

from . import cast, outdoors, rooms
from .sheets import packed

DATA = Path(__file__).parents[3] / "python/tilestep/cli/_template/common/data"
SOUNDS = (
    *("select", "confirm", "back", "key", "coin", "door", "gate", "plate", "chest", "stairs"),
    *("hit", "hurt", "drink", "heart", "locked", "won"),
)
"""Those of `audio` that they have."""
SHEETS = {
    "rooms": rooms.rows,
    "people": cast.rows,
    "furniture": rooms.furniture,
    "outdoors": outdoors.rows,
    "trees": outdoors.trees,
}


def pictures() -> dict[str, Image]:
    """Each image, by the name of its file."""
    drawn = {name: packed(rows()) for name, rows in SHEETS.items()}
    ground, hero = drawn["rooms"].crop((0, 0, 16, 16)), drawn["people"].crop((0, 1, 16, 17))
    return drawn | {"icon": enlarged(stamp(stamp(blank(16, 16), ground), hero), 8)}
