"""Turn the pixel maps in this folder into the game's images: `python3 data/art/draw.py`.

A pixel map has one letter of `palette.txt` for each pixel. Spaces, blank lines and lines that
start with `#` only set the pictures apart.
"""

import struct
import zlib
from pathlib import Path

SOURCES = Path(__file__).parent
IMAGES = SOURCES.parent / "images"
SHEETS = ("tiles", "people")


def pixels(sheet: str) -> list[bytes]:
    """The rows of a sheet, as RGBA bytes."""
    entries = (line.split() for line in (SOURCES / "palette.txt").read_text().splitlines())
    palette = {letter: bytes.fromhex(colour) for letter, colour, *_ in entries}
    lines = (SOURCES / f"{sheet}.txt").read_text().splitlines()
    rows = ["".join(line.split()) for line in lines if line.strip() and line[0] != "#"]
    width = max(map(len, rows))
    return [b"".join(palette[letter] for letter in row.ljust(width, ".")) for row in rows]


def png(rows: list[bytes]) -> bytes:
    """A PNG file of RGBA rows."""
    chunks = (
        b"IHDR" + struct.pack(">IIBBBBB", len(rows[0]) // 4, len(rows), 8, 6, 0, 0, 0),
        b"IDAT" + zlib.compress(b"".join(b"\0" + row for row in rows), 9),
        b"IEND",
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )


if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    for name in SHEETS:
        (IMAGES / f"{name}.png").write_bytes(png(pixels(name)))
