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
ROUNDS = 3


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


def play(project):
    """The milliseconds of each frame of the playthrough, by floor."""
    log = project.run("--script", "res://frames.py", timeout=600).log
    result = json.loads(log.partition("RESULT ")[2].splitlines()[0])
    if not (result["won"] and result["saves"]):
        raise RuntimeError("the playthrough did not win the game, or wrote no autosave")
    print(
        f"{result['saves']} autosaves, {len(result['collections'])} garbage collections, "
        f"the longest {max(result['collections'], default=0):.1f} ms"
    )
    return list(result["frames"].values())


def measure(make_project):
    script = (Path(__file__).parent / "game" / "frames.py").read_bytes()
    project = make_project(game_files() | {"frames.py": script})
    project.import_assets()
    rounds = [play(project) for _ in range(ROUNDS)]
    frames = [np.concatenate(floors) for floors in rounds]
    for name, figures, limit in (
        ("median", np.median(frames, axis=1), BUDGET),
        ("99th percentile", np.percentile(frames, 99, axis=1), BUDGET),
        ("the longest, autosaves included, beside 60 Hz", np.max(frames, axis=1), 1000 / 60),
    ):
        yield Row(f"a frame of the game, {name}", figures, limit, "ms", 1, headless=True)
