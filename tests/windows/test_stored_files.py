"""What is saved or recorded on one system opens on the other."""

import subprocess
import sys

import pytest

from harness import CHECKOUT

pytestmark = pytest.mark.thorough  # .ci/run asks for it

LEVEL = "Title: Über\n#######\n#@ $ .#\n#######\n"
PLAY = """
import sys
from pathlib import Path
from tilestep import Recorder, Saves, SokobanGame, Undo, load_sokoban, replay

name, other = sys.argv[1:]

def start():
    game = SokobanGame(load_sokoban(Path("res://lëvels", "hall.xsb")))
    Undo.of(game.world)
    return game.world

world = start()
recorder = Recorder(world, start=Path("lëvels", "hall.xsb"))
for command in [("sokoban.play", "rR"), ("history.undo",), ("sokoban.play", "R")]:
    world.send(*command)
    world.advance(1)
recorder.stop().save(f"{name}.replay")
Saves(world, "res://säves").save(name, {"place": "游戏"})
print(world.hash())

loaded = start()
Saves(loaded, "res://säves").load(other)
print(loaded.hash(), replay(f"{other}.replay").hash())
"""


@pytest.fixture
def project(tmp_path):
    (tmp_path / "lëvels").mkdir()
    for name, text in {"project.godot": "", "lëvels/hall.xsb": LEVEL, "play.py": PLAY}.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    return tmp_path


def test_saves_and_recordings_go_both_ways(project, wine, tools):
    def on_linux(*names):
        return subprocess.check_output([sys.executable, "play.py", *names], cwd=project, text=True)

    printed = on_linux("linux", "linux")
    printed += wine.run(tools / "python.exe", "play.py", "windows", "linux", cwd=project).log
    printed += on_linux("linux", "windows")
    assert len(printed.split()) == 9 and len(set(printed.split())) == 1


def test_check_expands_wildcards_as_no_windows_shell_does(wine, tools):
    log = wine.run(tools / "tilestep.exe", "check", "data\\ti*.yaml", cwd=CHECKOUT).log
    assert log.startswith("data\\tiles.yaml: ")
