"""A recording ends in one state wherever it is played: the room's, and the game's playthrough."""

import subprocess

import pytest

from engine.export.exporting import TILESTEP, environment, problems_with_containers
from harness.projects import DrivenProject
from tilestep import load_recording

ROOM = "res://tests/room/room.tscn"
PLAYTHROUGH = "res://data/playthrough.replay"


@pytest.fixture(scope="module")
def run(launcher, tmp_path_factory):
    checkout = DrivenProject(launcher, launcher.imported_checkout)
    path = tmp_path_factory.mktemp("recording") / "run.replay"
    player = "res://tests/engine/room/fixtures/player.py"
    log = checkout.run("--script", player, "--", "--record", path, fps=50).log
    assert "the guard rests: True; the hero is at 8" in log
    return path, load_recording(path).hash


def output_of(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=180, **options)
    assert (done.returncode, problems_with_containers(done.stderr)) == (0, []), done.stdout
    return done.stdout


@pytest.mark.parametrize("fps", [30, 60, 144])
def test_in_the_engine(checkout, run, fps):
    path, final = run
    log = checkout.run(ROOM, "--", "--verify", path, fps=fps).log
    assert f"ended in the state {final}" in log


def test_without_the_engine(checkout, run, home):
    path, final = run
    env = environment(home, PYTHONHASHSEED="7")
    assert final in output_of(TILESTEP, "replay", path, cwd=checkout.path, env=env)


@pytest.mark.thorough  # every run plays the demo in this build, and this recording in Windows'
def test_the_playthrough_in_an_exported_build(game_build, tmp_path):
    """tests/unit/game/test_playthrough.py shows that the game is won in this state."""
    final = load_recording(PLAYTHROUGH).hash
    env = {"HOME": str(tmp_path), "PATH": "", "GODOT_SILENCE_ROOT_WARNING": "1"}
    arguments = "--headless", "--fixed-fps", "2", "--", "--verify", PLAYTHROUGH
    log = output_of(game_build.executable, *arguments, cwd=tmp_path, env=env)
    assert f"ended in the state {final}" in log


def test_a_file_that_is_no_recording_ends_the_game_with_its_name(checkout, tmp_path):
    (path := tmp_path / "notes.replay").write_text("left, left")
    checkout.run("--", "--verify", path, exit_code=1, expect=["notes.replay"])
