"""Finds the saved world that instances a floor which is edited as a scene of its own."""

from godot import Node, ProjectSettings

from .edited import is_world
from .project_files import files_ending, files_named_by

_MOST_DEPTH = 8


def holder_of(root: Node) -> str:
    """The path of the outermost scene above `root` that is itself no part of a larger world."""
    path = str(root.scene_file_path)
    if not path or is_world(root):
        return ""
    main = str(ProjectSettings.get_setting("application/run/main_scene", ""))
    scenes = sorted(files_ending(".tscn", ".scn"), key=lambda it: it != main)
    holder = ""
    for _ in range(_MOST_DEPTH):
        found = next((it for it in scenes if (holder or path) in files_named_by(it)), None)
        if found is None:
            break
        holder = found
    return holder
