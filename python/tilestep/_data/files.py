"""The one way in which the kit's loaders open a file, so that all take `res://` and `user://`."""

import errno
import os
import re
import sys
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any

# pathlib turns "res://a" into "res:/a".
_ENGINE_PATH = re.compile(r"(res|user):/+(.*)", re.DOTALL)
_SETTING = re.compile(
    r"^[ \t]*(?:\[(?P<section>[^\]\n]*)\]|(?P<key>[\w/.]+)[ \t]*=[ \t]*"
    r'(?:"(?P<text>(?:[^"\\]|\\.)*)"|(?P<word>\w+)))',
    re.MULTILINE | re.DOTALL,
)
_ESCAPE = re.compile(r"\\(.)", re.DOTALL)
_CONTROLS = {"b": "\b", "f": "\f", "n": "\n", "r": "\r", "t": "\t"}
_BLANKS = "".join(map(chr, range(33)))
_noted: ContextVar[set[str] | None] = ContextVar("noted", default=None)


@contextmanager
def noting_reads() -> Iterator[set[str]]:
    """Collect the paths that `read_file` is asked for, whether or not they exist."""
    paths: set[str] = set()
    token = _noted.set(paths)
    try:
        yield paths
    finally:
        _noted.reset(token)


def note_read(path: str | os.PathLike[str]) -> None:
    """Tell `noting_reads` of a file that is read, or looked for, in another way."""
    if (noted := _noted.get()) is not None:
        noted.add(re.sub(r"^(res|user):/+", r"\1://", os.fspath(path)))


def read_file(path: str | os.PathLike[str], limit: int) -> bytes:
    """The first `limit` bytes of a file. Raises `OSError`, with the cause as its `strerror`."""
    note_read(path)
    if (match := _ENGINE_PATH.fullmatch(os.fspath(path))) and in_engine():
        return _read_through(sys.modules["godot"], "{}://{}".format(*match.groups()), limit)
    with open(disk_path(path) or path, "rb") as file:
        return file.read(limit)


def _read_through(godot: Any, path: str, limit: int) -> bytes:
    # Unlike the binding's `open`, this sees a loaded pack's file that replaces one on the disk.
    file = godot.FileAccess.open(path, godot.FileAccess.READ)
    if file is None:
        raise OSError(errno.EIO, godot.error_string(godot.FileAccess.get_open_error()))
    return bytes(file.get_buffer(min(file.get_length(), limit)))


def in_engine() -> bool:
    """The engine loads its binding before any script, so the rules never have to import it."""
    return "_godot" in sys.modules


def disk_path(path: str | os.PathLike[str]) -> Path | None:
    """Where a path is on the disk. None for a `res://` path in an exported game's pack."""
    if (match := _ENGINE_PATH.fullmatch(os.fspath(path))) is None:
        return Path(path)
    scheme, rest = match.groups()
    if not in_engine():
        root = project_folder()
        return (root if scheme == "res" else user_folder(root)) / rest
    folder = Path(sys.modules["godot"].ProjectSettings.globalize_path(f"{scheme}://"))
    return folder / rest if folder.is_absolute() else None


def project_folder() -> Path:
    """The nearest folder with a `project.godot`, from `$TILESTEP_PROJECT` or from here up."""
    start = Path(os.environ.get("TILESTEP_PROJECT") or ".").resolve()
    for folder in (start, *start.parents):
        if (folder / "project.godot").is_file():
            return folder
    raise FileNotFoundError(errno.ENOENT, f"No project.godot in {start} or above it")


def user_folder(root: Path) -> Path:
    """Where the engine keeps `user://` for the project in `root`."""
    settings = _settings(root / "project.godot")
    if (override := root / "override.cfg").is_file():
        settings |= _settings(override)
    data = Path(os.environ.get("XDG_DATA_HOME", ""))
    if not data.is_absolute():
        data = Path.home() / ".local" / "share"
    name = settings.get("application/config/name", "").strip(_BLANKS)
    name = {".": "dot", "..": "twodots"}.get(name, re.sub(r'[:*?"<>|/\\]', "-", name).rstrip("."))
    if not name or settings.get("application/config/use_custom_user_dir") != "true":
        return data / "godot" / "app_userdata" / (name or "[unnamed project]")
    custom = settings.get("application/config/custom_user_dir_name", "").replace("\\", "/")
    custom = re.sub(r'[:*?"<>|]|\.\.', "-", custom.strip(_BLANKS)).rstrip(".")
    return data / (custom or name).lstrip("/")


def _settings(file: Path) -> dict[str, str]:
    """The settings that are text or one word, by their full names."""
    settings, section = {}, ""
    # The engine names the folder with these very bytes, whatever the locale.
    for match in _SETTING.finditer(os.fsdecode(file.read_bytes().removeprefix(BOM_UTF8))):
        if match["section"] is not None:
            section = f"{match['section'].strip()}/"
        else:
            settings[section + match["key"]] = match["word"] or _ESCAPE.sub(_meant, match["text"])
    return settings


def _meant(escape: re.Match[str]) -> str:
    return _CONTROLS.get(escape[1], escape[1])
