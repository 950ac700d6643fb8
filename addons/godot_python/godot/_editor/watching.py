"""Notices the project's Python files changing on disk.

The engine looks only when its window gains the focus, and tells a running game only of the edited
scene's scripts, in external-editor mode. Saving elsewhere and turning to the game gets neither.
"""

import os
from collections.abc import Iterator
from typing import Any

from godot._api.singletons import singleton
from godot._project import files

_stamps: dict[str, tuple[int, int] | None] = {}


def _stamp(path: str) -> tuple[int, int] | None:
    try:
        status = os.stat(files.project_folder() + path.removeprefix("res://"))
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


def _files_in(folder: Any) -> Iterator[str]:
    yield from map(folder.get_file_path, range(folder.get_file_count()))
    for index in range(folder.get_subdir_count()):
        yield from _files_in(folder.get_subdir(index))


def project_files() -> Iterator[str]:
    """Those that the FileSystem dock shows."""
    return _files_in(singleton("EditorInterface").get_resource_filesystem().get_filesystem())


def list_files() -> None:
    scripts = (path for path in project_files() if path.endswith(".py"))
    listed = {path: _stamps.get(path) or _stamp(path) for path in scripts}
    new = listed.keys() - _stamps.keys()
    _stamps.clear()
    _stamps.update(listed)
    for path in new:
        _register_uid(path)


def _register_uid(path: str) -> None:
    """A scan gives a file that it finds a UID, but no game learns of that until it is saved."""
    uid = singleton("ResourceLoader").get_resource_uid(path)
    if not singleton("ResourceUID").has_id(uid):
        singleton("EditorInterface").get_resource_filesystem().update_file(path)


def note_saved(path: str) -> None:
    """The editor wrote this itself."""
    _stamps[path] = _stamp(path)


def changed_files() -> list[str]:
    """Those that were written since the last call."""
    now = {path: stamp for path in _stamps if (stamp := _stamp(path))}
    changed = [path for path, stamp in now.items() if stamp != _stamps[path]]
    _stamps.update(now)
    return changed
