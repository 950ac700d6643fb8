"""The binding beside typed GDScript and Python's own floor: see docs/performance.md."""

import time
from functools import partial
from pathlib import Path

import numpy as np

from harness.bench import Row
from harness.release_build import ReleaseBuild
from tilestep.cli._setup import announce

SCRIPTS = {file.name: file.read_bytes() for file in Path(__file__).with_name("binding").glob("*.*")}
BESIDE_GDSCRIPT = {
    "an engine call": 1.5,
    "an engine call with arguments": 1.5,
    "a property, read and written": 1.5,
    "Vector2 arithmetic": 5,
    "a _process callback": 1.5,
}
FLOORS = {
    "an engine call": "a call that does nothing",
    "Vector2 arithmetic": "the same sum on complex",
}
IMPORTS = {
    "importing tilestep and tilestep.nodes": "import tilestep, tilestep.nodes",
    "importing what a small game uses": (
        "from tilestep import DynamicTile, FaceDirection, Realm, SceneWorld, Steering, load_tiles;"
        "from tilestep.nodes import GridHistory, GridInput, GridLayer, GridLevel"
    ),
    "importing every name of the kit": "from tilestep import *; from tilestep.nodes import *",
}
FRAME_NS = 1e9 / 60
START_UP_BUDGET_MS, IMPORT_BUDGET_MS = 150, 80
STARTS = 5

row = partial(Row, headless=True, release=True)


def measure(make_project):
    build = ReleaseBuild(make_project, SCRIPTS)
    times = build.results("res://race.py")
    for name, floor in FLOORS.items():
        yield row(f"{name}, beside {floor}", times[name][0], times[name][2], "ns", 1.5)
    for name, target in BESIDE_GDSCRIPT.items():
        yield row(f"{name}, beside GDScript", *times[name][:2], "ns", target)
    ours, peer = (FRAME_NS / np.array(rounds) for rounds in times["bunnymark"])
    yield row("bunnymark, beside GDScript", ours, peer, "sprites", 0.5, higher_is_better=True)
    yield _start_up(build, build.without_python(make_project, {"idle.gd": SCRIPTS["idle.gd"]}))
    yield from _imports(build)


def _start_up(with_binding, without):
    times = {with_binding: [], without: []}
    for _ in range(STARTS):
        for build, taken in times.items():
            began = time.time()
            log = build.run("res://idle.gd", frames=2).log
            taken.append(1000 * (float(log.partition("STARTED ")[2].split()[0]) - began))
    ours, peer = times.values()
    target = round(float(1 + START_UP_BUDGET_MS / np.median(peer)), 3)
    return row("start-up, beside the bare engine", ours, peer, "ms", target)


def _imports(build):
    run = partial(build.results, "res://imports.py")
    rounds = np.array([[run(statements) for statements in IMPORTS.values()] for _ in range(STARTS)])
    for name, (numpy, kit, modules) in zip(IMPORTS, rounds.transpose(1, 2, 0), strict=True):
        announce(f"{name}: {modules[0]:.0f} modules, after {np.median(numpy):.0f} ms for numpy")
        yield Row(f"{name}, numpy aside", kit, IMPORT_BUDGET_MS, "ms", 1, release=True)
