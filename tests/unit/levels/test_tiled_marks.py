"""Maps get their walls, and any other rule, from whatever their authors marked."""

import pytest

from tilestep import DataError, FaceDirection, Realm, TileRule, World
from unit.levels.tiled_texts import layer, load, objects, properties, tmx

SHAPE = '<objectgroup><object width="4" height="4"/></objectgroup>'
TILES = f"""<tile id="0">{properties(collides=True, terrain="Water")}</tile>
<tile id="1" type="rock">{properties(collides="false", blocked="")}</tile>
<tile id="2">{SHAPE}</tile>"""
TOWN = tmx(
    layer(name="Ground")
    + f'<group name="Meta">{layer("0,0,0,0,9,9", name="Collision")}</group>'
    + objects('<object name="Inn" type="Wall" y="16" width="32" height="16"/>'),
    TILES,
)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "t.png").touch()


def rules(text, marks):
    realm = Realm(World())
    terrain = realm.add_floor(load(text, marks).level.build(realm))
    return {(x, y): terrain.rule_at(x, y) for x in range(3) for y in range(2)}


def walls(text, mark):
    return {cell for cell, rule in rules(text, {mark: "solid"}).items() if rule.solid}


@pytest.mark.parametrize(
    ("mark", "cells"),
    [
        ("layer:Collision", {(1, 1), (2, 1)}),
        (" Layer: coll* ", {(1, 1), (2, 1)}),
        ("layer:Meta", {(1, 1), (2, 1)}),
        ("class:wall", {(0, 1), (1, 1)}),
        ("type:rock", {(1, 0)}),
        ("object:Inn", {(0, 1), (1, 1)}),
        ("property:collides", {(0, 0)}),
        ("property:blocked", {(1, 0)}),
        ("property:terrain=water", {(0, 0)}),
        ("shapes", {(2, 0)}),
    ],
)
def test_a_mark_picks_its_cells(mark, cells):
    assert walls(TOWN, mark) == cells
    assert not any("stops a walker" in it.cause for it in load(TOWN, {mark: "solid"}).warnings)


@pytest.mark.parametrize(
    ("given", "rule"),
    [
        ("solid, opaque", TileRule(solid=True, opaque=True)),
        ("cost: 3, on_enter: splash", TileRule(cost=3, on_enter="splash")),
        ("{slippery: true}", TileRule(slippery=True)),
        (TileRule(cost=2), TileRule(cost=2)),
    ],
)
def test_a_mark_gives_any_rule(given, rule):
    assert rules(TOWN, {"property:terrain": given})[0, 0] == rule


def test_a_line_blocks_the_cells_that_it_cuts_or_the_edges_that_it_follows():
    def drawn(shape):
        return tmx(layer() + f'<objectgroup name="c">{shape}</objectgroup>')

    through = drawn('<object y="3"><polyline points="0,0 24,0 24,20"/></object>')
    assert walls(through, "layer:c") == {(0, 0), (1, 0), (1, 1)}
    assert walls(drawn('<object y="2" width="32" height="4"/>'), "layer:c") == {(0, 0), (1, 0)}
    along = drawn('<object x="16"><polyline points="0,0 0,16"/></object>')
    left, right = {FaceDirection.LEFT}, {FaceDirection.RIGHT}
    assert {k: v for k, v in rules(along, {"layer:c": "solid"}).items() if v != TileRule()} == {
        (0, 0): TileRule(no_enter=left, no_leave=right),
        (1, 0): TileRule(no_enter=right, no_leave=left),
    }


def test_a_map_with_no_wall_names_the_likely_ones():
    cause = load(TOWN).warnings[-1].cause
    likely = '"layer:Collision", "property:collides", "class:Wall", "property:blocked", "shapes"'
    assert likely in cause and cause.endswith('--mark "layer:Collision" solid')
    unused = f'<tile id="9">{properties(solid=True)}</tile>'
    assert 'may be "layer:a"' in load(tmx(layer(), unused)).warnings[-1].cause
    assert not load(tmx(properties(solid=False) + layer())).warnings


def test_a_wrong_mark_is_told_of():
    causes = [it.cause for it in load(TOWN, {"layer:Colision": "solid"}).warnings]
    assert causes[-2].endswith('picks nothing in this map; did you mean "layer:Collision"?')
    with pytest.raises(DataError) as caught:
        load(TOWN, {"Collision": "solid", "shapes": "soild", "layer:a": ""})
    for fault, words in zip(caught.value.faults, ("layer:NAME", '"solid"?', "a rule"), strict=True):
        assert words in fault.cause
