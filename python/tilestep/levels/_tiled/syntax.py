"""Tiled's XML and JSON as one kind of record, with lines. Cells stay text, for numpy to read."""

import json
import re
from codecs import BOM_UTF8
from dataclasses import field
from typing import Any

from ..._data.words import quoted, unknown
from ..._dataclass import dataclass
from ...world import DataError, Fault
from .._level.foreign import refuse_foreign
from .._level.limits import MAX_CELLS
from .._level.xml import XmlReader
from .reading import MAX_DEPTH, Reading, Record

_LAYERS = ("layer", "objectgroup", "imagelayer", "group")
_SHAPES = ("ellipse", "point", "polygon", "polyline", "text", "capsule")
_EDITOR_ONLY = ("editorsettings", "grid", "terraintypes", "transformations", "wangsets")
_CHILDREN = {
    "map": ("properties", "tileset", *_LAYERS, "editorsettings"),
    "group": ("properties", *_LAYERS),
    "layer": ("properties", "data"),
    "data": ("chunk",),
    "image": ("data",),
    "objectgroup": ("properties", "object"),
    "imagelayer": ("properties", "image"),
    "object": ("properties", *_SHAPES),
    "tileset": ("properties", "image", "tile", "tileoffset", *_EDITOR_ONLY),
    "tile": ("properties", "image", "objectgroup", "animation"),
    "animation": ("frame",),
    "properties": ("property",),
    "property": ("properties", "item"),
    "item": ("properties", "item"),
    "template": ("tileset", "object"),
}
_LISTS = {"tileset": "tilesets", "tile": "tiles", "object": "objects", "chunk": "chunks"}
_LISTS |= {"frame": "animation", "property": "properties", "item": "items"}
_LISTS |= dict.fromkeys(_LAYERS, "layers")
_RENAMED = {"source": "image", "width": "imagewidth", "height": "imageheight"}
_RENAMED |= {"trans": "transparentcolor", "data": "imagedata", "format": "imageformat"}

_TOKEN = re.compile(rb'("[^"\\]*+(?:\\.[^"\\]*+)*+"?)(\s*+:\s*+)?|[\[\]{}]', re.DOTALL)
_CELLS = re.compile(rb'"data"\s*+:\s*+\[')
_POINTS = re.compile(rb'points="')
_VALUES_IN_A_PART = 10
_HEAD_BYTES = 16_000


def parse(reading: Reading, file: str, data: bytes) -> Record:
    """A file's root, whose "type" says what it is. Raises `DataError` for wrong syntax."""
    data = data.removeprefix(BOM_UTF8)
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    body = data.lstrip()
    refuse_foreign(file, body[:_HEAD_BYTES].decode(errors="replace"))
    if body.startswith(b"{"):
        return _json(reading, file, data)
    if body.startswith(b"<"):
        root = _xml(reading, file, data)
        record = _record(reading, file, root)
        record["type"] = root.tag
        return record
    cause = 'a Tiled file is UTF-8 text that starts with "<" or "{"'
    raise _error(file, 1, cause if body else "the file is empty")


def _error(file: str, line: int, cause: str) -> DataError:
    return DataError([Fault(file, line, cause)])


@dataclass(slots=True)
class _Element:
    tag: str
    line: int
    attributes: dict[str, str]
    children: list["_Element"] = field(default_factory=list)
    text: list[str] = field(default_factory=list)
    gids: list[str] = field(default_factory=list)


class _Tree(XmlReader):
    def __init__(self, reading: Reading, file: str) -> None:
        super().__init__(file)
        self._reading, self._top = reading, Record(file, 1)
        self._cell = _Element("tile", 1, {})
        self.stack = [_Element("", 1, {})]
        self._parser.buffer_text, self._parser.buffer_size = True, 1 << 20
        self._parser.StartDoctypeDeclHandler = self._doctype

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        stack = self.stack
        parent = stack[-1]
        if tag == "tile" and parent.tag in ("data", "chunk"):
            parent.gids.append(attributes.get("gid") or "0")
            stack.append(self._cell)
            return
        if len(stack) > MAX_DEPTH:
            raise self.error(f"nested more than {MAX_DEPTH} deep")
        self._reading.spend(self._top, 1)
        parent.children.append(element := _Element(tag, self.line, attributes))
        stack.append(element)

    def end(self, tag: str) -> None:
        self.stack.pop()

    def characters(self, text: str) -> None:
        self.stack[-1].text.append(text)

    def innermost(self) -> tuple[str, int] | None:
        return (self.stack[-1].tag, self.stack[-1].line) if self.stack[1:] else None

    def _doctype(self, name: str, system: str | None, public: str | None, subset: int) -> None:
        # Old maps name Tiled's DTD, which expat never fetches.
        if subset:
            raise self.error("XML entities and other declarations are not read; remove the DOCTYPE")


def _xml(reading: Reading, file: str, data: bytes) -> _Element:
    """The root. What is plainly too much is refused without the wait for parsing it."""
    top = Record(file, 1)
    if (tags := data.count(b"<")) > reading.parts_left:
        cells = data.count(b"<tile gid") + data.count(b"<tile/") + data.count(b"<tile /")
        if cells > MAX_CELLS:
            raise _error(file, 1, f"more than {MAX_CELLS:,} cells; split the map")
        if (parts := tags - cells - data.count(b"</")) > reading.parts_left:
            reading.spend(top, parts)
    if (corners := _commas(data, _POINTS, b'"')) > reading.parts_left:
        reading.spend(top, corners)
    tree = _Tree(reading, file)
    tree.parse(data)
    return tree.stack[0].children[0]


def _record(reading: Reading, file: str, element: _Element) -> Record:
    record, tag = Record(file, element.line, element.attributes), element.tag
    text = "".join(element.text)
    if tag in _LAYERS:
        record["type"] = "tilelayer" if tag == "layer" else tag
    elif tag in ("data", "chunk"):
        record["data"] = (",".join(element.gids) or text).encode()
        record.may_be_short = bool(element.gids)
    elif tag == "text":
        record["text"] = text
    elif tag in ("property", "item") and not element.children:
        record.setdefault("value", text)
    for child in element.children:
        at = Record(file, child.line)
        if child.tag in (known := _CHILDREN.get(tag, ())):
            if child.tag not in _EDITOR_ONLY:
                _adopt(reading, record, tag, child.tag, _record(reading, file, child))
        elif any(child.tag in children for children in _CHILDREN.values()):
            reading.warn(at, "", f"left out: {quoted(child.tag)} does not belong in {quoted(tag)}")
        else:
            reading.warn(at, "", f"left out: {unknown('element', child.tag, known)}")
    return record


def _adopt(reading: Reading, parent: Record, parent_tag: str, tag: str, child: Record) -> None:
    """Put a child element where Tiled's JSON has it."""
    values: dict[str, Any] = {tag: child}
    if tag in _LISTS and parent_tag not in ("template", "tile"):
        if isinstance(items := parent.setdefault(_LISTS[tag], []), list):
            items.append(child)
        return
    if tag == "data":
        parent.may_be_short = child.may_be_short
    if tag == "properties" and isinstance(earlier := parent.get(tag), list) and tag in child:
        earlier.extend(child[tag] if isinstance(child[tag], list) else ())
        return
    if tag in ("properties", "animation", "data"):
        values = child
    elif tag == "image":
        values = {_RENAMED.get(key, key): value for key, value in child.items()}
        values.pop("encoding", None)
    elif tag in ("ellipse", "point", "capsule"):
        values = {tag: True}
    elif tag in ("polygon", "polyline"):
        pairs = str(child.get("points", "")).split(maxsplit=reading.parts_left + 1)
        reading.spend(child, len(pairs))
        corners = (zip("xy", pair.split(",", 1), strict=False) for pair in pairs)
        values = {tag: [Record(child.file, child.line, corner) for corner in corners]}
    if parent.lines.keys() & values:
        reading.warn(child, "", f"a second {quoted(tag)} in one {quoted(parent_tag)}; it holds")
    parent.update(values)
    parent.lines |= dict.fromkeys(values, child.line)


def _json(reading: Reading, file: str, data: bytes) -> Record:
    rest, records = _outline(reading, file, data)
    closing = iter(records)

    def fill(pairs: list[tuple[str, Any]]) -> Record:
        record = next(closing)
        values = dict(pairs)
        if len(values) < len(pairs):
            key = next(key for key, _ in pairs if values.pop(key, record) is record)
            reading.warn(record, key, f"repeated key {quoted(key)}; the last holds")
        record.update(dict(pairs) | record)
        return record

    try:
        root: Record = json.loads(rest.decode(), object_pairs_hook=fill, parse_int=_whole)
    except json.JSONDecodeError as error:
        raise _error(file, error.lineno, f"not valid JSON: {error.msg}") from None
    except UnicodeDecodeError as error:
        line = rest.count(b"\n", 0, error.start) + 1
        raise _error(file, line, f"{error.reason}; save the file as UTF-8 text") from None
    root.setdefault("type", "map" if "layers" in root else "tileset")
    return root


def _whole(digits: str) -> float:
    return int(digits) if len(digits) < 20 else float(digits)


def _outline(reading: Reading, file: str, data: bytes) -> tuple[bytes, list[Record]]:
    """Cut the cells out of JSON, and give a record to each object, in the order of their ends.

    The `json` module tells no positions, and would make a Python int of every cell.
    """
    top, opened, closed, kept = Record(file, 1), list[Record](), list[Record](), list[bytes]()
    reading.spend(top, parts := max(data.count(b"{"), data.count(b"[")))
    values = max(data.count(b'"') // 4, data.count(b",") - _commas(data, _CELLS, b"]"))
    reading.spend(top, max(0, values // _VALUES_IN_A_PART - parts))
    line, counted, position, copied, depth = 1, 0, 0, 0, 0
    while token := _TOKEN.search(data, position):
        start, position = token.span()
        line, counted = line + data.count(b"\n", counted, start), start
        if token[2] and opened:
            key = token[1][1:-1].decode(errors="replace")
            opened[-1].lines[key] = line
            if key == "data" and data.startswith(b"[", position):
                end = data.find(b"]", position)
                cells = data[position + 1 : end]
                if end > 0 and not any(mark in cells for mark in b'"[{}'):
                    opened[-1]["data"] = cells
                    kept += data[copied : position + 1], b"\n" * cells.count(b"\n")
                    copied, position = end, end + 1
        elif (mark := data[start]) in b"[{":
            if (depth := depth + 1) > MAX_DEPTH:
                raise _error(file, line, f"nested more than {MAX_DEPTH} deep")
            if mark in b"{":
                opened.append(Record(file, line))
        elif mark in b"]}":
            if (depth := depth - 1) < 0:
                break
            if mark in b"}" and opened:
                closed.append(opened.pop())
    return b"".join([*kept, data[copied:]]), closed


def _commas(data: bytes, opening: re.Pattern[bytes], closing: bytes) -> int:
    """The commas between each opening and its closing. This costs far less than parsing."""
    count, position = 0, 0
    while match := opening.search(data, position):
        if (position := data.find(closing, match.end())) < 0:
            break
        count += data.count(b",", match.end(), position)
    return count
