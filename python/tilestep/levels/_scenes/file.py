"""Loading a painted scene: directly inside the engine, and elsewhere by way of baking it."""

import contextlib
import json
import os
import posixpath
import re
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..._data.files import project_folder
from ..._data.system import end_with_children, with_slashes
from ...world import DataError, Fault
from .bake_cache import Baked
from .bake_codec import decode, encode
from .scene import BakeError, Scene
from .source import scene_source

BAKING = "tilestep: baking"
"""The line of the engine's log after which an error is the scene's."""

_SECONDS = 600
_LOG_LINES = 40
_RESOURCE = re.compile(r"res:/+(.*)", re.DOTALL)
_ERROR = re.compile(r"^(\w+ )?ERROR:", re.MULTILINE)


def load_scene(path: str | os.PathLike[str]) -> Scene:
    """Read a `.tscn` or `.scn` as data. No `_ready` of the game runs.

    Outside the engine, a headless one bakes it first if anything that it depends on has changed.
    Raises `DataError` for faults in its data files, and `BakeError` for anything else.
    """
    name = os.fspath(path)
    if not name.lower().endswith((".tscn", ".scn")):
        raise BakeError(f"{name}: not a scene. Give a .tscn file.")
    inside = _RESOURCE.fullmatch(with_slashes(name))
    resource = inside and f"res://{posixpath.normpath(inside[1])}"
    if (source := scene_source()) is not None:
        scene: Scene = decode(encode(source.read(resource or name)))
        return scene
    try:
        root = project_folder() if inside else _project_around(Path(name))
        file = root / inside[1] if inside else Path(name).resolve()
        if not file.is_file():
            raise BakeError(f"{name}: no such file")
        scene = _fresh(root, resource or f"res://{file.relative_to(root).as_posix()}")
        return replace(scene, _project=root) if scene.needs_project() else scene
    except OSError as error:
        raise BakeError(f"{name}: cannot bake it: {error}") from error


def summarise_scene(path: str | os.PathLike[str]) -> tuple[str, tuple[Fault, ...]]:
    """A scene in one line, and its warnings."""
    scene = load_scene(path)
    return scene.summary(), scene.warnings


def _project_around(file: Path) -> Path:
    for folder in file.resolve().parents:
        if (folder / "project.godot").is_file():
            return folder
    raise BakeError(f"{file}: no project.godot in its folder or above it")


def _fresh(root: Path, path: str) -> Scene:
    baked = Baked(root, path)
    if (scene := baked.read()) is not None:
        return scene
    with baked.locked():
        # Another process may have baked it while this one waited.
        if (scene := baked.read()) is not None:
            return scene
        result = _bake(root, path, baked.folder)
        baked.write(result["scene"], result["sources"], result["started"])
    made: Scene = decode(result["scene"])
    return made


def _bake(root: Path, path: str, folder: Path) -> dict[str, Any]:
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        answer = Path(scratch, "answer.json")
        script = "res://addons/tilestep/bake.py"
        status, log = _run(root, ["--headless", "--script", script, "--", path, str(answer)])
        result: dict[str, Any] = json.loads(answer.read_bytes() or "{}") if answer.exists() else {}
    if "faults" in result:
        raise DataError(decode(result["faults"]))
    _, _, own = log.partition(BAKING)
    logged = _ERROR.search(own.partition(BAKING)[0])
    if "scene" in result and not logged:
        return result
    cause = result.get("error") or f"{path}: " + (
        "the engine reported an error while reading it"
        if logged
        else f"the engine did not bake it within {_SECONDS} s"
        if status is None
        else f"it needs baking by Godot 4.6, which did not start or finish (status {status})"
    )
    lines = (own.replace(BAKING, "") if own else log).strip().splitlines()
    raise BakeError("\n".join([cause, *lines[-_LOG_LINES:]]))


def _run(root: Path, arguments: list[str]) -> tuple[int | None, str]:
    """The engine's exit status, or None if it took too long, and its log."""
    with tempfile.TemporaryFile() as log:
        process = subprocess.Popen(
            [sys.executable, "-m", "tilestep.cli", "godot", *arguments],
            env={**os.environ, "TILESTEP_PROJECT": str(root), "GODOT_SILENCE_ROOT_WARNING": "1"},
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
        status = None
        try:
            with contextlib.suppress(subprocess.TimeoutExpired):
                status = process.wait(_SECONDS)
        finally:
            if process.poll() is None:
                end_with_children(process)
        log.seek(0)
        return status, log.read().decode(errors="replace")
