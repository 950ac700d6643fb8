"""Files of other tools that people take for levels, and what to do with each instead."""

import os
import re

from ...world import DataError, Fault
from .paths import suffix_of

_KINDS = (
    (
        (".world",),
        re.compile(r'"type"\s*:\s*"world"\s*}\s*\Z|\A\s*{\s*"(?:maps|patterns)"\s*:\s*\[\s*{'),
        "a Tiled world, which is not read; give one of the maps that it lists",
    ),
    (
        (".ldtk", ".ldtkl"),
        re.compile(r'"fileType"\s*:\s*"LDtk|"(?:layerInstances|defaultGridSize)"\s*:'),
        'an LDtk file, which is not read; have LDtk "Export as Tiled TMX", and give those maps',
    ),
    ((".tiled-project", ".tiled-session"), None, "a Tiled project; give one of its maps"),
)


def refuse_foreign(path: str | os.PathLike[str], head: str) -> None:
    """Raise `DataError` if a file, by its suffix or the start of its text, is one of them."""
    is_json = head.lstrip("\ufeff \t\r\n").startswith("{")
    for suffixes, sign, what in _KINDS:
        if suffix_of(path) in suffixes or (is_json and sign and sign.search(head)):
            raise DataError([Fault(os.fspath(path), 1, f"this is {what}")])
