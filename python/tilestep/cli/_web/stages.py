"""The folders in which the web runtime is built, each filled once and kept in the user's cache."""

import shutil
from collections.abc import Callable
from pathlib import Path

from .._setup.steps import Stamp, announce, cache_folder, locked


def stage(name: str, inputs: object, fill: Callable[[Path], None], doing: str) -> Path:
    """Return the folder `name`, which `fill` fills unless it has done so with these `inputs`.

    A stage that was interrupted keeps its files, so that `make` and `ninja` go on where they
    stopped. One whose inputs have changed starts from nothing.
    """
    home = cache_folder() / "web" / name
    folder, begun, done = home / "files", Stamp(home / "begun.stamp"), Stamp(home / "done.stamp")
    inputs = (str(folder), inputs)  # makefiles and programs hold the folder's path
    if not done.matches(inputs):
        home.mkdir(parents=True, exist_ok=True)
        with locked(home):
            if not done.matches(inputs):
                announce(doing)
                done.clear()
                if not begun.matches(inputs):
                    shutil.rmtree(folder, ignore_errors=True)
                    folder.mkdir()
                    begun.record(inputs)
                fill(folder)
                done.record(inputs)
    return folder


def is_done(name: str) -> bool:
    """Whether the stage has run to its end, with whatever inputs."""
    stamp = cache_folder() / "web" / name / "done.stamp"
    return stamp.exists() and stamp.stat().st_size > 0
