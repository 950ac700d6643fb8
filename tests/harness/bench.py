"""`python3 run.py bench [NAME] [--json]`: run the benchmarks in tests/benchmarks.

A benchmark is a file `bench_NAME.py` with a generator `measure(make_project)` of `Row`s.
"""

import argparse
import json
import runpy
import sys
import time
import traceback
from collections.abc import Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass

import numpy as np
import pytest

from harness import CHECKOUT
from harness.launcher import Launcher
from harness.projects import DrivenProject
from tilestep.cli._setup import SetupError, announce, build_kit

LEGEND = (
    "Each figure is the median of its rounds; the spread is from their lowest to their highest."
)


@dataclass(frozen=True)
class Row:
    """One figure of ours beside its peer's, from the same run.

    Each side is a list with a figure for each round, or one number if it does not vary, such as a
    budget or a size. `target` is the most that our median divided by the peer's may be, or with
    `higher_is_better` the least. A row says in its name if it is from a `release` build (see
    `harness.release_build`), and if it is `headless` and so leaves drawing out.
    """

    name: str
    ours: float | Sequence[float]
    peer: float | Sequence[float]
    unit: str
    target: float
    higher_is_better: bool = False
    headless: bool = False
    release: bool = False

    def result(self):
        if not all(np.size(side) and np.isfinite(side).all() for side in (self.ours, self.peer)):
            raise ValueError(f"{self.name}: a side has no rounds, or one that is not finite")
        ours, peer = float(np.median(self.ours)), float(np.median(self.peer))
        ratio = ours / peer
        notes = ["release build"] * self.release + ["drawing left out"] * self.headless
        return {
            "name": f"{self.name} ({', '.join(notes)})" if notes else self.name,
            "ours": ours,
            "peer": peer,
            "unit": self.unit,
            "ratio": ratio,
            "target": self.target,
            "met": ratio >= self.target if self.higher_is_better else ratio <= self.target,
            "spread": {"ours": _spread(self.ours), "peer": _spread(self.peer)},
        }


def _spread(rounds):
    return [float(np.min(rounds)), float(np.max(rounds))] if np.size(rounds) > 1 else None


def _figure(number):
    return f"{number:,.0f}" if abs(number) >= 100 else f"{number:.3g}"


def _table(rows):
    lines = [("name", "ours", "spread", "peer", "spread", "unit", "ratio", "target", "met")]
    for row in rows:
        result, figures = row.result(), []
        for side, spread in result["spread"].items():
            figures += _figure(result[side]), "..".join(map(_figure, spread)) if spread else "-"
        target = f"{'>=' if row.higher_is_better else '<='} {row.target:g}"
        verdict = _figure(result["ratio"]), target, "yes" if result["met"] else "NO"
        lines.append((result["name"], *figures, row.unit, *verdict))
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)


def _measure(files):
    """All rows, also those that a benchmark gave before it failed, and the names that failed."""
    rows, failed = [], []
    with Launcher() as launcher, redirect_stdout(sys.stderr):

        def make_project(contents):
            return DrivenProject.create(launcher, launcher.new_folder(), contents)

        for name, file in files.items():
            announce(f"measuring {name}")
            began = time.monotonic()
            try:
                for row in runpy.run_path(file)["measure"](make_project):
                    row.result()  # so that a row without a ratio fails its own benchmark only
                    rows.append(row)
            except SetupError:
                raise
            except (Exception, SystemExit, pytest.fail.Exception):
                traceback.print_exc()
                failed.append(name)
            announce(f"{name} took {time.monotonic() - began:.0f} s")
    return rows, failed


def main(arguments=None, folder=CHECKOUT / "tests" / "benchmarks"):
    files = {file.stem.removeprefix("bench_"): file for file in sorted(folder.glob("bench_*.py"))}
    parser = argparse.ArgumentParser(prog="run.py bench", description="Run the benchmarks.")
    parser.add_argument("name", nargs="?", metavar="NAME", help="run only this one")
    parser.add_argument("--json", action="store_true", help="print the rows as JSON")
    given = parser.parse_args(arguments)
    if given.name and given.name not in files:
        parser.error(
            f"no benchmark is called {given.name}; there are: {', '.join(files) or 'none'}"
        )
    if not files:
        announce(f"there are no benchmarks in {folder}")
    rows, failed = _measure({given.name: files[given.name]} if given.name else files)
    if given.json:
        print(json.dumps([row.result() for row in rows], indent=2))
    elif rows:
        print(_table(rows), LEGEND, sep="\n\n")
    if failed:
        sys.exit(f"tilestep: these benchmarks failed, and lack rows: {', '.join(failed)}")


if __name__ == "__main__":
    try:
        build_kit()
        main()
    except SetupError as error:
        sys.exit(f"tilestep: {error}")
