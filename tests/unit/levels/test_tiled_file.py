"""Tiled maps, read without the engine."""

import base64
import gzip
import json
import os
import zlib

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from tilestep import DataError, FaceDirection, Stairs, TileRule, load_tiled
from tilestep.levels._tiled.cells import zstd
from tilestep.levels._tiled.file import named_files, summarise
from unit.levels.tiled_texts import SHEET, faults, layer, load, objects, properties, tmj, tmx

PACK = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstd.compress}
quick = settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "t.png").touch()
    return tmp_path


flipped = st.builds(
    lambda num, flips: num and num | flips << 29, *map(st.integers, (0, 0), (12, 7))
)


@quick
@given(arrays(np.uint32, st.tuples(st.integers(1, 5), st.integers(1, 5)), elements=flipped))
def test_every_encoding_gives_the_same_cells(cells):
    flat, size = cells.ravel().tolist(), cells.shape[::-1]
    tags = "".join(f'<tile gid="{num}"/>' if num else "<tile/>" for num in flat)
    texts = [
        tmx(layer(", ".join(map(str, flat))), size=size),
        tmx(f"<layer><data>{tags}</data></layer>", size=size),
        tmj({"type": "tilelayer", "data": flat, "encoding": None}, size=size),
    ]
    for method, pack in PACK.items():
        data = base64.encodebytes(pack(cells.astype("<u4").tobytes())).decode()
        how = f'encoding="base64" compression="{method}"'
        texts.append(tmx(f"<layer><data {how}>{data}</data></layer>", size=size))
        packed = {"type": "tilelayer", "encoding": "base64", "compression": method, "data": data}
        texts.append(tmj(packed, size=size))
    for text in texts:
        assert load(text).level.floor.layers[0].cells.tolist() == cells.tolist()


def test_a_large_csv_layer_is_read_whole():
    cells = np.random.default_rng(1).choice([0, 7, 12, 2**31 + 1], (300, 400))
    text = tmx(layer(",".join(map(str, cells.ravel()))), size=(400, 300))
    assert (load(text).layers[0].tiles.cells == cells).all()


def test_chunks_join_around_a_negative_origin():
    chunk = '<chunk x="{}" y="{}" width="2" height="1">{}</chunk>'
    body = layer(chunk.format(-2, -1, "1,2") + chunk.format(1, 0, "3,4")) + layer("", name="a")
    head = 'orientation="orthogonal" tilewidth="16" infinite="1"'
    full, empty = load(tmx(body, head=head)).level.floor.layers
    assert (full.origin, full.cells.tolist()) == ((-2, -1), [[1, 2, 0, 0, 0], [0, 0, 0, 3, 4]])
    assert (empty.name, empty.z_index, empty.cells.size) == ("a 2", 1, 0)


@pytest.mark.parametrize("flips", range(8))
def test_a_flipped_tile_object_keeps_its_tile_and_properties(flips):
    tile = f'<tile id="2" type="chest">{properties(gold=5, locked=True)}</tile>'
    it = f'<object id="1" gid="{flips << 29 | 3}" x="16" y="32">{properties(gold=9)}</object>'
    (spawn,) = load(tmx(layer() + objects(it), tile)).level.spawns
    assert (spawn.num, spawn.kind, spawn.cell, spawn.layer) == (
        flips << 29 | 3,
        "chest",
        (1, 1),
        "a",
    )
    assert spawn.properties == {"gold": 9, "locked": True}


@pytest.mark.parametrize("cell", [(0, 0), (2, 0), (0, 1), (2, 1)])
@pytest.mark.parametrize(("orientation", "width"), [("orthogonal", 16), ("isometric", 32)])
def test_objects_land_on_the_corner_cells(cell, orientation, width):
    x, y = cell[0] * 16, cell[1] * 16
    foot = x + 16 * (orientation == "isometric")
    body = objects(
        f'<object gid="1" x="{foot}" y="{y + 16}" width="{width}" height="16"/>',
        f'<object gid="1" x="{foot}" y="{y + 16}" width="{width}" height="48"/>',
        f'<object x="{x}" y="{y}" width="16" height="16"/>',
        f'<object x="{x}" y="{y}"><point/></object>',
    )
    tiled = load(tmx(body, head=f'orientation="{orientation}" tilewidth="{width}"'))
    assert [spawn.cell for spawn in tiled.level.spawns] == [cell] * 4


def test_a_turned_tile_object_stands_where_it_is_drawn():
    body = objects('<object gid="1" x="16" y="16" rotation="90"/>')
    assert load(tmx(body)).level.spawns[0].cell == (1, 1)


def test_an_instance_overrides_its_template_which_brings_its_own_tileset(folder):
    (folder / "parts").mkdir()
    (folder / "parts/t.png").touch()
    (folder / "parts/s.tsx").write_text(SHEET.format(head="", tiles=""))
    base = {"gid": 2**31 + 2, "name": "imp", "width": 8, "height": 8}
    base["properties"] = [{"name": n, "type": "int", "value": 1} for n in ("hp", "xp")]
    template = {"type": "template", "tileset": {"firstgid": 1, "source": "s.tsx"}, "object": base}
    (folder / "parts/imp.tj").write_text(json.dumps(template))
    it = f'<object template="parts\\imp.tj" x="0" y="8" width="4">{properties(hp=3)}</object>'
    (folder / "m.tmx").write_text(tmx(objects(it, it)))
    tiled = load_tiled("m.tmx")
    imp = tiled.layers[0].objects[1]
    assert (imp.name, imp.size, imp.properties) == ("imp", (4, 8), {"hp": 3, "xp": 1})
    assert imp.num == 2**31 + 14 and tiled.tileset_of(imp.num).image.path == "parts/t.png"
    assert named_files("m.tmx") == ("t.png", "parts/imp.tj", "parts/s.tsx", "parts/t.png")
    assert summarise("m.tmx") == ("Tiled map, 3 x 2, 1 layer, 2 tilesets, 2 objects", ())
    assert summarise("parts/s.tsx") == ("Tiled tileset, 12 tiles", ())
    assert summarise("parts/imp.tj") == ("Tiled template, tile object", ())


def test_a_map_in_the_project_names_files_in_the_project(folder):
    (folder / "project.godot").touch()
    (folder / "maps").mkdir()
    (folder / "maps/m.tmx").write_text(tmx().replace("t.png", "../t.png"))
    tiled = load_tiled("res://maps/m.tmx")
    assert (tiled.sources, tiled.warnings) == (("res://maps/m.tmx", "res://t.png"), ())


def test_tilesets_give_regions_frames_and_collections():
    frames = '<frame tileid="1" duration="100"/><frame tileid="5" duration="50"/>'
    more = """<tileset firstgid="13" tilewidth="9" tileheight="9" tilecount="1" columns="0">
    <tile id="7" x="1" y="2" width="3" height="4">
    <image source="t.png" width="9" height="9"/></tile>
    </tileset>"""
    text = tmx(more + layer("20,0,0,0,0,0"), f'<tile id="1"><animation>{frames}</animation></tile>')
    sheet, collection = load(text).tilesets
    assert (sheet.region(5), sheet.tiles[1].frames) == ((19, 19, 16, 16), ((1, 100), (5, 50)))
    assert collection.tiles[7].region == (1, 2, 3, 4)
    assert "no tileset has the tile 19" in load(text.replace("20,", "19,")).warnings[0].cause


def test_groups_pass_their_looks_on():
    looks = 'offsetx="2" opacity="0.5" parallaxy="0.5" tintcolor="#00ff00"'
    body = f'<group name="g" visible="0" {looks}><imagelayer {looks} repeatx="1"/></group>'
    it = load(tmx(body)).layers[1]
    assert (it.groups, it.offset, it.opacity, it.parallax) == (("g",), (4, 0), 0.25, (1, 0.25))
    assert (it.tint, it.visible, it.repeat, it.image) == ((0, 1, 0, 1), False, (True, False), None)


def test_properties_keep_their_types():
    body = f"""<properties><property name="title">Caf\u00e9
au lait</property><property name="c" type="color" value="#00ff0000"/>
    <property name="none" type="color" value=""/><property name="f" type="file" value="a/../b.ogg"/>
    <property name="k" type="class" propertytype="K">{properties(n=1.5)}</property></properties>"""
    level = load(tmx(body)).level
    assert level.title == "Caf\u00e9\nau lait"
    rest = {"c": (1, 0, 0, 0), "none": None, "f": "b.ogg", "k": {"n": 1.5}}
    assert level.properties == {"title": level.title} | rest


def test_properties_of_tiles_layers_and_objects_become_rules():
    tiles = f'<tile id="0">{properties(Solid=True, name="wall")}</tile>'
    tiles += f'<tile id="1" class="mud">{properties(cost=2.5, no_enter="left, up")}</tile>'
    area = f'<object x="0" y="0" width="32" height="16">{properties(on_enter="trap")}</object>'
    exit = f'<object x="40" y="20"><point/>{properties(stairs="cellar")}</object>'
    body = layer("0,3,0,0,0,0", properties(opaque=True)) + objects(area, exit)
    level = load(tmx(body, tiles)).level
    assert level.names == {"wall": 1, "mud": 2}
    mud = TileRule(cost=2.5, no_enter={FaceDirection.LEFT, FaceDirection.UP})
    assert level.rules.tiles == {1: TileRule(solid=True), 2: mud}
    assert level.rules.cells["m"] == {
        (0, 0): TileRule(on_enter="trap"),
        (1, 0): TileRule(on_enter="trap", opaque=True),
        (2, 1): TileRule(stairs=Stairs("cellar")),
    }


def test_a_polygon_rules_the_cells_whose_middles_it_holds():
    it = f'<object x="0" y="0"><polygon points="0,0 40,0 0,40"/>{properties(solid=True)}</object>'
    assert set(load(tmx(objects(it))).level.rules.cells["m"]) == {(0, 0), (1, 0), (0, 1)}


def test_what_is_doubtful_or_unsupported_is_a_warning():
    shapes = '<tile id="0"><objectgroup><object width="4" height="4"/></objectgroup></tile>'
    body = f"""<objectgroup mode="add" opactiy="1">
    <object><capsule/>{properties(soild=True)}</object></objectgroup>
    <imagelayer><image source="gone.png"/></imagelayer>"""
    found = "\n".join(map(str, load(tmx(body, shapes)).warnings))
    for part in (
        ':3: collision shapes in the tileset "t"',
        ':4: left out of a layer: unknown key "opactiy"; did you mean "opacity"?',
        ':4: the blend mode "add"',
        ":5: a capsule",
        ':5: the property "soild" is not a rule; did you mean "solid"?',
        ':6: cannot read the image "gone.png"',
    ):
        assert part in found


def test_every_fault_is_reported_at_once_with_its_line():
    body = f"""<objectgroup>
    <object gid="-4"/>
    <object><polygon points="0,0 1"/></object></objectgroup>
    {layer("1,2,3," + chr(10) + "x,5,0")}{layer("1")}"""
    assert faults(tmx(body)) == [
        'm.tmx:5: "gid" must be a whole number from 0 to 4,294,967,295, not "-4"',
        'm.tmx:6: a corner needs "y"',
        'm.tmx:9: a cell must be a whole number from 0 to 4,294,967,295, not "x"',
        "m.tmx:10: the data holds 1 cells, but 3 by 2 is 6",
    ]


def test_json_faults_have_the_line_of_their_key():
    text = tmj({"type": "tilelayer", "data": [1] * 6, "width": float("inf")}, {"type": "gruop"})
    lines = [n for n, line in enumerate(text.splitlines(), 1) if "Inf" in line or "gruop" in line]
    assert faults(text) == [
        f'm.tmx:{lines[0]}: "width" must be a whole number from 0 to 268,435,455, not "inf"',
        f'm.tmx:{lines[1]}: unknown type "gruop"; did you mean "group"?',
    ]


BOMB = base64.b64encode(zlib.compress(bytes(10**7))).decode()
FAR = "".join(f'<chunk x="{n}" y="{n}" width="1" height="1">1</chunk>' for n in (0, 10**6))
REFUSED = {
    "the file is empty": " \n",
    '"group" from line 4 is not closed': tmx("<group>\n"),
    ":2: not valid JSON": '{"a": 1,\n}',
    'unknown orientation "round"': tmx().replace("orthogonal", "round"),
    ":5: no tileset has the tile 1, first at (0, 0)": tmx(layer()).replace('gid="1"', 'gid="2"'),
    'did you mean "tilewidth"?': tmx(head='orientation="orthogonal" tilewdith="16"'),
    "XML entities": '<!DOCTYPE map [<!ENTITY a "b">]>' + tmx(),
    "nested more than 100 deep": tmx("<group>" * 200),
    ":1: nested more than 100": '{"a":' * 200,
    "more than 16,777,216 cells": tmx(layer(), size=(5000, 5000)),
    "their gaps": tmx(layer(FAR)),
    "more than 250,000 objects": tmx(objects("<object/>" * 250_001)),
    "250,000 objects, corners": tmx(
        objects(f'<object><polygon points="{"1,1 " * 250_001}"/></object>')
    ),
    "and other parts": '{"layers": [' + "1," * 2_600_000 + "1]}",
    "holds more cells": tmx(
        f'<layer><data encoding="base64" compression="zlib">{BOMB}</data></layer>'
    ),
    "is an address": tmx().replace("t.png", "http://example.invalid/t.png"),
    "must be one of .png": tmx().replace("t.png", "t.tres"),
    "must be one of .tx": tmx(objects('<object template="a.py"/>')),
    "a Tiled world": '{"maps": [{"fileName": "a.tmx", "x": 0, "y": 0}], "type": "world"}',
    "an LDtk file": '{"__header__": {"fileType": "LDtk Project JSON"}, "layers": []}',
    "expected a map": SHEET.format(head="", tiles=""),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause):
    assert cause in "\n".join(faults(REFUSED[cause]))


def test_a_pipe_is_never_opened():
    os.mkfifo("pipe.tsx")
    os.mkfifo("pipe.png")
    text = tmx('<tileset firstgid="20" source="pipe.tsx"/>').replace("t.png", "pipe.png")
    assert [fault.endswith("Not a plain file") for fault in faults(text)] == [True, True]


def test_a_fault_in_a_tileset_names_that_file(folder):
    (folder / "s.tsx").write_text(SHEET.format(head="", tiles='\n<tile id="-1"/>'))
    (fault,) = faults(tmx('<tileset firstgid="20" source="s.tsx"/>'))
    assert fault.startswith('s.tsx:3: "id" must be')


THING = {"id": 1, "gid": 2, "x": 1, "y": 9, "properties": [{"name": "solid", "value": "true"}]}
SHAPES = [THING, {"polygon": [{"x": 0, "y": 1}]}, {"text": {"text": "hi", "color": "#ff0000"}}]
SAMPLES = [
    tmx(
        layer(more=properties(solid=True))
        + objects('<object><polygon points="0,0 4,4"/></object>'),
        '<tile id="1"><animation><frame tileid="1" duration="9"/></animation></tile>',
    ),
    tmj({"type": "tilelayer", "data": [1] * 6}, {"type": "objectgroup", "objects": SHAPES}),
]


@pytest.mark.parametrize("text", SAMPLES, ids=["tmx", "json"])
def test_line_ends_marks_and_tabs_change_nothing(text):
    for end in ("\r\n", "\r", "\n\n\t"):
        assert load("\ufeff\n" + text.replace("\n", end)) == load(text)


@settings(quick, max_examples=200)
@given(st.sampled_from(SAMPLES), st.data())
def test_a_damaged_map_loads_or_is_refused_at_one_of_its_lines(text, data):
    start = data.draw(st.integers(0, len(text)))
    junk = data.draw(st.sampled_from(["", "0", "-1", "1e999", '"', "[]", "{}", "null", "<", "x"]))
    text = text[:start] + junk + text[start + data.draw(st.integers(0, 12)) :]
    try:
        found = load(text).warnings
    except DataError as error:
        found = error.faults
        assert found
    assert all(1 <= fault.line <= text.count("\n") + 1 for fault in found)
