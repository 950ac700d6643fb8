"""All that the kit does differently on each operating system."""

import os
import signal
import subprocess
import sys
from pathlib import Path
from typing import Any


def application_data_folder() -> Path:
    """Where the engine takes the user's data to belong. It reads these variables and no others."""
    if sys.platform == "win32":
        return Path(os.environ.get("APPDATA", "."))
    if sys.platform == "darwin":
        return Path.home() / "Library" / "Application Support"
    chosen = Path(os.environ.get("XDG_DATA_HOME", ""))
    return chosen if chosen.is_absolute() else Path.home() / ".local" / "share"


def engine_data_folder() -> Path:
    """The engine's own folder there, with its export templates and each project's `user://`."""
    return application_data_folder() / ("Godot" if sys.platform in ("win32", "darwin") else "godot")


def with_slashes(path: str | os.PathLike[str]) -> str:
    """A path with forward slashes between its parts, which every system takes."""
    return os.fspath(path).replace(os.sep, "/")


def end_with_children(process: "subprocess.Popen[Any]") -> None:
    """Kill a `tilestep` command that was started in a session of its own, and its engine."""
    if sys.platform == "win32":
        process.kill()  # the command has tied the engine's life to its own
    else:
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()
