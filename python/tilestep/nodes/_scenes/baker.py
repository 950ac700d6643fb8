"""The main loop of an engine that was started to bake one scene."""

import json
import os
import sys
import traceback
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from godot import OS, ProjectSettings, ResourceLoader, SceneTree, printerr

from ..._data.files import noting_reads
from ...levels import BakeError
from ...levels._internal import BAKING, encode
from ...world import DataError
from .reader import read_scene


class Baker(SceneTree):
    """Takes a scene's path and a file for the answer as the user's arguments."""

    def _initialize(self) -> None:
        # Scripts need the autoloads' names to load. Taken out now, they never enter the tree.
        autoloads = list(self.root.get_children())
        for node in autoloads:
            self.root.remove_child(node)
        try:
            path, answer = OS.get_cmdline_user_args()
            Path(answer).touch()
            started = Path(answer).stat().st_ctime_ns  # by the clock that stamps the sources
            printerr(BAKING)
            result = _bake(path) | {"started": started}
            printerr(BAKING)
            Path(answer).write_text(json.dumps(result), encoding="utf-8")
        finally:
            for node in autoloads:
                node.free()
            self.quit()


def _bake(path: str) -> dict[str, Any]:
    try:
        with noting_reads() as read:
            # Held, so that all that it has loaded is still in the engine's cache afterwards.
            packed = ResourceLoader.load(path)
            scene = read_scene(path)
        sources = _sources({path, *read})
        del packed
        return {"scene": encode(scene), "sources": sources}
    except DataError as error:
        return {"faults": encode(error.faults)}
    except BakeError as error:
        return {"error": str(error)}
    except Exception as error:
        return {"error": f"{path}: {''.join(traceback.format_exception(error)).strip()}"}


def _sources(read: set[str]) -> list[str]:
    """All the files that may have had a part in the result: from the project's root if in it."""
    root = Path(ProjectSettings.globalize_path("res://"))
    # The cache knows what a script preloads, which no list of dependencies has.
    paths = read | {path for path in _project_files(root) if ResourceLoader.has_cached(path)}
    waiting = list(paths)
    while waiting:
        path = waiting.pop()
        for entry in ResourceLoader.get_dependencies(path) if ResourceLoader.exists(path) else ():
            parts = entry.split("::")
            for named in {ProjectSettings.globalize_path(parts[0]), parts[-1]}:
                if (found := ProjectSettings.localize_path(named)) not in paths and named:
                    paths.add(found)
                    waiting.append(found)
    files = {Path(ProjectSettings.globalize_path(path)).absolute() for path in paths}
    files |= {Path(f"{file}.import") for file in files}
    files |= {root / "project.godot", root / "override.cfg"}
    kit = Path(__file__).parents[2]  # which has a digest of its own
    for module in list(sys.modules.values()):  # noqa: TID251 (to list the project's files)
        file = Path(getattr(module, "__dict__", {}).get("__file__") or "")
        own = file.is_relative_to(root) and not file.is_relative_to(root / ".venv")
        if own and not file.is_relative_to(kit):
            files.add(file)
    return sorted(str(it.relative_to(root) if it.is_relative_to(root) else it) for it in files)


def _project_files(root: Path) -> Iterator[str]:
    for folder, folders, names in os.walk(root):
        folders[:] = [name for name in folders if not name.startswith((".", "__pycache__"))]
        inside = Path(folder).relative_to(root)
        yield from (f"res://{(inside / name).as_posix()}" for name in names)
