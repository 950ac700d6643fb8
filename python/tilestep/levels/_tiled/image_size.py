"""The size of an image, from the start of its file. The reader has no engine to decode one."""

import struct

HEAD_BYTES = 1 << 17
"""Enough for the notes that come before a JPEG's size."""

_JPEG_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}


def size_of(head: bytes) -> tuple[int, int] | None:
    """Width and height of a PNG, JPEG, WebP, BMP or GIF; None for another kind or a broken one."""
    try:
        width, height = _stated(head)
    except struct.error:
        return None
    return (width, abs(height)) if width > 0 and height else None


def _stated(head: bytes) -> tuple[int, ...]:
    if head.startswith(b"\x89PNG"):
        return struct.unpack_from(">16xII", head)
    if head.startswith(b"BM"):
        return struct.unpack_from("<18xii", head)
    if head.startswith(b"GIF8"):
        return struct.unpack_from("<6xHH", head)
    if head.startswith(b"WEBPVP8", 8):
        return _webp(head)
    at = 2
    while head.startswith(b"\xff\xd8"):
        mark, length, height, width = struct.unpack_from(">xBHxHH", head, at)
        if mark in _JPEG_FRAMES:
            return width, height
        at += 2 + length
    return 0, 0


def _webp(head: bytes) -> tuple[int, ...]:
    if head[15:16] == b"L":
        (bits,) = struct.unpack_from("<21xI", head)
        return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
    if head[15:16] == b"X":
        return tuple(int.from_bytes(head[at : at + 3], "little") + 1 for at in (24, 27))
    return tuple(side & 0x3FFF for side in struct.unpack_from("<26xHH", head))
