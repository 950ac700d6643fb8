"""All that a build holds besides the engine's own files. It is made apart, then moved in."""

import base64
import os
import re
import shutil
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path, PurePosixPath
from typing import Any, Self

from .._setup import SetupError, Target, announce
from . import bundles, copying, licences, runtime, wheels
from .abi import Abi
from .staging import LISTING, listed_in, new_folder, write_listing

KIT = "tilestep"
_LOOKS_BESIDE_MODULES = re.compile(rb"\b(__file__|pkgutil|importlib\b.*\bresources)\b")
# Data that the standard library looks for on the system, where a player's may have none.
_DATA_PACKAGES = {"certifi": runtime.USERS_OF_TLS, "tzdata": frozenset({"zoneinfo"})}


@dataclass(frozen=True, slots=True)
class Order:
    """What the editor's export plugin asks for, and what its survey of the project found."""

    root: Path
    executable: Path  # the file that the engine is about to write
    template: Path
    is_debug: bool
    is_official: bool  # whether the template is among those that the editor manages
    options: Mapping[str, Any]  # the preset's plain settings
    engine: licences.Part
    api: bytes  # the engine's API, as the binding reads it
    distributions: list[str]  # installed ones, with all that they require here
    absent: list[str]  # requirements that hold on the build's platform only
    folders: dict[str, Path]  # the kit, editable installs and loose modules
    standard: frozenset[str]  # the standard modules that are mentioned anywhere
    imports: list[str]  # of code other than its own, what the game surely imports
    plain_files: list[str]  # the project's scripts and data, by their paths in it

    @classmethod
    def from_json(cls, given: dict[str, Any]) -> Self:
        """As the plugin sends it."""
        typed: dict[str, Any] = {
            **{name: Path(given[name]) for name in ("root", "executable", "template")},
            "engine": licences.Part(*given["engine"]),
            "api": base64.b64decode(given["api"]),
            "folders": {name: Path(path) for name, path in given["folders"].items()},
            "standard": frozenset(given["standard"]),
        }
        return cls(**given | typed)


def size_of(path: Path) -> int:
    """Of a file or a whole folder. It is 0 for what is not there."""
    return sum(file.stat().st_size for file in (path, *path.rglob("*")) if file.is_file())


class Build:
    """A platform fills `stage`, which lies beside the executable until the `with` block ends."""

    def __init__(self, order: Order) -> None:
        self.order = order
        self.folder = order.executable.parent
        self._licences: dict[str, list[licences.Part]] = {"Godot": [order.engine]}
        self._sizes: dict[str, int] = {}

    def __enter__(self) -> Self:
        self.stage = new_folder(self.folder, ".export-")
        return self

    def __exit__(self, *error: object) -> None:
        shutil.rmtree(self.stage, ignore_errors=True)

    def add_game_packages(
        self, home: Path, abi: Abi, kit_library: Path | None, built_in: Iterable[str] = ()
    ) -> copying.Files:
        """Put in `home` what every Python needs in order to run the game, but for Python itself.

        That is the binding, the engine's API, the kit with `kit_library` in place of this
        machine's, and each package that is not `built_in`. Returns what was compiled on this
        machine and not for the platform, which only a native build may have.
        """
        order, site = self.order, home / "packages"
        addon = order.root / "addons" / "godot_python"
        announce("copying the binding")
        copying.copy(copying.files_of_folder("godot", addon / "godot"), site, abi.version)
        (home / "api-1.bin").write_bytes(order.api)
        (home / "imports.txt").write_text("\n".join(order.imports), encoding="utf-8")
        self._add_loose_files(home / "project")
        licence = {"Tilestep": (addon / "LICENSE").read_text(encoding="utf-8")}
        own = licences.Part("Tilestep", metadata.version(KIT), "the game's author", licence)
        self.credit("Tilestep", [own])

        local: copying.Files = {}
        data = [name for name, users in _DATA_PACKAGES.items() if users & order.standard]
        editable = [each.name for each in metadata.distributions() if _is_editable(each)]
        skipped = [KIT, *editable, *built_in]
        for each in wheels.for_build(order.distributions, [*order.absent, *data], abi, skipped):
            files = self.add_distribution(each, home, abi)
            local |= {} if wheels.fits(each, abi) else _compiled(files)
        for name, source in order.folders.items():
            files = copying.files_of_folder(name, source)
            if name == KIT:
                files = _with_library(files, kit_library)
            else:
                local |= _compiled_here(name, files, abi)
                self.credit(name, [licences.of_folder(name, source)])
            self._add(name, files, site, abi)
        return local

    def add_distribution(self, each: metadata.Distribution, home: Path, abi: Abi) -> copying.Files:
        """Put it among the packages in `home`, and credit it. Returns its files."""
        files = copying.files_of_distribution(each)
        self._add(each.name, files, home / "packages", abi)
        self.credit(each.name, [licences.of_distribution(each)])
        return files

    def credit(self, title: str, parts: Iterable[licences.Part]) -> None:
        """Have the licences of `parts` in the file `title`."""
        self._licences.setdefault(title, []).extend(parts)

    def write_licences(self) -> None:
        """Into the stage's `LICENSES/`."""
        licences.write(self.stage / licences.FOLDER, self._licences)

    def count(self, parts: Mapping[str, Path]) -> None:
        """Measure the build, before the stage is moved in.

        `parts` are what the engine wrote, and folders of the stage that are not Python's. The
        packages and the licences have their own lines, and the rest is Python.
        """
        parts = {**parts, "licences": self.stage / licences.FOLDER}
        packages = self._sizes
        sizes = {name: size_of(path) for name, path in parts.items()}
        staged = sum(sizes[name] for name, path in parts.items() if path.is_relative_to(self.stage))
        python = size_of(self.stage) - staged - sum(packages.values())
        notices = sizes.pop("licences")
        self._sizes = {**sizes, "Python": python, **packages, "licences": notices}

    def count_as(self, sizes: Mapping[str, int]) -> None:
        """In place of `count`, for a build whose parts are not files of their own."""
        self._sizes = dict(sizes)

    def move_in(self, written: Iterable[Path]) -> None:
        """Move the stage beside the files that the engine has `written`, over an earlier build."""
        folder = self.folder
        staged = [f.relative_to(self.stage) for f in self.stage.rglob("*") if f.is_file()]
        names = {*staged, LISTING, *(file.relative_to(folder) for file in written)}
        for name in listed_in(folder) - names:
            if len(name.parts) > 1:  # the program of another name is another build's
                (folder / name).unlink(missing_ok=True)
        for name in staged:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            os.replace(self.stage / name, folder / name)
        write_listing(folder, names)

    def announce_sizes(self) -> None:
        """`tilestep export` knows these lines by their unit, and prints them as its result."""
        for part, size in (self._sizes | {"total": sum(self._sizes.values())}).items():
            if size:
                announce(f"{part:<20}{size / 1e6:7.1f} MB")

    def _add(self, name: str, files: copying.Files, site: Path, abi: Abi) -> None:
        announce(f"copying {name}")
        copying.copy(files, site, abi.version)
        copies = (site / f"{file}c" if file.suffix == ".py" else site / file for file in files)
        self._sizes[name] = self._sizes.get(name, 0) + sum(map(size_of, copies))
        for package in bundles.PACKAGES & {file.parts[0] for file in files}:
            bundles.gather(site / package)

    def _add_loose_files(self, folder: Path) -> None:
        """`Path(__file__).parent` must be a real folder, which a pack cannot give."""
        root, names = self.order.root, self.order.plain_files
        scripts = ((root / name).read_bytes() for name in names if name.endswith(".py"))
        if any(map(_LOOKS_BESIDE_MODULES.search, scripts)):
            for name in names:
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(root / name, folder / name)


def _is_editable(distribution: metadata.Distribution) -> bool:
    return '"editable"' in (distribution.read_text("direct_url.json") or "")


def _compiled(files: copying.Files) -> copying.Files:
    return {name: file for name, file in files.items() if name.suffix in (".so", ".pyd")}


def _compiled_here(package: str, files: copying.Files, abi: Abi) -> copying.Files:
    if (compiled := _compiled(files)) and not abi.is_native:
        raise SetupError(
            f"{package} is installed from a working copy, and its {min(compiled).name} runs only "
            f"on this kind of machine. Install it from a wheel that exists for {abi.system} too."
        )
    return compiled


def _with_library(kit: copying.Files, library: Path | None) -> copying.Files:
    here = next((name for name in kit if name.name == Target.host().file_names.kit), None)
    others = {name: file for name, file in kit.items() if name not in _compiled(kit)}
    return others | (
        {PurePosixPath(here.parent, library.name): library} if here and library else {}
    )
