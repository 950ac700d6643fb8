"""Builds for macOS. They are checked here as far as files can be, but none has ever been run."""

import os
import plistlib
import shutil
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from packaging.tags import mac_platforms

from ..._setup import SetupError, Target, announce
from .. import copying, licences, runtime
from ..abi import OWN_VERSION, Abi
from ..build import Build
from .desktop import ONLY_ON_UNIX, ONLY_ON_WINDOWS, Desktop, plain_name, shown_name, write_settings

_RESOURCES = "Contents/Resources"
_PROCESSORS = {"arm64": 0x0100000C, "x86_64": 0x01000007}
_OF_THE_SYSTEM = ("/usr/lib/", "/System/")


class MacOS(Desktop):
    """An app, with a Python for each of its processors among its resources.

    The engine seals the app with a signature before an export ends, so it copies Python in itself.
    """

    name = "macos"
    title = "macOS"
    engine_names = ("macOS",)
    lacking = runtime.LEFT_OUT | ONLY_ON_WINDOWS
    own_modules = ONLY_ON_UNIX

    @classmethod
    def preset_options(cls, game: str) -> Mapping[str, str | bool | int]:
        ascii_name = plain_name(game.replace("_", " ").encode("ascii", "ignore").decode())
        return {
            "binary_format/architecture": "universal",
            "application/bundle_identifier": f"com.example.{ascii_name}",
            "codesign/codesign": 1,  # the engine's own, which needs no certificate
        }

    @classmethod
    def file_name(cls, stem: str, game: str, architecture: str) -> str:
        # A folder on Windows cannot say that a file is a program, and a zip can.
        suffix = "zip" if Target.host().system == "windows" else "app"
        return f"{stem or shown_name(game)}.{suffix}"

    @classmethod
    def template_to_fetch(cls, kind: str, architecture: str, engine: Path) -> str | None:
        return "macos.zip"

    @property
    def targets(self) -> list[Target]:
        names = _PROCESSORS if self.architecture == "universal" else [self.architecture]
        return [Target(f"macos-{name}") for name in names]

    def abi_of(self, target: Target) -> Abi:
        tags = tuple(mac_platforms((12, 0), target.architecture))
        machine = target.architecture
        return Abi(OWN_VERSION, tags, "darwin", "Darwin", machine, target is Target.host())

    def fill(self, build: Build) -> None:
        for target in self.targets:
            # The engine tries to sign every file in a folder whose name has no suffix.
            self.fill_home(build, target, build.stage / f"python.{target.architecture}")

    def copy_python(
        self, build: Build, python: runtime.Runtime, home: Path, local: copying.Files
    ) -> Iterable[Path]:
        dotted, processor = self.abi.dotted, python.target.architecture
        folder = home / "lib" / f"python{dotted}" / "lib-dynload"
        folder.mkdir(parents=True)
        libpython = f"libpython{dotted}.dylib"
        pending, taken = [libpython], {}
        for module in python.modules(build.order.standard):
            shutil.copy(module, folder)
            pending += _Binary.of(module, processor).on_search_path()
        # They are copied as they are, since any change would break their signatures.
        for name in pending:
            if name not in taken and (source := python.library(name)):
                taken[name] = source
                shutil.copy(source, home / "lib" / name)
                pending += _Binary.of(source, processor).on_search_path()
        python.copy_standard_library(home / "lib")
        write_settings(home, f"lib/{libpython}")
        _describe_as_bundle(home)
        binaries = [file for file in home.rglob("*") if file.suffix in (".so", ".dylib")]
        if faults := [fault for file in binaries for fault in _faults_of(file, processor, home)]:
            raise SetupError("\n".join(faults))
        return taken.values()

    def handed_over(self, build: Build) -> dict[Path, str]:
        notices = sorted((build.stage / licences.FOLDER).iterdir())
        homes = dict.fromkeys(sorted(build.stage.glob("python.*")), _RESOURCES)
        return homes | dict.fromkeys(notices, f"{_RESOURCES}/{licences.FOLDER}")

    def finish(self, build: Build) -> None:
        app = build.order.executable
        if not app.is_dir():  # an archive, of an app that the engine has already removed
            build.count({})
            announce("an archive cannot be started: built, never run")
            return
        about = plistlib.loads((app / "Contents" / "Info.plist").read_bytes())
        program = app / "Contents" / "MacOS" / about["CFBundleExecutable"]
        loader = app / "Contents" / "Frameworks" / self.libraries.loader.name
        build.count({"engine": program, "game": app / _RESOURCES / f"{program.name}.pck"})
        for target in self.targets:
            for file in (program, loader):
                if faults := list(_faults_of(file, target.architecture, app)):
                    raise SetupError("\n".join(faults))
        self.try_out(program)


class _Binary(NamedTuple):
    """One processor's part of a Mach-O file."""

    needed: list[str]
    search_paths: list[str]
    is_signed: bool

    @classmethod
    def of(cls, file: Path, processor: str) -> "_Binary":
        # Late, as every command imports this file.
        from macholib import mach_o  # type: ignore[import-untyped]
        from macholib.MachO import MachO  # type: ignore[import-untyped]

        try:
            headers = MachO(str(file), allow_unknown_load_commands=True).headers
        except ValueError:
            headers = []
        header = next((h for h in headers if h.header.cputype == _PROCESSORS[processor]), None)
        if header is None:
            raise SetupError(f"{file.name} has no code for macOS on {processor}.")

        def texts(*kinds: int) -> list[str]:
            found = (data for command, _, data in header.commands if command.cmd in kinds)
            return [os.fsdecode(data.partition(b"\0")[0]) for data in found]

        is_signed = any(each.cmd == mach_o.LC_CODE_SIGNATURE for each, _, _ in header.commands)
        needed = texts(mach_o.LC_LOAD_DYLIB, mach_o.LC_REEXPORT_DYLIB)
        return cls(needed, texts(mach_o.LC_RPATH), is_signed)

    def on_search_path(self) -> list[str]:
        return [name.removeprefix("@rpath/") for name in self.needed if name.startswith("@rpath/")]


def _faults_of(file: Path, processor: str, root: Path) -> Iterator[str]:
    """Why macOS would refuse to load it."""
    binary, shown = _Binary.of(file, processor), file.relative_to(root).as_posix()
    if processor == "arm64" and not binary.is_signed:
        yield f"{shown} has no signature, without which Apple's processors do not run it."
    for name in binary.needed:
        places = [name.replace("@rpath", folder) for folder in binary.search_paths] or [name]
        own = [place for place in places if place.startswith(("@loader_path", "@executable_path"))]
        is_there = any(
            (file.parent / place.partition("/")[2].lstrip("/")).is_file() for place in own
        )
        # The search paths of the binaries that load this one count too.
        is_there |= name.startswith("@rpath/") and any(root.rglob(name.rpartition("/")[2]))
        if not (is_there or any(place.startswith(_OF_THE_SYSTEM) for place in places)):
            yield f"{shown} needs {name}, which is neither in the build nor part of macOS."


def _describe_as_bundle(home: Path) -> None:
    """The engine takes a folder that it copies for a framework, and warns if this is missing."""
    about = {
        "CFBundleExecutable": "libgodot_python_core.dylib",
        "CFBundleIdentifier": "org.python.python",
        "CFBundleInfoDictionaryVersion": "6.0",
        "CFBundleName": "Python",
        "CFBundlePackageType": "BNDL",
        "CFBundleSupportedPlatforms": ["MacOSX"],
    }
    (home / "Resources").mkdir()
    (home / "Resources" / "Info.plist").write_bytes(plistlib.dumps(about))
