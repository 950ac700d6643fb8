"""The game's scripts beside their share of a frame: see docs/performance.md.

The engine runs headless and draws nothing, but every script runs, `_draw` too. A frame's figure is
all the processor time of the main thread, so it also holds the engine's own work on the scene.
"""

import json
import re
from pathlib import Path

import numpy as np

from harness import CHECKOUT
from harness.bench import Row

BUDGET = 2.0
"""Milliseconds."""


def game_files():
    found = (
        file
        for folder in ("data", "scenes", "python/game")
        for file in (CHECKOUT / folder).rglob("*")
        if file.is_file() and "__pycache__" not in file.parts
    )
    files = {str(file.relative_to(CHECKOUT)): file.read_bytes() for file in found}
    # The script chooses the scene, so the import need not open one.
    settings = re.sub(r"run/main_scene=.*", "", (CHECKOUT / "project.godot").read_text())
    return files | {"project.godot": settings}


def measure(make_project):
    script = (Path(__file__).parent / "game" / "frames.py").read_bytes()
    project = make_project(game_files() | {"frames.py": script})
    project.import_assets()
    log = project.run("--script", "res://frames.py", timeout=600).log
    result = json.loads(log.partition("RESULT ")[2].splitlines()[0])
    if result["mismatch"] or not result["won"]:
        raise RuntimeError(f"the playthrough did not win the game: {result['mismatch']}")
    frames = np.concatenate(list(result["frames"].values()))
    print(
        f"{len(frames)} frames, the longest {frames.max():.1f} ms; "
        f"{len(result['collections'])} garbage collections, "
        f"the longest {max(result['collections'], default=0):.1f} ms"
    )
    yield Row("a frame, median", np.median(frames), BUDGET, "ms", 1)
    yield Row("a frame, 99th percentile", np.percentile(frames, 99), BUDGET, "ms", 1)
    for floor, times in result["frames"].items():
        yield Row(f"a frame, 99th percentile, {floor}", np.percentile(times, 99), BUDGET, "ms", 1)
