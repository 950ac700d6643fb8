import runpy
import subprocess
import sys
from pathlib import Path

import pytest

import tilestep as ts
from tilestep.cli import main

ROOT = Path(__file__).parents[3]
BASES = {"player": ts.BasePlayer, "monster": ts.BaseMonster, "npc": ts.BaseNPC}


def make(folder, name, kind="monster"):
    return main(["make", "actor", name, "--kind", kind, "--out", str(folder)])


@pytest.mark.parametrize("kind", BASES)
@pytest.mark.parametrize("name", ["CaveTroll", "cave_troll"])
def test_the_skeleton_has_every_hook_of_its_kind(tmp_path, capsys, kind, name):
    assert make(tmp_path / "new", name, kind) == 0
    assert capsys.readouterr().out == f"{tmp_path / 'new/cave_troll.py'}\n"
    made = runpy.run_path(str(tmp_path / "new/cave_troll.py"))["CaveTroll"]
    hooks = {name for name in dir(BASES[kind]) if name.startswith("on_")}
    assert {name for name in vars(made) if name.startswith("on_")} == hooks
    assert isinstance(made() if kind == "player" else made("one"), BASES[kind])


@pytest.mark.parametrize("tool", ["ruff check", "ruff format --check", "mypy --strict"])
def test_skeletons_pass_the_linter_and_the_type_checker(tmp_path, tool):
    for kind in BASES:
        make(tmp_path, f"my_{kind}", kind)
    files = [str(path) for path in tmp_path.iterdir()]
    quiet = ["--follow-imports=silent"] if "mypy" in tool else []
    command = [sys.executable, "-m", *tool.split(), *quiet, *files]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=120)
    assert (len(files), done.returncode) == (3, 0), done.stdout + done.stderr


@pytest.mark.parametrize(
    "name",
    ["", "9Lives", "a b", "../Up", "Rat\n", "class", "none", "Random", "BaseMonster", "x" * 61],
)
def test_a_bad_name_is_refused(tmp_path, capsys, name):
    assert make(tmp_path / "new", name) == 1
    assert capsys.readouterr().err.count("\n") == 1
    assert list(tmp_path.iterdir()) == []


def test_a_file_is_never_overwritten(tmp_path, capsys):
    (tmp_path / "rat.py").write_text("mine")
    assert make(tmp_path, "Rat") == 1
    assert "exists already" in capsys.readouterr().err
    assert (tmp_path / "rat.py").read_text() == "mine"
