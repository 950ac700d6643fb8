"""The shape of the source, where ruff and import-linter cannot see it."""

import re
from collections import Counter
from pathlib import Path

from harness.architecture_picture import PICTURE, drawn

ROOT = Path(__file__).parents[2]
SOURCES = [file for top in ("python", "addons") for file in (ROOT / top).rglob("*.py")]


def test_no_folder_has_more_than_20_modules():
    counts = Counter(file.parent for file in SOURCES if file.name != "__init__.py")
    assert len(counts) > 20
    assert {folder: count for folder, count in counts.items() if count > 20} == {}


def test_few_lines_touch_another_objects_private_member():
    excuse = re.compile(r"# (ruff: )?noqa:.*SLF001")
    found = [it for file in SOURCES for it in excuse.findall(file.read_text("utf-8"))]
    assert "ruff: " not in found, "excuse single lines, not whole files"
    assert len(found) <= 100


def test_the_manual_shows_the_parts_as_they_are():
    assert PICTURE.read_text("utf-8") == drawn(), "run tests/harness/architecture_picture.py"
