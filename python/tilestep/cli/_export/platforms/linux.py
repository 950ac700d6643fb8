"""Builds for Linux."""

import shutil
from collections.abc import Iterable, Mapping
from pathlib import Path

from ..._setup import Target, announce, elf
from .. import copying, licences, runtime
from ..abi import OWN_VERSION, Abi
from ..build import Build
from . import engine_libraries
from .desktop import ONLY_ON_UNIX, ONLY_ON_WINDOWS, Desktop, plain_name, write_settings

_OLDEST_GLIBC = 28  # as for Godot's own templates
_OLD_TAGS = ("manylinux2014", "manylinux2010", "manylinux1")


class Linux(Desktop):
    """A program, its pack, and `python/`."""

    name = "linux"
    title = "Linux"
    engine_names = ("Linux", "Linux/X11")  # the second is its name before Godot 4.3
    lacking = runtime.LEFT_OUT | ONLY_ON_WINDOWS
    own_modules = ONLY_ON_UNIX

    _engine_libraries: Mapping[str, Path] = {}

    @classmethod
    def preset_options(cls, game: str) -> Mapping[str, str | bool | int]:
        host = Target.host()
        architecture = host.architecture if host.system == cls.name else "x86_64"
        return {"binary_format/embed_pck": False, "binary_format/architecture": architecture}

    @classmethod
    def file_name(cls, stem: str, game: str, architecture: str) -> str:
        return f"{stem or plain_name(game)}.{architecture or 'x86_64'}"

    @classmethod
    def template_to_fetch(cls, kind: str, architecture: str, engine: Path) -> str | None:
        architecture = architecture or "x86_64"
        has_debians = engine.with_name(f"godot-template-{kind}").exists()
        if has_debians and architecture == Target.host().architecture:
            return None
        is_known = architecture in ("x86_64", "arm64")
        return f"linux_{kind}.{architecture}" if is_known else None

    def abi_of(self, target: Target) -> Abi:
        machine = target.architecture.replace("arm64", "aarch64")
        names = [*(f"manylinux_2_{minor}" for minor in range(_OLDEST_GLIBC, 4, -1)), *_OLD_TAGS]
        tags = tuple(f"{name}_{machine}" for name in names)
        return Abi(OWN_VERSION, tags, "linux", "Linux", machine, target is Target.host())

    def fill(self, build: Build) -> None:
        if not build.order.is_official and engine_libraries.are_needed(build.order.template):
            announce("copying the engine's libraries")
            self._engine_libraries = engine_libraries.carry(build.order, build.stage)
            build.credit("Engine libraries", licences.of_system_libraries(self._engine_libraries))
        super().fill(build)

    def copy_python(
        self, build: Build, python: runtime.Runtime, home: Path, local: copying.Files
    ) -> Iterable[Path]:
        dotted = self.abi.dotted
        modules = python.modules(build.order.standard)
        folder = home / "lib" / f"python{dotted}" / "lib-dynload"
        libraries = elf.copy_with_private_libraries(modules, folder, python.library)
        libpython = f"libpython{dotted}.so.1.0"
        source = python.library(libpython)
        assert source is not None
        (home / "lib" / libpython).write_bytes(elf.stripped(source.read_bytes()))
        python.copy_standard_library(home / "lib")
        write_settings(home, f"lib/{libpython}", self._carry_for(local, build, home))
        return libraries

    def finish(self, build: Build) -> None:
        executable = build.order.executable
        pack, loader = executable.with_suffix(".pck"), build.folder / self.libraries.loader.name
        # The engine took the project's, which may be compiled for this machine's C library.
        shutil.copyfile(self.libraries.loader, loader)
        carried = build.stage / engine_libraries.FOLDER
        build.count({"engine": executable, "engine's libraries": carried, "game": pack})
        written = [executable, loader, *filter(Path.exists, [pack])]
        if self._engine_libraries:
            written.append(engine_libraries.relocate(build.order.template, executable))
        build.move_in(written)
        self.try_out(executable)

    def _carry_for(self, local: copying.Files, build: Build, home: Path) -> list[str]:
        """Copy the system's libraries that those modules need. Returns them in loading order."""
        if not local:
            return []
        own = tuple({file.parents[len(name.parts) - 1].resolve() for name, file in local.items()})
        needed = {
            name: path
            for name, path in engine_libraries.loaded_by(local.values()).items()
            if name not in self._engine_libraries
            and not elf.is_part_of_any_system(name)
            and not name.startswith("libpython")
            and not any(path.resolve().is_relative_to(site) for site in own)
        }
        for name, path in needed.items():
            shutil.copyfile(path, home / name)
        build.credit("Python", licences.of_system_libraries(needed))
        # Each is opened after those that it needs, which are then found by their names.
        return sorted(needed, key=lambda name: len(engine_libraries.loaded_by([needed[name]])))
