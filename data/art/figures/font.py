"""The pixel font, as a BMFont: a page of glyphs and the text that describes it."""

import unicodedata

from PIL.Image import Image

from .maps import blank, read_maps, sheet, stamp

CELL = 12
COLUMNS = 20
HEADROOM = 3  # Rows above a capital: a mark and a gap.
BELOW = ("CEDILLA", "OGONEK")
LATIN = range(0xC0, 0x180)


def _glyphs() -> dict[str, Image]:
    maps = read_maps("font.txt")
    glyphs = dict.fromkeys(" \N{NO-BREAK SPACE}", blank(2, CELL))
    for name, picture in maps.items():
        if len(name) == 1:
            glyphs[name] = stamp(blank(picture.width, CELL), picture, 0, HEADROOM)
    for letter in map(chr, LATIN):
        base, *marks = list(unicodedata.normalize("NFD", letter))
        if marks:
            mark = unicodedata.name(marks[0]).removeprefix("COMBINING ").replace(" ", "_")
            body = glyphs["\N{LATIN SMALL LETTER DOTLESS I}" if base == "i" else base]
            top = 0 if base.isupper() or base in "dhklt" else 2
            glyphs[letter] = _marked(body, maps[mark], CELL - 2 if mark in BELOW else top)
    return glyphs


def _marked(body: Image, mark: Image, top: int) -> Image:
    width = max(body.width, mark.width)
    glyph = stamp(blank(width, CELL), body, (width - body.width) // 2)
    return stamp(glyph, mark, (width - mark.width + 1) // 2, top)


def font() -> tuple[Image, str]:
    """The page, and the text of its `.fnt` file."""
    glyphs = sorted(_glyphs().items())
    cells = [stamp(blank(CELL, CELL + 1), glyph) for _, glyph in glyphs]
    page = sheet([cells[start : start + COLUMNS] for start in range(0, len(cells), COLUMNS)])
    lines = [
        'info face="Emberdeep" size=8 bold=0 italic=0 unicode=1 smooth=0 aa=1 outline=0',
        f"common lineHeight=11 base=9 scaleW={page.width} scaleH={page.height} pages=1 packed=0"
        " alphaChnl=0 redChnl=4 greenChnl=4 blueChnl=4",
        'page id=0 file="font.png"',
        f"chars count={len(glyphs)}",
    ]
    for index, (letter, glyph) in enumerate(glyphs):
        row, column = divmod(index, COLUMNS)
        lines.append(
            f"char id={ord(letter)} x={column * CELL} y={row * (CELL + 1)} width={glyph.width}"
            f" height={CELL} xoffset=0 yoffset=-1 xadvance={glyph.width + 1} page=0 chnl=15"
        )
    # Pure white, so that a label's colour is exactly the one asked for.
    white = blank(*page.size)
    white.paste("white", mask=page)
    return white, "\n".join(lines) + "\n"
