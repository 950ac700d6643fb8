"""A project that is opened in another engine, with no command run."""

import json

from harness import CHECKOUT
from harness.projects import remove_environment, share_environment

SCRIPT = """
    from godot import SceneTree, Timer, exposed

    @exposed
    class Main(SceneTree):
        def _initialize(self):
            timer = Timer()
            print("a timer waits", timer.wait_time)
            timer.free()
"""


def test_the_api_is_read_again_once(make_project):
    project = make_project({"main.py": SCRIPT})
    venv = project.path / ".venv"
    remove_environment(venv)
    share_environment(venv, apart=True)
    api = json.loads((CHECKOUT / ".venv/godot_python/extension_api.json").read_bytes())
    api["header"]["version_minor"] -= 1
    api["classes"] = [each for each in api["classes"] if each["name"] != "Timer"]
    (venv / "godot_python/extension_api.json").write_text(json.dumps(api), encoding="utf-8")

    for is_first in (True, False):
        log = project.run("--script", "res://main.py", frames=2).log
        assert "a timer waits 1.0" in log
        assert ("reading the API" in log) == is_first
