"""The cells of Tiled's tile layers, in every encoding, decoded by numpy."""

import binascii
import re
import zlib
from collections.abc import Iterator, Sequence

import numpy as np

from ..._data.words import counted, quoted
from ..._data.zstd import zstd
from ...grid import Cell
from ...grid._internal import MAX_NUM, Cells
from .._level.limits import MAX_CELLS
from .map import HEX_TURN
from .reading import Reading, Record
from .schema import MAX_NUMBER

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


def read_cells(reading: Reading, layer: Record, *, hexagonal: bool) -> tuple[Cells, Cell]:
    """A layer's rows and their origin."""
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
        cells &= MAX_NUM if hexagonal else MAX_NUM ^ HEX_TURN
        cells[cells & MAX_NUMBER == 0] = 0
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


def unwrapped(text: bytes) -> bytes:
    """Base64, with or without its padding. Raises `ValueError`."""
    text = text.translate(None, _BLANKS).rstrip(b"=")
    return binascii.a2b_base64(text + b"=" * (-len(text) % 4), strict_mode=True)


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
            data = unwrapped(data)
            if method:
                bits = zlib.MAX_WBITS + 32  # Either header, as Tiled takes either under both names.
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
        if piece.may_be_short and (missing := _area(_box(piece)) - count) > 0:
            reading.warn(piece, "data", f"the data ends {counted(missing, 'cell')} early")
            text, count = text + b",0" * missing, count + missing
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
    """The numbers between commas, where nothing is 0; None if one is not a tile's number."""
    if text.translate(None, b"0123456789,"):
        return None
    text, blocks, start = text + b",", [], 0
    while start < len(text):  # in blocks that stay in the processor's cache
        stop = text.find(b",", start + _BLOCK) + 1 or len(text)
        signs = np.frombuffer(text, np.uint8, stop - start, start)
        ends = np.flatnonzero(signs == ord(","))
        lengths = np.diff(ends, prepend=-1) - 1
        if (longest := int(lengths.max())) > _MAX_DIGITS:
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
    line, done = piece.line_of("data"), 0
    for match in _SUSPECT.finditer(text):
        word = match[1].strip() or b"0"
        if not word.isdigit() or len(word) > _MAX_DIGITS or int(word) > MAX_NUM:
            line, done = line + text.count(b"\n", done, match.start(1)), match.start(1)
            found = quoted(word[:100].decode(errors="replace"))
            cause = f"a cell must be a whole number from 0 to {MAX_NUM:,}, not {found}"
            reading.fault(Record(piece.file, line), "", cause)


def numbers_in(cells: Cells) -> Cells:
    """The tile numbers that occur, without their flips, in rising order."""
    plain = (cells.ravel() & MAX_NUMBER).view(np.int32)  # `bincount` refuses uint32 on 32 bits
    few = plain.size and plain.max() <= plain.size
    used = np.flatnonzero(np.bincount(plain)) if few else np.unique(plain)
    return used[used > 0].astype(np.uint32)


def first_use(layer: Record, cells: Cells, origin: Cell, num: int) -> tuple[Record, str]:
    """The line on which a layer first has a tile, and words for that cell."""
    y, x = divmod(int(np.argmax(cells.ravel() & MAX_NUMBER == num)), cells.shape[1])
    line, text = layer.line_of("data"), layer.get("data")
    if "chunks" not in layer and layer.get("encoding") != "base64" and text:
        commas = np.flatnonzero(np.frombuffer(text + b",", np.uint8) == ord(","))
        line += text[: commas[y * cells.shape[1] + x]].rstrip().count(b"\n")
    return Record(layer.file, line), f", first at ({x + origin[0]}, {y + origin[1]})"
