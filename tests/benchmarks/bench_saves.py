"""What a save of Emberdeep costs, on its last floor and without its recording."""

import os
import tempfile
import time

import tilestep as ts
from harness import CHECKOUT
from harness.bench import Row


def timed(work):
    start = time.thread_time()
    work("quick")
    return (time.thread_time() - start) * 1000


def measure(make_project):
    scene = ts.load_scene(CHECKOUT / "scenes/dungeon.tscn")
    world, migrations = scene.build().world, scene.migrations()
    released = CHECKOUT / "tests/unit/game/released_saves"
    saves = ts.Saves(world, released, max(migrations) + 1, migrations)
    saves.load("Throne")
    world.advance(1)
    with tempfile.TemporaryDirectory() as saves.folder:
        size = os.path.getsize(saves.save("quick").path) / 1000
        rounds = [(timed(saves.save), timed(saves.load), world.advance(0.1)) for _ in range(11)]
    world.close()
    yield Row("a save of Emberdeep, to the limit", size, 8, "KB", 1)
    yield Row("saving it, to the limit", [it[0] for it in rounds], 30, "ms", 1)
    yield Row("loading it, to the limit", [it[1] for it in rounds], 30, "ms", 1)
