"""The tutorial's code, on the scene that its steps make in the editor, is the game it promises.

`tutorial/main.tscn` is that scene as the editor saved it. If the steps change, follow them again.
"""

import re
import subprocess
import sys

import pytest

from harness import CHECKOUT
from harness.examples import blocks_of
from tilestep import load_scene
from tilestep.cli._projects import project_files

PAGE = CHECKOUT / "docs/tutorial.md"
SCENE = (CHECKOUT / "tests/tutorial/main.tscn").read_text(encoding="utf-8")
PLAYER = """
    from godot import Input, InputEventKey, Key, SceneTree, exposed
    from tilestep import Conversations

    KEYS = {"L": "LEFT", "R": "RIGHT", "U": "UP", "D": "DOWN", "E": "ENTER"}

    @exposed
    class Player(SceneTree):
        async def press(self, letters):
            for letter in letters.replace(" ", ""):
                for pressed in (True, False):
                    event = InputEventKey()
                    event.keycode = event.physical_keycode = Key[f"KEY_{KEYS[letter]}"]
                    event.pressed = pressed
                    Input.parse_input_event(event)
                    await self.process_frame
                await self.create_timer(0.25).timeout

        async def read_on(self):
            while self.talks.prompt:
                await self.press("E")

        async def until(self, condition):
            while not condition():
                await self.process_frame

        async def _initialize(self):
            self.change_scene_to_file("res://scenes/main.tscn")
            await self.create_timer(1).timeout
            await self.press("E")
            await self.create_timer(1).timeout
            game = self.current_scene
            self.talks = Conversations.of(game.world)
            self.talks.add_hook(
                on_prompt=lambda it: print("seen:", it.text), on_event=lambda it: print("seen:", it)
            )
            [guard] = (it for it in game.find_children("Guard", "", True, False))
            await self.press("RRR DRRR DRUU DDLD LLLL U RRRRRRRRRR UUU RRRUE")
            await self.read_on()
            await self.press("RRR")
            await self.until(lambda: self.talks.prompt)
            await self.read_on()
            print("seen:", game.get_node("Overlay/Hint").text)
            await self.press("RDD RR DLLL DDD UUU RRR")
            await self.until(lambda: guard.actor.entity.cell == (15, 8))
            await self.press("RRRRRRRRR UUUU")
            self.quit()
"""


@pytest.fixture(scope="module")
def project(make_project):
    files = {str(path): content for path, content in project_files("vault").items()}
    del files["pyproject.toml"]  # A bake would install its packages in the checkout's .venv.
    files |= {it.path: it.text.encode() for it in blocks_of(PAGE) if it.language == "python"}
    # The editor gave the game's own files ids by chance, and the scene knows them by those.
    for uid, path in re.findall(r'uid="(\S+)" path="res://((?!addons)\S+)"', SCENE):
        if path.endswith(".py"):
            files[f"{path}.uid"] = uid
        else:
            files[path] = files[path].replace(b"]", f' uid="{uid}"]'.encode(), 1)
    [files["python/game/guard.py.uid"]] = re.findall(r'story_files = .*"(uid:.*?)"', SCENE)
    return make_project(files | {"scenes/main.tscn": SCENE.encode(), "player.py": PLAYER})


def test_the_tutorials_tests_pass_on_a_scene_with_no_warnings(project):
    command = [sys.executable, "-m", "pytest", "-q", "-o", "pythonpath=python", "tests"]
    done = subprocess.run(command, cwd=project.path, capture_output=True, text=True)
    assert done.returncode == 0 and "2 passed" in done.stdout, done.stdout
    assert load_scene(project.path / "scenes/main.tscn").warnings == ()


def test_the_game_is_won_with_keys_after_a_talk_and_one_catch(project):
    load_scene(project.path / "scenes/main.tscn")  # A bake imports the pictures.
    log = project.run("--script", "res://player.py", frames=6000).log
    assert re.findall("seen: (.*)", log) == [
        "The crown is behind that door.",
        "Something heavy opens the gate.",
        "Halt! Back to the stairs.",
        "Chances left: 2",
        "won",
    ]


def test_the_scene_has_the_lines_that_the_page_has_typed():
    won, advice, _replaced_by_python = (it.text for it in blocks_of(PAGE) if it.language == "text")
    assert f'story_lines = "{won.strip()}"' in SCENE
    assert f'story_lines = "{advice.strip()}"' in SCENE
