"""Compile the binding's two C libraries."""

import os
import shlex
import shutil
import sys
from pathlib import Path

from .runtime import Runtime
from .steps import SetupError, Stamp, announce, run

_FLAGS = (
    "-std=gnu11",
    "-O2",
    "-flto",
    "-fno-plt",
    "-fPIC",
    "-shared",
    "-fvisibility=hidden",
    "-Wall",
    "-Wextra",
)
LIBRARIES = {"loader": "libgodot_python.so", "core": "libgodot_python_core.so"}


def build_libraries(sources: Path, output: Path, python: Path) -> None:
    """Build in `output` each library whose files under `sources` have changed.

    The core uses the limited API and is not linked to libpython, so the headers of `python` give
    a library that serves every supported Python.
    """
    flags = [*_FLAGS, *shlex.split(os.environ.get("CFLAGS", ""))]
    for part, name in LIBRARIES.items():
        files = sorted([*sources.glob("*.h"), *(sources / part).glob("*.[ch]")])
        inputs = (flags, [(file.name, file.read_bytes()) for file in files])
        stamp = Stamp(output / f".{part}.stamp")
        if stamp.matches(inputs) and (output / name).exists():
            continue
        compiler = _find_compiler()
        folders = [sources, sources / part]
        if part == "core":
            folders += Runtime.of(python).include_folders()
        announce(f"compiling {name}")
        stamp.clear()
        unfinished = output / f".{name}.part"
        warnings = run(
            *compiler,
            *flags,
            *(f"-I{folder}" for folder in folders),
            *(file for file in files if file.suffix == ".c"),
            *("-o", unfinished, "-ldl", "-lm"),
            failure=f"{name} did not compile:",
        )
        print(warnings, end="", file=sys.stderr)
        unfinished.replace(output / name)  # a running engine keeps the old file
        stamp.record(inputs)


def _find_compiler() -> list[str]:
    chosen = shlex.split(os.environ.get("CC", ""))
    for command in [chosen] if chosen else [["cc"], ["gcc"], ["clang"]]:
        if shutil.which(command[0]):
            return command
    raise SetupError(
        f"No C compiler was found{f' at CC={chosen[0]}' if chosen else ''}. Install one "
        "(on Debian or Ubuntu: apt-get install gcc libc6-dev) or set CC, and run this again."
    )
