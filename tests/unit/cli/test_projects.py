"""`new` and `add`, as far as they go before they need an engine or pip."""

import importlib
import os
import re
import tomllib
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from PIL import Image

from harness import CHECKOUT
from tilestep._data.files import _settings
from tilestep.cli import main
from tilestep.cli._projects import KINDS, project_files
from tilestep.cli._setup import SetupError
from tilestep.cli._setup.pyproject import declared


@settings(max_examples=40)
@given(st.text(min_size=1))
@example('a"\n[autoload]\nx="res://x.py\\')
@example("$package ${x} <b>")
@example("Tilestep")
@example("caf\udce9")
def test_any_name_stays_text(tmp_path_factory, name):
    files, plain = project_files(name), project_files("plain")
    file = tmp_path_factory.getbasetemp() / "settings.txt"
    found = []
    for made in (files, plain):
        file.write_bytes(made[Path("project.godot")])
        found.append(_settings(file))
    assert found[0].keys() == found[1].keys()
    if name.isprintable() and name.strip():
        assert found[0]["application/config/name"].split() == name.split()
    package = tomllib.loads(files[Path("pyproject.toml")].decode())["project"]["name"]
    assert package.isascii() and package.replace("-", "").isalnum() and package != "tilestep"
    assert files[Path("README.md")].split(b"\n")[1:] == plain[Path("README.md")].split(b"\n")[1:]


@pytest.mark.parametrize(
    "name", ["README.md", "project.godot", "scenes", "data/tiles.yaml", "addons/tilestep/mine.py"]
)
def test_new_writes_nothing_if_a_file_is_in_the_way(tmp_path, capsys, name):
    (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / name).write_text("mine")
    before = set(tmp_path.rglob("*"))
    assert main(["new", str(tmp_path)]) == 1
    assert str(tmp_path) in capsys.readouterr().err
    assert set(tmp_path.rglob("*")) == before and (tmp_path / name).read_text() == "mine"


@pytest.mark.parametrize("existed", [False, True])
def test_a_failed_new_does_not_block_the_next(tmp_path, capsys, existed):
    folder = tmp_path / f"a{os.pathsep}b"
    if existed:
        folder.mkdir()
    for _ in range(2):
        assert main(["new", str(folder)]) == 1
        assert f'no environment in a path with "{os.pathsep}"' in capsys.readouterr().err
        assert folder.exists() == existed and not (folder / "project.godot").exists()


def test_add_needs_a_project(tmp_path, capsys):
    assert main(["add", str(tmp_path)]) == 1
    assert "tilestep new" in capsys.readouterr().err and not list(tmp_path.iterdir())


def test_add_does_not_delete_a_source_checkout(tmp_path, capsys):
    (tmp_path / "project.godot").touch()
    (tmp_path / "addons/godot_python/native").mkdir(parents=True)
    assert main(["add", str(tmp_path)]) == 1
    assert "source checkout" in capsys.readouterr().err
    assert (tmp_path / "addons/godot_python/native").exists()


def test_the_listed_packages_are_all_but_tilestep(tmp_path):
    (tmp_path / "pyproject.toml").write_bytes(
        b'\xef\xbb\xbf[project]\r\ndependencies = ["TileStep[dev]>=1", "tilestep-maps"]\r\n'
        b'[dependency-groups]\r\ndev = ["a", {include-group = "more"}]\r\nmore = ["b"]\r\n'
    )
    assert declared(tmp_path) == ["tilestep-maps", "a", "b"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[project]\ndependencies = [numpy]", "line 2"),
        ('[project]\ndependencies = "numpy"', "must be a list"),
        ('[project]\ndependencies = ["--pre"]', "must begin with the name"),
        ('[dependency-groups]\ndev = [{include-group = "dev"}]', "neither a package"),
        ("project = 1", "must be a table"),
    ],
)
def test_a_wrong_list_is_named(tmp_path, text, cause):
    (tmp_path / "pyproject.toml").write_text(text)
    with pytest.raises(SetupError, match=rf"pyproject\.toml:\d: .*{cause}"):
        declared(tmp_path)


@pytest.mark.parametrize("kind", KINDS)
def test_each_game_has_under_100_lines_of_python_and_every_file_that_it_names(kind):
    files = {path.as_posix(): content for path, content in project_files("a", kind).items()}
    assert sum(it.count(b"\n") for name, it in files.items() if name.startswith("python/")) < 100
    texts = [it.decode() for name, it in files.items() if not name.endswith((".png", ".wav"))]
    named = set(re.findall(r'res://([^"]+)"', "".join(texts)))
    named |= {f"data/sounds/{it}.wav" for it in re.findall(r"sound: (\w+)", "".join(texts))}
    assert "scenes/main.tscn" in named
    kit = {it for it in named if it.startswith("addons/") and (CHECKOUT / it).is_file()}
    assert named - files.keys() - kit == set()


def test_the_games_pictures_are_what_their_sources_draw(monkeypatch):
    monkeypatch.syspath_prepend(CHECKOUT / "data/art")
    starters = importlib.import_module("starters")
    for name, picture in starters.pictures().items():
        with Image.open(starters.DATA / f"images/{name}.png") as stored:
            assert stored.tobytes() == picture.tobytes(), name


def test_the_folder_of_each_export_preset_exists_and_is_hidden_from_the_editor():
    files = project_files("maze")
    paths = re.findall('export_path="(.*)"', files[Path("export_presets.cfg")].decode())
    assert len(paths) == 4 and all(Path(it).with_name(".gdignore") in files for it in paths)
