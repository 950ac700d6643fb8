"""Staggered and hexagonal maps have Tiled's places for their cells, and the neighbours to match."""

import math

import pytest

from tilestep import Realm, World
from unit.levels.tiled_texts import layer, load, objects, properties, tmx

every_kind = pytest.mark.parametrize(
    ("orientation", "axis", "index"),
    [(a, b, c) for a in ("staggered", "hexagonal") for b in "xy" for c in ("odd", "even")],
)


def staggered(orientation, axis, index, body="", tiles=""):
    head = f'orientation="{orientation}" staggeraxis="{axis}" staggerindex="{index}"'
    return load(tmx(body, tiles, f'{head} tilewidth="16" hexsidelength="8"'))


def middle(cell, orientation, axis, index):
    along, across = cell if axis == "y" else cell[::-1]
    shifted = across % 2 == (index == "odd")
    place = 16 * along + 8 + 8 * shifted, (12 if orientation == "hexagonal" else 8) * across + 8
    return place if axis == "y" else place[::-1]


@every_kind
def test_a_cell_holds_its_pixels_and_touches_its_neighbours(orientation, axis, index):
    kind = orientation, axis, index
    tiled, cells = staggered(*kind), [(x, y) for x in range(-4, 5) for y in range(-4, 5)]
    for cell in ((0, 0), (1, 1), (-1, 2), (2, -1)):
        x, y = middle(cell, *kind)
        around = (7, 0), (-7, 0), (0, 7), (0, -7), (3, 3), (-3, -3)
        assert {tiled.cell_at((x + dx, y + dy)) for dx, dy in around} == {cell}
        nearest = sorted(cells, key=lambda it: math.dist(middle(it, *kind), (x, y)))
        count = 6 if orientation == "hexagonal" else 4
        assert set(tiled.level.floor.board.neighbours(cell)) == set(nearest[1 : count + 1])


@every_kind
def test_an_object_rules_the_cells_whose_middles_it_covers(orientation, axis, index):
    it = f'<object x="10" y="10" width="30" height="30">{properties(solid=True)}</object>'
    level = staggered(orientation, axis, index, objects(it)).level
    middles = {(x, y): middle((x, y), orientation, axis, index) for x in range(6) for y in range(6)}
    inside = {cell for cell, at in middles.items() if min(at) >= 10 and max(at) < 40}
    assert set(level.rules.cells["m"]) == inside


def test_a_turned_hexagon_keeps_its_rule_and_its_tileset():
    wall, turned = f'<tile id="0">{properties(solid=True)}</tile>', 1 | 1 << 28 | 1 << 31
    tiled, realm = (
        staggered("hexagonal", "x", "odd", layer(f"{turned},2,2,2,2,2"), wall),
        Realm(World()),
    )
    assert tiled.level.floor.layers[0].cells[0, 0] == turned and tiled.tileset_of(turned)
    assert realm.add_floor(tiled.level.build(realm)).rule_at(0, 0).solid
