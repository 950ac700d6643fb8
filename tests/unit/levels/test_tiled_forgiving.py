"""What Tiled opens and draws is read, with a warning where something is made up for."""

import base64
import gzip
import json
import struct

import pytest

from tilestep.levels._tiled.image_size import size_of
from unit.levels.tiled_texts import SHEET, layer, load, objects, properties, tmj, tmx

ROWS = [[1, 2, 3], [4, 5, 0]]
PACKED = base64.b64encode(gzip.compress(struct.pack("<6I", 1, 2, 3, 4, 5, 0))).decode().rstrip("=")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "t.png").touch()
    return tmp_path


def png(width, height):
    return b"\x89PNG".ljust(16) + struct.pack(">II", width, height)


def rows(tiled):
    return tiled.level.floor.layers[0].cells.tolist()


FORGIVEN = {
    "repeated object id 7": tmx(layer() + objects('<object id="7"/>' * 2)),
    "repeated layer id 1": tmx(layer() + '<group id="1"/>' * 2),
    "repeated tile id 1": tmx(layer(), '<tile id="1"/>' * 2),
    'repeated property "a"': tmx(layer(more=properties(a=1) + properties(a=2))),
    'repeated key "width"': tmj({"type": "tilelayer", "data": [1, 2, 3, 4, 5, 0]}).replace(
        "{", '{"width": 9,', 1
    ),
    'a second tileset has "firstgid" 1': tmx(SHEET.format(head='firstgid="1"', tiles="") + layer()),
    'unknown element "objcet"': tmx(layer() + objects("<objcet/>")),
    '"layer" does not belong': tmx(layer() + objects("<layer/>")),
    '"x" must be a number': tmx(layer() + objects('<object x="1,5"/>')),
    '"opacity" must be': tmx(layer() + '<group opacity="2"/>'),
    "kept as it is written": tmx(layer(more=properties(a=1).replace('"1"', '"one"'))),
    'the property "cost" sets no rule': tmx(layer(more=properties(cost="free"))),
    'cannot read the template "no.tx"': tmx(layer() + objects('<object template="no.tx"/>')),
    'cannot read the tileset "no.tsx"': tmx('<tileset firstgid="3" source="no.tsx"/>' + layer()),
    "is part of Tiled": tmx('<tileset firstgid="3" source="qrc:/automap-tiles.tsx"/>' + layer()),
    "no tileset has the tile 99": tmx(layer() + objects('<object gid="99"/>')),
    "no tile has the id 99": tmx(
        layer(), '<tile id="1"><animation><frame tileid="99" duration="1"/></animation></tile>'
    ),
    'has no "data"': tmx(layer() + "<layer/>"),
    "ends 1 cell early": tmx(
        "<layer><data>" + "".join(f'<tile gid="{n}"/>' for n in range(1, 6)) + "</data></layer>"
    ),
    "Godot cannot draw": tmx(layer()).replace("t.png", "t.gif"),
    "without its skew": tmx(layer()).replace("orthogonal", "oblique"),
}


@pytest.mark.parametrize("cause", FORGIVEN)
def test_reading_carries_on_with_a_warning(cause):
    tiled = load(FORGIVEN[cause])
    assert rows(tiled) == ROWS
    assert cause in "\n".join(map(str, tiled.warnings))
    assert tiled.tileset_of(5)


@pytest.mark.parametrize(
    "body",
    [
        layer("1,2,3,4,5,,"),
        f'<layer><data encoding="base64" compression="zlib">{PACKED}</data></layer>',
    ],
)
def test_loose_spellings_give_the_same_cells(body):
    assert rows(load(tmx(body))) == ROWS


def test_what_is_repeated_is_joined_and_the_last_holds():
    tiles = "".join(f'<tile id="0">{it}</tile>' for it in (properties(a=1, b=1), properties(b=2)))
    assert load(tmx("", tiles)).tilesets[0].tiles[0].properties == {"a": 1, "b": 2}


def test_a_sheet_goes_by_its_image(folder):
    (folder / "t.png").write_bytes(png(90, 72))
    tiled = load(tmx(layer("20,0,0,0,0,0")))
    (sheet,) = tiled.tilesets
    assert (sheet.columns, sheet.count, sheet.region(19)) == (5, 20, (73, 55, 16, 16))
    assert "20 tiles in rows of 5, and not 12 in rows of 4" in tiled.warnings[0].cause


@pytest.mark.parametrize(("highest", "num"), [(12, 13), (15, 16)])
def test_a_grown_image_does_not_renumber_a_templates_tiles(folder, highest, num):
    (folder / "t.png").write_bytes(png(72, 720))
    (folder / "s.tsx").write_text(SHEET.format(head="", tiles=""))
    template = '<template><tileset firstgid="1" source="s.tsx"/><object gid="1"/></template>'
    (folder / "a.tx").write_text(template)
    tiled = load(tmx(objects('<object template="a.tx"/>') + layer(f"{highest},0,0,0,0,0")))
    assert (tiled.level.spawns[0].num, tiled.tileset_of(highest).first) == (num, 1)


@pytest.mark.parametrize(
    "head",
    [
        png(300, 20),
        b"BM".ljust(18) + struct.pack("<ii", 300, -20),
        b"GIF89a" + struct.pack("<HH", 300, 20),
        b"\xff\xd8\xff\xe0\0\4ab\xff\xc2\0\x11\x08" + struct.pack(">HH", 20, 300),
        b"RIFF....WEBPVP8 ".ljust(26) + struct.pack("<HH", 300, 20),
        b"RIFF....WEBPVP8L".ljust(21) + struct.pack("<I", 299 | 19 << 14),
        b"RIFF....WEBPVP8X".ljust(24) + b"\x2b\1\0\x13\0\0",
    ],
)
def test_an_images_size_comes_from_its_header(head):
    assert size_of(head) == (300, 20)
    assert size_of(head[:9]) is None


def test_the_json_of_tiled_1_0():
    root = json.loads(tmj({"type": "tilelayer", "data": [1] * 6}))
    root["tilesets"][0] |= {
        "tiles": {"2": {"type": "door"}},
        "tileproperties": {"0": {"solid": True}, "2": {"hp": "3"}},
        "tilepropertytypes": {"2": {"hp": "int"}},
    }
    tiled = load(json.dumps(root))
    assert (tiled.level.names, tiled.warnings) == ({"door": 3}, ())
    assert tiled.level.rules.rule_of(1).solid
    assert tiled.tilesets[0].tiles[2].properties == {"hp": 3}


def test_the_xml_of_the_first_versions(folder):
    (folder / "t.png").write_bytes(png(32, 48))
    frames = {"animation-frame0": 4, "animation-delay0": 25}
    sheet = f"""<tileset firstgid="13" tilewidth="16" tileheight="16"><image source="t.png"/>
    <tile id="1">{properties(**frames)}</tile></tileset>"""
    tiled = load(tmx(sheet + '<imagelayer x="5" y="7"/>'))
    assert (tiled.tilesets[1].count, tiled.tilesets[1].tiles[1].frames) == (6, ((4, 250),))
    assert tiled.layers[0].offset == (5, 7)
