"""The engine's files and scenes, installed for the rules when the kit is imported inside it.

It is apart from `nodes` since a script that uses only the rules should not wait for all of them.
"""

import errno
import importlib
from pathlib import Path
from types import ModuleType

from godot import FileAccess, ProjectSettings, error_string
from godot._project.importer import module_name  # type: ignore[import-untyped]

from ._data.files import PROJECT_PATH, Files, install_files
from .levels._internal import install_scene_source


class EngineFiles(Files):
    """Unlike the binding's `open`, it sees a loaded pack's file that replaces one on the disk."""

    def folder(self, scheme: str) -> Path | None:
        folder = Path(ProjectSettings.globalize_path(f"{scheme}://"))
        return folder if folder.is_absolute() else None

    def read(self, path: str, limit: int) -> bytes:
        file = FileAccess.open(PROJECT_PATH.sub(r"\1://\2", path), FileAccess.READ)
        if file is None:
            raise OSError(errno.EIO, error_string(FileAccess.get_open_error()))
        return bytes(file.get_buffer(min(file.get_length(), limit)))

    def is_file(self, path: str) -> bool:
        return bool(FileAccess.file_exists(path))

    def require_plain(self, path: str) -> None:
        """The engine opens nothing else."""

    def is_imported(self, path: str) -> bool:
        return self.is_file(f"{path}.import")


class EngineScenes:
    """Reads scenes in this process, and imports their rules as the binding does any script."""

    def read(self, path: str) -> object:
        from .nodes._internal import read_scene

        return read_scene(path)

    def module(self, script: str) -> ModuleType:
        return importlib.import_module(module_name(script))  # noqa: TID251 (the scene names it)


install_files(EngineFiles())
install_scene_source(EngineScenes())
