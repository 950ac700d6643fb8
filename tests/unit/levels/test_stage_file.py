import os
from dataclasses import FrozenInstanceError, replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tilestep import (
    BattleZone,
    DataError,
    EnemySpawn,
    LevelDefinition,
    StageColor,
    StageLayer,
    StageLayerRole,
    StageRect,
    StageSprite,
    StageTile,
    StageTiles,
    StageTileset,
    load_stage,
    whitebox_stage,
    write_stage,
)
from tilestep.levels._stage.file import summarise
from tilestep.levels._stage.words import STAGE_COMMANDS

CAVE = """\
# Grotte d'été, 洞窟
map été
world 2105 720
camera 1 2 2000 700
player_spawn 120 -5.5  # above the top
collision 0 640 2105 80
layer front PropsFront 1.25
rect 1 2 3 4 0.1 0.2 0.3 0.4
rect_sprite 1 2 3 4 1 1 1 1 "Mossy Cavern\\no #1.png"
rect_sprite_src 1 2 3 4 1 1 1 1 bob's.png 5 6 7 8
endlayer
layer back BackgroundFar 0
tile_rect moss 10 20 3 4 5 0 0.5 1
endlayer
tileset moss moss.png 32 16 0 1 0 0.5
tile moss corner 2 1
battle_zone one 1 2 3 4 5 6 7 8
spawn slime 9 10
endbattle_zone
"""
HEAD = "world 100 100\nplayer_spawn 1 1\n"
MOSS = "tileset moss moss.png 32 16 0 1 0 1\n"
RECT = "rect 0 0 1 1 1 1 1 1\n"
LAYER = "layer a LevelVisual 1\n"
ZONE = "battle_zone z 0 0 1 1 0 0 1 1\n"


def read(text):
    return load_stage("cave.map", text=text)


def faults(text):
    with pytest.raises(DataError) as caught:
        read(text)
    return [(fault.line, fault.cause) for fault in caught.value.faults]


def test_every_command_is_read():
    rect, white = StageRect(1, 2, 3, 4), StageColor(1, 1, 1, 1)
    sprites = (
        StageSprite(rect, StageColor(0.1, 0.2, 0.3, 0.4)),
        StageSprite(rect, white, "Mossy Cavern/no #1.png"),
        StageSprite(rect, white, "bob's.png", StageRect(5, 6, 7, 8)),
    )
    tiles = StageTiles("moss", 10, 20, 3, 4, (0, 5), StageColor(0, 0.5, 1, 1))
    corner = StageTile("corner", 2, 1)
    assert read(CAVE) == LevelDefinition(
        "été",
        2105,
        720,
        StageRect(1, 2, 2000, 700),
        (120, -5.5),
        (StageRect(0, 640, 2105, 80),),
        (StageTileset("moss", "moss.png", 32, 16, StageColor(0, 1, 0, 0.5), (corner,)),),
        (
            StageLayer("front", StageLayerRole.PROPS_FRONT, 1.25, sprites),
            StageLayer("back", StageLayerRole.BACKGROUND_FAR, 0, (tiles,)),
        ),
        (BattleZone("one", rect, StageRect(5, 6, 7, 8), (EnemySpawn("slime", 9, 10),)),),
    )


def test_a_stage_is_immutable_and_orders_its_layers_by_role():
    stage = read(CAVE)
    assert [layer.id for layer in stage.layers_in_order()] == ["back", "front"]
    assert len({stage, read(CAVE)}) == 1
    with pytest.raises(FrozenInstanceError):
        stage.width = 3


@pytest.mark.parametrize(
    "text",
    [
        CAVE.replace("\n", "\r\n"),
        CAVE.replace("\n", "\r"),
        "\ufeff" + CAVE,
        CAVE.replace("\n", " \n\n\t  "),
        CAVE.replace(" 1 ", "\t1\u00a0"),
        CAVE.replace("layer", "LAYER").replace("PropsFront", "propsfront").rstrip(),
        CAVE.replace('"M', "“M").replace('g"', "g”"),
        CAVE.replace('"', "'"),
        "# d'été\n".encode("latin-1") + CAVE.encode(),
    ],
    ids=["crlf", "cr", "bom", "indent", "tabs", "case", "curly", "single", "latin-1 comment"],
)
def test_the_way_a_file_is_saved_changes_nothing(text):
    assert read(text) == read(CAVE)


@pytest.mark.parametrize(
    ("tile", "corner"),
    [("3", (96, 0)), ("1,3", (96, 16)), ("id:9", (32, 32)), ("ID:3", (96, 0)), ("top", (32, 32))],
)
def test_tiles_are_picked_by_index_row_and_column_or_id(tile, corner):
    stage = read(
        f"{HEAD}{MOSS}tile moss top 2 1\n{LAYER}tile_rect moss 0 0 1 1 {tile} 0 0 0\nendlayer"
    )
    assert stage.tilesets[0].source(stage.layers[0].items[0].tile, 130) == (*corner, 32, 16)


def test_what_is_left_out_has_a_default():
    stage = read("world 100 50")
    assert (stage.id, stage.camera, stage.player_spawn) == ("cave", (0, 0, 100, 50), (50, 25))
    assert "no player_spawn" in stage.warnings[0].cause


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("colision 0 0 1 1", 3, 'unknown command "colision"; did you mean "collision"?'),
        (f"layr a LevelVisual 1\n{RECT}endlayer", 3, 'did you mean "layer"?'),
        (f"{LAYER}{RECT}endlayr\ncollision 0 0 1 1", 5, 'did you mean "endlayer"?'),
        ("layer a LevelVisul 1\nendlayer", 3, 'did you mean "LevelVisual"?'),
        (f"{LAYER}{RECT}", 3, 'layer "a" is not closed'),
        (f"{LAYER}{RECT}collision 0 0 1 1\n{ZONE}endbattle_zone", 3, 'layer "a" is not closed'),
        (ZONE, 3, 'battle_zone "z" is not closed'),
        ("endlayer", 3, "no layer to close"),
        (f"{LAYER}endbattle_zone", 4, 'write "endlayer"'),
        (RECT, 3, 'rect belongs inside a block from "layer"'),
        (f"{LAYER}spawn a 1 1\nendlayer", 4, 'not in layer "a"'),
        (MOSS + "tile moss 7 0 0", 4, "must be a name"),
        (f"{MOSS}{LAYER}tile_rect mos 0 0 1 1 0 0 0 0\nendlayer", 5, 'did you mean "moss"?'),
        (f"{MOSS}{LAYER}tile_rect moss 0 0 1 1 top 0 0 0\nendlayer", 5, 'unknown tile "top"'),
        (f"{MOSS}{LAYER}tile_rect moss 0 0 1.5 1 0 0 0 0\nendlayer", 5, "whole number"),
        (f"{MOSS}{LAYER}tile_rect moss 0 0 1 1 -1 0 0 0\nendlayer", 5, "negative"),
        (f"{MOSS}{LAYER}tile_rect moss 0 0 5000 5000 0 0 0 0\nendlayer", 5, "16,777,216 cells"),
        ("collision 0 0 -1 1", 3, "width must not be negative"),
        ("camera 0 0 0 1", 3, "at least 1"),
        *[(f"collision {x} 0 1 1", 3, "finite") for x in ("nan", "-INF", "1e999")],
        *[(f"collision {x} 0 1 1", 3, "must be a number") for x in ("1,5", "1_0", "0x1", "ten")],
        ("collision 1e10 0 1 1", 3, "within 1,000,000,000"),
        ("collision 0 0 1", 3, 'takes 4 values, not 3; write "collision <x> <y> <width> <height>"'),
        ("tileset t t.png 1 1 255 0 0 1", 3, "divide by 255"),
        ("tileset t my tiles.png 1 1 0 0 0 1\ntile t a 0 0", 3, "quotes around"),
        ('tileset t "my tiles.png 1 1 0 0 0 1\ntile t a 0 0', 3, "quote is not closed"),
        *[(f"tileset t {x} 1 1 0 0 0 1", 3, "not an image") for x in ("a.py", "a.tres", "a.gd")],
        ("tileset t https://example.invalid/a.png 1 1 0 0 0 1", 3, "local file"),
        ("tileset t \\\\example.invalid\\a.png 1 1 0 0 0 1", 3, "local file"),
    ],
)
def test_one_mistake_gives_one_fault(text, line, cause):
    ((found_line, found),) = faults(HEAD + text)
    assert found_line == line
    assert cause in found


def test_ids_may_repeat():
    zone = f"{ZONE}spawn imp 1 1\nspawn imp 2 2\nendbattle_zone\n"
    stage = load_stage("a.map", text=HEAD + f"{LAYER}{RECT}endlayer\n" * 2 + zone * 2)
    assert [layer.id for layer in stage.layers] == ["a", "a"]
    assert [(zone.id, len(zone.spawns)) for zone in stage.battle_zones] == [("z", 2), ("z 2", 2)]
    assert [it.cause for it in stage.warnings] == [
        'repeated battle_zone id "z"; this one is called "z 2"'
    ]


def test_the_last_of_a_repeated_command_holds_and_one_in_a_block_counts():
    tiles = MOSS * 2 + "tile moss a 0 0\ntile moss a 0 1\n"
    text = f"{HEAD}world 5 6\n{LAYER}collision 0 0 1 1\n{RECT}endlayer\n{tiles}"
    stage = load_stage("a.map", text=text)
    assert (stage.height, len(stage.collisions), stage.tilesets[0].tiles[0].column) == (6, 1, 1)
    assert {3, 5, 9, 11} <= {it.line for it in stage.warnings}


def test_all_faults_come_at_once_in_the_order_of_the_lines():
    text = f"wrld 1 1\ncollision nan 0 -1 1\n{LAYER}tile_rect moss 0 0 1 1 0 0 0 0\nspawn a 0 0"
    assert [line for line, _ in faults(text)] == [1, 2, 2, 3, 4, 5]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "has no size"),
        (CAVE.encode("utf-16"), "UTF-8"),
        (HEAD.encode() + b"map \xe9t\xe9", "UTF-8"),
        ("#" * 4_000_001, "larger than 4,000,000 bytes"),
        ("what\n" * 5000, "stopped reading after 100 faults"),
    ],
    ids=["empty", "utf-16", "latin-1 name", "large", "not a stage"],
)
def test_a_file_that_is_no_stage_is_refused(text, cause):
    assert cause in faults(text)[-1][1]


def test_doubtful_things_are_warnings(tmp_path):
    (tmp_path / "here.png").write_bytes(b"image")
    os.mkfifo(tmp_path / "moss.png")
    file = tmp_path / "a.map"
    more = MOSS.replace("t moss", "t again") + "tileset here here.png 1 1 0 0 0 1"
    file.write_text(f"{HEAD}{LAYER}endlayer\n{MOSS}{ZONE}endbattle_zone\n{more}")
    summary, warnings = summarise(file)
    assert summary == 'stage "a", 100 x 100 pixels, 1 layer, 0 collisions, 1 battle zone'
    assert list(map(str, warnings)) == [
        f'{file}:3: layer "a" is empty',
        f'{file}:5: missing texture "moss.png"; its fallback colour is drawn',
        f'{file}:6: battle_zone "z" has no spawn',
    ]


WORDS = st.sampled_from([*STAGE_COMMANDS, *CAVE.split(), "nan", "-1", '"', '""', "id:", ","])


@given(st.lists(st.tuples(st.integers(0, 18), st.integers(0, 13), WORDS), max_size=4))
def test_a_damaged_file_is_refused_or_round_trips(edits):
    lines = [line.split(" ") for line in CAVE.splitlines()]
    for line, place, word in edits:
        lines[line][place : place + 1] = [word]
    try:
        stage = read("\n".join(map(" ".join, lines)))
    except DataError as error:
        lines_blamed = [fault.line for fault in error.faults]
    else:
        assert read(write_stage(stage)) == stage
        return
    assert lines_blamed
    assert set(lines_blamed) <= set(range(1, 20))


def some(items, **options):
    return st.lists(items, max_size=3, **options).map(tuple)


def with_ids(items):
    return some(items, unique_by=lambda item: item.id)


@st.composite
def stages(draw):
    names = st.text("aZé洞 \t#\"'“”\\,:1.\u2028", min_size=1, max_size=6).filter(str.strip)
    textures = st.text("aé #\"'", max_size=5).map("art/x{}.png".format)
    numbers, sizes, extents = (st.floats(low, 1e9) for low in (-1e9, 0, 1))
    parts, counts = st.floats(0, 1), st.integers(0, 99)
    rects = st.builds(StageRect, numbers, numbers, sizes, sizes)
    views = st.builds(StageRect, numbers, numbers, extents, extents)
    colors = st.builds(StageColor, parts, parts, parts, parts)
    tiles = with_ids(st.builds(StageTile, st.sampled_from(["a", "é b", "id"]), counts, counts))
    tilesets = draw(
        with_ids(st.builds(StageTileset, names, textures, extents, extents, colors, tiles))
    )
    items = st.builds(StageSprite, rects, colors, st.none(), st.none())
    items |= st.builds(StageSprite, rects, colors, textures, st.none() | rects)
    for tileset in tilesets:
        tile = st.one_of(counts, st.tuples(counts, counts), *(st.just(t.id) for t in tileset.tiles))
        opaque = colors.map(lambda color: color._replace(a=1))
        items |= st.builds(
            StageTiles, st.just(tileset.id), numbers, numbers, counts, counts, tile, opaque
        )
    layers = st.builds(StageLayer, names, st.sampled_from(StageLayerRole), numbers, some(items))
    spawns = with_ids(st.builds(EnemySpawn, names, numbers, numbers))
    zones = st.builds(BattleZone, names, rects, views, spawns)
    head = st.tuples(names, extents, extents, views, st.tuples(numbers, numbers), some(rects))
    return LevelDefinition(*draw(head), tilesets, draw(with_ids(layers)), draw(with_ids(zones)))


@settings(max_examples=60)
@given(stages())
def test_any_stage_round_trips(stage):
    text = write_stage(stage)
    assert read(text) == stage
    assert write_stage(read(text)) == text


@pytest.mark.parametrize(
    "change", [{"width": float("nan")}, {"id": 'a"\ncollision 0 0 1 1 #'}, {"collisions": []}]
)
def test_the_writer_refuses_what_would_not_come_back(change):
    with pytest.raises(ValueError, match="stage"):
        write_stage(replace(whitebox_stage(), **change))
