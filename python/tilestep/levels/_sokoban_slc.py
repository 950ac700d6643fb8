"""Reads `.slc`, the XML form of a Sokoban collection."""

import re
from codecs import BOM_UTF8
from html.entities import html5
from itertools import islice
from xml.parsers import expat

from ..world import DataError, Fault
from ..world._datafile import MAX_DEPTH
from ..world._words import quoted, unknown
from ._sokoban_board import MAX_LEVELS, TOO_MANY_LEVELS, Draft, Reading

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
    """Add an XML file's levels and notes to `reading`. No DTD or other file is opened."""
    # XML allows nothing before its declaration, but a pasted file often has a blank line there.
    if isinstance(data, str):
        body: str | bytes = data.lstrip("\ufeff \t\r\n")
        skipped = data[: len(data) - len(body)].count("\n")
    else:
        body = data.removeprefix(BOM_UTF8).lstrip()
        skipped = data[: len(data) - len(body)].count(b"\n")
    _count_levels(reading, data if isinstance(data, bytes) else data.encode(errors="replace"))
    _Reader(reading, skipped).parse(body)
    reading.measure()


def _count_levels(reading: Reading, data: bytes) -> None:
    """Refuse too many levels without the wait for parsing them."""
    starts = (match.start() for match in _LEVEL.finditer(data) if match[1])
    for start in islice(starts, MAX_LEVELS, None):
        raise reading.fatal(len(data[: start + 1].splitlines()), TOO_MANY_LEVELS)


class _Reader:
    def __init__(self, reading: Reading, skipped: int) -> None:
        self._reading, self._skipped = reading, skipped
        self._open: list[str | None] = [""]
        self._text: list[str] = []
        self._left_out = (0, "")
        """The line and cause of the last unknown element."""
        parser = self._parser = expat.ParserCreate()
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._characters
        parser.EntityDeclHandler, parser.SkippedEntityHandler = self._declared, self._undeclared

    def parse(self, body: str | bytes) -> None:
        try:
            self._parser.Parse(body, True)
        except expat.ExpatError as error:
            cause = f"this is not well-formed XML: {expat.ErrorString(error.code)}"
            raise self._reading.fatal(error.lineno + self._skipped, cause) from None
        except DataError:
            raise
        except (LookupError, ValueError) as error:
            raise self._reading.fatal(1, f"{error}; save the file as UTF-8") from None

    @property
    def _line(self) -> int:
        return self._parser.CurrentLineNumber + self._skipped

    def _start(self, written: str, attributes: dict[str, str]) -> None:
        reading, name, parent = self._reading, written.lower(), self._open[-1]
        if len(self._open) > MAX_DEPTH:
            raise reading.fatal(self._line, f"elements are nested more than {MAX_DEPTH} deep")
        if name == "l" and parent is None and "level" in _CHILDREN.get(self._open[-2] or "", ()):
            # An unknown element that holds rows is a misspelt level.
            line, cause = self._left_out
            if reading.warnings[-1:] == [Fault(reading.file, line, f"{cause} (left out)")]:
                reading.warnings.pop()
            reading.add(Draft(line, causes=(self._left_out,)))
            parent = self._open[-1] = "level"
        known = _CHILDREN.get(parent or "", ()) if parent is not None else ()
        if name not in known:
            cause = unknown("element", written, [_SPELLED.get(it, it.title()) for it in known])
            if parent == "":
                raise reading.fatal(self._line, f"the root is {quoted(written)}, not SokobanLevels")
            if name in ("l", "level"):
                # To leave out a level would shift the numbers of all that follow.
                if parent is None:
                    raise reading.fatal(*self._left_out)
                raise reading.fatal(self._line, f"{quoted(written)} is in the wrong element")
            if parent is not None:
                self._left_out = (self._line, cause)
                reading.warn(self._line, f"{cause} (left out)")
            self._open.append(None)
            return
        self._open.append(name)
        self._text = []
        notes = {_KEYS.get(key.lower(), key.lower()): value for key, value in attributes.items()}
        if name == "level":
            reading.add(Draft(self._line, notes=notes))
        elif name == "levelcollection" and "author" in notes:
            reading.notes.setdefault("author", notes["author"])

    def _characters(self, text: str) -> None:
        if self._open[-1] == "level" and text.strip():
            self._reading.warn(self._line, f"{quoted(text.strip())} is outside <L> (left out)")
        self._text.append(text)

    def _end(self, written: str) -> None:
        name = self._open.pop()
        if name == "l":
            self._reading.drafts[-1].rows.append((self._line, "".join(self._text).strip("\n")))
        elif name in _NOTES:
            self._reading.notes[name] = "".join(self._text).strip()
        elif name == "level":
            draft = self._reading.drafts[-1]
            draft.notes.pop("width", "")
            height = draft.notes.pop("height", "").strip()
            if height and height.lstrip("0") != str(len(draft.rows)):
                cause = f"Height is {quoted(height)}, but the level has {len(draft.rows)} rows"
                self._reading.warn(draft.line, cause)

    def _declared(self, name: str, *_: object) -> None:
        cause = f"a level file may not declare entities; write out {quoted(name)}"
        raise self._reading.fatal(self._line, cause)

    def _undeclared(self, name: str, _: bool) -> None:
        if f"{name};" not in html5:
            raise self._reading.fatal(self._line, f"unknown entity {quoted(name)}")
        self._text.append(html5[f"{name};"])
