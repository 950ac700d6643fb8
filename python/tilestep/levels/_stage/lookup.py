"""Finding a stage by name: at the asset path, at its fallback, and then in archives."""

import os
from collections.abc import Iterable
from dataclasses import replace

from ..._data.faults import FaultLog
from ...world import Fault
from .._level.paths import join
from .assets import Shelf
from .definition import LevelDefinition
from .file import read_stage
from .whitebox import whitebox_stage

_Path = str | os.PathLike[str]
_FIRST_STAGE = "map/stage_01.map"


def find_stage(
    name: _Path = _FIRST_STAGE, *, root: _Path = ".", archives: Iterable[_Path] = ()
) -> LevelDefinition:
    """Look for a stage file by its name, and load the first that is found.

    1. `root/name`
    2. `root/assets/name`
    3. `name` or `assets/name` in each of `archives`, which are zip files and Godot packs (`.pck`)
       with paths relative to `root`
    4. the built-in `whitebox_stage()`, with a warning that lists the paths that were tried

    A stage that is found but wrong raises `DataError`, and so does a damaged or encrypted archive
    that the search reaches.

    Paths may begin with `res://` or `user://`, and in an exported game `res://` is its own pack. A
    path may lead through an archive, as in `mods/cave.zip/map/cave.map`. Archives are only read and
    never mounted, so one cannot replace a script.
    """
    places = _places(root, _archive_paths(root, archives))
    candidates = list(dict.fromkeys(join(place, name) for place in places))
    with Shelf() as shelf:
        for path in candidates:
            try:
                found = shelf.is_taken(path)
            except OSError as error:
                raise FaultLog(shelf.holder(path) or path).unreadable(error) from None
            if found:
                return read_stage(shelf, path, more_places=places)
    cause = f"no stage found at {', '.join(candidates)}; using the built-in whitebox stage"
    return replace(whitebox_stage(), warnings=(Fault(os.fspath(name), 1, cause),))


def stage_paths(
    name: _Path = _FIRST_STAGE, *, root: _Path = ".", archives: Iterable[_Path] = ()
) -> tuple[str, ...]:
    """The files whose coming, going or change can alter what `find_stage` finds."""
    paths = [*(join(place, name) for place in _places(root, [])), *_archive_paths(root, archives)]
    with Shelf() as shelf:
        return tuple(dict.fromkeys(shelf.holder(path) or path for path in paths))


def _archive_paths(root: _Path, archives: Iterable[_Path]) -> list[str]:
    if isinstance(archives, str | os.PathLike):
        archives = [archives]
    return [join(root, archive) for archive in archives]


def _places(root: _Path, archives: list[str]) -> list[str]:
    return [join(top, folder) for top in (root, *archives) for folder in ("", "assets")]
