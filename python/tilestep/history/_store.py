"""The file of a save or a recording: one line that vouches for the gzipped JSON after it."""

import contextlib
import errno
import glob
import gzip
import hashlib
import json
import math
import os
import re
import uuid
import zlib
from pathlib import Path
from typing import Any

from .._data.files import disk_path, read_file
from ..world import DataError, Fault

MAX_BYTES = 64 * 2**20
"""Of the JSON, unpacked."""
MAX_DEPTH = 100

_LONGEST_HEAD = 200
_HEAD = re.compile(rb"tilestep ([a-z]{1,20}) ([1-9][0-9]{0,8}) ")
_PROOF = re.compile(rb"([0-9]{1,12}) ([0-9a-f]{64})\n")


def write_stored(path: str | os.PathLike[str], kind: str, version: int, data: Any) -> None:
    """Replace the file in one step. After an `OSError`, or a kill, the old one is still whole.

    Raises `ValueError` for what `read_stored` would refuse.
    """
    text = json.dumps(data, allow_nan=False, separators=(",", ":")).encode()
    if len(text) > MAX_BYTES:
        raise ValueError(f"the {kind} has more than {MAX_BYTES >> 20} MB of data")
    if _too_deep(data):
        raise ValueError(f"the {kind} is nested more than {MAX_DEPTH} deep")
    body = gzip.compress(text, 3, mtime=0)
    head = f"tilestep {kind} {version} ".encode()
    _replace(real_path(path), b"%b%d %b\n%b" % (head, len(body), _digest(head, body), body))


def read_stored(path: str | os.PathLike[str], kind: str, newest: int) -> tuple[int, dict[str, Any]]:
    """A file's version and data. Raises `DataError` unless it is whole, and `newest` or older."""
    try:
        raw = read_file(path, MAX_BYTES + _LONGEST_HEAD)
    except OSError as error:
        raise fault(path, f"cannot read the {kind}: {error.strerror}") from None
    if (head := _HEAD.match(raw)) is None:
        if f"tilestep {kind} {newest} ".encode().startswith(raw):
            raise fault(path, f"the {kind} is cut short: it has only {len(raw)} bytes")
        raise fault(path, f"this is not a Tilestep {kind}, or its first line is damaged")
    if head[1].decode() != kind:
        raise fault(path, f"this is a Tilestep {head[1].decode()}, not a {kind}")
    if (version := int(head[2])) > newest:
        formats = f"it has format {version}, and this one reads up to {newest}"
        raise fault(path, f"the {kind} is from a newer Tilestep: {formats}; update the game")
    if (proof := _PROOF.match(raw, head.end())) is None:
        raise fault(path, f"the {kind} is damaged or cut short in its first line")
    body, length = raw[proof.end() :], int(proof[1])
    if len(raw) >= MAX_BYTES + _LONGEST_HEAD:
        raise fault(path, f"the {kind} has more than {MAX_BYTES >> 20} MB of data")
    if len(body) < length:
        raise fault(path, f"the {kind} is cut short: it has {len(body):,} of {length:,} bytes")
    if len(body) > length or _digest(head[0], body) != proof[2]:
        raise fault(path, f"the {kind} is damaged: its checksum does not match")
    return version, _unpack(path, kind, body)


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


def _unpack(path: str | os.PathLike[str], kind: str, body: bytes) -> dict[str, Any]:
    deep = f"the {kind} is nested more than {MAX_DEPTH} deep"
    try:
        text = zlib.decompressobj(wbits=31).decompress(body, MAX_BYTES + 1)
        if len(text) <= MAX_BYTES:
            data = json.loads(text, parse_constant=_finite, parse_float=_finite)
    except (zlib.error, ValueError) as error:
        raise fault(path, f"the {kind} is damaged: {error}") from None
    except RecursionError:
        raise fault(path, deep) from None
    if len(text) > MAX_BYTES:
        raise fault(path, f"the {kind} has more than {MAX_BYTES >> 20} MB of data")
    if not isinstance(data, dict):
        raise fault(path, f"the {kind} is damaged: its data is not a mapping")
    if _too_deep(data):
        raise fault(path, deep)
    return data


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(f"{text[:20]} is not a finite number")
    return number


def _too_deep(data: Any) -> bool:
    level = [data]
    for _ in range(MAX_DEPTH):
        level = [
            item
            for holder in level
            for item in (holder.values() if isinstance(holder, dict) else holder)
            if isinstance(item, (dict, list, tuple))
        ]
    return bool(level)


def _replace(file: Path, content: bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    # What killed processes have left would otherwise fill the disk in time.
    for leftover in file.parent.glob(f".{glob.escape(file.name)}.{'[0-9a-f]' * 8}.part"):
        leftover.unlink(missing_ok=True)
    draft = file.with_name(f".{file.name}.{uuid.uuid4().hex[:8]}.part")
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
