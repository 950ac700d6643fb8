"""What Python adds to a game on the web: see docs/performance.md.

It needs what the browser tests need (docs/testing.md), and has no rows without a web runtime.
"""

import gzip
import json
import shutil
import tempfile
from pathlib import Path

import numpy as np

from harness import CHECKOUT, browser
from harness.bench import Row
from tilestep.cli._setup import SetupError, announce
from tilestep.cli._web import runtime

ROUNDS = 3
FRAMES = 3600
SCRIPT = """
{imports}
from godot import Node, exposed

@exposed
class Main(Node):
    def _ready(self):
        print("READY")
"""
PEER_SCRIPT = 'extends Node\nfunc _ready():\n\tprint("READY")\n'
WAIT_FOR_FRAMES = "async (count) => { while (count--) await new Promise(requestAnimationFrame) }"


def with_python(make_project, imports):
    script = SCRIPT.format(imports=imports)
    project = make_project({"main.tscn": browser.scene_of("main.py"), "main.py": script})
    return browser.exported(project.path, project.path / "build")


def without_python(make_project, like):
    """The same scene in GDScript, in a project that has no addon."""
    project = make_project({"main.tscn": browser.scene_of("main.gd"), "main.gd": PEER_SCRIPT})
    shutil.rmtree(project.path / "addons")
    shutil.rmtree(project.path / ".godot")
    presets = (like.parent / "export_presets.cfg").read_text("utf-8")
    template = f'custom_template/release="{browser.template()}"\n'
    project.write({"export_presets.cfg": presets + template, "build/.gdignore": ""})
    project.run("--export-release", "Web", project.path / "build" / "index.html", fps=None)
    return project.path / "build"


def megabytes(build):
    """Of what a player downloads and the peer may not have. The engine's files are the same."""
    files = (build / name for name in ("index.html", "index.pck", "libgodot_python.wasm"))
    return sum(len(gzip.compress(file.read_bytes())) for file in files if file.exists()) / 1e6


def seconds_to_start(build):
    """The processor time of the page's main thread, in a browser that has nothing cached."""
    with browser.playing(build) as game:
        game.open("--quit-after", 1)
        tools = game.page.context.new_cdp_session(game.page)
        tools.send("Performance.enable")
        game.wait_for("READY")
        metrics = tools.send("Performance.getMetrics")["metrics"]
    return next(each["value"] for each in metrics if each["name"] == "ThreadTime")


def frames_of_the_playthrough(build):
    """The processor time of each frame, in milliseconds. The engine does one in each callback."""
    with browser.playing(build, paced=False) as game:
        pace = ("--disable-render-loop", "--fixed-fps", 60)
        game.open(*pace, "--", "--watch", "res://data/playthrough.replay")
        game.wait_for("Build configuration")
        game.page.context.browser.start_tracing(page=game.page, categories=["devtools.timeline"])
        game.page.evaluate(WAIT_FOR_FRAMES, FRAMES)
        events = json.loads(game.page.context.browser.stop_tracing())["traceEvents"]
        if game.problems:
            raise RuntimeError(game.problems)
    callbacks = [each for each in events if each["name"] == "FunctionCall" and "tdur" in each]
    frames = (it for it in callbacks if "runner" in it["args"]["data"]["functionName"].lower())
    return [it["tdur"] / 1000 for it in frames]


def measure(make_project):
    try:
        runtime.find()
    except SetupError as error:
        announce(f"the web is not measured. {error}")
        return
    plain = with_python(make_project, "")
    kit = with_python(make_project, "import numpy, tilestep.nodes")
    peer = without_python(make_project, like=plain)
    for name, build, budget in (("", plain, 5), (", with the kit and numpy", kit, 9)):
        added = megabytes(build) - megabytes(peer)
        yield Row(f"what Python adds to a web download, gzipped{name}", added, budget, "MB", 1)
    added = [seconds_to_start(kit) - seconds_to_start(peer) for _ in range(ROUNDS)]
    yield Row("what Python adds to the start in Chromium, with the kit", added, 3, "s", 1)
    with tempfile.TemporaryDirectory() as folder:
        frames = frames_of_the_playthrough(browser.exported(CHECKOUT, Path(folder)))
    yield Row(
        "a frame of the game in Chromium, median", np.median(frames), 3, "ms", 1, headless=True
    )
