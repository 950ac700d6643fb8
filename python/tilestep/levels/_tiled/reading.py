"""One reading of a Tiled map: the files that it names, its limits, and what is wrong in it."""

import os
import posixpath
from typing import Any

from ..._data.faults import FaultLog, as_bytes
from ..._data.files import PROJECT_PATH, NotPlainError, files_for, read_file
from ..._data.system import with_slashes
from ..._data.words import quoted
from ...world import DataError
from .._level.limits import MAX_FILE_BYTES
from .._level.paths import IMAGE_SUFFIXES, is_address
from .image_size import HEAD_BYTES, size_of

MAX_PARTS = 250_000
"""Layers, chunks, described tiles, objects, corners and properties, in all the files of a map."""
MAX_DEPTH = 100

SUFFIXES = {
    "tileset": (".tsx", ".tsj", ".json", ".xml"),
    "template": (".tx", ".tj", ".json", ".xml"),
    "image": IMAGE_SUFFIXES,
}
# Tiled draws these, and Godot cannot. They are images all the same, so naming one is no fault.
_OTHER_IMAGES = (
    *(".gif", ".tif", ".tiff", ".ico", ".xpm", ".xbm", ".ppm", ".pgm", ".pbm", ".svgz"),
    *(".ase", ".aseprite", ".dds", ".psd", ".icns", ".jp2", ".mng", ".wbmp", ".pcx"),
)
_BUILT_IN = ("qrc:", ":/", "ext:")


class Record(dict[str, Any]):
    """A part of a file, under the keys of Tiled's JSON, that knows where its values stand."""

    def __init__(self, file: str, line: int, values: Any = ()) -> None:
        super().__init__(values)
        self.file, self.line = file, line
        self.lines: dict[str, int] = {}
        self.wrong: set[str] = set()
        """The keys that were dropped with a fault."""
        self.may_be_short = False
        """Whether its cells were elements, of which Tiled lets the last be left out."""

    def line_of(self, key: str) -> int:
        """The line of a value, or else of the record."""
        return self.lines.get(key, self.line)


class Reading:
    """Notes faults at their records, and holds a map and the files that it names to the limits."""

    def __init__(self, file: str) -> None:
        self.log = FaultLog(file)
        self.sources: dict[str, None] = {}
        self.image_sizes: dict[str, tuple[int, int] | None] = {}
        """By their paths, as the files themselves have them."""
        self.parts_left = MAX_PARTS
        self._bytes_left = MAX_FILE_BYTES

    def fault(self, at: Record, key: str, cause: str) -> None:
        """Note a fault at a record's value."""
        self.log.fault(at.line_of(key), cause, at.file)

    def warn(self, at: Record, key: str, cause: str) -> None:
        """Note something doubtful or unsupported."""
        self.log.warn(at.line_of(key), cause, at.file)

    def fatal(self, at: Record, key: str, cause: str) -> DataError:
        """The error for a fault that ends the reading."""
        return self.log.fatal(at.line_of(key), cause, at.file)

    def spend(self, at: Record, parts: int) -> None:
        """Count parts against their limit."""
        self.parts_left -= parts
        if self.parts_left < 0:
            what = "objects, corners, properties and other parts"
            raise self.fatal(at, "", f"more than {MAX_PARTS:,} {what}; split the map")

    def read(self, path: str, text: str | bytes | None = None) -> bytes:
        """The bytes of a file, or its `text`. Raises `OSError`."""
        self.sources[path] = None
        if text is None:
            files_for(path).require_plain(path)
            data = read_file(path, self._bytes_left + 1)
        else:
            data = as_bytes(text)
        self._bytes_left -= len(data)
        if self._bytes_left < 0:
            cause = f"the map, with what it names, is larger than {MAX_FILE_BYTES:,} bytes"
            raise self.fatal(Record(path, 1), "", f"{cause}; split it or compress its layers")
        return data

    def named(self, at: Record, key: str, what: str) -> str | None:
        """The path of the tileset, template or image that a value names, if it may name it."""
        name = at[key].replace("\\", "/")
        others = _OTHER_IMAGES if what == "image" else ()
        if name.startswith(_BUILT_IN):
            self.warn(at, key, f"the {what} {quoted(name)} is part of Tiled, and is left out")
        elif is_address(name):
            self.fault(at, key, f"the {what} {quoted(name)} is an address; name a local file")
        elif "\0" in name or not name.lower().endswith((*SUFFIXES[what], *others)):
            suffixes = ", ".join(SUFFIXES[what])
            self.fault(at, key, f"the {what} {quoted(name)} must be one of {suffixes}")
        else:
            return beside(at.file, name)
        return None

    def image(self, at: Record) -> str | None:
        """The path of a record's image. One that is missing is only a warning."""
        path = self.named(at, "image", "image")
        if path is None or path in self.sources:
            return path
        self.sources[path] = None
        try:
            files_for(path).require_plain(path)
            self.image_sizes[path] = size_of(read_file(path, HEAD_BYTES))
        except NotPlainError as error:
            self.fault(at, "image", f"cannot read {quoted(at['image'])}: {error.strerror}")
        except OSError as error:
            if not files_for(path).is_imported(path):
                cause = f"cannot read the image {quoted(at['image'])}: {error.strerror}"
                self.warn(at, "image", cause)
        if not path.lower().endswith(IMAGE_SUFFIXES):
            self.warn(at, "image", f"Godot cannot draw {quoted(at['image'])}; save it as a PNG")
        return path


def beside(file: str, name: str) -> str:
    """The path that a name in a file stands for."""
    file, name = with_slashes(file), name.replace("\\", "/")
    if match := PROJECT_PATH.fullmatch(name):
        return f"{match[1]}://{posixpath.normpath(match[2])}"
    if (match := PROJECT_PATH.fullmatch(file)) and not (
        name.startswith("/") or os.path.isabs(name)
    ):
        return f"{match[1]}://{beside(match[2], name)}"
    return with_slashes(os.path.normpath(os.path.join(os.path.dirname(file), name)))
