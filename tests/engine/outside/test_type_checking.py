"""mypy, strict and with no settings file, on scripts as users write them."""

import re
import subprocess
import sys
import textwrap

import pytest

from harness import CHECKOUT
from harness.examples import blocks_of
from tilestep.cli._setup import host, stubs

RIGHT = """
    import asyncio
    import enum
    from typing import assert_type

    import numpy
    from godot import *
    from godot import abs as absolute
    from godot.bindings import Label as SameLabel

    class Mood(enum.Enum):
        CALM = 1

    @exposed(tool=True)
    class Sample(Node2D):
        hit = signal(damage=int, by=Node)
        speed = export(float, default=1, range=(0, 9, 0.5, "or_greater"))
        lives = export(default=3)
        mood = export(Mood)
        spot = export(Vector2, default=(1, 2))
        names = export(list[str], default=["a"])
        prices = export(dict[str, int])
        annotated: int = export(int)
        following = export("Sample")

        @export(int)  # type: ignore[prop-decorator]
        @property
        def health(self) -> int:
            return 1

        @health.setter
        def health(self, value: int) -> None: ...

        def on_hit(self, damage: int, by: Node) -> None: ...

        @rpc("any_peer", "call_local")
        def shout(self, text: str) -> int:
            return len(text)

        def _process(self, _delta: float) -> None:
            super()._process(_delta)

        def _get_configuration_warnings(self) -> list[str]:
            return []

        async def _ready(self) -> None:
            self.hit.connect(self.on_hit)
            self.renamed.connect(Callable(self.on_hit).bind(1, self))
            self.shout.rpc("all")
            self.shout.rpc_id(1, "one")
            self.shout.call_deferred("later")
            assert_type(self.shout("here"), int)
            assert_type(await start_task(asyncio.sleep(0, 1)), int)
            title = String("a/b_c.png").get_file().replace("_", " ").get_basename().capitalize()
            assert is_instance_of(title, TYPE_STRING) and title.split() == ["B", "C"]
            self.hit.connect(lambda damage, by: None, Object.CONNECT_ONE_SHOT)
            self.get_tree().process_frame.connect(lambda: self.hit.emit(3, self), 4)
            damage, by = await self.hit
            await self.get_tree().create_timer(0.01)
            tween = self.create_tween().set_trans(Tween.TransitionType.SINE)
            tween.tween_property(self, "position", Vector2(x=1, y=2), 0.01).set_delay(0)
            await tween
            await awaited(3)
            self.health += 1
            assert_type(self.health, int)
            assert_type(self.speed, float)
            assert_type(self.lives, int)
            assert_type(self.mood, Mood)
            assert_type(self.names, Array[str])
            assert_type(self.prices, Dictionary[str, int])
            assert_type(self.shout("a"), int)
            self.spot, self.names, self.position = (3, 4), ["b"], (1, 2)
            assert_type(self.spot, Vector2)
            self.position.x += 1
            self.modulate = "red"
            self.process_mode = Node.PROCESS_MODE_ALWAYS
            assert_type(self.position * 2 + 0.5 * Vector2.UP - (1, 1), Vector2)
            assert_type(-Vector2i(1, 2) * 2, Vector2i)
            assert_type(Vector2i(1, 2) * 0.5, Vector2)
            assert_type(self.transform * self.position, Vector2)
            assert_type(lerp(Vector2.ZERO, Vector2.ONE, 0.5), Vector2)
            assert_type(clamp(3, 0, 1), int)
            assert_type(absolute(-1.5), float)
            x, y = self.position
            assert_type(x, float)
            assert_type(Input.is_key_pressed(Key.SPACE), bool)
            assert_type(FileAccess.file_exists("res://a"), bool)
            assert_type(KEY_MASK_CTRL | KeyModifierMask.KEY_MASK_ALT, KeyModifierMask)
            line = Line2D.new()
            line.points = [(0, 0), Vector2(1, 1)]
            line.points = numpy.zeros((3, 2))
            line.width = numpy.float32(2)
            assert_type(line.points[0], Vector2)
            self.add_child(line)
            line.name = "Line"
            same: Line2D = self.get_node("Line")
            self.get_node("Line").width = 3
            assert_type(self.child("Line", Line2D), Line2D)
            self.call("on_hit", 1, self)
            assert_type(Array([1, 2]).pop(), int)
            assert_type(max(1, 2), int)
            assert bytes(PackedByteArray(b"ab")) == b"ab" and SameLabel is Label
            print("the sample has ended")

    class Rigged(Node):
        arm = onready(Sprite2D, "Arm")
        size = onready(lambda self: 3)
        look = export(Texture2D)

        def _ready(self) -> None:
            from godot.globals import Music

            Music.play(load("res://a.ogg"))
            assert_type(self.arm, Sprite2D)
            assert_type(self.size, int)
            self.look.get_size()
            self.look = None
"""

WRONG = {
    "self.add_child(3)": "arg-type",
    "self.add_child(None)": "arg-type",
    "self.add_child()": "call-arg",
    "self.positon": "attr-defined",
    "self.position = 'left'": "assignment",
    "self.position = (1, 2, 3)": "assignment",
    "self.position + Vector3()": "operator",
    "Vector2('a', 'b')": "call-overload",
    "self.speed = 'fast'": "assignment",
    "self.hit.emitt()": "attr-defined",
    "self.hit.connect(3)": "arg-type",
    "self.arm.play()": "attr-defined",
    "self.child('Arm', Sprite2D).text": "attr-defined",
    "self.get_tree().quit('now')": "arg-type",
    "self.get_viewport().nothing()": "union-attr",
    "self.get_node_or_null('a').queue_free()": "union-attr",
    "Key.SPACEBAR": "attr-defined",
    "OS.execute('ls', '-l')": "arg-type",
    "self.get_children().append(3)": "arg-type",
    "rpc('anyone')": "call-overload",
    "await self": "misc",
}
AROUND_WRONG = """\
from godot import *
class Wrong(Node2D):
    speed = export(float)
    hit = signal()
    arm = onready(Sprite2D)
    def _process(self, delta: str) -> None: ...
    async def _ready(self) -> None:
"""


def modules_imported_by(script):
    """Those of the reader's own package, as the script's page shows them."""
    shown = {block.path: block.text for block in blocks_of(script.page)}
    paths = [f"game/{it}.py" for it in re.findall(r"^from game\.(\w+) import", script.text, re.M)]
    return {"game/__init__.py": "", **{path: shown[f"python/{path}"] for path in paths}}


@pytest.fixture(scope="module")
def faults(launcher, tmp_path_factory):
    """mypy's faults in each file, from one run: its name, then line, message and code."""
    assert launcher.engine
    folder = tmp_path_factory.mktemp("checked")
    files = {
        "right.py": textwrap.dedent(RIGHT),
        "wrong.py": AROUND_WRONG + "".join(f"        {line}\n" for line in WRONG),
    }
    for page in [
        CHECKOUT / "README.md",
        *CHECKOUT.glob("docs/*.md"),
        *CHECKOUT.glob("docs/guides/*.md"),
    ]:
        for block in blocks_of(page):
            if block.is_script:
                files[f"manual_{page.stem.replace('-', '_')}_{block.line}.py"] = block.text
                files |= modules_imported_by(block)
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    command = [sys.executable, "-m", "mypy", "--strict", "--allow-untyped-defs", *files]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=240)
    assert done.returncode == 1 and not done.stderr, done.stdout + done.stderr
    found = {name: [] for name in files}
    for name, *fault in re.findall(r"^(\S+):(\d+): error: (.*) \[([\w-]+)\]$", done.stdout, re.M):
        found[name].append(fault)
    return found


def test_what_the_run_time_takes_is_accepted(faults, make_project):
    assert faults["right.py"] == []
    scene = """
        [gd_scene format=3]
        [ext_resource type="Script" path="res://sample.py" id="1"]
        [node name="Sample" type="Node2D"]
        script = ExtResource("1")
    """
    run = make_project({"sample.py": RIGHT, "main.tscn": scene}).run(frames=30)
    assert "the sample has ended" in run.log


def test_the_scripts_of_the_manual_are_accepted(faults):
    of_manual = {
        name: found for name, found in faults.items() if name.startswith(("manual_", "game/"))
    }
    assert sum(name.startswith("manual_") for name in of_manual) > 2
    assert not (wrong := {name: found for name, found in of_manual.items() if found}), str(wrong)


def test_each_mistake_is_refused_at_its_line(faults):
    first = AROUND_WRONG.count("\n") + 1
    expected = {6: "override", **dict(enumerate(WRONG.values(), first))}
    assert {int(line): code for line, _, code in faults["wrong.py"]} == expected


def test_a_second_set_up_leaves_the_stubs_alone(launcher, capsys):
    engine = launcher.engine
    capsys.readouterr()
    (file,) = CHECKOUT.glob(f".venv/{host.VENV_PACKAGES}/godot-stubs/__init__.pyi")
    before = file.stat().st_mtime_ns
    stubs.write_if_stale(CHECKOUT / ".venv", engine)
    assert (capsys.readouterr().err, file.stat().st_mtime_ns) == ("", before)
    assert "Adds a child `node`." in file.read_text(encoding="utf-8")
