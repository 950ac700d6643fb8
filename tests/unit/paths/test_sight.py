import math
from itertools import product

import numpy as np
import pytest

from tilestep import PathMap


def seen(*rows, radius=None):
    paths = PathMap(len(rows[0]), len(rows))
    paths.set_area(0, 0, opaque=[[c == "#" for c in row] for row in rows])
    (eye,) = [(row.index("@"), y) for y, row in enumerate(rows) if "@" in row]
    view = paths.field_of_view(eye, radius)
    return [
        "".join(c if (x, y) in view else " " for x, c in enumerate(row))
        for y, row in enumerate(rows)
    ]


def test_all_of_a_rooms_walls_are_seen_and_nothing_behind_them():
    room = ["#########", "#@......#", "#.......#", "#########"]
    assert seen(*(row + ".." for row in room)) == [row + "  " for row in room]


def test_a_pillar_casts_a_shadow():
    assert seen(".......", "@.#....", ".......") == [".....  ", "@.#    ", ".....  "]


def test_solid_and_opaque_are_separate():
    paths = PathMap(5, 1)
    paths.set_cell(1, 0, cost=math.inf)
    paths.set_cell(3, 0, opaque=True)
    assert paths.line_of_sight((0, 0), (3, 0)) and not paths.line_of_sight((0, 0), (4, 0))
    assert paths.find((2, 0), (4, 0)).reached


def test_nothing_is_seen_outside_or_from_there():
    paths = PathMap(2, 2)
    assert not paths.line_of_sight((0, 0), (2, 0)) and not paths.field_of_view((-1, 0))


@pytest.mark.parametrize("radius", [0, 1, 1.5, 5])
def test_a_radius_gives_a_disc(radius):
    disc = {cell for cell in product(range(-9, 10), repeat=2) if math.hypot(*cell) <= radius}
    assert PathMap(19, 19, (-9, -9)).field_of_view((0, 0), radius) == disc


def test_sight_is_mutual_and_the_field_of_view_agrees_with_it():
    for seed in range(40):
        pick = np.random.default_rng(seed)
        width, height = pick.integers(1, 17, 2)
        paths = PathMap(width, height, (-3, 2))
        paths.set_area(-3, 2, opaque=pick.random((height, width)) < pick.uniform(0.05, 0.4))
        cells = list(product(range(-3, width - 3), range(2, height + 2)))
        opaque = {cell for cell in cells if paths.is_opaque(*cell)}
        lines = {eye: {to for to in cells if paths.line_of_sight(eye, to)} for eye in cells}
        for eye, in_line in lines.items():
            assert all(eye in lines[to] for to in in_line)
            assert in_line <= paths.field_of_view(eye) <= in_line | opaque
