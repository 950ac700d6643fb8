"""Telling formats apart, and what `tilestep check` and `tilestep play` say of level files."""

import json
import re
from pathlib import Path

import pytest

from engine.levels.level_files import BOARD, MAP, STAGE
from tilestep._check import is_kit_yaml, level_format
from tilestep.cli import main
from tilestep.levels._formats import Format


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.delenv("TILESTEP_PROJECT", raising=False)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("A.MAP", "", Format.STAGE),
        ("a.txt", "# * #\n" + STAGE.upper(), Format.STAGE),
        ("a.txt", "Title: One\n" + BOARD, Format.SOKOBAN),
        ("boards", "5#|#@$.#|5#\n", Format.SOKOBAN),
        ("a.xml", "<SokobanLevels>", Format.SOKOBAN),
        ("a.xml", MAP, Format.TILED),
        ("a.json", '{"height": 1,\n"layers": [{"data": [' + "1," * 200_000, Format.TILED),
        ("a.json", '{"plans": {}}', None),
        ("a.txt", "#####\n# * #\n#####\nfaces: {}\n", None),
        ("a.yaml", BOARD, None),
        ("a.txt", "Buy milk.\n", None),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_format_is_told_by_suffix_or_content(name, text, expected, ending):
    Path(name).write_bytes(text.replace("\n", ending).encode("utf-8-sig"))
    assert level_format(name) is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Faces:\n\thero: [", True),
        ("tiles: {}\nfacse: {}", True),
        ("title: Mine", False),
        ("stages: [a]\nrules: []", False),
        ("- tiles", False),
    ],
)
def test_the_kits_yaml_is_told_from_other_peoples(text, expected):
    Path("a.yaml").write_text(text)
    assert is_kit_yaml("a.yaml") is expected


def test_check_prints_warnings_and_succeeds(capsys):
    Path("cave.map").write_text(STAGE)
    Path("room.txt").write_text(BOARD)
    assert main(["check", "cave.map", "room.txt"]) == 0
    stage, warning, board = capsys.readouterr().out.splitlines()
    assert stage.startswith('cave.map: stage "cave"')
    assert warning.startswith('cave.map:7: warning: missing texture "rock.png"')
    assert board.startswith("room.txt: 1 ")
    assert main(["check", "--json", "cave.map"]) == 0
    (result,) = json.loads(capsys.readouterr().out)
    assert [(each["file"], each["line"]) for each in result["warnings"]] == [("cave.map", 7)]


@pytest.mark.parametrize("name", ["a.tscn", "a.tmx", "a.map", "a.sok", "a.txt", "a.tsx"])
def test_check_reports_a_missing_file_of_any_format(name, capsys):
    assert main(["check", name]) == 1
    (line,) = capsys.readouterr().out.splitlines()
    assert line.startswith(f"{name}:1: ")


def test_play_prints_every_fault_and_sets_nothing_up(capsys):
    Path("cave.map").write_text(STAGE.replace("camera", "camra").replace("640 60\n", "-1 60\n"))
    assert main(["play", "cave.map"]) == 1
    assert re.findall(r"(?m)^cave\.map:(\d+): ", capsys.readouterr().err) == ["3", "5"]
    assert not Path("cache").exists()


@pytest.mark.parametrize("command", ["check", "play"])
@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.world", "{}", "a Tiled world"),
        ("a.json", '{"patterns": [{"regexp": "a"}]}', "a Tiled world"),
        ("a.LDTK", "{}", "an LDtk file"),
        ("a.json", '{"defaultGridSize": 16, "defs": {"layers": []}}', "an LDtk file"),
    ],
)
def test_other_tools_files_are_refused_by_their_names(command, name, text, cause, capsys):
    Path(name).write_text(text)
    assert main([command, name]) == 1
    assert f"{name}:1: this is {cause}" in "".join(capsys.readouterr())


def test_play_refuses_a_wrong_mark_before_it_sets_anything_up(capsys):
    Path("a.tmx").write_text(MAP)
    assert main(["play", "a.tmx", "--mark", "shapes", "soild"]) == 1
    assert 'did you mean "solid"?' in capsys.readouterr().err
    assert not Path("cache").exists()


def test_check_knows_the_names_in_the_projects_tile_sets(capsys):
    Path("art").mkdir()
    Path("project.godot").touch()
    Path("art/set.tres").write_text('5:0/0/custom_data_0 = "plate"\n')
    Path("tiles.yaml").write_text("tiles:\n  wall: 1\n")
    Path("good.yaml").write_text("rules:\n  plate: {solid: true}\n  wall: {solid: true}\n")
    Path("bad.yaml").write_text("rules:\n  plaet: {solid: true}\n")
    assert main(["check", "good.yaml", "res://good.yaml"]) == 0
    assert main(["check", "bad.yaml"]) == 1
    assert 'bad.yaml:2: unknown tile "plaet"; did you mean "plate"?' in capsys.readouterr().out
