"""Python starts wherever the project is, says why when it cannot, and ends cleanly."""

import shutil
import subprocess
import sys

import pytest

from engine.binding.projects.scenes import game, settings
from tilestep.cli._setup import Target

CORE = Target.host().file_names.core
NUMPY = "import numpy; print('product', (numpy.ones((2, 2)) @ numpy.ones((2, 2))).sum())"


def test_the_first_import_of_a_project_with_an_autoload_is_clean(make_project):
    clock = "from godot import *\n@exposed\nclass Clock(Node):\n    pass\n"
    project = make_project(
        {**game("print('played')"), **settings(("Clock", "c.py")), "c.py": clock}
    )
    shutil.rmtree(project.path / ".godot")
    project.import_assets()
    assert "played" in project.run(frames=5).log


def test_the_players_python_settings_are_ignored(make_project, tmp_path):
    (tmp_path / "numpy.py").write_text("raise SystemExit(9)")
    env = {"PYTHONHOME": str(tmp_path), "PYTHONPATH": str(tmp_path), "LC_ALL": "C"}
    project = make_project(game(f"{NUMPY}; print('é', sys.getfilesystemencoding())"))
    log = project.run(frames=5, env=env).log
    assert "product 8.0" in log
    assert "é utf-8" in log


@pytest.mark.parametrize(
    ("missing", "cause"),
    [
        # editor/test_lacking.py opens the editor without .venv in every run.
        pytest.param(".venv", "no Python set up", marks=pytest.mark.thorough),
        (f"addons/godot_python/bin/{Target.host().folder}/{CORE}", CORE),
        ("addons/godot_python/godot/_scripts/members.py", "members"),
    ],
)
def test_a_missing_part_is_one_error_that_says_what_to_run(make_project, missing, cause):
    project = make_project(game("pass"))
    (project.path / missing).unlink()
    message = f"Python scripts are switched off: .*{cause}.*tilestep setup"
    # On a busy machine, the editor is still scanning files when its frames are up.
    allowed = ["main.py", "main.tscn", "Scan thread aborted"]
    log = project.run("--editor", frames=5, expect=[message], allow=allowed).log
    assert log.count("switched off") == 1


def test_importing_godot_outside_the_engine_says_so():
    done = subprocess.run([sys.executable, "-c", "import godot"], capture_output=True, text=True)
    assert "can only be imported inside the Godot engine" in done.stderr


@pytest.mark.parametrize(("argument", "code"), [("", 0), ("3", 3), ("'bad luck'", 1)])
def test_sys_exit_quits_in_order(make_project, argument, code):
    ready = f"""
        self.tree_exiting.connect(lambda: print("left the tree"))
        await self.get_tree().process_frame
        sys.exit({argument})
    """
    log = make_project(game(ready)).run(exit_code=code).log
    assert "left the tree" in log
    assert ("bad luck" in log) == (code == 1)


def test_quitting_is_clean_whatever_python_still_holds(make_project):
    top = """
        import asyncio, atexit, json, threading, time
        from godot import Array, Gradient, Image, NodePath, Resource, Timer

        class Scripted(Resource):
            pass

        def churn():
            while Gradient():
                time.sleep(0.001)

        async def wait(name, awaitable):
            try:
                await awaitable
            finally:
                print("cancelled", name)
    """
    ready = """
        cycle = Scripted()
        cycle.myself, cycle.node = cycle, self
        json.kept = [Gradient(), Array([Image(), Scripted()]), NodePath("a/b"), self.ready, cycle]
        self.set_meta("boxed", json.JSONDecoder())
        tree = self.get_tree()
        tree.process_frame.connect(lambda: cycle)
        tween = tree.create_tween()
        tween.tween_interval(99)
        for name, awaitable in enumerate([tween, tree.create_timer(99), asyncio.sleep(99)]):
            asyncio.create_task(wait(name, awaitable))
        unowned = wait("unowned", tree.node_added)
        asyncio.get_running_loop().call_soon(asyncio.create_task, unowned)
        threading.Thread(target=churn, daemon=True).start()
        atexit.register(print, "at exit")
        json.diary = open("diary.txt", "w")
        json.diary.write("unflushed")
        await tree.create_timer(0.1)
    """
    project = make_project(game(ready, top))
    log = project.run("--verbose").log
    assert (project.path / "diary.txt").read_text() == "unflushed"
    assert log.count("cancelled") == 4
    assert "at exit" in log
