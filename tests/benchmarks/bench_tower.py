"""A person's route through the 50-floor tower, with undo on: see docs/performance.md."""

import time

from harness.bench import Row
from harness.tower import FOLDER, Player, Translation, read_route

ROUNDS = 3


def measure(make_project):
    if not FOLDER.is_dir():
        return
    tower, route, seconds = Translation(), read_route(FOLDER / "route.jsonl"), []
    for _ in range(ROUNDS):
        world, began = tower.build(), time.process_time()
        Player(world).follow(route)
        seconds.append(time.process_time() - began)
    yield Row(f"the tower, {len(route):,} actions with undo on", seconds, 5, "s", 1)
