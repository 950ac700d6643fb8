"""The dungeon's tiles and the Cavern's backdrops."""

from PIL import Image

from . import deep, ground, props, terrain


def pictures() -> dict[str, Image.Image]:
    """Each image, by the name of its file in data/images."""
    drawings = {
        "terrain": terrain.sheet,
        "ground": ground.sheet,
        "props": props.sheet,
        "deep_far": deep.far,
        "deep_mid": deep.mid,
        "deep_front": deep.front,
        "deep_cliff": deep.cliff,
    }
    return {name: draw().image() for name, draw in drawings.items()}
