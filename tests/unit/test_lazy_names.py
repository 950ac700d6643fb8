"""The kit's names are imported on first use. Only a new process has not used them yet."""

import json
import pydoc
import subprocess
import sys
import textwrap

import pytest

import tilestep
from tilestep import (
    Floor,
    MonsterSpec,
    Realm,
    Space,
    Stories,
    World,
    _lazy,
    history,
    levels,
    spawn_actor,
)


def printed_by(code, given=""):
    command = [sys.executable, "-c", textwrap.dedent(code)]
    done = subprocess.run(command, input=given, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_a_name_brings_only_what_it_needs_and_play_imports_the_rest_for_a_script_that_may_ask():
    printed_by("""
        import sys
        __import__("tilestep")
        assert [it for it in sys.modules if "tilestep." in it] == ["tilestep._lazy"]
        assert "numpy" not in sys.modules and "World" in dir(sys.modules["tilestep"])

        from tilestep import Saves
        from tilestep._lazy import import_what_scripts_may_reach
        import_what_scripts_may_reach()
        assert "tilestep.levels._tiled.file" not in sys.modules

        import tilestep
        import_what_scripts_may_reach()
        assert set(tilestep.__all__) <= set(vars(tilestep))
    """)


def test_a_small_game_that_saves_imports_no_feature_that_it_does_not_use():
    modules = printed_by("""
        import sys
        from tilestep import Realm, Recorder, Saves, SceneWorld, Steering, Undo, load_tiles
        print(*sys.modules)
    """)
    unused = ["actors", "collision", "_crowd", "_sokoban", "_stage", "_tiled", "_stories"]
    assert [it for it in unused if f".{it}" in modules] == []
    assert {"argparse", "difflib", "uuid"}.isdisjoint(modules.split())


@pytest.mark.parametrize("migrations", ["{}", "{1: lambda snapshot: snapshot}"])
def test_a_save_is_loaded_whole_though_its_parts_were_never_imported(tmp_path, migrations):
    set_up = f"""
        from tilestep import Floor, Realm, Saves, World
        world = World()
        realm, floor = Realm(world), Floor(4, 4, world=world)
        layer = floor.add_layer("things")
        realm.add_floor(floor)
        def open_saves(**options):
            saves = Saves(world, folder={str(tmp_path)!r}, **options)
            world.tick()
            return saves
    """
    saved = printed_by(f"""{set_up}
        from tilestep import Crowd, MonsterSpec, Space, Stories, spawn_actor
        saves = open_saves()
        spawn_actor(realm, layer.dynamic_layer.create_dynamic(1, 1, 1), MonsterSpec(name="bat"))
        Crowd(realm, layer).add(1, [(3, 3)])
        Space.of(world)
        Stories.of(world).flags["met"] = True
        saves.save("slot")
        print(world.hash())
    """)
    loaded = printed_by(f"""{set_up}
        migrations = {migrations}
        open_saves(version=1 + len(migrations), migrations=migrations).load("slot")
        print(world.hash())
    """)
    assert loaded == saved


@pytest.mark.parametrize("package", [tilestep, levels, history])
def test_a_package_lists_and_gives_all_its_names(package):
    starred = {}
    exec(f"from {package.__name__} import *", starred)
    assert set(starred) - {"__builtins__"} == set(package.__all__) <= set(dir(package))
    with pytest.raises(AttributeError, match=f"'{package.__name__}' has no attribute 'Wrold'"):
        package.Wrold  # noqa: B018


def test_help_shows_the_classes():
    assert "class Undo(" in pydoc.plain(pydoc.render_doc(history))


def test_a_fault_in_a_deferred_module_is_not_taken_for_a_missing_name(tmp_path, monkeypatch):
    (tmp_path / "faulty").mkdir()
    (tmp_path / "faulty" / "part.py").write_text("import os; os.nothing")
    (tmp_path / "faulty" / "__init__.py").write_text(
        f"import typing, {_lazy.__name__}\nif typing.TYPE_CHECKING:\n    from .part import Thing\n"
        f"__all__ = ['Thing']\n{_lazy.__name__}.defer()"
    )
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(ImportError) as raised:
        from faulty import Thing  # noqa: F401
    assert "'nothing'" in str(raised.value.__cause__)


def test_a_snapshot_is_restored_though_its_parts_were_never_imported():
    world = World()
    realm, floor = Realm(world), Floor(4, 4, world=world)
    tile = floor.add_layer("things").dynamic_layer.create_dynamic(1, 1, 1)
    spawn_actor(realm, tile, MonsterSpec(name="bat"))
    Space.of(world)
    Stories.of(world)
    code = """
        import json, sys, tilestep
        world = tilestep.world.World()
        world.restore(json.load(sys.stdin))
        print(json.dumps(world.snapshot()))
    """
    given = json.dumps(world.snapshot())
    assert json.loads(printed_by(code, given)) == json.loads(given)


def test_a_floor_comes_back_as_the_usual_kind_though_only_the_grid_was_imported():
    code = """
        import json, sys
        from tilestep import GridFloor, GridTile, World
        class Own(GridFloor):
            tile_type = GridTile
        world = World()
        world.restore(json.load(sys.stdin))
        print(type(world.state_parts.get("floor:floor")).__name__)
    """
    Floor(2, 2, world=(world := World()))
    assert printed_by(code, json.dumps(world.snapshot())) == "Floor\n"


@pytest.mark.parametrize("switch", ["enable", "disable"])
def test_an_import_leaves_the_collector_as_the_game_set_it(switch):
    code = f"import gc; gc.{switch}(); from tilestep import World; print(gc.isenabled())"
    assert printed_by(code) == f"{switch == 'enable'}\n"


def test_an_import_leaves_frozen_what_the_game_froze():
    code = "import gc; gc.freeze(); from tilestep import World; print(gc.get_freeze_count() > 999)"
    assert printed_by(code) == "True\n"
