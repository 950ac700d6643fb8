"""The wheel, built from a git URL with no engine at hand, and used far from the checkout."""

import os
import shutil
import subprocess
import sys
import sysconfig
import zipfile

import pytest
from PIL import Image

from harness import CHECKOUT
from harness.log import problems_in
from harness.packaged import lacking_in

SETTINGS = """\
config_version=5
[application]
run/main_scene="res://yard.tscn"
"""
# One tile, painted in the cell (3, 4).
SCENE = """\
[gd_scene format=4]
[ext_resource type="Script" path="res://yard.py" id="1"]
[sub_resource type="PlaceholderTexture2D" id="art"]
size = Vector2(16, 16)
[sub_resource type="TileSetAtlasSource" id="atlas"]
texture = SubResource("art")
0:0/0 = 0
[sub_resource type="TileSet" id="tiles"]
sources/0 = SubResource("atlas")
[node name="Yard" type="TileMapLayer"]
tile_map_data = PackedByteArray(0, 0, 3, 0, 4, 0, 0, 0, 0, 0, 0, 0, 0, 0)
tile_set = SubResource("tiles")
script = ExtResource("1")
"""
SCRIPT = """\
import godot
import tilestep
from godot import exposed
from tilestep import FaceDirection
from tilestep.nodes import GridLayer


@exposed
class Yard(GridLayer):
    async def _ready(self):
        crate = self.dynamic_layer.transfer_to_dynamic(3, 4)
        await crate.mover.step(FaceDirection.RIGHT, 2).run()
        print("crate at", crate.x, crate.y)
        print("kit from", tilestep.__file__)
        print("binding from", godot.__file__)
        self.get_tree().quit()
"""
# Holds the right arrow against a box, then taps down, and presses R.
KEYS = """\
from godot import KEY_DOWN, KEY_R, KEY_RIGHT, Input, InputEventKey, SceneTree, exposed


@exposed
class Keys(SceneTree):
    async def _initialize(self):
        self.change_scene_to_file("res://scenes/main.tscn")
        await self.create_timer(0.1).timeout
        self.current_scene.get_node("Screens").start()
        await self.create_timer(1).timeout
        for key, seconds in ((KEY_RIGHT, 0.45), (KEY_DOWN, 0.02), (KEY_R, 0.02)):
            for pressed, wait in ((True, seconds), (False, 0.5)):
                event = InputEventKey()
                event.physical_keycode, event.pressed = key, pressed
                Input.parse_input_event(event)
                await self.create_timer(wait).timeout
            hero = self.current_scene.realm.hero.tile
            print("hero at", hero.x, hero.y)
        self.quit()
"""
PIP = (sys.executable, "-m", "pip")
GIT = ("git", "-c", "user.name=test", "-c", "user.email=test@example.invalid")
FRAMES = ("--headless", "--fixed-fps", "60", "--quit-after", "600")
needs_git = pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")


def run(*command, cwd=None, status=0, **variables):
    unset = ("DISPLAY", "WAYLAND_DISPLAY", "TILESTEP_PROJECT")
    env = {name: value for name, value in os.environ.items() if name not in unset}
    env |= {"GODOT_SILENCE_ROOT_WARNING": "1", **variables}
    done = subprocess.run(
        command,
        cwd=cwd,
        env=env,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=400,
    )
    assert done.returncode == status, done.stdout
    return done.stdout


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """The URL of a repository with the checkout's files or, where git has none, the checkout."""
    if not (shutil.which("git") and (CHECKOUT / ".git").exists()):
        return CHECKOUT
    folder = tmp_path_factory.mktemp("source")
    for name in run("git", "ls-files", "-coz", "--exclude-standard", cwd=CHECKOUT).split("\0"):
        if (CHECKOUT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(CHECKOUT / name, folder / name)
    commit(folder)
    return f"git+{folder.as_uri()}"


@pytest.fixture(scope="module")
def wheel(source, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    build = ("wheel", "--no-deps", "--no-build-isolation", "--wheel-dir", folder, source)
    # The checkout's libraries are the optimized ones, and those take much longer to compile.
    run(*PIP, *build, GODOT="", XDG_CACHE_HOME=str(folder / "cache"), CFLAGS="-O0 -fno-lto")
    assert not list(folder.glob("cache/tilestep/godot*"))
    (built,) = folder.glob("*.whl")
    return built


def test_one_wheel_serves_every_supported_python(wheel):
    assert wheel.name.endswith(f"-cp311-abi3-{sysconfig.get_platform().replace('-', '_')}.whl")


def test_it_holds_the_kit_the_binding_and_the_addons_but_not_the_game(wheel):
    with zipfile.ZipFile(wheel) as archive:
        names = set(archive.namelist())
        assert lacking_in(archive) == []
    assert {name.split("/")[0] for name in names if ".dist-info/" not in name} == {
        "godot",
        "tilestep",
    }
    assert names >= {
        "tilestep/py.typed",
        "tilestep/paths/_core.abi3.so",
        "tilestep/addons/godot_python/godot_python.gdextension",
        "tilestep/addons/godot_python/godot/__init__.py",
        "tilestep/addons/godot_python/godot/.gdignore",
        "tilestep/addons/godot_python/bin/linux-x86_64/libgodot_python.so",
        "tilestep/addons/godot_python/bin/linux-x86_64/libgodot_python_core.so",
    }
    assert [name for name in names if name.endswith((".pyc", ".stamp"))] == []
    assert all("/cli/_sources/" in name for name in names if name.endswith(".c"))


def commit(folder):
    for command in (("init",), ("add", "."), ("commit", "--no-gpg-sign", "-qm", "All")):
        run(*GIT, *command, cwd=folder)


def contents(folder, *left_out):
    files = (file.relative_to(folder) for file in folder.rglob("*") if file.is_file())
    skipped = {"__pycache__", *left_out}
    return {str(f): (folder / f).read_bytes() for f in files if skipped.isdisjoint(f.parts)}


def write_wheel(folder, name, version, requires=""):
    about = f"{name}-{version}.dist-info"
    file = folder / f"{name}-{version}-py3-none-any.whl"
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(f"{name}/__init__.py", "")
        metadata = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n{requires}"
        archive.writestr(f"{about}/METADATA", metadata)
        archive.writestr(f"{about}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        archive.writestr(f"{about}/RECORD", "")
    return file


@pytest.fixture(scope="module")
def tools(wheel, tmp_path_factory):
    folder = tmp_path_factory.mktemp("tools")
    run(sys.executable, "-m", "venv", "--without-pip", folder)
    run(*PIP, "--python", folder / "bin" / "python", "install", "--no-compile", wheel)
    return folder


@pytest.fixture(scope="module")
def pip_log(tmp_path_factory):
    return tmp_path_factory.mktemp("pip") / "log"


@pytest.fixture(scope="module")
def tilestep(tools, launcher, pip_log):
    """The installed command, on a machine with no compiler."""
    home = str(launcher.new_folder())
    machine = {"GODOT": str(launcher.engine), "CC": "no-such-compiler", "PIP_LOG": str(pip_log)}
    machine |= {"XDG_CONFIG_HOME": home, "XDG_DATA_HOME": home}
    return lambda *words, **more: run(tools / "bin" / "tilestep", *words, **machine, **more)


@pytest.fixture(scope="module")
def game(tilestep, tmp_path_factory):
    """A new project, which is moved before any test sees it."""
    folder = tmp_path_factory.mktemp("games")
    log = tilestep("new", "my gäme", cwd=folder)
    assert problems_in(log) == [] and "another version" not in log
    return (folder / "my gäme").rename(folder / "it's $moved 游戏")


def test_a_moved_game_is_played_by_keys_with_no_command_run(game, launcher, tmp_path):
    (tmp_path / "keys.py").write_text(KEYS, encoding="utf-8")
    script = shutil.copy(tmp_path / "keys.py", game)
    try:
        arguments = ("--path", game, *FRAMES, "--script", "res://keys.py")
        log = run(launcher.engine, *arguments, XDG_DATA_HOME=str(tmp_path))
    finally:
        os.remove(script)
    assert problems_in(log) == []
    assert "hero at 6 4\nhero at 6 5\nhero at 3 4\n" in log


def test_its_own_commands_work_after_the_move(game):
    assert "3 passed" in run(game / ".venv/bin/pytest", cwd=game)
    summary = run(game / ".venv/bin/tilestep", "check", "res://data/tiles.yaml", cwd=game / "tests")
    assert summary == "res://data/tiles.yaml: 44 tile names, 11 face groups\n"


def test_its_copy_of_the_kit_finds_paths(game):
    script = "from tilestep import PathMap; print(PathMap(3, 2).find((0, 0), (2, 1)).cost)"
    assert run(game / ".venv/bin/python", "-c", script) == "3.0\n"


def test_its_code_is_clean(game):
    for check in (("check",), ("format", "--check")):
        run(sys.executable, "-m", "ruff", *check, "python", "tests", cwd=game)
    run(sys.executable, "-m", "mypy", "--python-executable", game / ".venv/bin/python", cwd=game)


def test_the_editor_opens_it(game, tilestep):
    # Enough frames for its scan of the files to end, also on a busy machine.
    log = tilestep("godot", "--headless", "--editor", "--quit-after", "600", cwd=game)
    assert problems_in(log) == []


@needs_git
def test_a_clone_is_set_up_again_and_gives_its_picture(game, tilestep, tmp_path):
    commit(game)
    run("git", "clone", game, tmp_path / "clone")
    assert not (tmp_path / "clone/addons/godot_python/bin").exists()
    log = tilestep("play", cwd=tmp_path / "clone")
    assert problems_in(log) == []
    with Image.open(log.splitlines()[-1]) as picture:
        assert len(picture.convert("RGB").getcolors(1 << 24)) > 100
    assert run("git", "status", "--porcelain", cwd=tmp_path / "clone") == ""


def test_listed_packages_are_installed_and_no_index_is_asked_for_tilestep(
    game, tilestep, pip_log, tmp_path
):
    settings = game / "pyproject.toml"
    before = settings.read_text(encoding="utf-8")

    def set_up_with(*packages, **expected):
        settings.write_text(before.replace("= []", f"= {list(packages)}"), encoding="utf-8")
        return tilestep("setup", "--no-import", cwd=game, **expected)

    loot = write_wheel(tmp_path, "loot", "1.0", "Requires-Dist: tilestep\n")
    greedy = write_wheel(tmp_path, "greedy", "1.0", "Requires-Dist: tilestep>=99\n")
    try:
        assert "could not install" in set_up_with(f"greedy @ {greedy.as_uri()}", status=1)
        for is_new in (True, False):
            assert ("installing" in set_up_with("Tilestep", f"loot @ {loot.as_uri()}")) == is_new
    finally:
        settings.write_text(before, encoding="utf-8")
    run(game / ".venv/bin/python", "-c", "import loot")
    searches = pip_log.read_text(encoding="utf-8").lower()
    assert "to search for versions of numpy" in searches
    assert "to search for versions of tilestep" not in searches


def test_add_installs_and_upgrades_and_changes_nothing_else(tilestep, tmp_path):
    project = tmp_path / "old gäme"
    (project / "addons/other").mkdir(parents=True)
    theirs = {"project.godot": SETTINGS, "yard.tscn": SCENE, "yard.py": SCRIPT}
    for name, text in (theirs | {"addons/other/notes.txt": "mine"}).items():
        (project / name).write_text(text, encoding="utf-8")
    run(sys.executable, "-m", "venv", "--without-pip", project / ".venv")
    before = contents(project, ".venv")

    tilestep("add", project)
    fresh = contents(project / "addons")
    (kit,) = project.glob(".venv/lib/*/site-packages/tilestep")
    dropped = [project / "addons/godot_python/godot/_dropped.py", kit / "_dropped.py"]
    for file in dropped:
        file.write_text("")
    (project / ".venv/tilestep/kit.stamp").write_text("an older kit")
    assert "another version" in tilestep("setup", "--no-import", cwd=project)
    assert dropped[1].exists()
    shutil.rmtree(project / "addons/godot_python/bin")
    assert "tilestep add" in tilestep("setup", cwd=project, status=1)
    assert not (project / "addons/godot_python/bin").exists()
    tilestep("add", cwd=project)

    assert contents(project / "addons") == fresh and not dropped[1].exists()
    assert contents(project, ".venv", ".godot", "godot_python", "tilestep") == before
    log = tilestep("godot", *FRAMES, cwd=project)
    assert problems_in(log) == []
    assert "crate at 5 4" in log
    assert f"kit from {project / '.venv'}" in log
    assert f"binding from {project / 'addons'}" in log
