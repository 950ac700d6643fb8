"""Loads a Sokoban collection: plain text or `.slc`."""

import os
import re

from ..._data.faults import MAX_FAULTS
from ...world import DataError, Fault
from .board import Reading, make_puzzles
from .puzzle import SokobanCollection
from .slc import read_slc
from .text import read_text

MAX_BYTES = 8_000_000
MAX_LINES = 500_000

_XML = re.compile(r"\s*<(?:\?xml|!|SokobanLevels|LevelCollection)", re.IGNORECASE)


def load_sokoban(
    path: str | os.PathLike[str], *, text: str | bytes | None = None, keep_broken: bool = False
) -> SokobanCollection:
    """Read a collection, or `text` under that name. Raises `DataError` with all its faults.

    With `keep_broken`, a level that cannot be played keeps its number and has `faults`, which are
    among the collection's `warnings` too. It still raises if every level is broken.
    """
    reading = Reading(os.fspath(path))
    data = reading.read(text, MAX_BYTES)
    source = text if isinstance(text, str) else data
    text = source if isinstance(source, str) else data.decode("utf-8-sig", "replace")
    if max(text.count("\n"), text.count("\r")) > MAX_LINES:
        raise reading.fatal(1, f"the file has more than {MAX_LINES:,} lines; split it")
    if _XML.match(text.removeprefix("\ufeff")):
        read_slc(reading, source)
    elif "\0" in text:
        raise reading.fatal(1, "this is not UTF-8 text; save the file as UTF-8")
    else:
        if (at := text.find("\ufffd")) >= 0:
            cause = "a letter here is not UTF-8, and is shown as \ufffd; save the file as UTF-8"
            reading.warn(text.count("\n", 0, at) + 1, cause)
        read_text(reading, text)
    if not reading.drafts:
        raise reading.fatal(1, 'there is no Sokoban level here; a level is rows such as "#@$.#"')
    puzzles = make_puzzles(reading)
    faults = [fault for puzzle in puzzles for fault in puzzle.faults]
    if len(faults) > MAX_FAULTS:
        cause = f"stopped reporting after {MAX_FAULTS} faults"
        faults[MAX_FAULTS:] = [Fault(reading.file, faults[MAX_FAULTS].line, cause)]
    if faults and (not keep_broken or all(puzzle.faults for puzzle in puzzles)):
        raise DataError(faults)
    warnings = tuple(sorted([*faults, *reading.warnings], key=lambda fault: fault.line))
    title, author, about = (reading.notes.get(k, "") for k in ("title", "author", "description"))
    return SokobanCollection(puzzles, title, author, about, warnings)


def summarise(path: str | os.PathLike[str]) -> tuple[str, tuple[Fault, ...]]:
    """One line on what a file holds, and its warnings."""
    collection = load_sokoban(path)
    puzzles = collection.puzzles
    cells = "".join(row for puzzle in puzzles for row in puzzle.rows)
    levels, boxes, walls = len(puzzles), cells.count("$") + cells.count("*"), cells.count("#")
    width, height = max(it.width for it in puzzles), max(it.height for it in puzzles)
    summary = (
        f"{levels} Sokoban level{'s' * (levels != 1)}, {boxes} box{'es' * (boxes != 1)}, "
        f"{walls} walls, up to {width} by {height} cells"
    )
    return summary, collection.warnings
