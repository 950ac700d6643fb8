"""Routes on the Moving AI maps beside AStarGrid2D and tcod: see docs/performance.md."""

import math
import time
from itertools import pairwise
from pathlib import Path

import numpy as np
import tcod.path

from harness.bench import Row
from harness.release_build import ReleaseBuild
from harness.scenarios import FOLDER, is_optimal, read_scenarios, scenario_files
from tilestep.cli._setup import announce

SCRIPTS = {file.name: file.read_bytes() for file in Path(__file__).with_name("paths").glob("*.*")}
SAMPLE, ROUNDS = 16, 5
STRAIGHT, DIAGONAL = 5741, 8119  # tcod's graphs take whole numbers; these are as 1 to its root
TERRAIN, PATCH = (1, 1, 2, 3, 5), 8


def measure(make_project):
    build = ReleaseBuild(make_project, SCRIPTS)
    if not scenario_files():
        announce(f"there are no scenarios in {FOLDER / 'paths'}")
    for file in scenario_files():
        passable, scenarios = read_scenarios(file)
        queries = [each[:2] for each in scenarios[:: math.ceil(len(scenarios) / SAMPLE)]]
        name, plain = file.name.partition(".")[0], passable.astype(np.int8)
        yield from _rows(build, f"four directions, {name}", plain, queries)
        yield from _rows(
            build, f"four directions with costs, {name}", _with_terrain(plain), queries
        )
        yield from _rows(build, f"eight directions, {name}", plain, queries, diagonal=True)
    halves = np.ones((1024, 1024), np.int8)
    halves[:, 511:514] = 0
    no_routes = [((9, 9), (1000, 1000)), ((900, 400), (300, 600))]
    yield from _rows(build, "four directions, no route", halves, no_routes)


def _with_terrain(plain):
    height, width = plain.shape
    patches = np.random.default_rng(1).choice(TERRAIN, (height // PATCH + 1, width // PATCH + 1))
    return (plain * patches.repeat(PATCH, 0).repeat(PATCH, 1)[:height, :width]).astype(np.int8)


def _rows(build, name, costs, queries, diagonal=False):
    """The peer is the fastest side whose routes all cost what ours do. A cost of 0 is a wall."""
    edited, file = _sealed_wall(costs > 0), build.project.path / "work.npz"
    np.savez(file, costs=costs, queries=queries, edited=edited, diagonal=diagonal, rounds=ROUNDS)
    results = build.results("res://race.py", file)
    results["tcod Pathfinder"] = _timed(_tcod_pathfinder(costs, *edited, diagonal), queries)
    if not diagonal:  # it has no way to forbid cutting corners
        results["tcod AStar"] = _timed(_tcod_astar(costs, *edited), queries)
    times, ours = {}, _costs_of(results["Tilestep"][1], queries, costs)
    for side, (seconds, routes) in results.items():
        taken = np.array(seconds) * 1e6 / len(queries)
        wrong = len(queries) - sum(map(is_optimal, _costs_of(routes, queries, costs), ours))
        announce(f"{name}: {side}: {np.median(taken):,.1f} us, {wrong} of another cost")
        if not wrong:
            times[side] = taken
    peers = [side for side in times if not side.startswith("Tilestep")]
    peer = min(peers, key=lambda side: np.median(times[side]))
    searches = {"Tilestep": "routes" if diagonal else "fast routes"}
    searches |= {} if diagonal else {"Tilestep without fast": "the first release's routes"}
    for side, what in searches.items():
        rates, title = (1e6 / times[side], 1e6 / times[peer]), f"{what} in {name}, beside {peer}"
        yield Row(title, *rates, "queries/s", 3, higher_is_better=True, release=True)


def _costs_of(routes, queries, costs):
    return [
        sum(math.dist(at, to) * int(costs[to[1], to[0]]) for at, to in pairwise([start, *cells]))
        for cells, (start, _) in zip(routes, queries, strict=True)
    ]


def _sealed_wall(passable):
    """A wall among walls: the routes are the same whether it is open or not."""
    near = np.pad(passable, 1)
    y, x = np.argwhere(
        ~(passable | near[:-2, 1:-1] | near[2:, 1:-1] | near[1:-1, :-2] | near[1:-1, 2:])
    )[0]
    return int(x), int(y)


def _timed(answer, queries):
    seconds = []
    for _ in range(ROUNDS):
        began = time.thread_time()
        routes = [answer(i % 2 == 1, *query) for i, query in enumerate(queries)]
        seconds.append(time.thread_time() - began)
    return seconds, routes


def _tcod_astar(given, x, y):
    costs = given.T.copy()
    finder = tcod.path.AStar(costs, diagonal=0)

    def answer(is_solid, start, goal):
        costs[x, y] = not is_solid
        return finder.get_path(*start, *goal)

    return answer


def _tcod_pathfinder(given, x, y, diagonal):
    """Each diagonal has an array of the cells that it may leave, which a sealed wall is not in."""
    costs = given.T.copy()
    near, straight = np.pad(costs, 1), STRAIGHT if diagonal else 1
    graph = tcod.path.CustomGraph(costs.shape)
    for dx, dy in ((-1, 0), (1, 0), (0, -1), (0, 1)):
        graph.add_edge((dx, dy), straight, cost=costs)
    for dx, dy in ((-1, -1), (1, -1), (-1, 1), (1, 1)) if diagonal else ():
        clear = (np.roll(near, -dx, 0) & np.roll(near, -dy, 1))[1:-1, 1:-1].copy()
        graph.add_edge((dx, dy), DIAGONAL, cost=costs, condition=clear)
    graph.set_heuristic(cardinal=straight, diagonal=DIAGONAL if diagonal else 0)
    finder = tcod.path.Pathfinder(graph)

    def answer(is_solid, start, goal):
        costs[x, y] = not is_solid
        finder.clear()
        finder.add_root(start)
        return finder.path_to(goal)[1:]

    return answer
