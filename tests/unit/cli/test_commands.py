import json
from pathlib import Path

import pytest

from tilestep.cli import main
from tilestep.cli._setup import find_project

GOOD = "faces:\n  hero: {up: 1, down: 2, left: 3, right: 4}\n"
BAD = "faces:\n  hero: {up: 1, down: 2, left: 3,\n    rigth: 4}\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    for name in ("TILESTEP_PROJECT", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    (tmp_path / "game").mkdir()
    monkeypatch.chdir(tmp_path / "game")
    Path("good.yaml").write_text(GOOD)
    Path("bad.yaml").write_text(BAD)
    return tmp_path / "game"


def test_check_sums_up_a_good_file(capsys):
    assert main(["check", "good.yaml"]) == 0
    assert capsys.readouterr().out.startswith("good.yaml: ")


def test_check_goes_on_past_faults_and_fails(capsys):
    assert main(["check", "bad.yaml", "absent.yaml", "good.yaml"]) == 1
    bad, absent, good = capsys.readouterr().out.splitlines()
    assert bad.startswith('bad.yaml:3: unknown direction "rigth"')
    assert absent.startswith("absent.yaml:")
    assert good.startswith("good.yaml: ")


def test_check_speaks_json(capsys):
    assert main(["check", "--json", "good.yaml", "bad.yaml"]) == 1
    good, bad = json.loads(capsys.readouterr().out)
    assert (good["file"], good["ok"], good["faults"]) == ("good.yaml", True, [])
    assert [(fault["file"], fault["line"]) for fault in bad["faults"]] == [("bad.yaml", 3)]


@pytest.mark.parametrize("command", [["play"], ["setup"], ["godot", "--help"]])
def test_outside_a_project_one_line_says_so(command, capsys):
    assert main(command) == 1
    (message,) = capsys.readouterr().err.splitlines()
    assert "No project.godot" in message


def test_the_project_is_found_from_a_folder_inside_it(folder, monkeypatch):
    (folder / "project.godot").touch()
    (folder / "scenes").mkdir()
    monkeypatch.chdir("scenes")
    assert find_project() == folder


@pytest.mark.parametrize(
    ("scene", "cause"),
    [
        ("absent.tscn", "no such file"),
        ("res://absent.tscn", "no such file"),
        ("good.yaml", "not a scene"),
        ("../outside.tscn", "not inside the project"),
    ],
)
def test_play_refuses_a_wrong_scene_before_setting_anything_up(folder, scene, cause, capsys):
    (folder / "project.godot").touch()
    (folder.parent / "outside.tscn").touch()
    assert main(["play", scene]) == 1
    assert capsys.readouterr().err.startswith(f"tilestep: {scene}: {cause}")
    assert not (folder / ".venv").exists()


def test_the_editor_needs_a_display(capsys):
    assert main(["edit"]) == 1
    assert "no display" in capsys.readouterr().err
