"""The kit on 32 bits, as in a browser. See docs/testing.md."""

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


def test_the_kit_s_arrays_and_c_hold_on_32_bits():
    files = ("motion/test_crowd_saves", "levels/test_tiled_file", "paths/test_path_map")
    options = ["-q", "--noconftest", "--disable-plugin-autoload", "--capture=sys", "--tb=short"]
    options += ["-pno:cacheprovider", "-pno:faulthandler", "-Wignore::pytest.PytestConfigWarning"]
    too_slow, of_the_system = "hundred_thousand or any_wrong_byte", "pipe or before_it_is or JSON"
    options += ["-k", f"not ({too_slow} or {of_the_system})"]
    options += [f"tests/unit/{name}.py" for name in files]
    done = run_in_pyodide(
        "import pytest\n"
        "from harness.properties import make_repeatable\n"
        "make_repeatable()\n"
        f"assert pytest.main({options!r}) == 0"
    )
    assert done.returncode == 0, done.stdout + done.stderr
