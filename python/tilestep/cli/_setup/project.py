"""The steps of set-up, in order, for one Godot project."""

import os
import sys
from dataclasses import dataclass
from pathlib import Path

from ..._data.files import project_folder
from . import assets, environment, install, stubs
from .engine import dump_api, find_engine
from .host import host
from .native import build_kit_library, build_libraries
from .runtime import Runtime
from .steps import SetupError, Stamp, announce, identity, locked
from .targets import Target

_EXTENSION = "res://addons/godot_python/godot_python.gdextension"


@dataclass(frozen=True, slots=True)
class Project:
    """A project that is ready to run, and the engine that runs it."""

    root: Path
    engine: Path

    def command(self, *arguments: str) -> list[str]:
        """The command that starts the engine on this project."""
        return [str(self.engine), "--path", str(self.root), *arguments]


def find_project() -> Path:
    """The folder in `$TILESTEP_PROJECT`, else the nearest with a `project.godot`, from here up."""
    try:
        return project_folder()
    except FileNotFoundError as error:
        raise SetupError(f"{error.strerror}. Run this in a Godot project.") from None


def prepare(root: Path, *, import_assets: bool = True, upgrade: bool = False) -> Project:
    """Do whatever the project in `root` still needs in order to run Python scripts.

    With `upgrade`, its addons and kit become this installation's, whatever they were.
    """
    venv = root / ".venv"
    _build_binding(install.own_addons(), Path(sys.executable))
    build_kit()
    with locked(root):
        if upgrade:
            install.replace_addons(root)
        is_current = install.provide_addons(root, has_kit=environment.has_kit(venv))
        environment.provide_environment(root, update_kit=is_current, replace_kit=upgrade)
        _build_binding(root / "addons", venv / host.VENV_PYTHON)
        engine = find_engine(root)
        _describe_runtime(venv)
        _describe_engine(venv, engine)
        stubs.write_if_stale(venv, engine)
        register_extension(root)
        if import_assets:
            assets.import_if_stale(engine, root)
    return Project(root, engine)


def register_extension(root: Path) -> None:
    """List the binding where a game looks for extensions, so that even a first start has it."""
    listing = root / ".godot" / "extension_list.cfg"
    listed = listing.read_text(encoding="utf-8").splitlines() if listing.exists() else []
    if _EXTENSION not in listed:
        listing.parent.mkdir(exist_ok=True)
        listing.write_text("\n".join([*listed, _EXTENSION, ""]), "utf-8", newline="\n")


def _build_binding(addons: Path, python: Path) -> None:
    addon = addons / "godot_python"
    if (addon / "native").exists():  # an addon from a wheel has its libraries instead
        build_libraries(addon / "native", addon / "bin" / Target.host().folder, python)


def build_kit() -> None:
    """Bring the kit's C library up to date, which rules need with or without the engine."""
    if not install.is_from_wheel():
        build_kit_library(install.PACKAGE / "paths", Path(sys.executable))


def _describe_runtime(venv: Path) -> None:
    settings = venv / "godot_python" / "runtime.cfg"
    runtime = Runtime.of(venv / host.VENV_PYTHON)
    text = os.fsencode(f"libpython={runtime.libpython()}\n")
    if not settings.exists() or settings.read_bytes() != text:
        settings.parent.mkdir(exist_ok=True)
        settings.write_bytes(text)
    runtime.isolate_modules(settings.parent)


def _describe_engine(venv: Path, engine: Path) -> None:
    folder = venv / "godot_python"
    stamp = Stamp(folder / "engine.stamp")
    if not (stamp.matches(identity(engine)) and (folder / "extension_api.json").exists()):
        stamp.clear()
        announce("reading the engine's API")
        dump_api(engine, folder)
        stamp.record(identity(engine))
