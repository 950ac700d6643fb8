"""The file of a save or a recording: one line that vouches for the gzipped JSON after it.

Between the two there may be a header: a line of JSON that can be read without the rest.
"""

import contextlib
import errno
import glob
import gzip
import hashlib
import json
import math
import os
import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from .._data.files import disk_path, read_file
from ..world import DataError, Fault

MAX_BYTES = 64 * 2**20
"""Of the JSON, unpacked."""
MAX_DEPTH = 100
MAX_NESTED = 2_000_000
"""Lists and mappings. Each costs far more time and memory to read than its two bytes."""

_LONGEST_HEAD = 200
_PIECE = 1000
_GZIP = b"\x1f\x8b"
_NO_STRUCTURE = bytes(set(range(256)) - set(b'[]{}"'))
_HEAD = re.compile(rb"tilestep ([a-z]{1,20}) ([1-9][0-9]{0,8}) ")
_PROOF = re.compile(rb"([0-9]{1,12}) ([0-9a-f]{64})\n")
_encode = json.JSONEncoder(allow_nan=False, separators=(",", ":")).encode


def write_stored(
    path: str | os.PathLike[str], kind: str, version: int, data: Any, header: Any = None
) -> None:
    """Replace the file in one step. After an `OSError`, or a kill, the old one is still whole.

    Raises `ValueError` for what `read_stored` would refuse.
    """
    text = _text(kind, data)
    write_text(real_path(path), kind, version, text, header)


def write_text(file: Path, kind: str, version: int, text: bytes, header: Any) -> None:
    """The rest of `write_stored`, in any thread, for JSON that has passed `check_limits`."""
    body = gzip.compress(text, 9 if len(text) < 2**16 else 3, mtime=0)
    if header is not None:
        line = _text(kind, header)
        body = b"%08x %b\n%b" % (zlib.crc32(line), line, body)
    if len(body) > MAX_BYTES:
        raise ValueError(f"the {kind} has more than {MAX_BYTES >> 20} MB of data")
    head = f"tilestep {kind} {version} ".encode()
    _replace(file, b"%b%d %b\n%b" % (head, len(body), _digest(head, body), body))


def json_pieces(data: Any, depth: int) -> Iterator[bytes]:
    """The JSON of a file bit by bit: mappings are taken apart to a depth, and long lists cut."""
    if depth and isinstance(data, dict) and data and all(type(key) is str for key in data):
        for number, (key, value) in enumerate(data.items()):
            yield b"%b%b:" % (b"," if number else b"{", _encode(key).encode())
            yield from json_pieces(value, depth - 1)
        yield b"}"
    elif depth and type(data) is list and data and type(data[0]) is dict:
        for number, item in enumerate(data):
            yield b"," if number else b"["
            yield from json_pieces(item, depth - 1)
        yield b"]"
    elif type(data) is list and len(data) > _PIECE:
        for start in range(0, len(data), _PIECE):
            yield (b"," if start else b"[") + _encode(data[start : start + _PIECE]).encode()[1:-1]
        yield b"]"
    else:
        yield _encode(data).encode()


def check_limits(kind: str, text: bytes) -> None:
    """Raise `ValueError` for JSON that `read_stored` would refuse."""
    if excess := _excess(text):
        raise ValueError(f"the {kind} {excess}")


def read_stored(path: str | os.PathLike[str], kind: str, newest: int) -> tuple[int, dict[str, Any]]:
    """A file's version, and its data with its header's. Raises `DataError` unless it is whole."""
    raw = _read(path, kind, MAX_BYTES + _LONGEST_HEAD)
    head, proof = _first_line(path, kind, newest, raw)
    body = raw[proof.end() :]
    if len(raw) >= MAX_BYTES + _LONGEST_HEAD:
        raise fault(path, f"the {kind} has more than {MAX_BYTES >> 20} MB of data")
    _check_length(path, kind, len(body), int(proof[1]))
    if _digest(head[0], body) != proof[2]:
        raise fault(path, f"the {kind} is damaged: its checksum does not match")
    header = {}
    if not body.startswith(_GZIP):
        line, _, body = body.partition(b"\n")
        header = _header(path, kind, line)
    try:
        text = zlib.decompressobj(wbits=31).decompress(body, MAX_BYTES + 1)
    except zlib.error as error:
        raise fault(path, f"the {kind} is damaged: {error}") from None
    return int(head[2]), header | _parse(path, kind, text)


def read_header(path: str | os.PathLike[str], kind: str, newest: int) -> tuple[int, dict[str, Any]]:
    """As `read_stored`, but of a file with a header only that is read, and its length checked."""
    size = 1024
    raw = _read(path, kind, size)
    head, proof = _first_line(path, kind, newest, raw)
    if raw.startswith(_GZIP, proof.end()):
        return read_stored(path, kind, newest)
    if (file := disk_path(path)) is not None:
        _check_length(path, kind, file.stat().st_size - proof.end(), int(proof[1]))
    while b"\n" not in raw[proof.end() :] and len(raw) == size < MAX_BYTES:
        raw = _read(path, kind, size := size * 4)
    return int(head[2]), _header(path, kind, raw[proof.end() :].partition(b"\n")[0])


def kind_of(path: str | os.PathLike[str]) -> str | None:
    """What the file's first line says that it is, such as "save"; None for any other file."""
    try:
        head = _HEAD.match(read_file(path, _LONGEST_HEAD))
    except OSError:
        return None
    return None if head is None else head[1].decode()


def fault(path: str | os.PathLike[str], message: str) -> DataError:
    """The error for a file as a whole."""
    return DataError([Fault(os.fspath(path), 1, message)])


def real_path(path: str | os.PathLike[str]) -> Path:
    """Where a file that is to be written lies on the disk."""
    if (found := disk_path(path)) is None:
        raise OSError(errno.EROFS, "An exported game cannot write there; use user://", str(path))
    return found


def _digest(head: bytes, body: bytes) -> bytes:
    return hashlib.sha256(head + body).hexdigest().encode()


def _read(path: str | os.PathLike[str], kind: str, limit: int) -> bytes:
    try:
        return read_file(path, limit)
    except OSError as error:
        raise fault(path, f"cannot read the {kind}: {error.strerror}") from None


def _first_line(
    path: str | os.PathLike[str], kind: str, newest: int, raw: bytes
) -> tuple[re.Match[bytes], re.Match[bytes]]:
    if (head := _HEAD.match(raw)) is None:
        if f"tilestep {kind} ".encode().startswith(raw.rstrip(b"0123456789")):
            raise fault(path, f"the {kind} is cut short: it has only {len(raw)} bytes")
        raise fault(path, f"this is not a Tilestep {kind}, or its first line is damaged")
    if head[1].decode() != kind:
        raise fault(path, f"this is a Tilestep {head[1].decode()}, not a {kind}")
    if (version := int(head[2])) > newest:
        formats = f"it has format {version}, and this one reads up to {newest}"
        raise fault(path, f"the {kind} is from a newer Tilestep: {formats}; update the game")
    if (proof := _PROOF.match(raw, head.end())) is None:
        raise fault(path, f"the {kind} is damaged or cut short in its first line")
    return head, proof


def _check_length(path: str | os.PathLike[str], kind: str, found: int, length: int) -> None:
    if found < length:
        raise fault(path, f"the {kind} is cut short: it has {found:,} of {length:,} bytes")
    if found > length:
        raise fault(path, f"the {kind} is damaged: its checksum does not match")


def _header(path: str | os.PathLike[str], kind: str, line: bytes) -> dict[str, Any]:
    if line[:9] != b"%08x " % zlib.crc32(line[9:]):
        raise fault(path, f"the {kind} is damaged: the checksum of its header does not match")
    return _parse(path, kind, line[9:])


def _text(kind: str, data: Any) -> bytes:
    check_limits(kind, text := _encode(data).encode())
    return text


def _parse(path: str | os.PathLike[str], kind: str, text: bytes) -> dict[str, Any]:
    if excess := _excess(text):
        raise fault(path, f"the {kind} {excess}")
    try:
        data = json.loads(text.decode(), parse_constant=_finite, parse_float=_finite)
    except ValueError as error:
        raise fault(path, f"the {kind} is damaged: {error}") from None
    if not isinstance(data, dict):
        raise fault(path, f"the {kind} is damaged: its data is not a mapping")
    return data


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(f"{text[:20]} is not a finite number")
    return number


def _excess(text: bytes) -> str | None:
    """Which limit some JSON is past. It is told from the brackets, before anything is built."""
    if len(text) > MAX_BYTES:
        return f"has more than {MAX_BYTES >> 20} MB of data"
    if b"\\" in text:
        text = text.replace(b"\\\\", b"").replace(b'\\"', b"")
    marks = text.translate(None, _NO_STRUCTURE)
    if len(marks) - marks.count(b'"') > 2 * MAX_NESTED:
        return f"has more than {MAX_NESTED:,} lists and mappings"
    # Two quotes in a row have no bracket between them, whether they end a text or begin one.
    brackets = np.frombuffer(b"".join(marks.replace(b'""', b"").split(b'"')[::2]), np.uint8)
    depths = np.cumsum(np.where(np.isin(brackets, tuple(b"[{")), 1, -1), dtype=np.int32)
    return f"is nested more than {MAX_DEPTH} deep" if depths.max(initial=0) > MAX_DEPTH else None


def _replace(file: Path, content: bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    # What killed processes have left would otherwise fill the disk in time.
    for leftover in file.parent.glob(f".{glob.escape(file.name)}.{'[0-9a-f]' * 8}.part"):
        leftover.unlink(missing_ok=True)
    draft = file.with_name(f".{file.name}.{os.urandom(4).hex()}.part")
    try:
        with open(draft, "xb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        os.replace(draft, file)
    finally:
        draft.unlink(missing_ok=True)
    # So that the new name outlasts a power cut, on the file systems that can promise it.
    with contextlib.suppress(OSError):
        folder = os.open(file.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
