"""Linux's binaries: which libraries they need, and making them find those in a build."""

import os
import re
import shlex
import shutil
import subprocess
from collections.abc import Iterable
from pathlib import Path

from godot._export.messages import ExportError

_C_LIBRARY = re.compile(r"(ld-linux.*|lib(c|m|mvec|dl|rt|util|pthread|resolv|anl))\.so")
# Every desktop has these, and its graphics driver may need a newer one than ours.
_COMPILER_LIBRARY = re.compile(r"lib(stdc\+\+|gcc_s)\.so")


def run(*command: str | Path) -> str:
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode:
        raise ExportError(f"{Path(command[0]).name} failed: {(done.stderr or done.stdout).strip()}")
    return done.stdout


def is_binary(file: Path) -> bool:
    with file.open("rb") as content:
        return content.read(4) == b"\x7fELF"


def is_part_of_any_system(name: str) -> bool:
    return bool(_C_LIBRARY.match(name) or _COMPILER_LIBRARY.match(name))


def libraries_of(binaries: Iterable[Path], loader: Path | None = None) -> dict[str, Path]:
    """Every library that they load, directly or not, by the name that they ask for."""
    listing = run(*((loader, "--list") if loader else ("ldd",)), *binaries)
    if missing := re.search(r"^\s+(\S+) => not found", listing, re.MULTILINE):
        raise ExportError(f"{missing[1]} is needed by what is exported, but is not installed")
    found = re.findall(r"^\s+([^/\s]+) => (/.*) \(0x", listing, re.MULTILINE)
    return {name: Path(path) for name, path in found}


def strip(binaries: Iterable[Path]) -> bool:
    """Drop debugging symbols, which can be most of a self-built Python. False without binutils."""
    tool = shutil.which("strip")
    if tool:
        run(tool, "--strip-unneeded", *binaries)
    return tool is not None


class Patchelf:
    """The one beside a template that set-up fetched, else the system's."""

    def __init__(self, template: Path) -> None:
        prefix = template.parent.parent
        libraries = prefix / "lib" / f"{os.uname().machine}-linux-gnu"
        loader = next(libraries.glob("ld-linux*.so.*"), None)
        if loader and (own := template.with_name("patchelf")).exists():
            self._command: tuple[str | Path, ...] = (loader, "--library-path", libraries, own)
        elif installed := shutil.which("patchelf"):
            self._command = (installed,)
        else:
            raise ExportError("this template needs its libraries carried: install patchelf")

    def __call__(self, *arguments: str | Path) -> str:
        return run(*self._command, *arguments).strip()


def launcher(program: str) -> str:
    """The kernel looks for a program's loader from the current folder, so start in the build's."""
    return (
        "#!/bin/sh\n"
        'launcher=$(command -p readlink -f -- "$0")\n'
        f'cd "${{launcher%/*}}/" && exec "$PWD"/{shlex.quote(program)} "$@"\n'
    )
