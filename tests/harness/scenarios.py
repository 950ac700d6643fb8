"""The Moving AI grid benchmarks in the conformance folder, for their test and their benchmark."""

import math
import os
from itertools import pairwise
from pathlib import Path

import numpy as np

from harness import CHECKOUT
from tilestep import PathMap

FOLDER = Path(os.environ.get("TILESTEP_CONFORMANCE", CHECKOUT.parent / "shared" / "conformance"))


def scenario_files():
    return sorted((FOLDER / "paths").rglob("*.scen"))


def read_scenarios(file):
    """The passable cells of the file's map, and each scenario's start, goal and length."""
    rows = [line.split() for line in file.read_text(encoding="utf-8").splitlines()[1:]]
    rows = [row for row in rows if row]
    (name,) = {Path(row[1]).name for row in rows}
    words = file.with_name(name).read_text(encoding="utf-8").split()
    passable = np.array([[c in ".GS" for c in row] for row in words[words.index("map") + 1 :]])
    return passable, [
        ((int(x), int(y)), (int(to_x), int(to_y)), float(length))
        for *_, x, y, to_x, to_y, length in rows
    ]


def path_map(passable):
    paths = PathMap(*passable.shape[::-1])
    paths.set_area(0, 0, cost=np.where(passable, 1, math.inf))
    return paths


def length_of(cells):
    return sum(math.dist(*step) for step in pairwise(cells))


def is_optimal(length, published):
    return abs(length - published) <= 1e-5 * max(1, published)
