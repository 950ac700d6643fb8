"""The game that `tilestep new` writes: it undoes, saves, and replays what it has recorded."""

import subprocess
import sys
from pathlib import Path
from string import Template

import tilestep.cli

PLAYER = """
    from godot import Input, InputEventKey, Key, SceneTree, exposed

    @exposed
    class Player(SceneTree):
        async def _initialize(self):
            self.change_scene_to_file("res://scenes/cellar.tscn")
            await self.create_timer(0.1).timeout
            for names in ("RIGHT RIGHT RIGHT DOWN F5", "Z Z", "R", "F9", "DOWN " * 9):
                for name in names.split():
                    for pressed in (True, False):
                        event = InputEventKey()
                        event.physical_keycode, event.pressed = Key[f"KEY_{name}"], pressed
                        Input.parse_input_event(event)
                    await self.create_timer(0.3).timeout
                hero = self.current_scene.rules.hero
                print("hero at", hero.x, hero.y)
            self.quit()
"""


def test_the_new_game_undoes_saves_and_replays(make_project, tmp_path):
    source, files = Path(tilestep.cli.__file__).with_name("_template"), {"player.py": PLAYER}
    names = dict.fromkeys(("markdown_title", "godot_title", "package"), "cellar")
    for file in filter(Path.is_file, source.rglob("*")):
        name = str(file.relative_to(source))
        files[name.removesuffix(".in")] = (
            Template(file.read_text()).safe_substitute(names)
            if name.endswith(".in")
            else file.read_bytes()
        )
    project, recording = make_project(files), tmp_path / "run.replay"
    project.import_assets()
    log = project.run("--script", "res://player.py", "--", "--record", recording).log
    assert "hero at 6 5\nhero at 5 4\nhero at 3 4\nhero at 6 5\nhero at 6 6\n" in log
    assert "ended in the state" in project.run("--", "--verify", recording).log
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q"], cwd=project.path, capture_output=True, text=True
    )
    assert "5 passed" in done.stdout, done.stdout
