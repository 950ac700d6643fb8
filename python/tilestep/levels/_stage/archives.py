"""Zip files and Godot's packs, read as data: nothing in them is mounted, unpacked or run."""

import errno
import os
import struct
import unicodedata
import zipfile
import zlib
from typing import Any, BinaryIO

_PACK_HEADER = struct.Struct("<4sI12xIQQ")
_PACK_ENTRY = struct.Struct("<QQ16xI")
_PACK_2_DIRECTORY = 96
_ENCRYPTED, _REMOVED = 1, 2
_LONGEST_NAME = 4096
_DAMAGE = (zipfile.BadZipFile, zlib.error, struct.error, EOFError, ValueError, OverflowError)


def _key(name: str) -> str:
    """One spelling for a member's name, whichever system packed it."""
    name = name.replace("\\", "/").removeprefix("res://").removeprefix("./")
    return unicodedata.normalize("NFC", name)


def _refusal(cause: str) -> OSError:
    return OSError(errno.EINVAL, cause)


class Archive:
    """The members of an open file, which stays the caller's. Faults are `OSError`s."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._zip: zipfile.ZipFile | None = None
        self._members: dict[str, Any] = {}
        try:
            if file.read(4) == b"GDPC":
                self._read_pack_directory()
            else:
                self._zip = zipfile.ZipFile(file)
                self._members = {_key(info.filename): info for info in self._zip.infolist()}
        except (*_DAMAGE, NotImplementedError):
            raise _refusal("the archive is damaged, or is neither a zip file nor a pack") from None

    def __contains__(self, name: str) -> bool:
        return _key(name) in self._members

    def read(self, name: str, limit: int) -> bytes:
        """The first `limit` bytes of a member."""
        member = self._members[_key(name)]
        try:
            if self._zip is None:
                return self._read_packed(*member, limit=limit)
            if member.flag_bits & _ENCRYPTED:
                raise _refusal("it is encrypted")
            # zipfile bounds what it unpacks only for these two methods.
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise _refusal("its compression is not supported; zip it with deflate")
            with self._zip.open(member) as file:
                return file.read(limit)
        except (*_DAMAGE, NotImplementedError):
            raise _refusal("the archive is damaged") from None

    def _read_packed(self, start: int, size: int, flags: int, *, limit: int) -> bytes:
        if flags & _ENCRYPTED:
            raise _refusal("it is encrypted")
        if start + size > self._file.seek(0, os.SEEK_END):
            raise EOFError
        self._file.seek(start)
        return self._file.read(min(size, limit))

    def _read_pack_directory(self) -> None:
        file = self._file
        file.seek(0)
        _, version, flags, base, directory = _PACK_HEADER.unpack(file.read(_PACK_HEADER.size))
        if version not in (2, 3):
            raise _refusal(f"the pack has format {version}; only 2 and 3 (Godot 4) are read")
        if flags & _ENCRYPTED:
            raise _refusal("the pack is encrypted")
        file.seek(directory if version == 3 else _PACK_2_DIRECTORY)
        for _ in range(struct.unpack("<I", file.read(4))[0]):
            (length,) = struct.unpack("<I", file.read(4))
            if not 0 < length <= _LONGEST_NAME:
                raise ValueError(length)
            name = file.read(length).rstrip(b"\0").decode(errors="replace")
            offset, size, flags = _PACK_ENTRY.unpack(file.read(_PACK_ENTRY.size))
            if not flags & _REMOVED:
                self._members[_key(name)] = base + offset, size, flags
