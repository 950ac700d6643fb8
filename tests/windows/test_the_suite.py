"""The unit and engine tests, run by `run.py` in a checkout on Windows."""

import subprocess

import pytest

from harness import CHECKOUT
from harness.wine import windows_python

pytestmark = pytest.mark.thorough


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clone")
    listing = ("git", "ls-files", "-coz", "--exclude-standard")
    for name in subprocess.check_output(listing, cwd=CHECKOUT, text=True).split("\0"):
        if (CHECKOUT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes((CHECKOUT / name).read_bytes())
    return folder


@pytest.mark.parametrize("folder", ["tests/unit", "tests/engine"])
def test_they_pass_but_for_those_skipped_by_name(clone, wine, editor, folder):
    command = (windows_python(), "run.py", "test", "-q", folder)
    log = wine.run(*command, cwd=clone, env={"GODOT": editor}, timeout=4 * 3600).log
    print(log)
    assert " passed" in log.splitlines()[-1]
