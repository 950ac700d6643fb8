import math
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import tilestep
from tilestep import Diagonals, FaceDirection, PathGoal, PathMap, PathOutcome, edge_mask

LEFT, UP, RIGHT, DOWN = list(FaceDirection)[1:5]


def drawn(*rows):
    paths = PathMap(len(rows[0]), len(rows))
    paths.set_area(0, 0, cost=[[math.inf if c == "#" else 1 for c in row] for row in rows])
    return paths


def test_a_short_route_is_told_from_each_kind_of_failure():
    paths = drawn("..#.")
    questions = [((0, 0), (0, 0)), ((0, 0), (1, 0)), ((2, 0), (1, 0)), ((0, 0), (3, 0))]
    assert [(r.outcome, r.cells, r.reached) for r in (paths.find(*q) for q in questions)] == [
        (PathOutcome.ALREADY_THERE, (), True),
        (PathOutcome.FOUND, ((1, 0),), True),
        (PathOutcome.BLOCKED_START, (), False),
        (PathOutcome.NO_ROUTE, (), False),
    ]


def test_the_next_query_sees_an_edit():
    paths = drawn("...")
    for cost, expected in ((math.inf, 0), (4, 5), (1, 2)):
        paths.set_cell(1, 0, cost=cost)
        assert paths.find((0, 0), (2, 0), diagonals=Diagonals.NO_CORNER_CUTTING).cost == expected


@pytest.mark.parametrize("arrive", PathGoal)
def test_a_spent_budget_gives_the_way_so_far(arrive):
    route = PathMap(50, 50).find((0, 7), (40, 7), arrive=arrive, budget=5)
    assert (route.outcome, route.directions) == (PathOutcome.BUDGET_SPENT, (RIGHT,) * 5)


@pytest.mark.parametrize("diagonals", Diagonals)
@pytest.mark.parametrize("arrive", PathGoal)
def test_open_ground_takes_no_more_budget_than_steps(diagonals, arrive):
    route = PathMap(99, 99).find((1, 2), (90, 60), diagonals=diagonals, arrive=arrive, budget=147)
    assert route.outcome is PathOutcome.FOUND


def test_next_to_a_very_large_goal():
    route = PathMap(60, 60).find((0, 30), (9, 9), arrive=PathGoal.NEXT_TO, goal_size=(40, 40))
    assert route.directions == (RIGHT,) * 8


@pytest.fixture(scope="module")
def large():
    """A wall down the middle, and a sealed room in the left half."""
    costs = np.ones((1024, 1024))
    costs[:, 512] = costs[900:905, 300:305] = math.inf
    costs[901:904, 301:304] = 1
    paths = PathMap(1024, 1024)
    paths.set_area(0, 0, cost=costs)
    return paths


@pytest.mark.parametrize("diagonals", Diagonals)
@pytest.mark.parametrize(
    ("goal", "nearest"),
    [
        ((512, 9), (511, 9)),
        ((1000, 1000), (511, 1000)),
        ((302, 901), (302, 899)),
        ((-5, 2000), (0, 1023)),
        ((3, 10**30), (3, 1023)),
    ],
)
def test_a_goal_out_of_reach_is_an_answer_on_a_large_map(large, diagonals, goal, nearest):
    assert large.find((1, 1), goal, diagonals=diagonals).outcome is PathOutcome.NO_ROUTE
    route = large.find((1, 1), goal, diagonals=diagonals, arrive=PathGoal.NEAREST)
    assert (route.outcome, route.end) == (PathOutcome.PARTIAL, nearest)


@pytest.mark.parametrize("goal", [(512, 9), (302, 902), (-1, 0), (2**63, -(2**63))])
def test_a_wall_or_a_small_sealed_room_is_known_without_searching_the_map(large, goal):
    assert large.find((1, 1), goal, budget=100).outcome is PathOutcome.NO_ROUTE


def test_an_edit_keeps_what_it_does_not_name():
    paths = PathMap(3, 2, origin=(-1, -1))
    edges = np.array([[edge_mask([LEFT, UP])], [0]]).T
    paths.set_area(0, 0, cost=[[2, 3]], opaque=[[True, False]], no_enter=edges)
    paths.set_cell(0, 0, no_leave=[DOWN])
    paths.set_area(0, 0, cost=[[math.inf]])
    assert paths.get_edges(0, 0) == ({LEFT, UP}, {DOWN})
    assert (paths.is_solid(0, 0), paths.is_opaque(0, 0)) == (True, True)
    assert (paths.get_cost(1, 0), paths.is_opaque(1, 0), paths.is_solid(2, 0)) == (3, False, True)


def test_an_empty_map_and_numpy_cells_are_fine():
    assert PathMap(0, 0).find((0, 0), (0, 0)).outcome is PathOutcome.BLOCKED_START
    assert PathMap(0, 3).distance_field([(0, 0)]).costs.shape == (3, 0)
    route = PathMap(2, 2).find(np.array([0, 0]), [1, 1], obstacles=np.array([[1, 0]]))
    assert route.directions == (DOWN, RIGHT)


@pytest.mark.parametrize(
    ("mistake", "error", "message"),
    [
        (lambda m: PathMap(10**6, 10**6), ValueError, "a size must be"),
        (lambda m: PathMap(1, 1, (2**31, 0)), ValueError, "an origin must be"),
        (lambda m: m.set_cell(3, 0, cost=2), IndexError, "not within"),
        (lambda m: m.set_cell(1, 0, cost=0), ValueError, "a cost must be"),
        (lambda m: m.set_cell(1, 0, cost=5, no_enter=["left"]), ValueError, "an edge is crossed"),
        (lambda m: m.set_area(1, 0, cost=[[5, math.nan]]), ValueError, "a cost must be"),
        (lambda m: m.set_area(2, 0, cost=[[5, 5]]), IndexError, "not within"),
        (lambda m: m.set_area(1, 0, cost=[[5, 5]], opaque=[[1]]), ValueError, "one shape"),
        (lambda m: m.set_area(1, 0, no_leave=[[16]]), ValueError, "edge_mask"),
        (lambda m: m.find((0, 0), (2, 0), diagonals=True), TypeError, "Diagonals.NONE"),
        (lambda m: m.find((0, 0), (1.5, 0)), TypeError, "integer"),
        (lambda m: m.find((0, 0), (2, 0), size=(0, 1)), ValueError, "a size must be"),
        (lambda m: m.find((0, 0), (2, 0), budget=-1), ValueError, "a budget must be"),
        (lambda m: m.find((0, 0), (2, 0), obstacles=[(1, 0), 7]), TypeError, "two whole numbers"),
        (lambda m: m.distance_field((1, 0)), TypeError, "two whole numbers"),
        (lambda m: m.field_of_view((1, 0), math.nan), ValueError, "a radius must be"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(mistake, error, message):
    paths = drawn("...")
    with pytest.raises(error, match=message):
        mistake(paths)
    assert paths.find((0, 0), (2, 0)).cost == 2


def test_the_kit_imports_before_it_is_compiled_and_then_says_what_to_do(tmp_path):
    left_out = shutil.ignore_patterns("*.so", "*.pyd", "cli", "nodes")
    shutil.copytree(Path(tilestep.__file__).parent, tmp_path / "tilestep", ignore=left_out)
    script = "import tilestep; print('imported'); tilestep.PathMap(1, 1)"
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.stdout == "imported\n"
    assert "is not compiled. Run `python3 run.py setup`" in done.stderr.splitlines()[-1]
