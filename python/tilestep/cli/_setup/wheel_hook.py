"""The build hook that puts the addons and all compiled code into the wheel. It is not installed."""

import importlib
import os
import re
import shutil
import sys
import sysconfig
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


def _setup_module(name: str) -> ModuleType:
    """Import a sibling without importing `tilestep`, whose dependencies a build lacks."""
    package = sys.modules.setdefault("_tilestep_setup", ModuleType("_tilestep_setup"))
    package.__path__ = [str(Path(__file__).parent)]
    return importlib.import_module(f"{package.__name__}.{name}")


@contextmanager
def _one_message() -> Iterator[None]:
    try:
        yield
    except _setup_module("steps").SetupError as error:
        sys.exit(f"tilestep: {error}")


class AddonsHook(BuildHookInterface[Any]):
    """Adds `tilestep/addons`, from which set-up copies the addons into a project.

    With `$TILESTEP_WHEEL_TARGET`, the wheel is for that target and has every target's libraries.
    Without it, the wheel is for this machine, and compiles the others when an export needs them.
    """

    def dependencies(self) -> list[str]:
        with _one_message():
            _setup_module("runtime").Runtime.of(Path(sys.executable))  # refuses an unfit Python
            needs_zig = _chosen_target() or not _setup_module("native").own_compiler()
        return [_setup_module("zig").REQUIREMENT] if needs_zig else []

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._staged = Path(tempfile.mkdtemp(prefix="tilestep-wheel-"))
        if version == "editable":  # set-up compiles a checkout, whenever its sources change
            return
        install, addons = _setup_module("install"), self._staged / "addons"
        left_out = shutil.ignore_patterns("__pycache__", "native", "bin")
        shutil.copytree(install.own_addons(), addons, ignore=left_out)
        for name, file in install.packaged_sources().items():
            build_data["force_include"][str(file)] = f"tilestep/{name}"
        with _one_message():
            add = _add_portable if _chosen_target() else _add_for_this_machine
            tag = add(addons / install.LIBRARIES, self._staged / "paths")
        for file in self._staged.rglob("*"):
            if file.is_file() and file.suffix != ".stamp":
                name = file.relative_to(self._staged).as_posix()
                build_data["force_include"][str(file)] = f"tilestep/{name}"
        build_data["pure_python"] = False
        build_data["tag"] = f"cp311-abi3-{tag}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        shutil.rmtree(self._staged)


def _chosen_target() -> str | None:
    return os.environ.get("TILESTEP_WHEEL_TARGET")


def _add_for_this_machine(libraries: Path, kit: Path) -> str:
    native, python = _setup_module("native"), Path(sys.executable)
    host = _setup_module("targets").Target.host()
    sources = _setup_module("install").binding_sources()
    native.build_libraries(sources, libraries / host.folder, python)
    native.build_kit_library(kit, python)
    return re.sub(r"[-.]", "_", sysconfig.get_platform())


def _add_portable(libraries: Path, kit: Path) -> str:
    native, targets = _setup_module("native"), _setup_module("targets").Target
    for target in targets:
        shutil.copytree(
            native.libraries_for(target).kit.parent, libraries / target.folder, dirs_exist_ok=True
        )
    chosen = targets(_chosen_target())
    kit.mkdir()
    shutil.copy(native.libraries_for(chosen).kit, kit)
    return str(_setup_module("zig").WHEEL_TAGS[chosen])
