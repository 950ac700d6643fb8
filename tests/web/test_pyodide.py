"""The kit on 32 bits, as in a browser. See docs/web.md."""

import shutil

import pytest

from harness import CHECKOUT
from harness.pyodide import run_in_pyodide
from tilestep import load_recording, load_scene

pytestmark = pytest.mark.skipif(not shutil.which("npm"), reason="Pyodide needs Node.js and npm")

PLAYTHROUGH = CHECKOUT / "data" / "playthrough.replay"


def test_the_playthrough_ends_in_the_desktop_s_hash(checkout):
    load_scene(CHECKOUT / "scenes" / "dungeon.tscn")  # Pyodide has no engine to bake it with
    done = run_in_pyodide(
        "import tilestep\n"
        f"print(sys.maxsize, tilestep.replay(tilestep.load_recording({str(PLAYTHROUGH)!r})).hash())"
    )
    assert (done.stderr, done.stdout.split()) == (
        "",
        [str(2**31 - 1), load_recording(PLAYTHROUGH).hash],
    )
