"""`python3 run.py bench [NAME] [--json]`: run the benchmarks in tests/benchmarks.

A benchmark is a file `bench_NAME.py` with a generator `measure(make_project)` of `Row`s.
"""

import argparse
import json
import runpy
import sys
from contextlib import redirect_stdout
from dataclasses import dataclass

from harness import CHECKOUT
from harness.launcher import Launcher
from harness.projects import DrivenProject
from tilestep.cli._setup import SetupError, announce


@dataclass(frozen=True)
class Row:
    """One figure of ours beside its peer's, from the same run.

    `target` is the most that ours divided by the peer's may be, or with `higher_is_better` the
    least.
    """

    name: str
    ours: float
    peer: float
    unit: str
    target: float
    higher_is_better: bool = False

    def result(self):
        ratio = float(self.ours / self.peer)
        return {
            "name": self.name,
            "ours": float(self.ours),
            "peer": float(self.peer),
            "unit": self.unit,
            "ratio": ratio,
            "target": self.target,
            "met": ratio >= self.target if self.higher_is_better else ratio <= self.target,
        }


def _table(rows):
    lines = [("name", "ours", "peer", "unit", "ratio", "target", "met")]
    for row in rows:
        result = row.result()
        figures = (f"{row.ours:.4g}", f"{row.peer:.4g}", row.unit, f"{result['ratio']:.2f}")
        target = f"{'>=' if row.higher_is_better else '<='} {row.target:g}"
        lines.append((row.name, *figures, target, "yes" if result["met"] else "NO"))
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)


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
    rows = []
    with Launcher() as launcher, redirect_stdout(sys.stderr):

        def make_project(contents):
            return DrivenProject.create(launcher, launcher.new_folder(), contents)

        for name in [given.name] if given.name else files:
            announce(f"measuring {name}")
            rows += runpy.run_path(files[name])["measure"](make_project)
    if given.json:
        print(json.dumps([row.result() for row in rows], indent=2))
    elif rows:
        print(_table(rows))


if __name__ == "__main__":
    try:
        main()
    except SetupError as error:
        sys.exit(f"tilestep: {error}")
