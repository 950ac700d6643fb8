"""Builds for Windows."""

import re
import shutil
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from ..._setup import SetupError, Target, announce
from .. import copying, runtime
from ..abi import OWN_VERSION, Abi
from ..build import Build
from .desktop import ONLY_ON_UNIX, ONLY_ON_WINDOWS, Desktop, shown_name, write_settings

# A machine with nothing installed lacks these, though most developers' machines have them.
_NOT_PART_OF_WINDOWS = re.compile(r"(vcruntime|msvcp|vcomp|concrt)1\d\d|python\d|lib")
_IMPORTS = 1  # among the directories of a PE file
_WITHOUT_CONSOLE = 2  # as its subsystem


class Windows(Desktop):
    """A program, its pack, and `python/`, laid out as python.org's embeddable package is."""

    name = "windows"
    title = "Windows"
    engine_names = ("Windows Desktop",)
    lacking = runtime.LEFT_OUT | ONLY_ON_UNIX
    own_modules = ONLY_ON_WINDOWS

    @classmethod
    def preset_options(cls, game: str) -> Mapping[str, str | bool | int]:
        return {"binary_format/embed_pck": False, "binary_format/architecture": "x86_64"}

    @classmethod
    def file_name(cls, stem: str, game: str, architecture: str) -> str:
        return f"{stem or shown_name(game)}.exe"

    @classmethod
    def template_to_fetch(cls, kind: str, architecture: str, engine: Path) -> str | None:
        return f"windows_{kind}_x86_64.exe" if architecture in ("", "x86_64") else None

    def abi_of(self, target: Target) -> Abi:
        return Abi(
            OWN_VERSION, ("win_amd64",), "win32", "Windows", "AMD64", target is Target.host()
        )

    def fill(self, build: Build) -> None:
        if _parsed(build.order.template).OPTIONAL_HEADER.Subsystem != _WITHOUT_CONSOLE:
            announce(f"{build.order.template.name} is made for a console, so the game opens one")
        super().fill(build)

    def copy_python(
        self, build: Build, python: runtime.Runtime, home: Path, local: copying.Files
    ) -> Iterable[Path]:
        libpython = "python{}{}.dll".format(*python.version)
        in_packages = [f for f in (home / "packages").rglob("*") if f.suffix in (".pyd", ".dll")]
        (home / "DLLs").mkdir()
        modules = python.modules(build.order.standard)
        for module in modules:
            shutil.copy(module, home / "DLLs")
        # Windows looks for a library among those that are loaded, then beside the one that asks.
        taken: dict[str, Path] = {}
        _take([libpython, "python3.dll"], python, home, taken)
        brought = {file.name.lower() for file in in_packages}
        preloaded: list[str] = []
        for file in in_packages:
            names = [name for name in _needed_by(file) if name not in brought]
            preloaded += _take(names, python, home, taken, file.relative_to(home / "packages"))
        _take([name for file in modules for name in _needed_by(file)], python, home / "DLLs", taken)
        python.copy_standard_library(home)
        write_settings(home, libpython, preloaded)
        return taken.values()

    def finish(self, build: Build) -> None:
        program = build.order.executable  # with its pack inside, it is still called NAME.tmp
        final = program.with_suffix(".exe") if program.suffix == ".tmp" else program
        pack, console = program.with_suffix(".pck"), program.with_suffix(".console.exe")
        build.count({"engine": program, "game": pack})
        loader = build.folder / self.libraries.loader.name
        build.move_in([final, loader, *filter(Path.exists, [pack, console])])
        self.try_out(program)


def _take(
    names: Iterable[str],
    python: runtime.Runtime,
    folder: Path,
    taken: dict[str, Path],
    needed_by: Path | None = None,
) -> list[str]:
    """Copy those libraries that `python` has, and what they need. Returns the new ones."""
    new = []
    for name in names:
        if name in taken:
            continue
        if source := python.library(name):
            taken[name] = source
            new += [*_take(_needed_by(source), python, folder, taken, source), name]
            shutil.copyfile(source, folder / name)
        elif _NOT_PART_OF_WINDOWS.match(name):
            raise SetupError(f"{needed_by or 'Python'} needs {name}, which no player would have.")
    return new


def _needed_by(file: Path) -> list[str]:
    image = _parsed(file)
    image.parse_data_directories([_IMPORTS], import_dllnames_only=True)
    return [entry.dll.decode().lower() for entry in getattr(image, "DIRECTORY_ENTRY_IMPORT", ())]


def _parsed(file: Path) -> Any:
    # Late, as every command imports this file.
    import pefile  # type: ignore[import-untyped]

    try:
        return pefile.PE(data=file.read_bytes(), fast_load=True)
    except pefile.PEFormatError:
        raise SetupError(f"{file.name} is damaged, or is not for Windows.") from None
