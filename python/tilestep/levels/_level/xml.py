"""XML as level files have it: with true lines, and nothing fetched or expanded."""

from codecs import BOM_UTF8
from html.entities import html5
from xml.parsers import expat

from ..._data.words import quoted
from ...world import DataError, Fault


class XmlReader:
    """One pass through a file. A subclass takes its elements, and may raise `DataError`."""

    def __init__(self, file: str) -> None:
        self.file, self._skipped = file, 0
        parser = self._parser = expat.ParserCreate()
        parser.StartElementHandler, parser.EndElementHandler = self.start, self.end
        parser.CharacterDataHandler = self.characters
        parser.EntityDeclHandler, parser.AttlistDeclHandler = self._entity, self._attribute
        parser.SkippedEntityHandler = self._undeclared

    @property
    def line(self) -> int:
        """Where the parser is."""
        return self._parser.CurrentLineNumber + self._skipped

    def parse(self, data: str | bytes) -> None:
        """Bytes have the encoding that they declare. No DTD or other file is opened."""
        # XML allows nothing before its declaration, but a pasted file often has a blank line there.
        if isinstance(data, str):
            body: str | bytes = data.lstrip("\ufeff \t\r\n")
            blank = data[: len(data) - len(body)].encode()
        else:
            body = data.removeprefix(BOM_UTF8).lstrip()
            blank = data[: len(data) - len(body)]
        self._skipped = blank.count(b"\n") + blank.count(b"\r") - blank.count(b"\r\n")
        try:
            self._parser.Parse(body, True)
        except DataError:
            raise
        except expat.ExpatError as error:
            cause = f"not well-formed XML: {expat.ErrorString(error.code)}"
            if cause.endswith(("mismatched tag", "no element found")) and (at := self.innermost()):
                cause += f"; {quoted(at[0])} from line {at[1]} is not closed"
            raise self.error(cause, error.lineno + self._skipped) from None
        except (LookupError, ValueError) as error:
            raise self.error(f"{error}; save the file as UTF-8", 1) from None

    def error(self, cause: str, line: int | None = None) -> DataError:
        """The error that ends the pass, by default at the parser's line."""
        return DataError([Fault(self.file, line or self.line, cause)])

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        """An element opens."""
        raise NotImplementedError

    def end(self, tag: str) -> None:
        """It closes."""
        raise NotImplementedError

    def characters(self, text: str) -> None:
        """Some of its text."""
        raise NotImplementedError

    def innermost(self) -> tuple[str, int] | None:
        """The tag and line of the element that is open, if any."""
        raise NotImplementedError

    def _entity(self, name: str, *_: object) -> None:
        raise self.error(f"a level file may not declare entities; write out {quoted(name)}")

    def _attribute(self, tag: str, name: str, kind: str, default: str | None, _: int) -> None:
        # Like an entity, it would be copied into any number of elements.
        if default is not None:
            raise self.error(f"a level file may not declare a default; write out {quoted(name)}")

    def _undeclared(self, name: str, _: bool) -> None:
        if f"{name};" not in html5:
            raise self.error(f"unknown entity {quoted(name)}")
        self.characters(html5[f"{name};"])
