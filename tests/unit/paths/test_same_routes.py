"""Of equally cheap routes, a search chooses the one that the first release chose.

Recordings hold commands and not routes, so they replay only as long as this does. The digests are
of the answers to the same seeded questions in the release that brought each search, and must never
be changed.
"""

import hashlib
import math
import random
from collections import Counter

import pytest

from tilestep import Diagonals, FaceDirection, PathGoal, PathMap, PathOutcome

RECORDED = {
    Diagonals.NONE: "3d06598e8d2a27934d2ffa6e",
    Diagonals.NO_CORNER_CUTTING: "5309e930fcb9bb24e0223765",
    Diagonals.CORNER_CUTTING: "d37644aee8141f46b630aad4",
}
RECORDED_FAST = "46e311a673f32c52d03fabf7"
TERRAINS = ([1], [1], [2.5], [1, 1, 2, 3], [0.3, 1, 7.1], [1, 1e9], [1e-6, 1])


def seeded_map(pick):
    """Open ground, where routes tie most, with walls that often shut a pocket off."""
    width, height = pick.randint(1, 140), pick.randint(1, 48)
    paths, costs = PathMap(width, height), pick.choice(TERRAINS)
    paths.set_area(0, 0, cost=[[costs[0]] * width] * height)

    def block(most_across, most_down, cost):
        x, y = pick.randrange(width), pick.randrange(height)
        across, down = pick.randint(1, most_across), pick.randint(1, most_down)
        paths.set_area(x, y, cost=[[cost] * min(across, width - x)] * min(down, height - y))

    for _ in range(30):
        block(12, 12, pick.choice(costs))
    for _ in range(pick.choice([0, 8, 30])):
        block(*pick.choice([(90, 1), (1, 60)]), math.inf)
    for _ in range(pick.choice([0, 0, width * height // 5])):
        paths.set_cell(pick.randrange(width), pick.randrange(height), cost=math.inf)
    for _ in range(pick.choice([0, 0, 0, 60])):
        edge = {pick.choice(["no_enter", "no_leave"]): [FaceDirection(pick.randint(1, 4))]}
        paths.set_cell(pick.randrange(width), pick.randrange(height), **edge)
    return paths, lambda: (pick.randrange(width), pick.randrange(height))


def answers(diagonals, maps, **options):
    for seed in range(maps):
        pick = random.Random(seed)
        paths, any_cell = seeded_map(pick)
        for _ in range(30):
            yield paths.find(
                any_cell(),
                any_cell(),
                diagonals=diagonals,
                arrive=pick.choice([PathGoal.AT, *PathGoal]),
                size=pick.choice([(1, 1)] * 5 + [(2, 2)]),
                goal_size=pick.choice([(1, 1), (1, 1), (2, 3), (14, 14)]),
                obstacles=[any_cell() for _ in range(pick.choice([0, 9]))],
                budget=pick.choice([None, None, pick.randrange(70), pick.randrange(700)]),
                **options,
            )


def digest_of(routes):
    told = [(route.outcome.name, route.cells, route.cost.hex()) for route in routes]
    return hashlib.sha256(repr(told).encode()).hexdigest()[:24]


@pytest.mark.parametrize("diagonals", Diagonals)
def test_routes_are_those_of_the_first_release(diagonals):
    routes = list(answers(diagonals, 120))
    assert digest_of(routes) == RECORDED[diagonals]
    outcomes = Counter(route.outcome for route in routes)
    assert min(outcomes[each] for each in PathOutcome) >= 10


def test_fast_routes_are_as_cheap_and_stay_as_they_are():
    routes = list(answers(Diagonals.NONE, 120, fast=True))
    others = 0
    for route, usual in zip(routes, answers(Diagonals.NONE, 120), strict=True):
        assert route.outcome is usual.outcome and math.isclose(route.cost, usual.cost)
        assert len(route.directions) == len(route.cells)
        others += route.cells != usual.cells
    assert others > 200
    assert digest_of(routes) == RECORDED_FAST


def test_a_fast_route_is_cheapest_where_no_two_costs_are_alike():
    pick = random.Random(1)
    for most in (1.000001, 3, 1e9):
        paths = PathMap(60, 60)
        paths.set_area(0, 0, cost=[[pick.uniform(1, most) for _ in range(60)] for _ in range(60)])
        for _ in range(10):
            ends = [(pick.randrange(60), pick.randrange(60)) for _ in range(2)]
            assert math.isclose(paths.find(*ends, fast=True).cost, paths.find(*ends).cost)
