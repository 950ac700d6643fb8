"""Every Moving AI scenario has its published length, by legal steps."""

import math
from itertools import chain

import numpy as np
import pytest

from harness.scenarios import FOLDER, is_optimal, path_map, read_scenarios, scenario_files
from tilestep import Diagonals

if not FOLDER.is_dir():
    pytest.skip(f"no conformance folder at {FOLDER}", allow_module_level=True)

each_file = pytest.mark.parametrize("file", scenario_files(), ids=lambda file: file.name)


def check(passable, scenarios, **options):
    paths = path_map(passable)
    for start, goal, published in scenarios:
        route = paths.find(start, goal, diagonals=Diagonals.NO_CORNER_CUTTING, **options)
        assert route.reached and route.end == goal, (start, goal)
        x, y = np.fromiter(chain(start, *route.cells), int).reshape(-1, 2).T
        dx, dy = np.diff(x), np.diff(y)
        assert (np.maximum(abs(dx), abs(dy)) == 1).all() and min(x.min(), y.min()) >= 0
        assert (passable[y[1:], x[1:]] & passable[y[1:], x[:-1]] & passable[y[:-1], x[1:]]).all()
        assert math.isclose(np.hypot(dx, dy).sum(), route.cost)
        assert is_optimal(route.cost, published), (start, goal, route.cost, published)


def test_there_are_scenarios():
    assert scenario_files()


@each_file
def test_every_scenario(file):
    check(*read_scenarios(file))


@each_file
def test_a_fast_route_in_four_directions_is_as_short_as_the_field_says(file):
    passable, scenarios = read_scenarios(file)
    paths = path_map(passable)
    for _, goal, _ in scenarios[:: math.ceil(len(scenarios) / 4)]:
        field = paths.distance_field([goal])
        for start, _, _ in scenarios[:: math.ceil(len(scenarios) / 100)]:
            route = paths.find(start, goal, fast=True)
            assert all(passable[y, x] for x, y in route.cells)
            assert (len(route.directions) if route.reached else math.inf) == field.cost(*start)


@each_file
def test_forty_scenarios_without_jumping(file):
    passable, scenarios = read_scenarios(file)
    check(passable, scenarios[:: math.ceil(len(scenarios) / 40)], budget=passable.size)
