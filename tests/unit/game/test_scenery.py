"""The tiles and backdrops are what their sources draw, and the TileSet points at pictures."""

import importlib
import re
from pathlib import Path

import pytest
from PIL import Image

DATA = Path(__file__).parents[3] / "data"


@pytest.fixture(scope="module")
def scenery():
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(DATA / "art")
        return importlib.import_module("scenery")


def saved(name):
    with Image.open(DATA / "images" / f"{name}.png") as image:
        return image.convert("RGBA")


def test_the_images_match_their_sources(scenery):
    drawn = scenery.pictures()
    assert {"terrain", "ground", "props", "deep_far"} <= drawn.keys()
    assert [name for name, it in drawn.items() if it.tobytes() != saved(name).tobytes()] == []


@pytest.mark.parametrize("sheet", ["terrain", "ground", "props", "items", "people", "king"])
def test_every_tile_has_a_picture(sheet):
    sources = (DATA / "dungeon.tres").read_text(encoding="utf-8").split("\n\n")
    (source,) = (text for text in sources if f'resource_name = "{sheet}"' in text)
    size = re.search(r"texture_region_size = Vector2i\((\d+), (\d+)\)", source)
    width, height = map(int, size.groups()) if size else (16, 16)
    places = re.findall(r"^(\d+):(\d+)/0 = 0$", source, re.MULTILINE)
    alpha = saved(sheet).getchannel("A")
    assert places
    for column, row in places:
        x, y = int(column) * width, int(row) * height
        assert alpha.crop((x, y, x + width, y + height)).getbbox(), (column, row)


def test_a_terrain_has_a_tile_for_every_way_of_joining(scenery):
    assert len(scenery.blob.MASKS) == 47


def test_no_letter_of_the_palette_has_two_colours():
    lines = (DATA / "art/palette.txt").read_text(encoding="utf-8").splitlines()
    letters = [line.split()[0] for line in lines]
    assert len(set(letters)) == len(letters)
