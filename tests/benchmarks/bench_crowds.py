"""A crowd beside two kinds of GDScript, in one headless engine: see docs/performance.md."""

from pathlib import Path

import pytest

from harness.bench import Row
from harness.release_build import ReleaseBuild

SCRIPTS = {file.name: file.read_bytes() for file in Path(__file__).with_name("crowds").glob("*.*")}
SCRIPTS["walker.yaml"] = (Path(__file__).with_name("tiles") / "walker.yaml").read_bytes()


def measure(make_project):
    results = ReleaseBuild(make_project, SCRIPTS).results("res://race.py")
    told = {"headless": True, "release": True}
    _check_same_work(results)
    ms = {name: [each["ms"] for each in rounds] for name, rounds in results.items()}
    for count, peer, method, target in (
        (10_000, "packed.gd", "packed arrays and a shader", 1 / 5),
        (100_000, "packed.gd", "packed arrays and a shader", 1 / 8),
        (10_000, "sprites.gd", "sprites and tweens", 1 / 50),
    ):
        name = f"a crowd of {count:,} beside {method}"
        yield Row(name, ms[f"ours.py {count}"], ms[f"{peer} {count}"], "ms", target, **told)
    large, small = ms["ours.py 100000"], ms["ours.py 10000"]
    yield Row("a crowd of 100,000 beside one of 10,000", large, small, "ms", 12, **told)
    size = [each["bytes"] for each in results["ours.py 100000"]]
    yield Row("a crowd's member, beside its budget", size, 200, "bytes", 1, release=True)


def _check_same_work(results):
    share = results["packed.gd 100000"][0]["share"]
    for name, rounds in results.items():
        for each in rounds:
            assert each["cells"] == int(name.split()[1]), f"{name}: walkers share a cell"
            # A tween that is begun by another's end loses the rest of that frame.
            assert each["tries"] == pytest.approx(5, rel=0.1), (name, each)
            assert each["share"] == pytest.approx(share, abs=0.03), (name, each)
