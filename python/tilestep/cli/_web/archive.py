"""The one file that holds a web build's Python. `native/loader/web.c` unpacks it."""

import io
import struct
import tarfile
from pathlib import Path

from ..._data.zstd import zstd
from .._setup import SetupError

IN_PACK = "res://addons/godot_python/python.tar.zst"
_SKIPPED_FRAME = 0x184D2A50
_QUICK_LEVEL, _LEVEL = 3, 17


def pack(home: Path, *, quickly: bool = False) -> bytes:
    """The folder `home`, under the name `python`. It is compressed, as a host may not do that."""
    # Folders come first. Files of one kind lie together, which packs better.
    files = sorted(home.rglob("*"), key=lambda it: (it.suffix or "." if it.is_file() else "", it))
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for file in (home, *files):
            entry = tarfile.TarInfo(Path("python", file.relative_to(home)).as_posix())
            data = file.read_bytes() if file.is_file() else b""
            entry.type = tarfile.REGTYPE if file.is_file() else tarfile.DIRTYPE
            entry.size = len(data)
            try:
                archive.addfile(entry, io.BytesIO(data))
            except ValueError:
                raise SetupError(
                    f"{file.relative_to(home)}: a web build takes file names of up to 100 bytes, "
                    "in folders of up to 155. Shorten it."
                ) from None
    plain = content.getvalue()
    packed = zstd.compress(plain, _QUICK_LEVEL if quickly else _LEVEL)
    return struct.pack("<3I", _SKIPPED_FRAME, 4, len(plain)) + packed
