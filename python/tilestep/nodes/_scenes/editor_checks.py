"""What the editor plugin asks of the kit: checking saved files, and what a build must hold."""

from collections.abc import Iterator

from godot import FileAccess, Node, ProjectSettings, push_warning

from ..._check import examine, is_kit_yaml
from ...levels._internal import SUFFIXES, named_files, suffix_of
from ...world import DataError
from .._layers.level_file import FileNode, show_faults


def check_in_editor(path: str, scene: Node | None, *, is_named: bool) -> None:
    """Log a file's faults, unless it is other people's or a node of `scene` does that itself."""
    if suffix_of(path) in SUFFIXES:
        nodes = (scene, *scene.find_children("*", "", True, False)) if scene else ()
        if any(isinstance(node, FileNode) and node.file == path for node in nodes):
            return
    elif not (is_named or is_kit_yaml(path)):
        return
    try:
        show_faults((), examine(path)[1])
    except DataError as error:
        show_faults(error.faults, ())


def files_to_pack(level: str) -> Iterator[str]:
    """The files that a level names and that a build would not otherwise hold as they are."""
    try:
        named = named_files(level)
    except DataError as error:
        # A text that only looks like a level is no reason to complain.
        show_faults((), error.faults if suffix_of(level) in SUFFIXES else ())
        return
    for name in named:
        path = ProjectSettings.localize_path(ProjectSettings.globalize_path(name))
        if not FileAccess.file_exists(path):
            continue
        if not path.startswith("res://") or "/../" in path:
            push_warning(f"{level}:1: {name} is outside the project, so the build lacks it")
        elif FileAccess.file_exists(f"{path}.import") or _is_hidden(path):
            yield path


def _is_hidden(path: str) -> bool:
    parts = path.removeprefix("res://").split("/")
    folders = ("/".join(parts[:count]) for count in range(1, len(parts)))
    ignored = any(FileAccess.file_exists(f"res://{folder}/.gdignore") for folder in folders)
    return ignored or any(part.startswith(".") for part in parts)
