"""Reading YAML data files: every value keeps its line, and all faults are reported at once."""

from __future__ import annotations

import os
import re
from codecs import BOM_UTF8
from collections.abc import Collection, Iterator, Mapping
from typing import Any, TypeVar

import yaml

from .._dataclass import dataclass
from .faults import DataError, FaultLog
from .words import quoted, unknown

T = TypeVar("T")

MAX_BYTES = 1_000_000
MAX_DEPTH = 32
MAX_VALUES = 200_000

_TAB_WIDTHS = (2, 4, 8)
_WHOLE = re.compile(r"[+-]?[0-9]{1,18}(\.0*)?")
_QUOTE_IT = 'if this is text, put all of it in double quotes, with \\" for those inside it'
# A list's item or a key's value that begins with one of YAML's signs, or has a second colon.
_SPEECH = re.compile(rb"""\s*(?:- +(?:\w+: +)?|\w+: +)(["'*\[{&!%@`|>?,].*|.*: .*)""")
_NO_BREAK_SPACE = re.compile(rb"^[^#]*\xc2\xa0")


@dataclass(slots=True)
class Node:
    """Text, a list, or a mapping as a tuple of pairs. YAML's own guess at a type is not used."""

    line: int
    value: str | list[Node] | tuple[tuple[Node, Node], ...]
    size: int = 1
    height: int = 0

    def describe(self) -> str:
        """What this is, for a message."""
        if isinstance(self.value, str):
            return quoted(self.value) if self.value else "nothing"
        return "a list" if isinstance(self.value, list) else "a mapping"


def keyword(text: str) -> str:
    """One spelling for `Left-Up`, `left up` and `LEFT_UP`."""
    return re.sub(r"[\s-]+", "_", text.strip().lower())


def _speech_line(error: yaml.MarkedYAMLError, lines: list[bytes]) -> int | None:
    """The line at an error that looks like plain words, and is no YAML even by itself."""
    for mark in (error.context_mark, error.problem_mark):
        text = lines[mark.line].strip() if mark and mark.line < len(lines) else b""
        if mark and _SPEECH.fullmatch(text) and not _is_collection(text):
            try:
                list(yaml.parse(text, Loader=yaml.BaseLoader))
            except yaml.YAMLError:
                return int(mark.line) + 1
    return None


def _is_collection(text: bytes) -> bool:
    """Whether a line seems meant as YAML's `{key: value}` or `[a, b]`."""
    return re.search(rb"\{\s*\w+:|\[[^\]]*(,|$)", text) is not None


class DataFile:
    """One file being read. A method that meets a fault notes it and returns None or nothing."""

    def __init__(self, path: str | os.PathLike[str], text: str | bytes | None = None) -> None:
        self.name = os.fspath(path)
        self._log = FaultLog(self.name)
        self._anchors: dict[str, Node] = {}
        self._values = 0
        self.root = self._parse(self._log.read(text, MAX_BYTES))

    @property
    def fault_count(self) -> int:
        """The number of faults noted so far."""
        return len(self._log.faults)

    def fault(self, node: Node, cause: str) -> None:
        """Note a fault at a node's line."""
        self._log.fault(node.line, cause)

    def fatal(self, line: int, cause: str) -> DataError:
        """The error for a fault that ends the reading."""
        return self._log.fatal(line, cause)

    def finish(self) -> None:
        """Raise `DataError` if any fault was noted."""
        self._log.finish()

    def items(self, node: Node, what: str) -> list[Node]:
        """The items of a list."""
        if isinstance(node.value, list):
            return node.value
        self.fault(node, f"{what} must be a list, not {node.describe()}")
        return []

    def pairs(self, node: Node, what: str, *, fold: bool = False) -> list[tuple[str, Node, Node]]:
        """The name, key and value of each entry. With `fold`, names are keywords."""
        if not isinstance(node.value, tuple):
            self.fault(node, f'{what} must be "key: value" entries, not {node.describe()}')
            return []
        found: dict[str, tuple[str, Node, Node]] = {}
        for key, value in node.value:
            if (text := self.text(key, "a key")) is None:
                continue
            name = keyword(text) if fold else text
            if name in found:
                first = found[name][1].line
                self.fault(key, f"repeated key {quoted(text)}; it is first on line {first}")
            else:
                found[name] = name, key, value
        return list(found.values())

    def fields(
        self, node: Node, what: str, known: Collection[str], required: Collection[str] = ()
    ) -> dict[str, Node]:
        """The entries of a mapping whose keys are all `known`."""
        found, typo = {}, not isinstance(node.value, tuple)
        for name, key, value in self.pairs(node, what, fold=True):
            if name in known:
                found[name] = value
            else:
                cause = unknown("key", str(key.value), known)
                if value.value == "" and any(it.line == key.line for it in found.values()):
                    cause += f" (within braces a comma ends a value; {_QUOTE_IT})"
                self.fault(key, cause)
                typo = True
        for name in required:
            if name not in found and not typo:
                self.fault(node, f'{what} needs "{name}"')
        return found

    def text(self, node: Node, what: str) -> str | None:
        """Text that is not empty."""
        if isinstance(node.value, str) and node.value.strip():
            return node.value.strip()
        self.fault(node, f"expected {what}, found {node.describe()}")
        return None

    def choice(self, node: Node, what: str, choices: Mapping[str, T]) -> T | None:
        """The meaning of a keyword."""
        if (text := self.text(node, f"a {what}")) is None:
            return None
        if (word := keyword(text)) not in choices:
            self.fault(node, unknown(what, text, choices))
        return choices.get(word)

    def flag(self, node: Node | None) -> bool:
        """True or false; false if absent."""
        words = {"true": True, "false": False, "yes": True, "no": False, "on": True, "off": False}
        return node is not None and bool(self.choice(node, "truth value", words))

    def is_integer(self, node: Node) -> bool:
        """Whether a node is written as a whole number."""
        return isinstance(node.value, str) and bool(_WHOLE.fullmatch(node.value.strip()))

    def integer(self, node: Node, what: str, low: int, high: int) -> int | None:
        """A whole number from `low` to `high`, always decimal."""
        if self.is_integer(node) and low <= (value := int(str(node.value).split(".")[0])) <= high:
            return value
        wanted = f"a whole number from {low} to {high}"
        self.fault(node, f"{what} must be {wanted}, not {node.describe()}")
        return None

    def point(self, node: Node, what: str, low: int, high: int) -> tuple[int, int] | None:
        """A pair written `[x, y]`."""
        if not isinstance(node.value, list) or len(node.value) != 2:
            self.fault(node, f"{what} must be two numbers, as in [3, 4]")
            return None
        x, y = (self.integer(item, what, low, high) for item in node.value)
        return None if x is None or y is None else (x, y)

    def _parse(self, data: bytes) -> Node:
        try:
            documents = self._documents(data)
        except yaml.MarkedYAMLError as error:
            untabbed = self._without_tabs(data)
            if untabbed is None:
                raise self._syntax_error(error, data.splitlines()) from None
            documents = untabbed
        except yaml.reader.ReaderError as error:
            line = data.count(b"\n", 0, error.position) + 1
            raise self.fatal(line, f"{error.reason}; save the file as UTF-8 text") from None
        documents = [document for document in documents if document.value != ""]
        if not documents:
            raise self.fatal(1, "the file is empty")
        if len(documents) > 1:
            raise self.fatal(documents[1].line, 'a second document starts here; remove the "---"')
        return documents[0]

    def _documents(self, data: bytes) -> list[Node]:
        self._log.faults, self._anchors, self._values = {}, {}, 0
        # PyYAML has no C loader where it was installed without libyaml, as in Pyodide.
        events = yaml.parse(data, Loader=getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        return [self._node(it, events, 1) for it in events if isinstance(it, yaml.NodeEvent)]

    def _without_tabs(self, data: bytes) -> list[Node] | None:
        """YAML forbids indenting with tabs. They are read if their width makes no difference."""
        readings, errors = [], []
        lines = data.removeprefix(BOM_UTF8).splitlines(keepends=True)
        parts = [(line[: len(line) - len(rest := line.lstrip(b" \t-"))], rest) for line in lines]
        if not any(b"\t" in indent for indent, _ in parts):
            return None
        for width in _TAB_WIDTHS:
            spaced = b"".join(indent.expandtabs(width) + rest for indent, rest in parts)
            try:
                readings.append((self._documents(spaced), self._log.faults))
            except yaml.MarkedYAMLError as error:
                errors.append((error.problem_mark.line if error.problem_mark else 0, error))
            except yaml.reader.ReaderError:
                return None
        if not readings:
            line, furthest = max(errors, key=lambda failure: failure[0])
            if line >= len(parts) or b"\t" not in parts[line][0] or furthest.context_mark:
                raise self._syntax_error(furthest, [line.lstrip() for line in lines])
        if not readings or any(other != readings[0] for other in readings[1:]):
            return None
        documents, self._log.faults = readings[0]
        return documents

    def _syntax_error(self, error: yaml.MarkedYAMLError, lines: list[bytes]) -> DataError:
        line = min(error.problem_mark.line + 1 if error.problem_mark else 1, max(1, len(lines)))
        cause = f"not valid YAML: {error.problem}"
        # The parser trips over a no-break space only on a later line.
        pasted = [n for n, text in enumerate(lines[:line], 1) if _NO_BREAK_SPACE.search(text)]
        if lines and re.match(rb" *\t", lines[line - 1]):
            cause = "this line is indented with a tab, whose width is unclear here; use spaces"
        elif lines and lines[line - 1].startswith(b"```"):
            cause = "this line is a Markdown fence; remove it"
        elif pasted:
            line, cause = pasted[0], "this line has a no-break space; type a plain space there"
        elif (spoken := _speech_line(error, lines)) is not None:
            line, cause = spoken, f"{cause}; {_QUOTE_IT}"
        elif error.context_mark and error.context_mark.line + 1 != line:
            cause += f" ({error.context} from line {error.context_mark.line + 1})"
        elif "mapping values" in cause:
            cause += '; check the indentation, and start a title or comment with "#"'
        return self.fatal(line, cause)

    def _node(self, event: Any, events: Iterator[Any], depth: int) -> Node:
        line = event.start_mark.line + 1
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                cause = f"the alias *{event.anchor} has no finished anchor above it"
                raise self.fatal(line, f"{cause}; {_QUOTE_IT}")
            node = self._anchors[event.anchor]
            self._count(line, node.size, depth + node.height)
            return Node(line, node.value, node.size, node.height)
        self._count(line, 1, depth)
        if isinstance(event, yaml.ScalarEvent):
            node = Node(line, event.value)
        else:
            parts = []
            while not isinstance(inner := next(events), yaml.CollectionEndEvent):
                parts.append(self._node(inner, events, depth + 1))
            node = Node(line, parts, 1 + sum(part.size for part in parts))
            node.height = 1 + max((part.height for part in parts), default=0)
            if isinstance(event, yaml.MappingStartEvent):
                node.value = tuple(zip(parts[::2], parts[1::2], strict=True))
        if event.tag is not None:
            self.fault(node, f"tags are not read; remove {quoted(event.tag)}")
        if event.anchor is not None:
            self._anchors[event.anchor] = node
        return node

    def _count(self, line: int, values: int, depth: int) -> None:
        self._values += values
        if depth > MAX_DEPTH:
            raise self.fatal(line, f"nested more than {MAX_DEPTH} deep")
        if self._values > MAX_VALUES:
            raise self.fatal(line, f"more than {MAX_VALUES:,} values, counting those of aliases")
