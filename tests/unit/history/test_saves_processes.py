"""Saves in real processes: killed, short of disk space, and started afresh."""

import os
import random
import subprocess
import sys
import textwrap

import pytest

from tilestep import FaceDirection, Saves, SokobanGame, load_sokoban

PRELUDE = """
import os, signal, sys
import numpy as np
from tilestep import *

world = World()
layer = Floor(64, 64, name="map", world=world).add_layer("a")
saves = Saves(world, sys.argv[1])

def save(number):
    layer.put_map_data(np.random.default_rng(number).integers(1, 999, (64, 64)), 0, 0)
    saves.save(1, {"number": number, "hash": world.hash()})
"""
# Forking spares each victim the start of Python.
KILLER = """
import itertools, time

def check(last):
    slot = saves.load(1)
    assert world.hash() == slot.info["hash"] and slot.info["number"] >= last, slot
    assert [slot.name for slot in saves.slots()] == ["1"] and len(os.listdir(saves.folder)) <= 2
    return slot.info["number"]

def die_at(moment):
    count = itertools.count()
    def watch(frame, event, argument):
        if frame.f_code.co_name == "_replace" and next(count) == moment:
            os.kill(os.getpid(), signal.SIGKILL)
    sys.setprofile(watch)

save(0)
last, outcomes = 0, []
for moment in itertools.count():
    if (child := os.fork()) == 0:
        die_at(moment)
        save(last + 1)
        os._exit(0)
    killed = os.waitpid(child, 0)[1]
    outcomes.append(check(last) - last)
    last += outcomes[-1]
    if not killed:
        break
for delay in map(float, sys.argv[2:]):
    if (child := os.fork()) == 0:
        for number in range(last + 1, last + 1000):
            save(number)
        os._exit(0)
    time.sleep(delay)
    os.kill(child, signal.SIGKILL)
    os.waitpid(child, 0)
    last = check(last)
save(last)
print(outcomes.count(0), outcomes.count(1), *os.listdir(saves.folder))
"""
FULL = """
save(1)
good = world.hash()
{fill}
try:
    save(2)
except SaveError as error:
    print(error)
assert saves.load(1).info["number"] == 1 and world.hash() == good
assert not [name for name in os.listdir(saves.folder) if name.endswith(".part")]
"""


def python(code, *args, before=()):
    command = [*before, sys.executable, "-c", textwrap.dedent(code), *map(str, args)]
    env = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    done = subprocess.run(command, capture_output=True, text=True, timeout=100, env=env)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_a_kill_at_any_moment_leaves_a_good_save(tmp_path):
    chance = random.Random(1)
    delays = [chance.uniform(0, 0.03) for _ in range(12)]
    old, new, *files = python(PRELUDE + KILLER, tmp_path, *delays).split()
    assert int(old) >= 10 and int(new) >= 5 and files == ["1.save"]


def test_a_full_disk_leaves_the_last_good_save(tmp_path):
    mount = 'mount -t tmpfs -o size=64k tmpfs "$0" && exec "$@"'
    small_disk = ["unshare", "-rm", "sh", "-c", mount, str(tmp_path)]
    if subprocess.run(["env", *small_disk, "true"], capture_output=True).returncode:
        pytest.skip("this system lets no user mount a small disk")
    fill = """
room = os.statvfs(saves.folder)
with open(saves.folder + "/filler", "wb") as file:
    file.write(bytes(room.f_bavail * room.f_frsize - 4096))
"""
    said = python(PRELUDE + FULL.format(fill=fill), tmp_path, before=small_disk)
    assert "cannot write the save: No space left on device" in said


def test_a_write_that_breaks_off_leaves_the_last_good_save(tmp_path):
    fill = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000))"
    assert "File too large" in python(PRELUDE + FULL.format(fill=fill), tmp_path)


def test_after_loading_in_a_fresh_process_a_win_leads_to_a_clean_level(tmp_path):
    text = "8#|#@-$-.-#|8#\n\n6#|#.$-@#|6#"
    first = f"""
        import sys
        from tilestep import *
        game = SokobanGame(load_sokoban("two.sok", text={text!r}))
        game.world.run(game.play("rR"))
        Saves(game.world, sys.argv[1]).save("checkpoint")
    """
    python(first, tmp_path)
    game = SokobanGame(levels := load_sokoban("two.sok", text=text))
    game.add_hook(on_solve=lambda game: game.world.send("sokoban.next"))
    Saves(game.world, tmp_path).load("checkpoint")
    assert (game.lurd, game.boxes) == ("rR", {(4, 1)})
    game.world.send("hero.press", FaceDirection.RIGHT)
    game.world.advance(1)
    clean = SokobanGame(levels, 2)
    assert (game.puzzle.number, game.moves, game.pushes, game.best) == (2, 0, 0, {1: (3, 2)})
    assert (game.boxes, game.hero.tile.x, game.solved) == (clean.boxes, 4, False)
    game.world.run(game.play("lL"))
    assert game.solved
