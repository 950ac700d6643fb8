"""The project's files."""

import os
from collections.abc import Iterator

from godot import ProjectSettings, ResourceLoader, ResourceUID


def files_ending(*suffixes: str) -> Iterator[str]:
    """Their `res://` paths, but for those in folders that the editor overlooks."""
    for folder, folders, names in os.walk(ProjectSettings.globalize_path("res://")):
        is_hidden = ".gdignore" in names
        folders[:] = [] if is_hidden else sorted(it for it in folders if not it.startswith("."))
        for name in () if is_hidden else sorted(names):
            if name.lower().endswith(suffixes):
                yield str(ProjectSettings.localize_path(os.path.join(folder, name)))


def files_named_by(scene: str) -> Iterator[str]:
    """The scenes and other resources that a saved scene needs."""
    for entry in ResourceLoader.get_dependencies(scene):
        # An id, if it has one, and last the path at which it was when the scene was saved.
        parts = str(entry).split("::")
        is_known = parts[0].startswith("uid://") and ResourceUID.has_id(
            ResourceUID.text_to_id(parts[0])
        )
        yield str(ResourceUID.ensure_path(parts[0])) if is_known else parts[-1]
