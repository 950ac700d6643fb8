"""The tutorial's steps, as its page gives them, turn a new game into the one that it promises."""

import base64
import re
import struct
import subprocess
import sys

from harness import CHECKOUT
from harness.examples import blocks_of
from tilestep.cli._projects import project_files

PAGE = CHECKOUT / "docs/tutorial.md"
ATLAS = {"wall": (0, 1), "key": (1, 3), "door": (2, 3)}
PLAYER = """
    from godot import Input, InputEventKey, Key, SceneTree, exposed

    TO_THE_DOOR = "UP UP RIGHT RIGHT RIGHT DOWN DOWN DOWN DOWN RIGHT"

    @exposed
    class Player(SceneTree):
        async def _initialize(self):
            self.change_scene_to_file("res://scenes/cellar.tscn")
            await self.create_timer(0.1).timeout
            for names in (TO_THE_DOOR, "F5 RIGHT", "Z", "Y", "R", "F6"):
                for name in names.split():
                    for pressed in (True, False):
                        event = InputEventKey()
                        event.physical_keycode, event.pressed = Key[f"KEY_{name}"], pressed
                        Input.parse_input_event(event)
                    await self.create_timer(0.3).timeout
                game = self.current_scene
                door = "shut" if game.rules.things.get_block(8, 6) else "open"
                print("seen:", door, game.hint.text[:7])
            self.quit()
"""


def painted(scene):
    """The scene with the cells of the page's table added to its layer Things."""
    cells = b"".join(
        struct.pack("<6h", int(x), int(y), 0, *ATLAS[name], 0)
        for name, places in re.findall(r"^\| .*?(wall|key|door).*\| (\(.*)", PAGE.read_text(), re.M)
        for x, y in re.findall(r"(\d+), (\d+)", places)
    )
    [data] = re.findall(r'name="Things".*?PackedByteArray\("(.*?)"', scene, re.DOTALL)
    return scene.replace(data, base64.b64encode(base64.b64decode(data) + cells).decode())


def patched(text, diff):
    for hunk in diff.partition("\n")[2].split("@@\n"):
        lines = hunk.splitlines(keepends=True)
        old = "".join(line[1:] for line in lines if line[0] != "+")
        assert text.count(old) == 1, f"the new game does not have these lines once:\n{old}"
        text = text.replace(old, "".join(line[1:] for line in lines))
    return text


def finished_game():
    files = {str(path): content for path, content in project_files("vault").items()}
    del files["pyproject.toml"]  # A bake would install its packages in the checkout's .venv.
    files["scenes/cellar.tscn"] = painted(files["scenes/cellar.tscn"].decode()).encode()
    for block in blocks_of(PAGE):
        if block.language == "diff":
            files[block.path] = patched(files[block.path].decode(), block.text).encode()
        elif block.language != "sh":
            files[block.path] = block.text.encode()
    return files


def test_the_finished_game_plays_and_passes_its_tests(make_project):
    project = make_project({**finished_game(), "player.py": PLAYER})
    pytest = [sys.executable, "-m", "pytest", "-q", "-o", "pythonpath=python", "tests"]
    done = subprocess.run(pytest, cwd=project.path, capture_output=True, text=True)
    assert "8 passed" in done.stdout, done.stdout

    # The bake has imported the pictures.
    log = project.run("--script", "res://player.py").log
    has_key, opened, new = "shut Keys: 1", "open Push th", "shut Push th"
    assert re.findall("seen: (.*)", log) == [has_key, opened, has_key, opened, new, has_key]
