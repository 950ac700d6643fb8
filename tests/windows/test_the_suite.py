"""The unit and engine tests, run by `run.py` in a checkout on Windows."""

import shutil
import subprocess

import pytest

from harness import CHECKOUT
from harness.windows_skips import reason_to_skip
from harness.wine import windows_python
from tilestep.cli._setup import Target, install, native
from tilestep.cli._setup.steps import Stamp

pytestmark = pytest.mark.thorough


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clone")
    listing = ("git", "ls-files", "-coz", "--exclude-standard")
    for name in subprocess.check_output(listing, cwd=CHECKOUT, text=True).split("\0"):
        if (CHECKOUT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes((CHECKOUT / name).read_bytes())
    _add_libraries(folder)
    return folder


def _add_libraries(clone):
    """Leave them as set-up would have: zig needs file locks that Wine lacks."""
    target = Target.WINDOWS_X86_64
    built = native.libraries_for(target).kit.parent
    binding = native._binding(install.binding_sources(), target)
    places = dict.fromkeys(binding, clone / "addons" / install.LIBRARIES / target.folder)
    for part, folder in (places | {native._kit(target): clone / "python/tilestep/paths"}).items():
        folder.mkdir(parents=True, exist_ok=True)
        shutil.copy(built / part.name, folder)
        Stamp(folder / f".{part.name}.stamp").record((native._FLAGS, [], part.contents()))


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
