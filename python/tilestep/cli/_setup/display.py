"""A virtual screen, for drawing on a machine that has no real one."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from . import debian
from .steps import SetupError, announce, cached


@dataclass(frozen=True, slots=True)
class Launch:
    """Arguments and environment variables that a program needs."""

    arguments: tuple[str, ...]
    environment: dict[str, str]


def find_xvfb() -> Launch:
    """How to start the system's Xvfb, or else one fetched into the user's cache."""
    if program := shutil.which("Xvfb"):
        return Launch((program,), {})
    try:
        prefix = cached("xvfb", _fetch)
    except SetupError as error:
        advice = "Xvfb was not found. Install it (the package is xvfb or xorg-x11-server-Xvfb)."
        raise SetupError(f"{advice}\n{error}") from None
    libraries = debian.library_folder(prefix)
    system_libraries = debian.library_folder(Path("/"))
    keymaps, locales = prefix / "usr/share/X11/xkb", prefix / "usr/share/X11/locale"
    return Launch(
        (str(prefix / "usr/bin/Xvfb"), *(("-xkbdir", str(keymaps)) if keymaps.exists() else ())),
        {
            "PATH": f"{prefix / 'usr/bin'}:{os.environ.get('PATH', os.defpath)}",
            # These libraries are of the system's own release, so child processes can use them.
            "LD_LIBRARY_PATH": f"{libraries}:{prefix / 'lib' / libraries.name}",
            "LIBGL_DRIVERS_PATH": f"{libraries / 'dri'}:{system_libraries / 'dri'}",
            **({"XLOCALEDIR": str(locales)} if locales.exists() else {}),
        },
    )


def _fetch(prefix: Path) -> None:
    announce(f"fetching Xvfb into {prefix}")
    debian.unpack(["--reinstall", "xvfb", "libgl1-mesa-dri"], prefix)
    # Xvfb runs its keymap compiler from a folder fixed at build time, and has no option to change
    # it. With that name made empty, it looks on the PATH.
    program = prefix / "usr" / "bin" / "Xvfb"
    program.write_bytes(program.read_bytes().replace(b"\0/usr/bin\0", b"\0\0usr/bin\0"))


@contextmanager
def virtual_display() -> Iterator[Launch]:
    """Run Xvfb on a free display number, and yield what makes the engine draw there."""
    xvfb = find_xvfb()
    options = ("-displayfd", "1", "-screen", "0", "1920x1080x24", "-nolisten", "tcp", "-noreset")
    with (
        tempfile.TemporaryFile("w+", errors="replace") as log,
        subprocess.Popen(
            [*xvfb.arguments, *options],
            env={**os.environ, **xvfb.environment},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=log,
            text=True,
        ) as server,
    ):
        try:
            number = server.stdout.readline().strip() if server.stdout else ""
            if not number:
                log.seek(0)
                raise SetupError(f"Xvfb did not start:\n{log.read().strip()}")
            drivers = ("--display-driver", "x11", "--audio-driver", "Dummy")
            renderer = ("--rendering-method", "gl_compatibility", "--rendering-driver", "opengl3")
            environment = {"DISPLAY": f":{number}"}
            if locales := xvfb.environment.get("XLOCALEDIR"):  # the system has no X11 at all
                environment["XLOCALEDIR"] = locales
            yield Launch((*drivers, *renderer, "--disable-vsync"), environment)
        finally:
            server.terminate()
