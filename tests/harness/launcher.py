"""Start engines for tests and benchmarks, apart from the user's own settings and saved games."""

import os
import signal
import subprocess
import sys
import tempfile
from contextlib import ExitStack, suppress
from functools import cached_property
from pathlib import Path

from harness import CHECKOUT
from tilestep.cli._setup import prepare, virtual_display
from tilestep.cli._setup.display import Launch
from tilestep.cli._setup.steps import cache_folder

ON_WINDOWS = sys.platform == "win32"


class Launcher(ExitStack):
    """Sets up and starts what is asked for on first use, and ends it on `close()`."""

    @cached_property
    def engine(self):
        """The engine's path, with the checkout set up for it."""
        return prepare(CHECKOUT, import_assets=False).engine

    @cached_property
    def imported_checkout(self):
        """The checkout's folder, with its assets imported."""
        return prepare(CHECKOUT).root

    @cached_property
    def display(self):
        if ON_WINDOWS:  # on the desktop
            renderer = ("--rendering-method", "gl_compatibility", "--rendering-driver", "opengl3")
            return Launch((*renderer, "--audio-driver", "Dummy", "--disable-vsync"), {})
        return self.enter_context(virtual_display())

    @cached_property
    def _scratch(self):
        return self.enter_context(
            tempfile.TemporaryDirectory(prefix="tilestep-", ignore_cleanup_errors=True)
        )

    def new_folder(self):
        return Path(tempfile.mkdtemp(dir=self._scratch))

    def start(self, root, arguments, *, home, log, display=False, fps=60, env=None, build=None):
        """Start the engine on the project in `root`, with all that it prints going to `log`.

        The program of an exported `build` has its own project, and only works in `root`.
        """
        command = [build] if build else [self.engine, "--path", root]
        options = list(self.display.arguments) if display else ["--headless"]
        if fps:
            options += ["--fixed-fps", str(fps)]
        environment = {
            **os.environ,
            "GODOT_SILENCE_ROOT_WARNING": "1",
            "XDG_CONFIG_HOME": str(home / "config"),
            "XDG_DATA_HOME": str(home / "data"),
            "APPDATA": str(home / "data"),
            # An editor rewrites its help cache in place, while another worker's may be reading it.
            "XDG_CACHE_HOME": self._scratch,
            "LOCALAPPDATA": self._scratch,
            "TILESTEP_CACHE": str(cache_folder()),
            **(self.display.environment if display else {}),
            **(env or {}),
        }
        with open(log, "ab") as output:
            return subprocess.Popen(
                [*command, *options, *arguments],
                cwd=root,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                **({} if ON_WINDOWS else {"process_group": 0}),
            )


def finish(process, timeout):
    """Wait for the engine's exit code, or None if it hangs. Nothing that it started outlives it."""
    try:
        return process.wait(timeout)
    except subprocess.TimeoutExpired:
        return None
    finally:
        with suppress(ProcessLookupError):
            process.kill() if ON_WINDOWS else os.killpg(process.pid, signal.SIGKILL)
        process.wait()
