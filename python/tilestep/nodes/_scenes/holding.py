"""Finds the saved world that instances a floor which is edited as a scene of its own."""

import os
from pathlib import Path

from godot import Node, ProjectSettings, ResourceLoader

from .edited import is_world

_MOST_DEPTH = 8


def holder_of(root: Node) -> str:
    """The path of the outermost scene above `root` that is itself no part of a larger world."""
    path = str(root.scene_file_path)
    if not path or is_world(root):
        return ""
    main = str(ProjectSettings.get_setting("application/run/main_scene", ""))
    scenes = sorted(_scenes(), key=lambda it: it != main)
    holder = ""
    for _ in range(_MOST_DEPTH):
        found = next((it for it in scenes if (holder or path) in _instanced(it)), None)
        if found is None:
            break
        holder = found
    return holder


def _instanced(scene: str) -> list[str]:
    return [entry.rpartition("::")[2] for entry in ResourceLoader.get_dependencies(scene)]


def _scenes() -> list[str]:
    root, found = Path(ProjectSettings.globalize_path("res://")), []
    for folder, folders, names in os.walk(root):
        is_hidden = ".gdignore" in names
        folders[:] = sorted(it for it in folders if not (is_hidden or it.startswith((".", "__"))))
        inside = Path(folder).relative_to(root)
        own = () if is_hidden else sorted(it for it in names if it.endswith((".tscn", ".scn")))
        found += [f"res://{(inside / it).as_posix()}" for it in own]
    return found
