"""Loading one stage file."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from ..._data.faults import MAX_FAULTS, FaultLog
from ..._data.words import quoted
from ...world import Fault
from .._level.paths import IMAGE_SUFFIXES, join
from .assets import Shelf, places_around, texture_paths
from .definition import LevelDefinition
from .reader import StageReader

MAX_STAGE_BYTES = 4_000_000


def load_stage(path: str | os.PathLike[str], *, text: str | bytes | None = None) -> LevelDefinition:
    """Read exactly this [stage file](stage-format.md), or `text` as if it were that file.

    The result is immutable and hashable. A wrong file raises `DataError` with all its faults.
    """
    with Shelf() as shelf:
        return read_stage(shelf, os.fspath(path), text)


def summarise(path: str | os.PathLike[str]) -> tuple[str, tuple[Fault, ...]]:
    """One line on what a stage file holds, and its warnings."""
    stage = load_stage(path)
    counts = {
        "layer": len(stage.layers),
        "collision": len(stage.collisions),
        "battle zone": len(stage.battle_zones),
    }
    parts = ", ".join(f"{count} {what}{'s' * (count != 1)}" for what, count in counts.items())
    size = f"{stage.width:.10g} x {stage.height:.10g}"
    return f"stage {quoted(stage.id)}, {size} pixels, {parts}", stage.warnings


def named_files(path: str | os.PathLike[str]) -> tuple[str, ...]:
    """The images that a stage file names and that exist, or the archives that hold them."""
    file = os.fspath(path)
    reader = StageReader(log := FaultLog(file))
    with Shelf() as shelf:
        stage = replace(reader.read(_lines(shelf, log, None)), places=places_around(file))
        found = (_first_there(shelf, texture_paths(stage, name)) for name in reader.textures)
        return tuple(dict.fromkeys(shelf.holder(image) or image for image in found if image))


def read_stage(
    shelf: Shelf, file: str, text: str | bytes | None = None, more_places: Iterable[str] = ()
) -> LevelDefinition:
    """As `load_stage`, with further places in which to look for textures."""
    reader = StageReader(log := FaultLog(file))
    stage = reader.read(_lines(shelf, log, text))
    stage = replace(stage, places=tuple(dict.fromkeys([*places_around(file), *more_places])))
    for line, cause in islice(_missing(shelf, stage, reader.textures), MAX_FAULTS + 1):
        log.warn(line, cause)
    return replace(stage, warnings=tuple(sorted(log.warnings, key=lambda fault: fault.line)))


def _lines(shelf: Shelf, log: FaultLog, text: str | bytes | None) -> list[str]:
    data = log.read(text, MAX_STAGE_BYTES, lambda file, limit: shelf.read(join(file), limit))
    if b"\0" in data:
        raise log.fatal(1, "this is not UTF-8 text; save the file as UTF-8")
    # Bytes that are not UTF-8 do no harm in a comment, and are a fault in a name.
    text = data.decode("utf-8-sig", errors="surrogateescape")
    # splitlines() would also break at form feeds and the like, and so miscount the lines.
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def _missing(
    shelf: Shelf, stage: LevelDefinition, textures: dict[str, int]
) -> Iterator[tuple[int, str]]:
    for texture, line in textures.items():
        paths = texture_paths(stage, texture)
        if _first_there(shelf, paths) is None:
            why = "" if paths else f" (only {', '.join(IMAGE_SUFFIXES)} are read)"
            cause = f"missing texture {quoted(texture)}{why}; its fallback colour is drawn"
            yield line, cause


def _first_there(shelf: Shelf, paths: Iterable[str]) -> str | None:
    for path in paths:
        with suppress(OSError):
            if shelf.has_image(path):
                return path
    return None
