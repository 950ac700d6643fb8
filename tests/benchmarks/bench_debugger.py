"""What the debugger costs while no breakpoint is set: see docs/performance.md."""

import json
from pathlib import Path

from harness.bench import Row
from harness.debugger import debugging

FOLDER = Path(__file__).parent
MODULES, LINES = 100, 200


def measure(make_project):
    files = {f"python/part_{n}.py": "value = 1\n" * LINES for n in range(MODULES)}
    files["race.py"] = (FOLDER / "debugger" / "race.py").read_bytes()
    files["ticker.py"] = (FOLDER / "binding" / "ticker.py").read_bytes()
    with debugging(make_project(files), "--script", "res://race.py", fps=None, timeout=600) as game:
        game.wait_for_the_end()
    times = json.loads(game.log.partition("RESULTS ")[2].splitlines()[0])
    for name, sides in times.items():
        yield Row(f"the idle debugger, beside none: {name}", *sides, "ms", 1.02, headless=True)
