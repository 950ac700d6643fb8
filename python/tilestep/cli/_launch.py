"""The commands that set a project up and start the engine on it."""

import json
import os
import re
import subprocess
import sys
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from ..levels._internal import LEVEL_VARIABLE, MARKS_VARIABLE
from . import _levels
from ._setup import (
    Project,
    SetupError,
    Target,
    announce,
    engine_at,
    find_project,
    find_xvfb,
    host,
    prepare,
    virtual_display,
)

_SCENES = (".tscn", ".scn")
_DEMO_FPS = 30
_DEMO_SECONDS = 30
# What the engine says of every virtual screen, whatever runs on it.
_DISPLAY_NOISE = re.compile(r"WARNING: Could not set V-Sync mode|\s+at: set_use_vsync")
_SCRIPT_ERROR = "SCRIPT ERROR:"
_SECONDS_FOR_A_TRACEBACK = 0.5


def name_engine(name: str) -> None:
    """Have set-up use and remember this engine, as it does the one in `$GODOT`."""
    if not (program := engine_at(name)):
        raise SetupError(f"{name} is not the program of Godot 4.6 or newer.")
    os.environ["GODOT"] = str(program)


def set_up(*, import_assets: bool, xvfb: bool) -> int:
    """Set the project up, and print the path of its engine."""
    project = prepare(find_project(), import_assets=import_assets)
    if xvfb and Target.host().system == "linux":
        find_xvfb()
    print(project.engine)
    return 0


def godot(arguments: Sequence[str]) -> NoReturn:
    """Become the engine, so that signals and the exit status are its own."""
    host.become(prepare(find_project()).command(*arguments))


def edit() -> NoReturn:
    """Open the editor."""
    if not host.has_display():
        raise SetupError(
            "There is no display to open the editor on. "
            "For work without a window, run `tilestep godot --headless --editor`."
        )
    godot(["--editor"])


def play(
    scene: str | None, debug_port: int | None = None, marks: Sequence[tuple[str, str]] = ()
) -> int:
    """Play the main scene, a scene or a level file. With no display, save a picture of it.

    With no display it also ends, and fails, at the first script error.
    """
    if scene is None or Path(scene).suffix.lower() in _SCENES:
        if marks:
            raise SetupError("--mark goes with a Tiled map. In a scene, set the node's Marks.")
        root = find_project()
        arguments = [] if scene is None else [_resource_path(root, scene)]
    else:
        level = _levels.find_level(scene)
        if not _levels.is_sound(level, dict(marks)):
            return 1
        root, arguments = _levels.project_for(level), [f"res://{_levels.PLAYER}"]
        # Not an argument, in which the engine would read %20 as a space.
        os.environ[LEVEL_VARIABLE] = os.path.abspath(level)
        os.environ[MARKS_VARIABLE] = json.dumps(dict(marks))
    if debug_port:
        arguments.append(f"--debugpy={debug_port}")
    if host.has_display():
        host.become(prepare(root).command(*arguments))
    announce("there is no display, so a scripted demo plays on a virtual one")
    print(_play_demo(prepare(root), arguments))
    return 0


def _resource_path(root: Path, scene: str) -> str:
    in_project = scene.startswith("res://")
    file = (root / scene.removeprefix("res://") if in_project else Path(scene)).resolve()
    if not file.is_file():
        raise SetupError(f"{scene}: no such file")
    if not file.is_relative_to(root):
        raise SetupError(f"{scene}: not inside the project in {root}")
    return f"res://{file.relative_to(root).as_posix()}"


def _play_demo(project: Project, arguments: Sequence[str]) -> Path:
    picture = project.root / "build" / "demo.png"
    picture.parent.mkdir(exist_ok=True)
    (picture.parent / ".gdignore").touch()
    picture.unlink(missing_ok=True)
    with virtual_display() as display:
        # The frame limit ends a scene that has no demo, and so never quits by itself.
        pace = ("--fixed-fps", str(_DEMO_FPS), "--quit-after", str(_DEMO_FPS * _DEMO_SECONDS))
        demo = ("--", "--demo", "--picture", str(picture))
        with subprocess.Popen(
            project.command(*display.arguments, *pace, *arguments, *demo),
            env={**os.environ, **display.environment, "GODOT_SILENCE_ROOT_WARNING": "1"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
        ) as engine:
            error = _relay_log(engine)  # the log is progress; the picture is the result
    if error is not None:
        raise SetupError(f"The game was ended at its first script error: {error}")
    if engine.returncode:
        raise SetupError(f"The engine ended with status {engine.returncode}; its log is above.")
    if not picture.exists():
        raise SetupError(
            "The scene saved no picture. To play without a display, a scene reads "
            "`--demo --picture PATH` from OS.get_cmdline_user_args()."
        )
    return picture


def _relay_log(engine: "subprocess.Popen[str]") -> str | None:
    """Copy the log until the engine ends. The first script error ends it, and is returned."""
    error, is_repeat = None, False
    ending = threading.Timer(_SECONDS_FOR_A_TRACEBACK, engine.kill)
    for line in engine.stdout or ():
        if line.startswith(_SCRIPT_ERROR):
            # One in `_process` comes again on each frame, and would bury the first.
            is_repeat = error is not None
            if error is None:
                error = line.removeprefix(_SCRIPT_ERROR).strip()
                ending.start()
        if not (is_repeat or _DISPLAY_NOISE.match(line)):
            sys.stderr.write(line)
    ending.cancel()
    return error
