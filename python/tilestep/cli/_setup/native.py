"""The three C libraries of a target: found in a wheel, or compiled from their sources."""

import hashlib
import os
import shlex
import shutil
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from . import install, zig
from .runtime import Runtime
from .steps import SetupError, Stamp, announce, cached, locked, replace_file, run
from .targets import Target

_FLAGS = (
    "-std=gnu11",
    "-O2",
    "-fPIC",
    "-shared",
    "-fvisibility=hidden",
    "-ffp-contract=off",  # a fused multiply-add rounds differently, and would change a play's hash
    "-Wall",
    "-Wextra",
)
_SYSTEM_FILES = {"linux": "posix.c", "macos": "posix.c", "windows": "windows.c", "web": "web.c"}


@dataclass(frozen=True, slots=True)
class Libraries:
    """The files of one target: the binding's two, and the kit's `tilestep.paths._core`."""

    loader: Path
    core: Path
    kit: Path

    @classmethod
    def in_folder(cls, folder: Path, target: Target) -> "Libraries":
        """Where they are, or would be, in `folder`."""
        return cls(*(folder / name for name in target.file_names))


@dataclass(frozen=True, slots=True)
class _Sources:
    """What one library is compiled from."""

    name: str
    folders: tuple[Path, ...]
    system: str
    needs_python: bool = True

    def files(self, pattern: str) -> list[Path]:
        foreign = set(_SYSTEM_FILES.values()) - {_SYSTEM_FILES[self.system]}
        found = (file for folder in self.folders for file in sorted(folder.glob(pattern)))
        return [file for file in found if file.name not in foreign]

    def contents(self) -> list[tuple[str, bytes]]:
        return [(file.name, file.read_bytes()) for file in self.files("*.[ch]")]

    def arguments(self) -> list[str | Path]:
        return [*_FLAGS, *(f"-I{folder}" for folder in self.folders), *self.files("*.c")]


def libraries_for(target: Target) -> Libraries:
    """The libraries that run on every machine of `target`, with any supported Python.

    A released wheel has them all. Otherwise `ziglang` compiles them, into the user's cache.
    """
    binding = install.binding_sources()
    carried = Libraries.in_folder(install.own_addons() / install.LIBRARIES / target.folder, target)
    if install.is_from_wheel() and carried.kit.exists():
        return carried
    parts = [*_binding(binding, target), _kit(target)]
    inputs = (_FLAGS, Path(zig.__file__).read_bytes(), [part.contents() for part in parts])
    digest = hashlib.sha256(ascii(inputs).encode()).hexdigest()[:16]

    def fill(folder: Path) -> None:
        for part in parts:
            (folder / part.name).write_bytes(_compile_with_zig(part, target, Path(sys.executable)))

    return Libraries.in_folder(cached(f"libraries/{target.folder}-{digest}", fill), target)


def provide_libraries(root: Path, target: Target) -> Libraries:
    """`libraries_for(target)`, with a loader where the project's `.gdextension` expects one.

    The engine's exporter copies that file. This machine's own is left as set-up made it.
    """
    libraries = libraries_for(target)
    if target.folder != Target.host().folder:
        folder = root / "addons" / install.LIBRARIES / target.folder
        folder.mkdir(parents=True, exist_ok=True)
        for file in (libraries.loader, libraries.core):
            if file.parent != folder:
                shutil.copy(file, folder)
    return libraries


def build_libraries(sources: Path, output: Path, python: Path) -> None:
    """Build for this machine, in `output`, each library whose files in `sources` have changed.

    The core uses the limited API, so the headers of `python` give a library that serves every
    supported Python.
    """
    for part in _binding(sources, Target.host()):
        _build(part, output, python)


def build_kit_library(output: Path, python: Path) -> Path:
    """Build the kit's library in `output`, likewise, and return its file."""
    return _build(_kit(Target.host()), output, python)


def arguments_for_web(folders: Iterable[Path]) -> list[str | Path]:
    """The options and files with which Emscripten compiles the C in `folders` as one library."""
    return _Sources("", tuple(folders), "web").arguments()


def own_compiler() -> list[str] | None:
    """This machine's C compiler, or None where `ziglang` is to be used."""
    if Target.host().system != "linux":
        return None
    if chosen := shlex.split(os.environ.get("CC", "")):
        if not shutil.which(chosen[0]):
            raise SetupError(f"No C compiler was found at CC={chosen[0]}. Correct it, or unset it.")
        return chosen
    return next(([name] for name in ("cc", "gcc", "clang") if shutil.which(name)), None)


def _binding(sources: Path, target: Target) -> list[_Sources]:
    names, system = target.file_names, target.system
    return [
        _Sources(names.loader, (sources, sources / "loader"), system, needs_python=False),
        _Sources(names.core, (sources, sources / "core"), system),
    ]


def _kit(target: Target) -> _Sources:
    return _Sources(target.file_names.kit, tuple(install.kit_sources()), target.system)


def _build(sources: _Sources, output: Path, python: Path) -> Path:
    """Compile the library unless it is current, which is told without waiting."""
    flags = shlex.split(os.environ.get("CFLAGS", ""))
    inputs = (_FLAGS, flags, sources.contents())
    library, stamp = output / sources.name, Stamp(output / f".{sources.name}.stamp")
    if stamp.matches(inputs) and library.exists():
        return library
    with locked(library):
        if not (stamp.matches(inputs) and library.exists()):
            stamp.clear()
            unfinished = output / f".{library.name}.part"
            if compiler := own_compiler():
                _compile_here(sources, compiler, flags, unfinished, python)
            else:
                unfinished.write_bytes(_compile_with_zig(sources, Target.host(), python, *flags))
            replace_file(unfinished, library)
            stamp.record(inputs)
    return library


def _compile_here(
    sources: _Sources, compiler: list[str], flags: list[str], library: Path, python: Path
) -> None:
    headers = Runtime.of(python).include_folders() if sources.needs_python else []
    announce(f"compiling {sources.name}")
    warnings = run(
        *(*compiler, *sources.arguments(), "-flto=auto", "-fno-plt", *flags),
        *(f"-I{folder}" for folder in headers),
        *("-o", library, "-ldl", "-lm"),
        failure=f"{sources.name} did not compile:",
    )
    print(warnings, end="", file=sys.stderr)


def _compile_with_zig(sources: _Sources, target: Target, python: Path, *flags: str) -> bytes:
    headers = Runtime.of(python).include_folders()[0] if sources.needs_python else None
    announce(f"compiling {sources.name} for {target.folder}")
    return zig.compile_library(target, sources.name, [*sources.arguments(), *flags], headers)
