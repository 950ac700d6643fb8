"""Telling the format of a level file: by its suffix or, where that says little, by its content."""

import enum
import os
import re
from collections.abc import Mapping

from .._data.files import read_file
from ..world import DataError, Fault
from ._level import foreign
from ._level.paths import suffix_of
from ._sokoban import file as _sokoban_file
from ._stage import file as _stage_file
from ._tiled import file as _tiled_file

_HEAD_BYTES = 256_000


class Format(enum.Enum):
    """A kind of level file."""

    STAGE = enum.auto()
    SOKOBAN = enum.auto()
    TILED = enum.auto()


SUFFIXES = {
    ".map": Format.STAGE,
    ".xsb": Format.SOKOBAN,
    ".sok": Format.SOKOBAN,
    ".slc": Format.SOKOBAN,
    ".tmx": Format.TILED,
    ".tmj": Format.TILED,
}
"""The suffixes that only level files have."""

TILED_PARTS = (".tsx", ".tsj", ".tx", ".tj")
"""Tilesets and templates, which can be checked but are no levels."""
LEVEL_VARIABLE = "TILESTEP_LEVEL"
"""Where `tilestep play` tells the engine which file to play."""
MARKS_VARIABLE = "TILESTEP_MARKS"
"""Where it puts the marks for a Tiled map, as JSON."""

_SUMMARIES = {
    Format.STAGE: _stage_file.summarise,
    Format.SOKOBAN: _sokoban_file.summarise,
    Format.TILED: _tiled_file.summarise,
}
_LINES = re.MULTILINE | re.IGNORECASE
_SIGNS = (
    (Format.SOKOBAN, re.compile(r"<SokobanLevels\b", re.IGNORECASE)),
    (Format.TILED, re.compile(r'<map\s|"(?:tilewidth|tilesets|layers)"\s*:|"type"\s*:\s*"map"')),
    (Format.STAGE, re.compile(r"^[ \t]*(?:world|player_spawn)(?:[ \t]+[-+\d.]+){2}", _LINES)),
    # A row of a board, plain or in run lengths, with more on it than the walls of a comment.
    (Format.SOKOBAN, re.compile(r"^(?=.*[@+$*])[-_ \t\d]*#[-_ \t\d#@+$*.|()]*$", _LINES)),
)


def format_of(path: str | os.PathLike[str]) -> Format | None:
    """None if it is no level file, or one whose suffix says nothing and that cannot be read."""
    if (suffix := suffix_of(path)) in SUFFIXES:
        return SUFFIXES[suffix]
    head = head_of(path)
    return next((format for format, sign in _SIGNS if sign.search(head)), None)


def head_of(path: str | os.PathLike[str]) -> str:
    """The start of a file, with plain line ends. Empty for a pipe, which reading would use up."""
    if os.path.exists(path) and not os.path.isfile(path):
        return ""
    try:
        return "\n".join(read_file(path, _HEAD_BYTES).decode("utf-8-sig", "replace").splitlines())
    except OSError:
        return ""


def refuse_foreign(path: str | os.PathLike[str]) -> None:
    """Raise `DataError` for a Tiled world or an LDtk file, by that name."""
    foreign.refuse_foreign(path, head_of(path))


def summarise(path: str | os.PathLike[str]) -> tuple[str, tuple[Fault, ...]]:
    """Read a level file of any format: a one-line summary and the warnings, or `DataError`."""
    if (format := format_of(path)) is None:
        raise DataError([Fault(os.fspath(path), 1, "this is no level file")])
    return summarise_as(format, path)


def summarise_as(format: Format, path: str | os.PathLike[str]) -> tuple[str, tuple[Fault, ...]]:
    """The same, for a file whose format is known."""
    return _SUMMARIES[format](path)


def check_playable(path: str | os.PathLike[str], marks: Mapping[str, str]) -> None:
    """Raise `DataError` if a level file has nothing to play. Broken puzzles can be skipped."""
    if (format := format_of(path)) is Format.TILED:
        _tiled_file.load_tiled(path, marks=marks)
    elif marks:
        raise DataError([Fault(os.fspath(path), 1, "marks are for Tiled maps, and this is none")])
    elif format is Format.SOKOBAN:
        _sokoban_file.load_sokoban(path, keep_broken=True)
    else:
        summarise(path)


def named_files(path: str) -> tuple[str, ...]:
    """The images, tilesets and templates that a level file names. May raise `DataError`."""
    format = format_of(path)
    if format is Format.STAGE:
        return _stage_file.named_files(path)
    return _tiled_file.named_files(path) if format is Format.TILED else ()
