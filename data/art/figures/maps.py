"""Read pixel maps, and the few steps that all pictures here share.

In a file of maps, a line `= a b c` names the pictures that stand side by side below it, with one
letter of `palette.txt` for each pixel. Blank lines and lines that start with `#` are skipped.
"""

from collections.abc import Sequence
from pathlib import Path

from PIL import Image as images
from PIL.Image import Image

HERE = Path(__file__).parent
_LINES = (HERE.parent / "palette.txt").read_text(encoding="utf-8-sig").splitlines()
PALETTE = {entry[0]: tuple(bytes.fromhex(entry[1])) for entry in map(str.split, _LINES) if entry}


def blank(width: int, height: int) -> Image:
    """A clear picture."""
    return images.new("RGBA", (width, height))


def read_maps(file: str) -> dict[str, Image]:
    """The pictures of a file, by name."""
    maps: dict[str, list[str]] = {}
    names: list[str] = []
    for number, line in enumerate((HERE / file).read_text(encoding="utf-8-sig").splitlines(), 1):
        if line.split()[:1] == ["="]:
            names = line.split()[1:]
        elif line.strip() and not line.startswith("#"):
            if len(line.split()) != len(names):
                raise ValueError(f"{file}:{number}: expected a row of each of {' '.join(names)}")
            for name, row in zip(names, line.split(), strict=True):
                rows = maps.setdefault(name, [])
                rows.append(row)
                if unknown := set(row) - PALETTE.keys():
                    raise ValueError(f"{file}:{number}: {min(unknown)} is not in palette.txt")
                if len(row) != len(rows[0]):
                    raise ValueError(f"{file}:{number}: {name} is {len(rows[0])} pixels wide")
    return {name: _picture(rows) for name, rows in maps.items()}


def _picture(rows: list[str]) -> Image:
    data = b"".join(bytes(PALETTE[letter]) for row in rows for letter in row)
    return images.frombytes("RGBA", (len(rows[0]), len(rows)), data)


def stamp(picture: Image, part: Image, x: int = 0, y: int = 0) -> Image:
    """Lay a part over a picture, and return the picture."""
    picture.alpha_composite(part, (x, y))
    return picture


def mirrored(picture: Image) -> Image:
    """Left and right exchanged."""
    return picture.transpose(images.Transpose.FLIP_LEFT_RIGHT)


def enlarged(picture: Image, times: int) -> Image:
    """Each pixel as a square."""
    size = (picture.width * times, picture.height * times)
    return picture.resize(size, images.Resampling.NEAREST)


def outlined(picture: Image, letter: str = "k") -> Image:
    """With a line of one pixel around all that is drawn."""
    result = blank(*picture.size)
    for offset in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        result.paste(PALETTE[letter], offset, picture)
    return stamp(result, picture)


def recoloured(picture: Image, old: str, new: str) -> Image:
    """With each letter of `old` replaced by the one at its place in `new`."""
    swaps = {bytes(PALETTE[a]): bytes(PALETTE[b]) for a, b in zip(old, new, strict=True)}
    data = picture.tobytes()
    pixels = (data[start : start + 4] for start in range(0, len(data), 4))
    return images.frombytes("RGBA", picture.size, b"".join(swaps.get(p, p) for p in pixels))


def sheet(rows: Sequence[Sequence[Image]]) -> Image:
    """Frames of one size, in a grid."""
    width, height = rows[0][0].size
    result = blank(width * max(map(len, rows)), height * len(rows))
    for y, row in enumerate(rows):
        for x, frame in enumerate(row):
            stamp(result, frame, x * width, y * height)
    return result
