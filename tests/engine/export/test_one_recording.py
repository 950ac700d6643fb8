"""One recording, made by key events, ends in the same state wherever it is played."""

import subprocess

import pytest

from engine.export.exporting import TILESTEP, environment, problems_with_containers
from harness.projects import DrivenProject
from tilestep import load_recording


@pytest.fixture(scope="module")
def run(launcher, tmp_path_factory):
    checkout = DrivenProject(launcher, launcher.imported_checkout)
    path = tmp_path_factory.mktemp("recording") / "run.replay"
    player = "res://tests/engine/game/fixtures/player.py"
    log = checkout.run("--script", player, "--", "--record", path, fps=50).log
    assert "the guard rests: True; the hero is at 8" in log
    return path, load_recording(path).hash


def output_of(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=60, **options)
    assert (done.returncode, problems_with_containers(done.stderr)) == (0, []), done.stdout
    return done.stdout


@pytest.mark.parametrize("fps", [30, 60, 144])
def test_in_the_engine(checkout, run, fps):
    path, final = run
    assert f"ended in the state {final}" in checkout.run("--", "--verify", path, fps=fps).log


def test_without_the_engine(checkout, run, home):
    path, final = run
    env = environment(home, PYTHONHASHSEED="7")
    assert final in output_of(TILESTEP, "replay", path, cwd=checkout.path, env=env)


def test_in_an_exported_build(game_build, run, tmp_path):
    path, final = run
    env = {"HOME": str(tmp_path), "PATH": "", "GODOT_SILENCE_ROOT_WARNING": "1"}
    arguments = "--headless", "--fixed-fps", "60", "--", "--verify", path
    log = output_of(game_build.executable, *arguments, cwd=tmp_path, env=env)
    assert f"ended in the state {final}" in log


def test_a_file_that_is_no_recording_ends_the_game_with_its_name(checkout, tmp_path):
    (path := tmp_path / "notes.replay").write_text("left, left")
    checkout.run("--", "--verify", path, exit_code=1, expect=["notes.replay"])
