"""The built-in pictures of a Sokoban level, drawn from text so that they need no asset."""

import math

import numpy as np
from godot import (
    Image,
    ImageTexture,
    PackedByteArray,
    TileSet,
    TileSetAtlasSource,
    Variant,
    Vector2i,
)

from ...levels import SokobanPuzzle
from ...levels._internal import REACHED, flood

_SIDE = 16
_PALETTE = {
    ".": "00000000",
    ",": "14121f55",
    "k": "14121fff",
    "d": "2b2940ff",
    "1": "35334dff",
    "2": "3d3b57ff",
    "m": "3f2a38ff",
    "R": "7a3f45ff",
    "r": "9c5450ff",
    "q": "b8705cff",
    "3": "666887ff",
    "4": "8a8fabff",
    "5": "a7adc4ff",
    "b": "40262eff",
    "n": "7d4c34ff",
    "o": "b07440ff",
    "t": "dda85eff",
    "y": "f7d46bff",
    "f": "e09a3cff",
    "w": "f4f0e6ff",
    "s": "f2bf96ff",
    "S": "c9856bff",
    "H": "1f4a40ff",
    "G": "33805aff",
    "g": "5fb86bff",
    "h": "a8e08aff",
    "u": "4f8fd6ff",
    "U": "35529aff",
}
_ROOM = """
2222222222222221 2222222222222221 5555555555555554 5555555555555554 .kkkkkkkkkkkkkk.
211111111111111d 211111111111111d 5444444444444443 5444444444444443 kttttttttttttttk
211111111111111d 211111111111111d 5444444444454443 5444444444454443 ktboooooooooobnk
21111111111d111d 211yyy1111yyy11d 5444344444444443 5444344444444443 ktobbbbbbbbbbonk
211111111111111d 211ydd1111ddy11d 5444444444444443 5444444444444443 ktobnnnnnntooonk
211121111111111d 211y11111111y11d 5444444443444443 5444444444444443 ktobnnnnntoobonk
211111111111111d 211d111yy111d11d 3333333333333333 5444444444444443 ktobnnnntoobnonk
211111111111111d 211111ywyf11111d mmmmmmmmmmmmmmmm 5444444444444443 ktobnnntoobnnonk
211111111111111d 211111yyff11111d qqqqqqqmqqqqqqqm 5444444444344443 ktobnntoobnnnonk
211111111111111d 211111dffd11111d rrrrrrRmrrrrrrRm 5444444444444443 ktobntoobnnnnonk
211111111121111d 211y111dd111y11d rRRRRRRmrRRRRRRm 5444544444444443 ktobtoobnnnnnonk
211111111111111d 211y11111111y11d mmmmmmmmmmmmmmmm 5444444444444443 ktoboobnnnnnnonk
2111d1111111111d 211yyy1111yyy11d qqqmqqqqqqqmqqqq 5444444444444443 ktboooooooooobnk
211111111111111d 211ddd1111ddd11d rrRmrrrrrrRmrrrr 5444444434444443 knnnnnnnnnnnnnnk
211111111111111d 211111111111111d RRRmrRRRRRRmrRRR 5444444444444443 kbbbbbbbbbbbbbbk
1ddddddddddddddd 1ddddddddddddddd mmmmmmmmmmmmmmmm 4333333333333333 ,kkkkkkkkkkkkkk,
"""
_KEEPER = """
.....kkkkkk..... .....kkkkkk..... .....kkkkkk.....
....kyywwyyk.... ....kyyyyyyk.... ....kyywwyyk....
...kyyywyyyfk... ...kyyywyyyfk... ...kyyywyyyyk...
..kffffffffffk.. ..kffffffffffk.. ...kffffffffffk.
...knSSSSSSnk... ...knnnnnnnnk... ...knnnSSSSSkk..
...kskssssksk... ...knnnnnnnnk... ...knnsssskssk..
...kskssssksk... ...kSnnnnnnSk... ...knSsssskssk..
....ksssSSsk.... ....kSSSSSSk.... ....knsssssSk...
...kwuwwwwuwk... ...kwuwwwwuwk... ....kuwwwuk.....
..kwwuuuuuuwwk.. ..kwwwuwwuwwwk.. ....kuwwwuuk....
..kskuyuuyuksk.. ..kskuuuuuuksk.. ....kuUssuuk....
...kkuuuuuukk... ...kkuuuuuukk... ....kuuuuuuk....
"""
_LEGS = """
....kUUkkUUk.... ....kUUkkUUk.... ....kUUkkUUk....
....kUUkkUUk.... ....kUUkknnk.... ....knnkkUUk....
...,knnkknnk,... ...,kUUk,kk,,... ...,,kk,kUUk,...
...,,kk,,kk,,... ...,knnk,,,,.... ....,,,,knnk,...
"""
_LEGS_ASIDE = """
.....kUUUUk..... ....kUUUUUUk.... ....kUUUUUUk....
.....kUUUUk..... ...kUUUkkUUUk... ....kUUUUUk.....
....,knnnnnk,... ..,knnk,,knnnk.. ...,knnknnnk,...
....,,kkkkk,,... ...,kk,,,,kkk,.. ...,,kk,kkk,,...
"""
_AT_HOME = str.maketrans("tonb", "hgGH")
_SMALL = {" ": ".", "-": "2", "#": "4", "$": "t", "*": "g", ".": "r", "@": "u", "+": "u"}


def _pictures(sheet: str) -> list[list[str]]:
    return [list(rows) for rows in zip(*map(str.split, sheet.strip().splitlines()), strict=True)]


def _texture(rows: list[str]) -> ImageTexture:
    colours = np.zeros((128, 4), np.uint8)
    for letter, colour in _PALETTE.items():
        colours[ord(letter)] = list(bytes.fromhex(colour))
    pixels = PackedByteArray(colours[np.frombuffer("".join(rows).encode(), np.uint8)].tobytes())
    image = Image.create_from_data(len(rows[0]), len(rows), False, Image.FORMAT_RGBA8, pixels)
    return ImageTexture.create_from_image(image)


def built_in_tiles() -> TileSet:
    """A TileSet with a tile for each name, and two strides for each way that the hero faces."""
    named = dict(zip(("floor", "goal", "wall", "wall_top", "box"), _pictures(_ROOM), strict=True))
    named["box_on_goal"] = [row.translate(_AT_HOME) for row in named["box"]]
    for way, body in zip(("down", "up", "right"), _pictures(_KEEPER), strict=True):
        poses = _pictures(_LEGS_ASIDE if way == "right" else _LEGS)
        for suffix, legs in zip(("", "_a", "_b"), poses, strict=True):
            named[f"hero_{way}{suffix}"] = body + legs
            if way == "right":
                named[f"hero_left{suffix}"] = [row[::-1] for row in body + legs]
    tile_set, source = TileSet(), TileSetAtlasSource()
    tile_set.tile_size = source.texture_region_size = Vector2i(_SIDE, _SIDE)
    tile_set.add_custom_data_layer()
    tile_set.set_custom_data_layer_name(0, "name")
    tile_set.set_custom_data_layer_type(0, Variant.Type.TYPE_STRING)
    source.texture = _texture(["".join(rows) for rows in zip(*named.values(), strict=True)])
    tile_set.add_source(source)
    for column, name in enumerate(named):
        source.create_tile(Vector2i(column, 0))
        source.get_tile_data(Vector2i(column, 0), 0).set_custom_data("name", name)
    return tile_set


def thumbnail(puzzle: SokobanPuzzle) -> ImageTexture:
    """A puzzle at one pixel a cell."""
    board = np.frombuffer("".join(puzzle.rows).encode() or b" ", np.uint8).copy()
    if not puzzle.faults:
        inside = np.frombuffer(flood(puzzle.rows, "#"), np.uint8).reshape(puzzle.height + 2, -1)
        board[(inside[1:-1, 1:-1].ravel() == REACHED) & (board == ord(" "))] = ord("-")
    cells, width = board.tobytes().decode().translate(str.maketrans(_SMALL)), puzzle.width or 1
    rows = [cells[at : at + width] for at in range(0, len(cells), width)]
    # Wide boards are padded, so that the captions below the pictures line up.
    margin = ["." * width] * math.ceil((width * 0.85 - len(rows)) / 2)
    return _texture(margin + rows + margin)
