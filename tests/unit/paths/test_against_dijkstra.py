import math
from collections import Counter

import pytest

from tilestep import Diagonals, FaceDirection, PathGoal, PathOutcome, get_face_movement
from unit.paths.reference import DIRECTIONS, Case

each_rule = pytest.mark.parametrize("diagonals", Diagonals)
each_search = pytest.mark.parametrize(
    ("diagonals", "fast"), [*((each, False) for each in Diagonals), (Diagonals.NONE, True)]
)


def check_at(case, best, goal, budget):
    route = case.map.find(case.start, goal, budget=budget, **case.options)
    assert route.reached == (goal in best)
    assert route.end == (goal if goal in best else case.start)
    return route


def check_nearest(case, best, goal, budget):
    route = case.map.find(case.start, goal, arrive=PathGoal.NEAREST, budget=budget, **case.options)
    gaps = {(x, y): (x - goal[0]) ** 2 + (y - goal[1]) ** 2 for x, y in best}
    gap, cost = min((gaps[cell], best[cell]) for cell in best)
    assert gaps[route.end] == gap and math.isclose(route.cost, cost)
    assert route.reached if gap == 0 else route.outcome is PathOutcome.PARTIAL
    return route


def check_next_to(case, best, goal, budget):
    size = case.random.choice([(1, 1), (1, 1), (2, 3)])
    options = {"arrive": PathGoal.NEXT_TO, "goal_size": size, "budget": budget, **case.options}
    route = case.map.find(case.start, goal, **options)
    near = [cell for cell in best if math.dist(cell, goal) < 5]
    ends = [cell for cell in near if case.touches(cell, case.body(goal, size))]
    assert route.reached == bool(ends)
    if ends:
        assert route.end in ends and math.isclose(route.cost, min(best[end] for end in ends))
    return route


@each_search
def test_routes_are_legal_and_cheapest_on_500_maps(diagonals, fast):
    outcomes = Counter()
    for seed in range(500):
        case = Case(seed, diagonals)
        case.options["fast"] = fast
        case.taken -= set(case.body(case.start))
        if not case.fits(case.start):
            route = case.map.find(case.start, case.cells[0], **case.options)
            assert route.outcome is PathOutcome.BLOCKED_START
            continue
        best = case.dijkstra(case.start)
        outside = (case.random.randint(-15, 25), case.random.randint(-15, 25))
        for goal in (*case.random.choices(case.cells, k=4), outside):
            for check in (check_at, check_nearest, check_next_to):
                route = check(case, best, goal, case.random.choice([None, None, 10_000]))
                case.check_steps(route)
                assert math.isclose(route.cost, best[route.end]), seed
                outcomes[route.outcome] += 1
    assert len(outcomes) == 4 and min(outcomes.values()) > 100


@each_rule
def test_can_step_is_the_rule_from_every_cell_and_from_outside(diagonals):
    for seed in range(1, 25):
        case = Case(seed, diagonals)
        for cell in {(x + i, y + i) for x, y in case.cells for i in (-2, 0, 1)}:
            case.taken = set(case.obstacles)
            assert case.map.fits(cell, size=case.size, obstacles=case.taken) == case.fits(cell)
            case.taken -= set(case.body(cell))
            for direction in DIRECTIONS:
                expected = case.can_step(cell, *get_face_movement(direction))
                assert case.map.can_step(cell, direction, **case.options) == expected


@each_rule
def test_a_field_gives_the_cheapest_way_from_every_cell(diagonals):
    for seed in range(1, 80):
        case = Case(seed, diagonals)
        goals = case.random.choices(case.cells, k=2)
        case.taken -= set(goals)
        limit = case.random.choice([math.inf, 6.05])
        field = case.map.distance_field(goals, limit=limit, **case.options)
        for cell in case.random.choices(case.cells, k=3):
            best = case.dijkstra(cell) if case.fits(cell) else {}
            cost = min(best.get(goal, math.inf) for goal in goals)
            assert math.isclose(field.cost(*cell), cost if cost <= limit else math.inf)
            if not 0 < field.cost(*cell) < math.inf:
                assert field.direction(*cell) is FaceDirection.UNKNOWN
                continue
            dx, dy = get_face_movement(field.direction(*cell))
            rest = field.cost(cell[0] + dx, cell[1] + dy)
            assert case.can_step(cell, dx, dy)
            assert math.isclose(cost, case.step_cost(cell, dx, dy) + rest)


@each_search
def test_ties_do_not_depend_on_earlier_edits_or_queries(diagonals, fast):
    for seed in range(100):
        fresh, used = Case(seed, diagonals), Case(seed, diagonals)
        for cell in used.random.choices(used.cells, k=3):
            used.map.set_cell(*cell, cost=0.01, no_enter=DIRECTIONS[:2])
            for others in (used.cells[::3], ()):
                used.map.find(
                    cell, used.start, obstacles=others, arrive=PathGoal.NEAREST, fast=fast
                )
            used.map.set_cell(*cell, cost=used.costs[cell], no_enter=used.no_enter[cell])
        for goal in fresh.cells[::7]:
            one, other = (c.map.find(c.start, goal, fast=fast, **c.options) for c in (fresh, used))
            assert one == other
