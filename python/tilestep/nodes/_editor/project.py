"""The project's files."""

import os
from collections.abc import Iterator

from godot import ProjectSettings


def files_ending(*suffixes: str) -> Iterator[str]:
    """Their `res://` paths, but for those in folders that the editor overlooks."""
    for folder, folders, names in os.walk(ProjectSettings.globalize_path("res://")):
        is_hidden = ".gdignore" in names
        folders[:] = [] if is_hidden else sorted(it for it in folders if not it.startswith("."))
        for name in () if is_hidden else sorted(names):
            if name.lower().endswith(suffixes):
                yield str(ProjectSettings.localize_path(os.path.join(folder, name)))
