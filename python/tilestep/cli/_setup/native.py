"""Compile the binding's two C libraries, and the kit's one."""

import os
import shlex
import shutil
import sys
from pathlib import Path

from .runtime import Runtime
from .steps import SetupError, Stamp, announce, locked, run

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
    for part, name in LIBRARIES.items():
        headers = python if part == "core" else None
        _build([sources, sources / part], output / name, output / f".{part}.stamp", headers)


def build_pathfinder(sources: Path, output: Path, python: Path) -> Path:
    """Build the core of `tilestep.paths` in `output`, likewise, and return its file."""
    library = output / "_core.abi3.so"
    _build([sources], library, output / ".core.stamp", python)
    return library


def _build(folders: list[Path], library: Path, record: Path, python: Path | None) -> None:
    """Compile the last of `folders` unless `library` is current, which is told without waiting."""
    flags = [*_FLAGS, *shlex.split(os.environ.get("CFLAGS", ""))]
    headers = [file for folder in folders for file in folder.glob("*.h")]
    files = sorted([*headers, *folders[-1].glob("*.c")])
    inputs = (flags, [(file.name, file.read_bytes()) for file in files])
    stamp = Stamp(record)
    if stamp.matches(inputs) and library.exists():
        return
    with locked(folders[0]):
        if not (stamp.matches(inputs) and library.exists()):
            stamp.clear()
            _compile(folders, files, flags, library, python)
            stamp.record(inputs)


def _compile(
    folders: list[Path], files: list[Path], flags: list[str], library: Path, python: Path | None
) -> None:
    compiler = _find_compiler()
    if python:
        folders = [*folders, *Runtime.of(python).include_folders()]
    announce(f"compiling {library.name}")
    unfinished = library.with_name(f".{library.name}.part")
    warnings = run(
        *compiler,
        *flags,
        *(f"-I{folder}" for folder in folders),
        *(file for file in files if file.suffix == ".c"),
        *("-o", unfinished, "-ldl", "-lm"),
        failure=f"{library.name} did not compile:",
    )
    print(warnings, end="", file=sys.stderr)
    unfinished.replace(library)  # a running engine keeps the old file


def _find_compiler() -> list[str]:
    chosen = shlex.split(os.environ.get("CC", ""))
    for command in [chosen] if chosen else [["cc"], ["gcc"], ["clang"]]:
        if shutil.which(command[0]):
            return command
    raise SetupError(
        f"No C compiler was found{f' at CC={chosen[0]}' if chosen else ''}. Install one "
        "(on Debian or Ubuntu: apt-get install gcc libc6-dev) or set CC, and run this again."
    )
