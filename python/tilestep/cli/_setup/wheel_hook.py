"""The build hook that puts the addons and all compiled code into the wheel. It is not installed."""

import importlib
import shutil
import sys
import sysconfig
import tempfile
from pathlib import Path
from types import ModuleType
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


def _setup_module(name: str) -> ModuleType:
    """Import a sibling without importing `tilestep`, whose dependencies a build lacks."""
    package = sys.modules.setdefault("_tilestep_setup", ModuleType("_tilestep_setup"))
    package.__path__ = [str(Path(__file__).parent)]
    return importlib.import_module(f"{package.__name__}.{name}")


class AddonsHook(BuildHookInterface[Any]):
    """Adds `tilestep/addons`, from which set-up copies the addons into a project."""

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._staged = Path(tempfile.mkdtemp(prefix="tilestep-wheel-"))
        if version == "editable":  # set-up compiles a checkout, whenever its sources change
            return
        addons, staged_addons = Path(self.root, "addons"), self._staged / "addons"
        left_out = shutil.ignore_patterns("__pycache__", "native", "bin")
        shutil.copytree(addons, staged_addons, ignore=left_out)
        libraries = staged_addons / "godot_python" / "bin"
        native, python = _setup_module("native"), Path(sys.executable)
        try:
            native.build_libraries(addons / "godot_python" / "native", libraries, python)
            sources = Path(self.root, "python", "tilestep", "paths", "native")
            pathfinder = native.build_pathfinder(sources, self._staged, python)
        except _setup_module("steps").SetupError as error:
            sys.exit(f"tilestep: {error}")
        for stamp in libraries.glob(".*"):
            stamp.unlink()
        build_data["force_include"][str(staged_addons)] = "tilestep/addons"
        build_data["force_include"][str(pathfinder)] = f"tilestep/paths/{pathfinder.name}"
        build_data["pure_python"] = False
        build_data["tag"] = f"cp311-abi3-{sysconfig.get_platform().replace('-', '_')}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        shutil.rmtree(self._staged)
