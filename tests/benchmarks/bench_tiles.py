"""Ordinary dynamic tiles and static layers beside typed GDScript: see docs/performance.md."""

import json
from pathlib import Path

import numpy as np

from harness.bench import Row

SCRIPTS = {file.name: file.read_bytes() for file in Path(__file__).with_name("tiles").glob("*.*")}
KILOBYTE = 1024
# Two scenes that cost the same differ by up to this much from round to round.
NOISE = 1.1


def measure(make_project):
    project = make_project(SCRIPTS)

    def race(name):
        log = project.run("--script", "res://race.py", "--", name, timeout=300).log
        return np.array(json.loads(log.partition("RESULTS ")[2].splitlines()[0])[name])

    yield Row("1,000 dynamic tiles on plans", *race("free") * 1e3, "ms", 2, headless=True)
    name = "1,000 dynamic tiles on plans, colliding"
    yield Row(name, *race("colliding") * 1e3, "ms", 2, headless=True)
    name = "bare mover steps with one hook"
    yield Row(name, *1e-6 / race("bare"), "M/s", 0.5, higher_is_better=True)
    full, empty, nothing = race("rest") * 1e6
    yield Row("10,000 tiles at rest, beside none", full, empty, "µs", NOISE, headless=True)
    yield Row("10,000 tiles at rest, beside no world", full, nothing, "µs", NOISE, headless=True)
    yield Row("filling 512 x 512 cells", *race("fill") * 1e3, "ms", 1, headless=True)
    alone, in_python, in_engine = race("memory")
    yield Row("a dynamic tile at rest", alone, KILOBYTE, "bytes", 1)
    yield Row("a dynamic tile at rest, with its nodes", in_python + in_engine, KILOBYTE, "bytes", 1)
