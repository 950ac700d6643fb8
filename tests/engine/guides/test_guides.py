"""The scenes that the guides describe are built from their tables, and played in one engine."""

import json
import re
from pathlib import Path

import pytest

from harness import CHECKOUT
from harness.examples import blocks_of
from harness.guides import PLAYED, WITH_SCENES, nodes_of
from tilestep import load_tiled

GUIDES = CHECKOUT / "docs/guides"
STARTER = CHECKOUT / "python/tilestep/cli/_template/common/data"


def tile_set():
    """A new game's, with blank pictures, so that nothing has to be imported."""
    text = (STARTER / "tiles.tres").read_text(encoding="utf-8")
    blank = r'[sub_resource type="PlaceholderTexture2D" id="\1"]\nsize = Vector2(1024, 1024)\n'
    text = re.sub(r'\[ext_resource type="Texture2D" .* id="(\w+)"\]', blank, text)
    return text.replace("ExtResource", "SubResource")


@pytest.fixture(scope="module")
def played(make_project):
    """What the engine has printed for each guide."""
    shown = [block for page in PLAYED for block in blocks_of(page) if block.path]
    files = {block.path: block.text for block in shown}
    assert len(files) == len(shown), "two guides show a file of one name"
    files |= {it.name: it.read_text() for it in Path(__file__).with_name("fixtures").glob("*.py")}
    files |= {
        "data/tiles.tres": tile_set(),
        "data/tiles.yaml": (STARTER / "tiles.yaml").read_text(encoding="utf-8"),
        "scenes/.keep": "",
        "guides.json": json.dumps({page.stem: nodes_of(page) for page in WITH_SCENES}),
    }
    project = make_project(files)
    log = project.run("--script", "res://playing.py", timeout=180).log
    return dict(it.split("\n", 1) for it in log.split("GUIDE ")[1:])


@pytest.mark.parametrize("guide", [page.stem for page in PLAYED])
def test_a_guides_scene_does_what_the_guide_says(played, guide):
    assert f"PLAYED {guide}" in played[guide], played[guide]


def test_the_mark_in_the_guide_to_level_files_makes_a_wall():
    page = GUIDES / "level-files.md"
    [text] = (block.text for block in blocks_of(page) if block.language == "xml")
    marks = dict(re.findall(r"--mark (\S+) (\w+)", page.read_text(encoding="utf-8")))
    cells = load_tiled("yard.tmx", text=text, marks=marks).level.rules.cells["yard"]
    assert [cell for cell, rule in cells.items() if rule.solid] == [(2, 0)]
