"""The wheel, built with no engine at hand and used far from the checkout."""

import os
import subprocess
import sys
import sysconfig
import zipfile

import pytest

from harness import CHECKOUT
from harness.log import problems_in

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


def run(*command, cwd=None, **variables):
    env = {**os.environ, "GODOT_SILENCE_ROOT_WARNING": "1", **variables}
    done = subprocess.run(
        command,
        cwd=cwd,
        env=env,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=400,
    )
    assert done.returncode == 0, done.stdout
    return done.stdout


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    build = ("wheel", "--no-deps", "--no-build-isolation", "--wheel-dir", folder, CHECKOUT)
    run(sys.executable, "-m", "pip", *build, GODOT="", XDG_CACHE_HOME=str(folder / "cache"))
    assert not list(folder.glob("cache/tilestep/godot*"))
    (built,) = folder.glob("*.whl")
    return built


def test_one_wheel_serves_every_supported_python(wheel):
    assert wheel.name.endswith(f"-cp311-abi3-{sysconfig.get_platform().replace('-', '_')}.whl")


def test_it_holds_the_kit_the_binding_and_the_addons_but_not_the_game(wheel):
    with zipfile.ZipFile(wheel) as archive:
        names = set(archive.namelist())
    assert {name.split("/")[0] for name in names if ".dist-info/" not in name} == {
        "godot",
        "tilestep",
    }
    assert names >= {
        "tilestep/py.typed",
        "tilestep/addons/godot_python/godot_python.gdextension",
        "tilestep/addons/godot_python/godot/__init__.py",
        "tilestep/addons/godot_python/godot/.gdignore",
        "tilestep/addons/godot_python/bin/libgodot_python.so",
        "tilestep/addons/godot_python/bin/libgodot_python_core.so",
    }
    assert any(name.startswith("tilestep/addons/tilestep/") for name in names)
    assert [name for name in names if name.endswith((".pyc", ".c", ".stamp"))] == []


def test_installed_elsewhere_it_runs_a_kit_node_with_no_compiler(wheel, tmp_path, launcher):
    tools, project = tmp_path / "tools", tmp_path / "my gäme"
    run(sys.executable, "-m", "venv", "--without-pip", tools)
    run(sys.executable, "-m", "pip", "--python", tools / "bin" / "python", "install", wheel)
    project.mkdir()
    for name, text in {"project.godot": SETTINGS, "yard.tscn": SCENE, "yard.py": SCRIPT}.items():
        (project / name).write_text(text, encoding="utf-8")

    log = run(
        *(tools / "bin" / "tilestep", "godot", "--headless", "--fixed-fps", "60"),
        *("--quit-after", "600"),
        cwd=project,
        GODOT=str(launcher.engine),
        CC="no-such-compiler",
        XDG_CONFIG_HOME=str(tmp_path),
        XDG_DATA_HOME=str(tmp_path),
    )

    assert problems_in(log) == []
    assert "crate at 5 4" in log
    assert f"kit from {project / '.venv'}" in log
    assert f"binding from {project / 'addons'}" in log
