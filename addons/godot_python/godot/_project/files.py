"""The project's files, by their `res://` paths, in a folder or in an exported game's pack."""

import errno
import os
import re
import sys
from functools import cache

from godot._api.singletons import singleton
from godot._objects.classes import engine_class

# In an exported game's `python/`: a copy of its scripts and data, if its code looks for files by
# where its modules are.
LOOSE_COPY = "project"


@cache
def project_folder() -> str:
    """With a slash at its end. Empty in an exported game that has only its pack."""
    loose = with_slashes(os.path.join(sys.prefix, LOOSE_COPY, ""))
    return _project_on_disk() or (loose if os.path.isdir(loose) else "")


@cache
def _project_on_disk() -> str:
    return str(singleton("ProjectSettings").globalize_path("res://"))


def localize(text: str) -> str:
    """The text, with the project's files named as the editor names them."""
    if not (folder := project_folder()):
        return text
    if os.sep == "/":
        return text.replace(folder, "res://")
    # On Windows a path may have both separators, and the drive's letter in either case.
    path = r"[/\\]".join(map(re.escape, folder.split("/"))) + r'([^\n":]*)'
    return re.sub(path, lambda found: f"res://{with_slashes(found[1])}", text, flags=re.IGNORECASE)


def with_slashes(path: str) -> str:
    """A path of this system, as the engine writes it."""
    return path.replace(os.sep, "/")


def real_path(path: str) -> str:
    """Where the file is on disk, for debuggers; its `res://` path if it is only in the pack."""
    real = path.replace("res://", project_folder(), 1)
    return real if os.path.isabs(real) and os.path.exists(real) else path


def is_file(path: str) -> bool:
    if not engine_class("FileAccess").file_exists(path):
        return False
    if _project_on_disk() or not path.startswith("res://"):
        return True
    # For what a pack lacks, `FileAccess` looks in the current folder, which may hold any code.
    return bool(engine_class("DirAccess").open("res://").file_exists(path))


def is_folder(path: str) -> bool:
    return bool(engine_class("DirAccess").dir_exists_absolute(path))


def names_in(folder: str) -> list[str]:
    access = engine_class("DirAccess")
    return sorted([*access.get_files_at(folder), *access.get_directories_at(folder)])


def read_bytes(path: str) -> bytes:
    if not is_file(path):
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), path)
    return bytes(engine_class("FileAccess").get_file_as_bytes(path))


def read_text(path: str) -> str:
    return read_bytes(path).decode("utf-8-sig")
