"""The one way in which the kit's loaders open a file, so that all take `res://` and `user://`."""

import errno
import os
import re
import stat
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from .system import application_data_folder, engine_data_folder, with_slashes

# pathlib turns "res://a" into "res:/a", or on Windows "res:\a".
PROJECT_PATH = re.compile(r"(res|user):[/\\]+(.*)", re.DOTALL)
_SETTING = re.compile(
    r"^[ \t]*(?:\[(?P<section>[^\]\n]*)\]|(?P<key>[\w/.]+)[ \t]*=[ \t]*"
    r'(?:"(?P<text>(?:[^"\\]|\\.)*)"|(?P<word>\w+)))',
    re.MULTILINE | re.DOTALL,
)
_ESCAPE = re.compile(r"\\(.)", re.DOTALL)
_CONTROLS = {"b": "\b", "f": "\f", "n": "\n", "r": "\r", "t": "\t"}
_BLANKS = "".join(map(chr, range(33)))
_noted: ContextVar[set[str] | None] = ContextVar("noted", default=None)
_project: ContextVar[Path | None] = ContextVar("project", default=None)


@contextmanager
def noting_reads() -> Iterator[set[str]]:
    """Collect the paths that `read_file` is asked for, whether or not they exist."""
    paths: set[str] = set()
    token = _noted.set(paths)
    try:
        yield paths
    finally:
        _noted.reset(token)


@contextmanager
def reading_from(project: Path | None) -> Iterator[None]:
    """Without the engine, have `res://` mean this project's folder, if one is given."""
    token = _project.set(project)
    try:
        yield
    finally:
        _project.reset(token)


def note_read(path: str | os.PathLike[str]) -> None:
    """Tell `noting_reads` of a file that is read, or looked for, in another way."""
    if (noted := _noted.get()) is not None:
        noted.add(re.sub(r"^(res|user):/+", r"\1://", with_slashes(path)))


class NotPlainError(OSError):
    """A path leads to a folder, a pipe or a device."""


class Files:
    """The files on the disk. Inside the engine, a subclass takes `res://` and `user://`."""

    def folder(self, scheme: str) -> Path | None:
        """Where `res` or `user` is on the disk, if it is."""
        root = project_folder()
        return root if scheme == "res" else user_folder(root)

    def read(self, path: str, limit: int) -> bytes:
        """The first `limit` bytes."""
        with open(disk_path(path) or path, "rb") as file:
            return file.read(limit)

    def is_file(self, path: str) -> bool:
        """Whether a plain file is there."""
        try:
            self.require_plain(path)
        except (OSError, ValueError):
            return False
        return True

    def require_plain(self, path: str) -> None:
        """Raise `OSError` for what is no plain file: opening a pipe could wait for ever."""
        if not stat.S_ISREG(os.stat(disk_path(path) or path).st_mode):
            raise NotPlainError(0, "Not a plain file")

    def is_imported(self, path: str) -> bool:
        """Whether the engine's imported form of an image can be loaded. An export has no other."""
        return False


_DISK = _project_files = Files()


def install_files(files: Files) -> None:
    """Have `files` take all `res://` and `user://` paths from now on."""
    global _project_files
    _project_files = files


def files_for(path: str) -> Files:
    """What can open a path."""
    return _project_files if PROJECT_PATH.fullmatch(path) else _DISK


def read_file(path: str | os.PathLike[str], limit: int) -> bytes:
    """The first `limit` bytes of a file. Raises `OSError`, with the cause as its `strerror`."""
    note_read(path := os.fspath(path))
    return files_for(path).read(path, limit)


def disk_path(path: str | os.PathLike[str]) -> Path | None:
    """Where a path is on the disk. None for a `res://` path in an exported game's pack."""
    if (match := PROJECT_PATH.fullmatch(os.fspath(path))) is None:
        return Path(path)
    folder = _project_files.folder(match[1])
    return None if folder is None else folder / match[2]


def project_folder() -> Path:
    """The nearest folder with a `project.godot`, from `$TILESTEP_PROJECT` or from here up."""
    start = Path(_project.get() or os.environ.get("TILESTEP_PROJECT") or ".").resolve()
    for folder in (start, *start.parents):
        if (folder / "project.godot").is_file():
            return folder
    raise FileNotFoundError(errno.ENOENT, f"No project.godot in {start} or above it")


def user_folder(root: Path) -> Path:
    """Where the engine keeps `user://` for the project in `root`."""
    settings = _settings(root / "project.godot")
    if (override := root / "override.cfg").is_file():
        settings |= _settings(override)
    name = settings.get("application/config/name", "").strip(_BLANKS)
    name = {".": "dot", "..": "twodots"}.get(name, re.sub(r'[:*?"<>|/\\]', "-", name).rstrip("."))
    if not name or settings.get("application/config/use_custom_user_dir") != "true":
        return engine_data_folder() / "app_userdata" / (name or "[unnamed project]")
    custom = settings.get("application/config/custom_user_dir_name", "").replace("\\", "/")
    custom = re.sub(r'[:*?"<>|]|\.\.', "-", custom.strip(_BLANKS)).rstrip(".")
    return application_data_folder() / (custom or name).lstrip("/")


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
