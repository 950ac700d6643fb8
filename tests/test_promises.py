"""What was written and stored with the first release works on today's kit and binding."""

import io
import subprocess
import sys
import tarfile
from string import Template

import pytest

from harness import CHECKOUT

RELEASE = "253882f"
TEMPLATE = "python/tilestep/cli/_template"
WATCHER = """
    import inspect
    import time

    from godot import SceneTree, exposed, load

    @exposed
    class Watcher(SceneTree):
        async def _initialize(self):
            game = load("res://scenes/dungeon.tscn").instantiate()
            history, endings = game.get_node("History"), []
            history.watch("res://data/playthrough.replay")
            history.speed = 8
            history.watch_ended.connect(endings.append)
            self.root.add_child(game)
            while not endings:
                await self.process_frame
            print("faults:", endings, "won:", game.rules.won)
            print("rules from", inspect.getfile(type(game.rules)))
            game.queue_free()
            await self.process_frame
            # The mixer lets go of a sound in real time, however fast the frames run.
            for _ in range(3):
                time.sleep(0.15)
                await self.process_frame
            self.quit()
"""


def released(*paths, folder=""):
    """The release's files, by their paths in `folder`."""
    command = ["git", "archive", f"{RELEASE}:{folder}", *paths]
    try:
        archive = subprocess.run(command, cwd=CHECKOUT, capture_output=True, check=True).stdout
    except (FileNotFoundError, subprocess.CalledProcessError):
        pytest.skip(f"the release is read with git, from a clone that has the commit {RELEASE}")
    with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        return {file.name: tar.extractfile(file).read() for file in tar if file.isfile()}


def test_the_released_emberdeep_plays_its_recording_to_the_end(make_project):
    files = released("project.godot", "python/game", "scenes", "data")
    project = make_project({**files, "watcher.py": WATCHER})
    project.import_assets()
    log = project.run("--script", "res://watcher.py", fps=20, timeout=240).log
    assert "faults: [''] won: True" in log
    assert f"rules from {project.path}" in log


def test_a_game_from_the_released_template_runs_and_passes_its_tests(make_project):
    names = dict.fromkeys(("markdown_title", "godot_title", "package"), "cellar")
    files = {
        name.removesuffix(".in"): (
            Template(content.decode()).substitute(names).encode()
            if name.endswith(".in")
            else content
        )
        for name, content in released(folder=TEMPLATE).items()
    }
    project = make_project(files)
    project.import_assets()
    project.run(frames=30)
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q"], cwd=project.path, capture_output=True, text=True
    )
    assert "5 passed" in done.stdout, done.stdout
