"""On Windows, with no compiler and no Godot: from the wheel to a build that runs."""

import shutil
import time
import zipfile

import pytest
from PIL import Image

from harness.log import DISPLAY_NOISE, problems_in
from harness.releases import Releases, zipped
from harness.wine import conda_mirror, windows_engine, windows_path
from tilestep.cli._setup import Target, releases

FRAMES = ("--fixed-fps", "30", "--quit-after", "300")
ON_SCREEN = ("--audio-driver", "Dummy", "--max-fps", "10")
RELEASE = releases.EDITOR_RELEASE
pytestmark = pytest.mark.thorough


def problems(log):
    return [problem for problem in problems_in(log) if DISPLAY_NOISE not in problem]


def colours(picture):
    return len(picture.convert("RGB").getcolors(1 << 24))


@pytest.fixture(scope="module")
def server(editor):
    template = windows_engine("template").read_bytes()
    archives = {
        "win64.exe.zip": {releases.editor_program(Target.WINDOWS_X86_64): editor.read_bytes()},
        "export_templates.tpz": {"templates/windows_release_x86_64.exe": template},
    }
    with Releases() as server:
        for name, members in archives.items():
            content = zipped(members, zipfile.ZIP_STORED)
            server.publish(RELEASE, f"Godot_v{RELEASE}_{name}", content)
        yield server


@pytest.fixture(scope="module")
def tilestep(wine, tools, server):
    with conda_mirror() as channel:
        env = {"TILESTEP_GODOT_RELEASES": server.address, "TILESTEP_CONDA_CHANNEL": channel}
        yield lambda *words, **more: wine.run(tools / "tilestep.exe", *words, env=env, **more).log


@pytest.fixture(scope="module")
def game(tilestep, tmp_path_factory):
    """A new project, which is moved before any test sees it."""
    folder = tmp_path_factory.mktemp("games")
    log = tilestep("new", "my gäme", cwd=folder, timeout=1800)
    assert problems(log) == [] and "100% of" in log and "compiling" not in log
    assert log.endswith(windows_path(folder / "my gäme") + "\n")
    assert not [file for file in folder.rglob("*") if file.is_symlink()]
    return (folder / "my gäme").rename(folder / "it's $moved 游戏")


def test_its_tests_pass(game, wine):
    assert "3 passed" in wine.run(game / ".venv/Scripts/pytest.exe", cwd=game).log


def test_it_plays_and_draws(game, tilestep, tmp_path):
    demo = ("--", "--demo", "--picture", tmp_path / "demo.png")
    assert problems(tilestep("godot", *ON_SCREEN, *FRAMES, *demo, cwd=game)) == []
    with Image.open(tmp_path / "demo.png") as picture:
        assert colours(picture) > 100


def test_a_scene_is_baked_for_the_projects_own_command(game, wine):
    command = (game / ".venv/Scripts/tilestep.exe", "check", "scenes\\main.tscn")
    assert wine.run(*command, cwd=game).log.startswith("scenes\\main.tscn: 1 floor")


@pytest.mark.parametrize("command", ["play", "edit"])
def test_a_window_opens_and_ends_with_its_command(game, wine, tools, tmp_path, command):
    def wait_until(is_so):
        deadline = time.monotonic() + 900
        while not is_so(colours(wine.look(tmp_path / "screen.png"))):
            assert time.monotonic() < deadline
            time.sleep(3)

    with wine.start(tools / "tilestep.exe", command, cwd=game) as process:
        try:
            wait_until(lambda count: count > {"play": 100, "edit": 3000}[command])
            assert process.poll() is None
        finally:
            process.kill()
        wait_until(lambda count: count < 3)


def test_its_export_runs(game, tilestep, wine, tmp_path):
    log = tilestep("export", "build\\windows", cwd=game, timeout=1800)
    assert problems(log) == [] and "fetching the export template" in log
    build = shutil.move(game / "build/windows", tmp_path / "a buïld")
    (tmp_path / "numpy.py").write_text("raise SystemError('not of the game')", encoding="utf-8")
    (program,) = build.glob("*.exe")
    demo = ("--", "--demo", "--picture", tmp_path / "demo.png")
    assert problems(wine.run(program, *ON_SCREEN, *FRAMES, *demo, cwd=tmp_path).log) == []
    with Image.open(tmp_path / "demo.png") as picture:
        assert colours(picture) > 100
