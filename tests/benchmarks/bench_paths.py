"""The Moving AI scenarios beside AStarGrid2D and tcod: see docs/performance.md."""

import json
import math
import time
from collections import defaultdict
from pathlib import Path

import numpy as np
import tcod.path

from harness.bench import Row
from harness.scenarios import (
    FOLDER,
    is_optimal,
    length_of,
    path_map,
    read_scenarios,
    scenario_files,
)
from tilestep import Diagonals
from tilestep.cli._setup import announce

SCRIPT = (Path(__file__).with_name("paths") / "race.gd").read_bytes()
SAMPLE, ROUNDS = 30, 3
STRAIGHT, DIAGONAL = 5741, 8119  # tcod's graphs take whole numbers; these are as 1 to its root


def measure(make_project):
    if not scenario_files():
        announce(f"there are no scenarios in {FOLDER / 'paths'}")
    for file in scenario_files():
        passable, scenarios = read_scenarios(file)
        sample = scenarios[:: math.ceil(len(scenarios) / SAMPLE)]
        yield _row(make_project, file.name.partition(".")[0], passable, sample)
    halves = np.ones((1024, 1024), bool)
    halves[:, 511:514] = False
    no_routes = [((9, 9), (1000, 1000), 0), ((900, 400), (300, 600), 0)]
    yield _row(make_project, "no route", halves, no_routes)


def _row(make_project, name, passable, sample):
    times, wrong = _race(make_project, passable, sample)
    for side, taken in times.items():
        median = np.median(taken)
        announce(f"{name}: {side}: {median:,.1f} us, {wrong[side]} of {len(sample)} not optimal")
    assert not wrong["Tilestep"]
    ours = times.pop("Tilestep")
    peer = min((side for side in times if not wrong[side]), key=lambda s: np.median(times[s]))
    rates = (1e6 / ours, 1e6 / times[peer])
    return Row(f"paths, {name}, beside {peer}", *rates, "queries/s", 2, higher_is_better=True)


def _race(make_project, passable, sample):
    """Each side's time by round for an edit and a query, and how many of its paths are wrong."""
    starts, goals, published = zip(*sample, strict=True)
    edited = _sealed_wall(passable)
    height, width = passable.shape
    work = {"width": width, "height": height, "walls": np.argwhere(~passable.T).tolist()}
    work |= {"starts": starts, "goals": goals, "edited": edited}
    project = make_project({"race.gd": SCRIPT, "race.json": json.dumps(work)})
    sides = {"Tilestep": _ours, "tcod AStar": _tcod_astar, "tcod Pathfinder": _tcod_pathfinder}
    seconds, wrong = defaultdict(list), {}
    for _ in range(ROUNDS):
        results = {name: _run(side(passable, *edited), sample) for name, side in sides.items()}
        log = project.run("--script", "res://race.gd", timeout=600).log
        results |= json.loads(log.partition("RESULTS ")[2].splitlines()[0])
        for name, (taken, lengths) in results.items():
            seconds[name].append(taken)
            wrong[name] = len(sample) - sum(map(is_optimal, lengths, published))
    return {name: np.array(s) * 1e6 / len(sample) for name, s in seconds.items()}, wrong


def _sealed_wall(passable):
    """A wall among walls: the published lengths hold whether it is open or not."""
    near = np.pad(passable, 1)
    y, x = np.argwhere(
        ~(passable | near[:-2, 1:-1] | near[2:, 1:-1] | near[1:-1, :-2] | near[1:-1, 2:])
    )[0]
    return int(x), int(y)


def _run(answer, sample):
    taken, lengths = 0, []
    for i, (start, goal, _) in enumerate(sample):
        began = time.perf_counter()
        cells = answer(i % 2 == 1, start, goal)
        taken += time.perf_counter() - began
        lengths.append(length_of([start, *cells]))
    return taken, lengths


def _ours(passable, x, y):
    paths = path_map(passable)

    def answer(is_solid, start, goal):
        paths.set_cell(x, y, cost=math.inf if is_solid else 1)
        return paths.find(start, goal, diagonals=Diagonals.NO_CORNER_CUTTING).cells

    return answer


def _tcod_astar(passable, x, y):
    """It has no way to forbid cutting corners."""
    costs = passable.T.astype(np.int8)
    finder = tcod.path.AStar(costs, diagonal=math.sqrt(2))

    def answer(is_solid, start, goal):
        costs[x, y] = not is_solid
        return finder.get_path(*start, *goal)

    return answer


def _tcod_pathfinder(passable, x, y):
    """Each diagonal has an array of the cells that it may leave, which a sealed wall is not in."""
    costs = passable.T.astype(np.int8, order="C")
    near = np.pad(costs, 1)
    graph = tcod.path.CustomGraph(costs.shape)
    for dx, dy in ((-1, 0), (1, 0), (0, -1), (0, 1)):
        graph.add_edge((dx, dy), STRAIGHT, cost=costs)
    for dx, dy in ((-1, -1), (1, -1), (-1, 1), (1, 1)):
        clear = (np.roll(near, -dx, 0) & np.roll(near, -dy, 1))[1:-1, 1:-1].copy()
        graph.add_edge((dx, dy), DIAGONAL, cost=costs, condition=clear)
    graph.set_heuristic(cardinal=STRAIGHT, diagonal=DIAGONAL)
    finder = tcod.path.Pathfinder(graph)

    def answer(is_solid, start, goal):
        costs[x, y] = not is_solid
        finder.clear()
        finder.add_root(start)
        return finder.path_to(goal)[1:]

    return answer
