"""Start a finished build once, to see that its Python runs. None of the game's own code does."""

import os
import subprocess
import tempfile
from pathlib import Path

from .._setup import SetupError, announce

_PASSED = "python check: passed"  # godot/_shipped.py prints this
_HOMES = ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "APPDATA", "LOCALAPPDATA")
_SECONDS = 300


def start_once(program: Path) -> None:
    """Raise unless the build starts Python and imports the packages that the game does."""
    announce("starting the build once")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        try:
            done = subprocess.run(
                [program, "--headless", "--quit-after", "2", "--", "--check-python"],
                cwd=home,
                env=os.environ | dict.fromkeys(_HOMES, home) | {"GODOT_SILENCE_ROOT_WARNING": "1"},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                errors="replace",
                timeout=_SECONDS,
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            raise SetupError(f"The build does not start: {error}") from None
    if done.returncode or _PASSED not in done.stdout:
        head = f"The build does not start as it should. It ended with status {done.returncode}:"
        raise SetupError("\n".join([head, *done.stdout.splitlines()[-30:]]))
