"""The unit and engine tests, run by `run.py` in a checkout on Windows."""

import subprocess

import pytest

from harness import CHECKOUT
from harness.windows_skips import reason_to_skip
from harness.wine import windows_python, windows_zig

pytestmark = pytest.mark.thorough


@pytest.fixture(scope="module")
def clone(tmp_path_factory, wine, editor):
    """A checkout that has been set up, as on a machine with no compiler."""
    folder = tmp_path_factory.mktemp("clone")
    listing = ("git", "ls-files", "-coz", "--exclude-standard")
    for name in subprocess.check_output(listing, cwd=CHECKOUT, text=True).split("\0"):
        if (CHECKOUT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes((CHECKOUT / name).read_bytes())
    env = {"GODOT": editor, "PYTHONPATH": windows_zig()}
    log = wine.run(windows_python(), "run.py", "setup", cwd=folder, env=env, timeout=3600).log
    assert "compiling _core.pyd for windows-x86_64" in log
    return folder


def parts():
    """The tests of each folder, so that a run of an hour reports as it goes and can be resumed."""
    found = {}
    for file in sorted(CHECKOUT.glob("tests/*/**/test_*.py")):
        path = file.relative_to(CHECKOUT)
        if path.parts[1] in ("unit", "engine") and not reason_to_skip(path.as_posix()):
            found.setdefault("-".join(path.parent.parts[1:]), []).append(path.as_posix())
    return [pytest.param(files, id=name) for name, files in found.items()]


@pytest.mark.parametrize("files", parts())
def test_they_pass_but_for_those_skipped_by_name(clone, wine, editor, files):
    command = (windows_python(), "run.py", "test", "-q", "-n0", *files)
    log = wine.run(*command, cwd=clone, env={"GODOT": editor}, timeout=3600).log
    print(log)
    assert " passed" in log.splitlines()[-1]
