"""Ordinary dynamic tiles and static layers beside typed GDScript: see docs/performance.md."""

from pathlib import Path

import numpy as np

from harness.bench import Row
from harness.release_build import ReleaseBuild

SCRIPTS = {file.name: file.read_bytes() for file in Path(__file__).with_name("tiles").glob("*.*")}
KILOBYTE = 1024
# Two scenes that cost the same differ by up to this much from round to round.
NOISE = 1.1


def measure(make_project):
    build = ReleaseBuild(make_project, SCRIPTS)
    told = {"headless": True, "release": True}

    def race(name):
        return np.array(build.results("res://race.py", name)[name])

    tiles, sprites, items = race("colliding") * 1e3
    name = "1,000 colliding tiles on plans"
    yield Row(f"{name}, beside sprites and tweens", tiles, sprites, "ms", 0.5, **told)
    yield Row(f"{name}, beside bare canvas items", tiles, items, "ms", 1, **told)
    tiles, sprites, _ = race("hooked") * 1e3
    yield Row(f"{name}, with a step hook each", tiles, sprites, "ms", 1.5, **told)
    yield Row("10,000 tiles at rest, beside none", *race("rest") * 1e6, "µs", NOISE, **told)
    yield Row("filling 512 x 512 cells", *race("fill") * 1e3, "ms", 1, **told)
    name = "a tile at rest, with what draws it"
    yield Row(name, race("memory").sum(), 1.5 * KILOBYTE, "bytes", 1, release=True)
    name = "the same, if it was there at set-up, with what saves keep of it"
    yield Row(name, race("memory at set-up").sum(), 1.5 * KILOBYTE, "bytes", 1, release=True)
