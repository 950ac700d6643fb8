"""Baking from outside the engine: its result, its cache and its failures."""

import json
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from engine.levels.castle import RULES, files, play
from tilestep import BakeError, DataError, load_scene
from tilestep.levels._scenes.bake_cache import Baked

GAME = {
    "project.godot": 'config_version=5\n[autoload]\nSaves="*res://saves.gd"\n',
    "saves.gd": 'extends Node\nfunc _ready(): FileAccess.open("res://ran", FileAccess.WRITE)\n',
    "castle.py": Path(__file__).with_name("castle.py").read_text(),
    "tuning.py": "SEEDS = [1]\n",
    "root.py": """
        import json
        from castle import play
        from godot import ProjectSettings, exposed
        from tilestep.nodes import GridWorld
        from tuning import SEEDS

        with open(ProjectSettings.globalize_path("res://starts"), "a") as starts:
            starts.write("x")

        @exposed
        class Root(GridWorld):
            def _ready(self):
                open(ProjectSettings.globalize_path("res://ran"), "w").close()
                self.call_deferred("play")

            def play(self):
                print("hashes", json.dumps(play(self.world, SEEDS[0])))
    """,
}
SOURCES = "castle.tscn cellar.tscn tiles.tres tiles.yaml rules.yaml talk.yaml root.py tuning.py"


def test_a_scene_is_baked_once_plays_as_the_live_one_and_follows_its_sources(make_project):
    script = '[ext_resource type="Script" path="res://root.py" id="root"]\n'
    project = make_project(GAME | files("res://", root="root", resources=script))
    root, path = project.path, project.path / "castle.tscn"
    with ThreadPoolExecutor() as pool:
        first, *others = pool.map(load_scene, [path] * 3)
    assert others == [first] * 2 and (root / "starts").read_text() == "x"
    assert not (root / "ran").exists()

    log = project.run("res://castle.tscn", frames=2, allow=["shows nothing"]).log
    live = json.loads(log.partition("hashes ")[2].splitlines()[0])
    assert play(first.build().world, 1) == live

    baked = Baked(root, "res://castle.tscn")
    for file in (root / name for name in (*SOURCES.split(), "project.godot")):
        content, status = file.read_bytes(), file.stat()
        file.write_bytes(content[::-1])
        os.utime(file, ns=(status.st_atime_ns, status.st_mtime_ns))
        assert baked.read() is None, file
        file.write_bytes(content)
        assert baked.read() == first
    [entry] = baked.folder.glob("*.json")
    whole = entry.read_text()
    for damaged in (whole[:500], "[]", whole.replace('"kit": "', '"kit": "older')):
        entry.write_text(damaged)
        assert baked.read() is None
    entry.write_text(whole)

    project.write({"rules.yaml": RULES.replace("box", "bax")})
    with pytest.raises(DataError, match=r'res://rules.yaml:1: unknown tile "bax"'):
        load_scene(path)
    project.write({"rules.yaml": RULES, "tuning.py": "raise ValueError('out of tune')"})
    with pytest.raises(BakeError, match="out of tune"):
        load_scene(path)


def test_with_no_engine_to_be_had_the_error_says_why(make_project, monkeypatch):
    project = make_project(files("res://"))
    # None is named, none is on the PATH, and there is no cache that one could be fetched into.
    monkeypatch.delenv("GODOT", raising=False)
    monkeypatch.setenv("PATH", str(project.path))
    (project.path / "in_the_way").touch()
    monkeypatch.setenv("TILESTEP_CACHE", str(project.path / "in_the_way" / "tilestep"))
    with pytest.raises(BakeError, match=r"(?s)needs baking.*in_the_way"):
        load_scene(project.path / "castle.tscn")
