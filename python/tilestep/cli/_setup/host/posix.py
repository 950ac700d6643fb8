"""Linux and macOS."""

import os
import re
import sys
from pathlib import Path
from typing import NoReturn

VENV_COMMANDS = "bin"
VENV_PYTHON = "bin/python"
VENV_PACKAGES = "lib/*/site-packages"
REPLACES_RUNNING_PROGRAMS = True

# pip starts a command with the full path of its Python, through sh if that path is awkward.
_FIXED_START = re.compile(
    rb"\A#!(?:/bin/sh\n'''exec' \"?/[^\n]*/bin/python[\d.]*\"? \"\$0\" \"\$@\"\n' '''"
    rb"|/[^\n]*/\.venv/bin/python[\d.]*)\n"
)
_MOVABLE_START = b"""#!/bin/sh
'''exec' "$(dirname -- "$(realpath -- "$0")")/python" "$0" "$@"
' '''
"""


def make_movable(command: Path) -> None:
    """Let a command that pip installed find the Python beside it, wherever the project goes."""
    with command.open("rb") as file:
        start = _FIXED_START.match(file.read(8192))
    if start:
        command.write_bytes(_MOVABLE_START + command.read_bytes()[start.end() :])


def libpython_names(version: str) -> tuple[str, ...]:
    """What the shared library of Python `version` may be called."""
    if sys.platform == "darwin":
        return f"libpython{version}.dylib", "Python"
    return (f"libpython{version}.so.1.0",)


def has_display() -> bool:
    """Whether this session has a screen to open a window on."""
    return sys.platform == "darwin" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))


def become(command: list[str]) -> NoReturn:
    """Run `command` in the place of this process, so that signals and the status are its own."""
    os.execv(command[0], command)


def prepare_output() -> None:
    """Nothing: the locale says how text is written."""


def expand_wildcards(names: list[str]) -> list[str]:
    """The names as they are: the shell has done this."""
    return names
