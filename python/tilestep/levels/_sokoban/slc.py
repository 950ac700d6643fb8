"""Reads `.slc`, the XML form of a Sokoban collection."""

import re
from itertools import islice

from ..._data.datafile import MAX_DEPTH
from ..._data.faults import as_bytes
from ..._data.words import quoted, unknown
from ...world import Fault
from .._level.xml import XmlReader
from .board import MAX_LEVELS, TOO_MANY_LEVELS, Draft, Reading

_NOTES = ("title", "description", "email", "url")
_CHILDREN = {
    "": ("sokobanlevels", "levelcollection"),
    "sokobanlevels": (*_NOTES, "levelcollection", "level"),
    "levelcollection": ("level",),
    "level": ("l",),
}
_SPELLED = {"levelcollection": "LevelCollection"}
_LEVEL = re.compile(rb"<(?:!--.*?(?:-->|\Z)|!\[CDATA\[.*?(?:]]>|\Z)|(level)[\s/>])", re.I | re.S)
_KEYS = {"id": "title", "copyright": "author"}


def read_slc(reading: Reading, data: str | bytes) -> None:
    """Add an XML file's levels and notes to `reading`."""
    _count_levels(reading, as_bytes(data))
    _Reader(reading).parse(data)
    reading.measure()


def _count_levels(reading: Reading, data: bytes) -> None:
    """Refuse too many levels without the wait for parsing them."""
    starts = (match.start() for match in _LEVEL.finditer(data) if match[1])
    for start in islice(starts, MAX_LEVELS, None):
        raise reading.fatal(len(data[: start + 1].splitlines()), TOO_MANY_LEVELS)


class _Reader(XmlReader):
    def __init__(self, reading: Reading) -> None:
        super().__init__(reading.file)
        self._reading = reading
        self._tags: list[tuple[str, int]] = []
        self._open: list[str | None] = [""]
        self._text: list[str] = []
        self._left_out = (0, "")
        """The line and cause of the last unknown element."""

    def innermost(self) -> tuple[str, int] | None:
        return self._tags[-1] if self._tags else None

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self._tags.append((tag, self.line))
        reading, name, parent = self._reading, tag.lower(), self._open[-1]
        if len(self._open) > MAX_DEPTH:
            raise reading.fatal(self.line, f"elements are nested more than {MAX_DEPTH} deep")
        if name == "l" and parent is None and "level" in _CHILDREN.get(self._open[-2] or "", ()):
            # An unknown element that holds rows is a misspelt level.
            line, cause = self._left_out
            reading.warnings.pop(Fault(reading.file, line, f"{cause} (left out)"), None)
            reading.add(Draft(line, causes=(self._left_out,)))
            parent = self._open[-1] = "level"
        known = _CHILDREN.get(parent or "", ()) if parent is not None else ()
        if name not in known:
            cause = unknown("element", tag, [_SPELLED.get(it, it.title()) for it in known])
            if parent == "":
                raise reading.fatal(self.line, f"the root is {quoted(tag)}, not SokobanLevels")
            if name in ("l", "level"):
                # To leave out a level would shift the numbers of all that follow.
                if parent is None:
                    raise reading.fatal(*self._left_out)
                raise reading.fatal(self.line, f"{quoted(tag)} is in the wrong element")
            if parent is not None:
                self._left_out = (self.line, cause)
                reading.warn(self.line, f"{cause} (left out)")
            self._open.append(None)
            return
        self._open.append(name)
        self._text = []
        notes = {_KEYS.get(key.lower(), key.lower()): value for key, value in attributes.items()}
        if name == "level":
            reading.add(Draft(self.line, notes=notes))
        elif name == "levelcollection" and "author" in notes:
            reading.notes.setdefault("author", notes["author"])

    def characters(self, text: str) -> None:
        if self._open[-1] == "level" and text.strip():
            self._reading.warn(self.line, f"{quoted(text.strip())} is outside <L> (left out)")
        self._text.append(text)

    def end(self, tag: str) -> None:
        self._tags.pop()
        name = self._open.pop()
        if name == "l":
            self._reading.drafts[-1].rows.append((self.line, "".join(self._text).strip("\n")))
        elif name in _NOTES:
            self._reading.notes[name] = "".join(self._text).strip()
        elif name == "level":
            draft = self._reading.drafts[-1]
            draft.notes.pop("width", "")
            height = draft.notes.pop("height", "").strip()
            if height and height.lstrip("0") != str(len(draft.rows)):
                cause = f"Height is {quoted(height)}, but the level has {len(draft.rows)} rows"
                self._reading.warn(draft.line, cause)
