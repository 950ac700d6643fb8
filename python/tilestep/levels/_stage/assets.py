"""Finding and reading a stage's files. A path may lead through an archive, as through a folder."""

import errno
import io
import os
import posixpath
from contextlib import ExitStack
from typing import Self

from ..._data.files import disk_path, files_for, read_file
from ..._dataclass import dataclass
from .._level.limits import MAX_FILE_BYTES
from .._level.paths import ENGINE_PATH, IMAGE_SUFFIXES, join, suffix_of
from .archives import Archive
from .definition import LevelDefinition


@dataclass(frozen=True, slots=True)
class StageAsset:
    """An image file that was found and read."""

    path: str
    """The file to watch for changes: the image, or the archive that holds it."""
    data: bytes
    suffix: str
    """In lower case, with its dot."""


def _on_disk(path: str) -> str:
    """The system's path for a file, where there may be nothing if the engine has it in a pack."""
    try:
        return os.fspath(disk_path(path) or "")
    except FileNotFoundError:  # There is no project.
        return ""


def _is_file(path: str) -> bool:
    return files_for(path).is_file(path)


class Shelf(ExitStack):
    """Reads regular files and members of archives. Each archive is opened once, until the exit."""

    def __init__(self) -> None:
        super().__init__()
        self._archives: dict[str, Archive] = {}

    def __enter__(self) -> Self:
        return self

    def holder(self, path: str) -> str | None:
        """The regular file that is `path`, or that `path` leads through."""
        whole = path
        while path not in self._archives and not _is_file(path):
            above = join(path, "..")
            if len(above) >= len(path) or os.path.isdir(_on_disk(above)):
                return None
            path = above
        # A file that happens to be called "map" or "assets" is no archive.
        return path if path == whole or suffix_of(path) else None

    def has(self, path: str) -> bool:
        """Whether `path` is a regular file or a member. Raises `OSError` for a bad archive."""
        holder = self.holder(path)
        if holder is None or holder == path:
            return holder == path
        return path[len(holder) + 1 :] in self._archive(holder)

    def has_image(self, path: str) -> bool:
        """As `has`, but an exported game's imported form of the image counts too."""
        return self.has(path) or (
            files_for(path).is_imported(path) and not os.path.exists(_on_disk(f"{path}.import"))
        )

    def is_taken(self, path: str) -> bool:
        """Whether anything is at `path`, be it a folder or a device."""
        return self.has(path) or os.path.lexists(_on_disk(path))

    def read(self, path: str, limit: int) -> bytes:
        """The first `limit` bytes. Raises `OSError`, with the cause as its `strerror`."""
        if not self.has(path):
            if self.is_taken(path):
                raise OSError(errno.EINVAL, "it is not a regular file")
            raise OSError(errno.ENOENT, os.strerror(errno.ENOENT))
        holder = self.holder(path)
        if holder is None or holder == path:
            return read_file(path, limit)
        return self._archive(holder).read(path[len(holder) + 1 :], limit)

    def _archive(self, path: str) -> Archive:
        if path not in self._archives:
            if os.path.isfile(on_disk := _on_disk(path)):
                archive = Archive(self.enter_context(open(on_disk, "rb")))  # noqa: SIM115
            elif len(data := read_file(path, MAX_FILE_BYTES + 1)) <= MAX_FILE_BYTES:
                archive = Archive(io.BytesIO(data))
            else:
                raise OSError(errno.EFBIG, f"the archive is larger than {MAX_FILE_BYTES:,} bytes")
            self._archives[path] = archive
        return self._archives[path]


def places_around(file: str) -> tuple[str, ...]:
    """Where a stage file's textures are: beside it, above it, and in its project."""
    folder = join(file, "..")
    places = [folder, join(folder, "..")]
    if posixpath.basename(places[1]) == "assets":
        places.append(join(places[1], ".."))
    if match := ENGINE_PATH.fullmatch(folder):
        places += [f"{match[1]}://", f"{match[1]}://assets"]
    else:
        root = join(os.path.abspath(folder))
        while not (found := os.path.isfile(join(root, "project.godot"))) and root != join(
            root, ".."
        ):
            root = join(root, "..")
        places += [root, join(root, "assets")] if found else []
    return tuple(dict.fromkeys(places))


def texture_paths(stage: LevelDefinition, texture: str) -> tuple[str, ...]:
    """Where a texture may be, in order. Nowhere, if its name is not that of an image."""
    if suffix_of(texture) not in IMAGE_SUFFIXES:
        return ()
    return tuple(dict.fromkeys(join(place, texture) for place in stage.places or (".",)))


def read_texture(stage: LevelDefinition, texture: str) -> StageAsset | None:
    """The image that a stage names, or None if it is missing, unreadable or too large."""
    with Shelf() as shelf:
        for path in texture_paths(stage, texture):
            try:
                data = shelf.read(path, MAX_FILE_BYTES + 1)
            except OSError:
                continue
            if len(data) <= MAX_FILE_BYTES:
                return StageAsset(shelf.holder(path) or path, data, suffix_of(path))
    return None
