"""The cells of Tiled's tile layers, in every encoding, decoded by numpy."""

import binascii
import re
import zlib
from bisect import bisect_right
from collections.abc import Iterator, Sequence

import numpy as np

from ..._data.words import quoted
from ..._data.zstd import zstd
from ...grid import Cell
from ...grid._internal import MAX_NUM, Cells
from .._level.limits import MAX_CELLS
from .map import TiledTileset
from .reading import Reading, Record
from .schema import MAX_NUMBER

HEX_TURN = 1 << 28
"""Means nothing on a square grid, where Tiled says to clear it."""

_BLANKS = b" \t\r\n"
_BLOCK = 1 << 17
_MAX_DIGITS = len(str(MAX_NUM))
_SUSPECT = re.compile(rb"(?:\A|,)\s*+(?!\d{1,9}+\s*+(?:,|\Z))([^,]*)")

Box = tuple[int, int, int, int]
"""Left, top, and one past the right and the bottom."""


def pieces_of(layer: Record) -> list[Record]:
    """A layer's chunks, or else the layer itself."""
    if "chunks" in layer:
        return list(layer["chunks"])
    return [layer] if "data" in layer else []


def check_size(reading: Reading, layers: Sequence[Record]) -> None:
    """Refuse too many cells, before any are decoded."""
    total, boxes = 0, list[Box]()
    for layer in layers:
        if own := [_box(piece) for piece in pieces_of(layer)]:
            box = _around(own)
            boxes = [_around([*boxes, box])]
            total += max(_area(box), sum(map(_area, own)))
            if max(total, _area(boxes[0])) > MAX_CELLS:
                cause = f"more than {MAX_CELLS:,} cells, counting all layers and their gaps"
                raise reading.fatal(layer, "width", f"{cause}; split the map")


def read_cells(
    reading: Reading, layer: Record, tilesets: Sequence[TiledTileset] | None
) -> tuple[Cells, Cell]:
    """A layer's rows and their origin. Without `tilesets`, any number is taken on trust."""
    pieces = pieces_of(layer)
    if not pieces:
        return np.zeros((0, 0), np.uint32), (0, 0)
    left, top, right, bottom = _around([_box(piece) for piece in pieces])
    cells = np.zeros((bottom - top, right - left), np.uint32)
    decode = _unpacked if layer.get("encoding") == "base64" else _listed
    for piece, numbers in decode(reading, layer, pieces):
        x, y, width, height = piece["x"] - left, piece["y"] - top, piece["width"], piece["height"]
        cells[y : y + height, x : x + width] = numbers.reshape(height, width)
    if cells.size and cells.max() > MAX_NUMBER:
        cells &= MAX_NUM ^ HEX_TURN
        cells[cells & MAX_NUMBER == 0] = 0
    if tilesets is not None and cells.size:
        _check_numbers(reading, layer, cells, (left, top), tilesets)
    return cells, (left, top)


def _box(piece: Record) -> Box:
    return piece["x"], piece["y"], piece["x"] + piece["width"], piece["y"] + piece["height"]


def _around(boxes: list[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def _area(box: Box) -> int:
    return (box[2] - box[0]) * (box[3] - box[1])


def _miscount(reading: Reading, piece: Record, found: str) -> None:
    size = f"{piece['width']} by {piece['height']} is {_area(_box(piece)):,}"
    reading.fault(piece, "data", f"the data holds {found} cells, but {size}")


def _unpacked(
    reading: Reading, layer: Record, pieces: list[Record]
) -> Iterator[tuple[Record, Cells]]:
    method = layer.get("compression", "")
    for piece in pieces:
        size, data = 4 * _area(_box(piece)), piece["data"]
        try:
            data = data.encode() if isinstance(data, str) else data
            if not isinstance(data, bytes):
                raise ValueError("it is not text")
            data = binascii.a2b_base64(data.translate(None, _BLANKS), strict_mode=True)
            if method:
                bits = zlib.MAX_WBITS + 16 * (method == "gzip")
                stream = zstd.ZstdDecompressor() if method == "zstd" else zlib.decompressobj(bits)
                data = stream.decompress(data, size + 1)
                if len(data) <= size and not stream.eof:
                    raise ValueError("it is cut short")
        except (ValueError, zlib.error, zstd.ZstdError) as error:
            what = f"base64 of {method}" if method else "base64"
            reading.fault(piece, "data", f"the data is not {what}: {error}")
            continue
        if len(data) == size:
            yield piece, np.frombuffer(data, "<u4")
        else:
            _miscount(reading, piece, "more" if len(data) > size else f"{len(data) // 4:,}")


def _listed(
    reading: Reading, layer: Record, pieces: list[Record]
) -> Iterator[tuple[Record, Cells]]:
    sound = []
    for piece in pieces:
        if not isinstance(piece["data"], bytes):
            reading.fault(piece, "data", '"data" must be a list of numbers, or have an "encoding"')
            continue
        text = piece["data"].translate(None, _BLANKS).removesuffix(b",")
        count = text.count(b",") + bool(text)
        if count == _area(_box(piece)):
            sound.append((piece, text))
        else:
            _miscount(reading, piece, f"{count:,}")
    # All chunks go through numpy together, since each call costs more than a chunk's cells do.
    numbers = _numbers(b",".join(text for _, text in sound)) if sound else None
    start = 0
    for piece, _ in sound:
        if numbers is None:
            _blame(reading, piece)
        else:
            yield piece, numbers[start : (start := start + _area(_box(piece)))]


def _numbers(text: bytes) -> Cells | None:
    """The numbers between commas; None if one is not a tile's number."""
    if text.translate(None, b"0123456789,"):
        return None
    text, blocks, start = text + b",", [], 0
    while start < len(text):  # in blocks that stay in the processor's cache
        stop = text.find(b",", start + _BLOCK) + 1 or len(text)
        signs = np.frombuffer(text, np.uint8, stop - start, start)
        ends = np.flatnonzero(signs == ord(","))
        lengths = np.diff(ends, prepend=-1) - 1
        if lengths.min() < 1 or (longest := int(lengths.max())) > _MAX_DIGITS:
            return None
        digits, values = signs - ord("0"), np.zeros(len(ends), np.int64)
        for place in range(longest, 0, -1):
            values *= 10
            values += digits.take(ends - place, mode="clip") * (lengths >= place)
        if values.max() > MAX_NUM:
            return None
        blocks.append(values.astype(np.uint32))
        start = stop
    return np.concatenate(blocks)


def _blame(reading: Reading, piece: Record) -> None:
    text = piece["data"].rstrip().removesuffix(b",")
    line, counted = piece.line_of("data"), 0
    for match in _SUSPECT.finditer(text):
        word = match[1].strip()
        if not word.isdigit() or len(word) > _MAX_DIGITS or int(word) > MAX_NUM:
            line, counted = line + text.count(b"\n", counted, match.start(1)), match.start(1)
            found = quoted(word[:100].decode(errors="replace"))
            cause = f"a cell must be a whole number from 0 to {MAX_NUM:,}, not {found}"
            reading.fault(Record(piece.file, line), "", cause)


def _check_numbers(
    reading: Reading, layer: Record, cells: Cells, origin: Cell, tilesets: Sequence[TiledTileset]
) -> None:
    plain = (cells.ravel() & MAX_NUMBER).view(np.int32)  # `bincount` refuses uint32 on 32 bits
    highest = int(plain.max())
    used = np.flatnonzero(np.bincount(plain)) if highest <= plain.size else np.unique(plain)
    for num in used.tolist():
        if num and not has_tile(tilesets, num):
            y, x = divmod(int(np.argmax(plain == num)), cells.shape[1])
            line, text = layer.line_of("data"), layer.get("data")
            if "chunks" not in layer and layer.get("encoding") != "base64" and text:
                commas = np.flatnonzero(np.frombuffer(text + b",", np.uint8) == ord(","))
                line += text[: commas[y * cells.shape[1] + x]].rstrip().count(b"\n")
            cause = f"no tileset has the tile {num}, first at ({x + origin[0]}, {y + origin[1]})"
            reading.fault(Record(layer.file, line), "", cause)


def has_tile(tilesets: Sequence[TiledTileset], num: int) -> bool:
    """Whether tilesets, by rising `first`, hold a tile number that has no flips."""
    place = bisect_right(tilesets, num, key=lambda tileset: tileset.first)
    if not place:
        return False
    tileset = tilesets[place - 1]
    id = num - tileset.first
    return id < tileset.count if tileset.image else id in tileset.tiles
