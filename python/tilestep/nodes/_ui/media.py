"""The files of the portraits and sounds that stories name."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from godot import Node, ProjectSettings

from ..._data.files import note_read
from ..._data.words import nearest, quoted

# Only these, since a resource of another kind may hold a script, and data is never code.
PICTURES = (".png", ".webp", ".svg", ".jpg")
SOUNDS = (".wav", ".ogg", ".mp3")

Folders = tuple[tuple[str, str], ...]
"""Each folder in which a dialogue box looks, after the kind of thing that it looks for."""


def media_paths(folder: str, name: str, suffixes: tuple[str, ...]) -> list[str]:
    """The files that a name may stand for, the best first."""
    path = name if name.startswith("res://") else f"{folder.removesuffix('/')}/{name}"
    return [path] if path.lower().endswith(suffixes) else [path + it for it in suffixes]


def media_folders(nodes: Iterable[Node]) -> Folders:
    """Those of the boxes among some nodes. A box with none for sounds leaves them to the game."""
    folders = []
    for node in nodes:
        if (portraits := node.get("portraits_folder")) is not None:
            folders.append(("portrait", str(portraits)))
            if sounds := node.get("sounds_folder"):
                folders.append(("sound", str(sounds)))
    return tuple(folders)


def missing_media(folders: Folders, kind: str, name: str) -> str | None:
    """Why a box will not find a sound or a portrait, if it will not.

    It reads the disk and compares exact names, as an export does, so nothing need be imported.
    """
    suffixes = SOUNDS if kind == "sound" else PICTURES
    for folder in (folder for own, folder in folders if own == kind):
        paths = media_paths(folder, name, suffixes)
        for path in paths:
            note_read(path)
        parent = paths[0].rpartition("/")[0]
        files = [it.name for it in Path(ProjectSettings.globalize_path(f"{parent}/")).glob("*")]
        if not any(path.rpartition("/")[2] in files for path in paths):
            stems = {it.rpartition(".")[0] for it in files if it.lower().endswith(suffixes)}
            meant = nearest(name.rpartition("/")[2].lower(), stems)
            advice = f"did you mean {quoted(meant)}?" if meant else f"add {paths[0]}"
            return f"there is no {kind} {quoted(name)} in {parent}; {advice}"
    return None
