"""The game's people, items, font and title pictures, and their sources in `data/art/figures`."""

import importlib
import re
import string
from pathlib import Path

import pytest
from PIL import Image

DATA = Path(__file__).parents[3] / "data"


@pytest.fixture
def figures(monkeypatch):
    monkeypatch.syspath_prepend(DATA / "art")
    return importlib.import_module("figures")


def test_the_images_are_what_their_sources_draw(figures):
    stale = [
        name
        for name, picture in figures.pictures().items()
        if Image.open(DATA / f"images/{name}.png").tobytes() != picture.tobytes()
    ]
    assert stale == []
    assert (DATA / "images/font.fnt").read_text(encoding="utf-8") == figures.font()[1]


@pytest.mark.parametrize(
    ("name", "width", "height", "rows"), [("people", 16, 24, 8), ("king", 32, 40, 1)]
)
def test_every_frame_of_every_walk_cycle_is_different(name, width, height, rows):
    sheet = Image.open(DATA / f"images/{name}.png")
    assert sheet.size == (12 * width, rows * height)
    frames = {
        sheet.crop((x, y, x + width, y + height)).tobytes()
        for x in range(0, sheet.width, width)
        for y in range(0, sheet.height, height)
    }
    assert len(frames) == 12 * rows


def test_the_font_has_ascii_accents_and_every_letter_of_the_games_texts():
    description = (DATA / "images/font.fnt").read_text(encoding="utf-8")
    drawn = {chr(int(code)) for code in re.findall(r"char id=(\d+)", description)}
    texts = "".join(path.read_text(encoding="utf-8") for path in DATA.glob("*.yaml"))
    wanted = set(string.printable + "←↑→↓àéîõüçñßÅØłž" + texts) - set("\t\n\r\v\f")
    assert wanted - drawn == set()


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("k ?", "3: . is not in palette"),
        ("k kk", "3: b is 1 pixels wide"),
        ("k", "3: expected a row of each of a b"),
    ],
)
def test_a_faulty_map_is_refused_with_its_line(figures, tmp_path, row, message):
    path = tmp_path / "maps.txt"
    path.write_text(f"= a b\nk k\n{row}\n")
    with pytest.raises(ValueError, match=message):
        figures.maps.read_maps(str(path))
