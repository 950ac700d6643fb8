"""The binding beside typed GDScript, in one headless engine: see docs/performance.md."""

import json
import shutil
import time
from pathlib import Path

import numpy as np

from harness.bench import Row

SCRIPTS = {file.name: file.read_bytes() for file in Path(__file__).with_name("binding").glob("*.*")}
TARGETS = {
    "an engine call": 1.5,
    "an engine call with arguments": 1.5,
    "a property, read and written": 1.5,
    "Vector2 arithmetic": 5,
    "a _process callback": 1.5,
}
FRAME_NS = 1e9 / 60
START_UP_BUDGET_MS = 150


def measure(make_project):
    project = make_project(SCRIPTS)
    log = project.run("--script", "res://race.py", timeout=600).log
    times = json.loads(log.partition("RESULTS ")[2].splitlines()[0])
    for name, target in TARGETS.items():
        yield Row(f"{name}, beside GDScript", *times[name], "ns", target, headless=True)
    ours, peer = (FRAME_NS / np.array(rounds) for rounds in times["bunnymark"])
    yield Row(
        "bunnymark, beside GDScript",
        ours,
        peer,
        "sprites",
        0.5,
        higher_is_better=True,
        headless=True,
    )
    yield _start_up(project, make_project({}))


def _start_up(with_binding, without):
    shutil.rmtree(without.path / "addons")
    shutil.rmtree(without.path / ".godot")
    without.write({"idle.gd": SCRIPTS["idle.gd"]})
    times = {with_binding: [], without: []}
    for _ in range(9):
        for project, taken in times.items():
            began = time.time()
            log = project.run("--script", "res://idle.gd", frames=1).log
            taken.append(1000 * (float(log.partition("STARTED ")[2].split()[0]) - began))
    ours, peer = times.values()
    target = round(float(1 + START_UP_BUDGET_MS / np.median(peer)), 3)
    return Row("start-up, beside the bare engine", ours, peer, "ms", target, headless=True)
