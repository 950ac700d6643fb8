"""Builds in a minimal Debian with no Python and no Godot, run by nobody from a read-only folder."""

import re
import shutil
import subprocess

import pytest

from engine.export.exporting import WORKS, files_in, problems_with_containers, report_of
from harness.minimal_root import NOBODY, MinimalRoot, why_unavailable

FOLDER = "Mina spel å 迷宫"
NEEDED = re.compile(r"\(NEEDED\).*\[(.*)\]")


@pytest.fixture(scope="module")
def root():
    if reason := why_unavailable():
        pytest.skip(reason)
    return MinimalRoot()


@pytest.fixture
def inside(root, tmp_path):
    """Runs a command in the root, where `tmp_path/games` is /opt."""
    games, home = tmp_path / "games", tmp_path / "home"
    games.mkdir()
    home.mkdir()
    return lambda *command, **options: root.run(*command, games=games, home=home, **options)


def test_the_root_is_bare_and_its_user_cannot_write_to_the_games(inside, root, tmp_path):
    assert not [*root.path.glob("usr/bin/python*"), *root.path.glob("usr/lib/**/libpython*")]
    assert not [*root.path.glob("usr/bin/godot*"), *root.path.glob("usr/lib/python3*/os.py")]
    assert inside("id", "-u").stdout == f"{NOBODY}\n"
    (tmp_path / "games").chmod(0o777)
    assert "Read-only file system" in inside("touch", "/opt/save").stdout


def test_this_checkouts_game_plays_its_demo_there(inside, checkout, game_build, tmp_path):
    shutil.copytree(game_build.folder, tmp_path / "games" / FOLDER, symlinks=True)
    game = f"/opt/{FOLDER}/{game_build.executable.name}"

    done = inside(game, "--headless", "--fixed-fps", "60", "--", "--demo")

    assert (done.returncode, problems_with_containers(done.stdout)) == (0, []), done.stdout
    at_home = checkout.run("--", "--demo").log
    ending = re.search(r"^the demo ended .*", at_home, re.MULTILINE)[0]
    assert ending in done.stdout.splitlines()


def test_compiled_packages_and_the_standard_library_work_there(inside, full_build, tmp_path):
    shutil.copytree(full_build.folder, tmp_path / "games" / FOLDER, symlinks=True)
    game = f"/opt/{FOLDER}/{full_build.executable.name}"
    done = inside(game, "--headless", env={"PYTHONHOME": "/usr", "PYTHONPATH": "/etc"})
    assert report_of(done)["works"] == WORKS


def test_every_dependency_of_every_binary_is_in_the_build(full_build):
    binaries = [file for file in files_in(full_build.folder) if is_elf(file)]
    assert len(binaries) > 20
    carried = {file.name for file in binaries}
    lacking = {}
    for binary in binaries:
        table = subprocess.check_output(["readelf", "--dynamic", binary], text=True)
        if absent := set(NEEDED.findall(table)) - carried:
            lacking[str(binary.relative_to(full_build.folder))] = absent
    assert lacking == {}


def test_no_link_leads_out_of_the_build(full_build):
    ends = [path.resolve() for path in full_build.folder.rglob("*")]
    assert [end for end in ends if not end.is_relative_to(full_build.folder)] == []


def is_elf(file):
    with file.open("rb") as stream:
        return stream.read(4) == b"\x7fELF"
