"""Run the editor's import, but only when something that it records has changed."""

import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from ...levels._internal import SUFFIXES
from .steps import Stamp, announce, identity, run

_SETTINGS = {".godot", ".gdextension", ".import", ".uid"}
_SCRIPTS = {".py", ".gd"}
_TEXT_RESOURCES = {".tscn", ".tres"}
_DECLARATION = re.compile(rb"^(?:class |extends |@).*|^.*\bclass_name\b.*", re.MULTILINE)
_COMPLAINT = re.compile(r"^(?:SCRIPT )?ERROR:.*(?:\n[ \t].*)*", re.MULTILINE)


def import_if_stale(engine: Path, root: Path) -> None:
    """Import the assets of the project in `root`, and list its named classes."""
    stamp = Stamp(root / ".godot" / "tilestep_import.stamp")
    if stamp.matches((identity(engine), survey(root))):
        return
    announce("importing assets")
    stamp.clear()
    log = run(
        *(engine, "--headless", "--path", root, "--import"),
        env={"GODOT_SILENCE_ROOT_WARNING": "1"},
        timeout=3600,
        failure="The engine could not import the project:",
    )
    for complaint in _COMPLAINT.findall(log):
        print(complaint, file=sys.stderr)
    # Surveyed again, since the import writes .import and .uid files of its own.
    stamp.record((identity(engine), survey(root)))


def survey(root: Path) -> list[tuple[str, object]]:
    """Each file that the editor sees, with as much of it as the import depends on.

    An edit to a function's body or to a level leaves this as it was, and so costs no import.
    """
    return [(str(file.relative_to(root)), _what_matters(file)) for file in _visible_files(root)]


def _what_matters(file: Path) -> object:
    if file.suffix in _SETTINGS:
        return file.read_bytes()
    if file.suffix in _SCRIPTS:
        text = file.read_bytes()
        return _DECLARATION.findall(text) if b"class_name" in text else None
    if file.suffix in _TEXT_RESOURCES:
        with file.open("rb") as lines:
            return lines.readline()  # its type and uid
    if file.suffix.lower() in SUFFIXES:
        return None  # its scene only names it
    if file.with_name(f"{file.name}.import").exists():
        return identity(file)[1:]
    return None


def _visible_files(root: Path) -> Iterator[Path]:
    for folder, folders, names in os.walk(root, followlinks=True):
        if ".gdignore" in names or ("project.godot" in names and Path(folder) != root):
            folders.clear()
            continue
        folders[:] = sorted(f for f in folders if not f.startswith(".") and f != "__pycache__")
        files = (Path(folder, name) for name in sorted(names) if not name.startswith("."))
        yield from filter(Path.is_file, files)
