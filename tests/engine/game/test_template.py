"""The games that `tilestep new` writes, in the engine and in their own tests."""

import os
import subprocess
import sys

import pytest

from harness.projects import DrivenProject
from tilestep import Saves, World, load_scene
from tilestep.cli._projects import KINDS, project_files

PYTEST = "pytest", "-q", "tests"
PLAYER = """
    from godot import OS, Input, InputEventKey, SceneTree, exposed

    @exposed
    class Player(SceneTree):
        async def _initialize(self):
            self.change_scene_to_file("res://scenes/main.tscn")
            await self.create_timer(1).timeout
            for names in OS.get_environment("KEYS").split(","):
                for name in names.split():
                    for pressed in (True, False):
                        event = InputEventKey()
                        event.keycode = event.physical_keycode = OS.find_keycode_from_string(name)
                        event.pressed = pressed
                        Input.parse_input_event(event)
                    await self.create_timer(0.4).timeout
                hero = self.current_scene.realm.hero.tile
                print("hero at", hero.x, hero.y)
            if damage := self.current_scene.get_node_or_null("Damage"):
                print("damage:", damage.texts.get((9, 7)), damage.texts[6, 3])
                shown = self.current_scene.get_node("Screens/Manual").panel
                print(*(it.text for it in shown.find_children("*", "Label", True, False)), sep="|")
            self.quit()
"""


@pytest.fixture(scope="module")
def starter(launcher, tmp_path_factory):
    """Turns one project into the game of a kind, so that what they share is imported once."""
    project = DrivenProject.create(launcher, tmp_path_factory.mktemp("starter"), {})

    def become(kind):
        files = {str(path): content for path, content in project_files(kind, kind).items()}
        del files["pyproject.toml"]  # A bake would install its packages in the checkout's .venv.
        project.write(files | {"player.py": PLAYER})
        return project

    become("puzzle").import_assets()
    return become


def python_in(project, *module):
    command = [sys.executable, "-m", *module]
    own = {"TILESTEP_PROJECT": str(project.path), "PYTHONPATH": str(project.path / "python")}
    return subprocess.run(
        command, cwd=project.path, env=os.environ | own, capture_output=True, text=True
    )


@pytest.mark.parametrize("kind", KINDS)
def test_its_own_tests_win_it(starter, kind):
    done = python_in(starter(kind), *PYTEST)
    assert done.returncode == 0 and "3 passed" in done.stdout, done.stdout
    # These are what the editor shows as triangles. The tests have left the scene baked.
    assert not load_scene(starter(kind).path / "scenes/main.tscn").warnings


def test_a_slip_in_the_rules_is_told_with_its_line(starter, tmp_path):
    project = starter("rpg")
    rules = project.path / "python/game/rules.py"
    right = rules.read_text()

    # The game only logs this one, and the quest can still be won.
    rules.write_text(right.replace("hero.max_hp", "hero.maxhp"))
    done = python_in(project, *PYTEST, "-k", "brought_home")
    assert done.returncode == 1 and "has no attribute 'maxhp'" in done.stdout, done.stdout

    rules.write_text(right.replace("Things/Hero", "Things/Heroine"))
    Saves(World(), tmp_path).save("one")
    check = "check", tmp_path / "one.save", "--scene", "scenes/main.tscn"
    done = python_in(project, "tilestep.cli", *check)
    line = right[: right.index("Things/Hero")].count("\n") + 1
    assert done.stdout.startswith(f"{rules}:{line}: KeyError"), done.stdout + done.stderr
    assert 'did you mean "Town/Things/Hero"?' in done.stdout


def test_the_puzzle_undoes_saves_and_replays(starter, tmp_path):
    project, recording = starter("puzzle"), tmp_path / "run.replay"
    keys = {"KEYS": "Right Right Right Down F5, Z Z, R, F9," + " Down" * 5}
    log = project.run("--script", "res://player.py", "--", "--record", recording, env=keys).log
    assert "hero at 6 5\nhero at 5 4\nhero at 3 4\nhero at 6 5\nhero at 6 8\n" in log
    assert "ended in the state" in project.run("--", "--verify", recording).log


def test_the_towers_numbers_and_manual_follow_the_heros_stats(starter):
    # Past the title, through the slime at (9, 7), to the gem that adds 3 to the attack.
    keys = {"KEYS": "Enter Period Up Up Right Right Right Right Right Down Down M"}
    log = starter("tower").run("--script", "res://player.py", env=keys).log
    assert "hero at 11 9\ndamage: None 72\n" in log
    assert "Costs 12 HP|Costs 48 HP|Costs 72 HP|HP 30     Attack 16     Defence 2" in log
