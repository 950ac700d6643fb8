"""The tile names in a project's TileSets, found without the engine."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ..._data.files import project_folder, read_file
from .._level.limits import MAX_FILE_BYTES

_CUSTOM_TEXT = re.compile(rb'/custom_data_\d+ = &?"([^"\n]+)"')


def painted_names(file: str) -> list[str]:
    """The texts in the custom data of the TileSets in a file's project, or else in its folder."""
    names: set[bytes] = set()
    with suppress(OSError):
        for resource in _resources_near(file):
            names.update(_CUSTOM_TEXT.findall(read_file(resource, MAX_FILE_BYTES)))
    return sorted(name.decode(errors="replace") for name in names)


def _resources_near(file: str) -> Iterator[Path]:
    above = (project_folder(),) if file.startswith("res:") else Path(file).resolve().parents
    root = next((folder for folder in above if (folder / "project.godot").is_file()), None)
    for folder, folders, names in os.walk(root or above[0]):
        hidden = root is None or ".gdignore" in names
        folders[:] = [] if hidden else [name for name in folders if not name.startswith(".")]
        paths = (Path(folder, name) for name in names if name.endswith((".tres", ".tscn")))
        yield from filter(Path.is_file, paths)
