"""Answers the queries of the file that it is given, with the kit and AStarGrid2D by turns."""

import json
import math
import time

import numpy as np
from godot import OS, Array, SceneTree, Vector2i, exposed, load

from tilestep import Diagonals, PathMap


def ours(work, fast):
    costs, (x, y) = work["costs"], work["edited"].tolist()
    paths = PathMap(*costs.shape[::-1])
    paths.set_area(0, 0, cost=np.where(costs, costs, math.inf))
    diagonals = Diagonals.NO_CORNER_CUTTING if work["diagonal"] else Diagonals.NONE
    queries = [(tuple(start), tuple(goal)) for start, goal in work["queries"].tolist()]

    def answer():
        routes = []
        for i, (start, goal) in enumerate(queries):
            paths.set_cell(x, y, cost=math.inf if i % 2 else 1)
            routes.append(paths.find(start, goal, diagonals=diagonals, fast=fast).cells)
        return routes

    return answer


def engine(work, jumping):
    costs, grid = work["costs"], load("res://grid.gd").new()
    grid.fill(costs.tobytes(), costs.shape[1], bool(work["diagonal"]), jumping)
    starts, goals = (
        Array([Vector2i(*cell) for cell in cells])
        for cells in work["queries"].swapaxes(0, 1).tolist()
    )
    edited = Vector2i(*work["edited"].tolist())
    return lambda: grid.answer(starts, goals, edited)


@exposed
class Race(SceneTree):
    def _initialize(self):
        self.quit()
        work = dict(np.load(OS.get_cmdline_user_args()[0]))
        sides = {"Tilestep": ours(work, True), "AStarGrid2D": engine(work, False)}
        if not work["diagonal"]:
            sides["Tilestep without fast"] = ours(work, False)
        if work["costs"].max() == 1:  # jumping pays no heed to costs
            sides["AStarGrid2D, jumping"] = engine(work, True)
        results = {name: [[], None] for name in sides}
        for _ in range(work["rounds"]):
            for name, answer in sides.items():
                began = time.thread_time()
                routes = answer()
                results[name][0].append(time.thread_time() - began)
                results[name][1] = [[tuple(cell) for cell in route] for route in routes]
        print("RESULTS", json.dumps(results))
