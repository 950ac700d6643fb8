"""Before `tilestep play FILE` starts the engine: is the level sound, and where does it play?"""

import os
import sys
from contextlib import suppress
from pathlib import Path

from .._check import level_format
from ..levels._internal import SUFFIXES, check_playable, refuse_foreign
from ..world import DataError
from ._setup import SetupError, find_project, prepare
from ._setup.steps import cached

PLAYER = "addons/tilestep/play_level.tscn"
_SETTINGS = """\
config_version=5

[application]

config/name="Tilestep"

[display]

window/size/viewport_width=1280
window/size/viewport_height=720

[rendering]

renderer/rendering_method="gl_compatibility"
environment/defaults/default_clear_color=Color(0.078431, 0.070588, 0.121569, 1)
"""


def find_level(name: str) -> str:
    """The path of the level file that the user named."""
    path = str(find_project() / name.removeprefix("res://")) if name.startswith("res://") else name
    if not os.path.isfile(path):
        raise SetupError(f"{name}: no such file")
    try:
        refuse_foreign(path)
    except DataError as error:
        raise SetupError(str(error)) from None
    if level_format(path) is None:
        raise SetupError(
            f"{name}: not a scene or a level. Give a .tscn file, one of {', '.join(SUFFIXES)}, "
            "Sokoban boards as text, or a Tiled map as JSON."
        )
    return path


def is_sound(level: str, marks: dict[str, str]) -> bool:
    """Print the faults that keep it from playing. Its node tells of the rest."""
    try:
        check_playable(level, marks)
    except DataError as error:
        print(error, file=sys.stderr)
        return False
    return True


def project_for(level: str) -> Path:
    """The current project or the file's own, if it can play levels; else one in the cache."""
    folders = list(Path(level).resolve().parents)
    with suppress(SetupError):
        folders.insert(0, find_project())
    for folder in folders:
        if (folder / "project.godot").is_file() and (folder / PLAYER).is_file():
            return folder
    root = cached("player", _write_settings)
    prepare(root, import_assets=False, upgrade=True)
    return root


def _write_settings(folder: Path) -> None:
    (folder / "project.godot").write_text(_SETTINGS, encoding="utf-8")
