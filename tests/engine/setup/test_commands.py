"""`run.py` and `tilestep`, as a user runs them, with the real engine."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from harness import CHECKOUT
from harness.launcher import ON_WINDOWS
from harness.log import problems_in

TILESTEP = Path(sys.executable).with_name("tilestep")
SCENE = """
    [gd_scene format=3]
    [ext_resource type="Script" path="res://hello.py" id="1"]
    [node name="Hello" type="Node"]
    script = ExtResource("1")
"""
HELLO = """
    from godot import OS, DisplayServer, Node, exposed

    @exposed
    class Hello(Node):
        def _ready(self):
            print("on", DisplayServer.get_name(), "with", list(OS.get_cmdline_user_args()))
            self.get_tree().quit({status})
"""


@pytest.fixture
def shell(tmp_path):
    def run(*command, cwd, **variables):
        unset = ("DISPLAY", "WAYLAND_DISPLAY", "TILESTEP_PROJECT")
        env = {name: value for name, value in os.environ.items() if name not in unset}
        env |= {"XDG_CONFIG_HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path), **variables}
        return subprocess.run(
            command, cwd=cwd, env=env, capture_output=True, text=True, timeout=240
        )

    return run


def test_with_no_display_the_demo_leaves_a_picture(shell, tmp_path):
    done = shell(sys.executable, CHECKOUT / "run.py", cwd=tmp_path)
    assert (done.returncode, problems_in(done.stderr)) == (0, []), done.stderr
    assert "no display" in done.stderr
    with Image.open(done.stdout.strip()) as picture:
        assert len(picture.convert("RGB").getcolors(1 << 24)) > 8


def test_set_up_imports_once_and_again_only_for_new_art(make_project, shell):
    project = make_project({})

    def progress():
        done = shell(TILESTEP, "setup", cwd=project.path)
        assert done.returncode == 0, done.stderr
        return done.stderr

    assert progress() == "tilestep: importing assets\n"
    assert progress() == ""
    Image.new("RGB", (2, 2)).save(project.path / "art.png")
    assert progress() == "tilestep: importing assets\n"
    assert list((project.path / ".godot" / "imported").glob("art.png-*.ctex"))


@pytest.fixture(scope="module")
def hello(make_project):
    return make_project({"scenes/hello.tscn": SCENE, "hello.py": HELLO.format(status=0)})


def test_godot_hands_on_its_arguments_and_the_exit_code(hello, shell):
    hello.write({"hello.py": HELLO.format(status=5)})
    arguments = ("--headless", "res://scenes/hello.tscn", "--", "--help", "a b")
    done = shell(TILESTEP, "godot", *arguments, cwd=hello.path)
    assert "on headless with ['--help', 'a b']" in done.stdout
    assert done.returncode == 5


def test_play_opens_the_given_scene_on_the_display(hello, shell, launcher):
    hello.write({"hello.py": HELLO.format(status=0)})
    screen = launcher.display.environment
    done = shell(TILESTEP, "play", "hello.tscn", cwd=hello.path / "scenes", **screen)
    assert f"on {'Windows' if ON_WINDOWS else 'X11'} with []" in done.stdout
    assert done.returncode == 0


def test_with_no_display_the_first_script_error_ends_the_game(hello, shell):
    failing = """
        from godot import Node, exposed

        @exposed
        class Hello(Node):
            def _process(self, delta):
                raise KeyError("no such door")

            def _exit_tree(self):
                open("ran_to_its_end", "w").close()
    """
    hello.write({"hello.py": failing})
    done = shell(TILESTEP, "play", "res://scenes/hello.tscn", cwd=hello.path)
    assert (done.returncode, done.stdout) == (1, "")
    assert "ended at its first script error: KeyError: 'no such door'" in done.stderr
    assert done.stderr.count("SCRIPT ERROR") == 1
    assert "hello.py:6" in done.stderr
    assert not (hello.path / "ran_to_its_end").exists()


def test_a_scene_without_a_demo_is_not_passed_off_as_one(hello, shell):
    hello.write({"hello.py": HELLO.format(status=0)})
    done = shell(TILESTEP, "play", "res://scenes/hello.tscn", cwd=hello.path)
    assert (done.returncode, done.stdout) == (1, "")
    assert "saved no picture" in done.stderr
