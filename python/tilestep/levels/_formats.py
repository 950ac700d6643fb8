"""Telling the format of a level file: by its suffix or, where that says little, by its content."""

import enum
import importlib
import os
import re

from ..world import DataError, Fault
from ..world._files import read_file

_HEAD_BYTES = 256_000


class Format(enum.Enum):
    """A kind of level file. Its value is the module that reads it."""

    STAGE = "_stage_file"
    SOKOBAN = "_sokoban_file"
    TILED = "_tiled_file"


SUFFIXES = {
    ".map": Format.STAGE,
    ".xsb": Format.SOKOBAN,
    ".sok": Format.SOKOBAN,
    ".slc": Format.SOKOBAN,
    ".tmx": Format.TILED,
    ".tmj": Format.TILED,
}
"""The suffixes that only level files have."""

_SIGNS = (
    (Format.SOKOBAN, re.compile(r"<SokobanLevels\b", re.IGNORECASE)),
    (Format.TILED, re.compile(r'<map\s|"(?:tiledversion|tilewidth|tilesets|layers)"\s*:')),
)


def suffix_of(path: str | os.PathLike[str]) -> str:
    """A file's suffix, in lower case."""
    return os.path.splitext(path)[1].lower()


def format_of(path: str | os.PathLike[str]) -> Format | None:
    """None if it is no level file, or one whose suffix says nothing and that cannot be read."""
    if (suffix := suffix_of(path)) in SUFFIXES:
        return SUFFIXES[suffix]
    try:
        head = read_file(path, _HEAD_BYTES).decode("utf-8-sig", "replace")
    except OSError:
        return None
    return next((format for format, sign in _SIGNS if sign.search(head)), None)


def summarise(path: str | os.PathLike[str]) -> tuple[str, tuple[Fault, ...]]:
    """Read a level file of any format: a one-line summary and the warnings, or `DataError`."""
    if (format := format_of(path)) is None:
        raise DataError([Fault(os.fspath(path), 1, "this is no level file")])
    return summarise_as(format, path)


def summarise_as(format: Format, path: str | os.PathLike[str]) -> tuple[str, tuple[Fault, ...]]:
    """The same, for a file whose format is known."""
    reader = importlib.import_module(f".{format.value}", __package__)
    summary: tuple[str, tuple[Fault, ...]] = reader.summarise(path)
    return summary
