"""The two routes to a build, how a player starts one, and a game that reports on itself."""

import hashlib
import json
import os
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from harness.log import problems_in

TILESTEP = Path(sys.executable).with_name("tilestep")
SCENE = """
    [gd_scene format=3]
    [ext_resource type="Script" path="res://main.py" id="1"]
    [node name="Main" type="Node"]
    script = ExtResource("1")
"""
PRESET = """
    [preset.0]
    name="{name}"
    platform="{platform}"
    runnable=true
    export_filter="all_resources"
    include_filter=""
    exclude_filter=""
    [preset.0.options]
    binary_format/embed_pck=false
"""
PLAIN_SCRIPT = """
    import json

    from godot import Node, exposed

    @exposed
    class Main(Node):
        def _ready(self):
            print("report", json.dumps({"edition": 1}))
            self.get_tree().quit()
"""
PLAIN_GAME = {
    "main.tscn": SCENE,
    "main.py": PLAIN_SCRIPT,
    "export_presets.cfg": PRESET.format(name="Linux", platform="Linux"),
}
FULL_GAME = {
    "main.tscn": SCENE,
    "main.py": """
        import asyncio
        import importlib.util
        import json
        import os
        import pyexpat
        import sqlite3
        import ssl
        import sys
        import urllib.request
        from datetime import datetime
        from pathlib import Path
        from xml.etree import ElementTree
        from zoneinfo import ZoneInfo

        import numpy
        from numpy import *  # reaches parts of numpy that nothing else imports
        import yaml
        from godot import OS, FileAccess, Node, exposed

        from rules import prize
        from tilestep import PathMap, load_plans

        if witness := os.environ.get("WITNESS"):
            Path(witness).touch()

        @exposed
        class Main(Node):
            async def _ready(self):
                try:
                    print("report", json.dumps(await self.report()))
                finally:
                    self.get_tree().quit()

            async def report(self):
                await self.get_tree().process_frame
                matrix = numpy.array([[1.0, 2.0], [3.0, 4.0]])
                database = sqlite3.connect(":memory:")
                answer = database.execute("select 6 * 7").fetchone()[0]
                database.close()
                saved = FileAccess.open("user://save.txt", FileAccess.WRITE)
                saved.store_string("floor 3")
                saved.close()
                packed = ["tests/test_rules.py", "rules/__pycache__/old.cpython-311.pyc"]
                tools = ["pytest", "mypy", "pip", "hypothesis", "tilestep.cli", "tkinter", "test"]
                archived = ["tilestep.paths", "yaml.reader", "xml.etree", "xml.etree.ElementTree"]
                maps = Path("/proc/self/maps")
                mapped = maps.read_text("utf-8").splitlines() if os.name == "posix" else []
                trusted = ssl.create_default_context().cert_store_stats()["x509_ca"]
                summer = datetime(2024, 7, 1, tzinfo=ZoneInfo("Europe/Paris"))
                try:
                    with urllib.request.urlopen(os.environ["PAGE"]) as response:
                        page = response.read().decode()
                except (KeyError, OSError) as error:
                    page = repr(error)
                return {
                    "page": page,
                    "works": {
                        "relative import": prize(),
                        "plans": list(load_plans("res://data/plans.yaml")),
                        "route": PathMap(3, 1).find((0, 0), (2, 0)).cells,
                        "level": FileAccess.get_file_as_string("res://data/first.sok"),
                        "numpy": [(matrix @ matrix).tolist(), round(numpy.linalg.det(matrix))],
                        "yaml": yaml.load("[1, två]", yaml.CSafeLoader),
                        "ssl": trusted > 100,
                        "zone": summer.isoformat(),
                        "xml": ElementTree.fromstring("<a>två</a>").text,
                        "codecs": b"\\x80".decode("cp1252") + b"\\x80".decode("cp437"),
                        "sqlite": answer,
                        "asyncio": await asyncio.gather(
                            asyncio.sleep(0, "slept"), asyncio.to_thread(str.upper, "thread")
                        ),
                        "user": FileAccess.get_file_as_string("user://save.txt"),
                    },
                    "debug": OS.is_debug_build(),
                    "strays": [name for name in packed if FileAccess.file_exists(f"res://{name}")]
                    + [name for name in tools if importlib.util.find_spec(name)],
                    "expat": pyexpat.version_info,
                    "python": sys.version,
                    "path": sys.path,
                    "files": [sys.modules[name].__file__ for name in archived],
                    "libraries": sorted({m[m.index("/") :] for m in mapped if ".so" in m}),
                }
    """,
    "rules/__init__.py": "from .loot.chest import prize\n",
    "rules/names.py": "KEY = 'a brass key'\n",
    "rules/loot/__init__.py": "",
    "rules/loot/chest.py": "from ..names import KEY\n\ndef prize():\n    return KEY\n",
    "rules/__pycache__/old.cpython-311.pyc": b"stale",
    "data/plans.yaml": "plans:\n  patrol:\n    steps:\n      - right: 2\n",
    "data/first.sok": "#@$.#\n",
    "tests/test_rules.py": "import pytest\n",
}
WORKS = {
    "relative import": "a brass key",
    "route": [[1, 0], [2, 0]],
    "plans": ["patrol"],
    "level": "#@$.#\n",
    "numpy": [[[7, 10], [15, 22]], -2],
    "yaml": [1, "två"],
    "ssl": True,
    "zone": "2024-07-01T00:00:00+02:00",
    "xml": "två",
    "codecs": "€Ç",
    "sqlite": 42,
    "asyncio": ["slept", "THREAD"],
    "user": "floor 3",
}


@dataclass(frozen=True)
class Build:
    """What a successful `tilestep export` made and printed."""

    executable: Path
    stdout: str
    stderr: str

    @property
    def folder(self):
        return self.executable.parent


def environment(home, **variables):
    """The environment of a user whose settings and export templates are in `home`."""
    own = {name: value for name, value in os.environ.items() if name != "TILESTEP_PROJECT"}
    folders = {"XDG_CONFIG_HOME": str(home / "config"), "XDG_DATA_HOME": str(home / "data")}
    return own | folders | variables


def try_export(root, *arguments, home, **variables):
    """Run `tilestep export` in the project `root`."""
    return subprocess.run(
        [TILESTEP, "export", *arguments],
        cwd=root,
        env=environment(home, **variables),
        capture_output=True,
        text=True,
        timeout=240,
    )


def export(root, *arguments, home, **variables):
    """The same, which must succeed with a clean log."""
    done = try_export(root, *arguments, home=home, **variables)
    assert (done.returncode, problems_in(done.stderr)) == (0, []), done.stderr
    return Build(Path(done.stdout.splitlines()[-1]), done.stdout, done.stderr)


def export_as_the_dialog_does(project, executable, *, preset="Linux", debug=False, **options):
    """Call the engine's own export, which is what the dialog's button calls."""
    executable.parent.mkdir(exist_ok=True)
    mode = "--export-debug" if debug else "--export-release"
    return project.run(mode, preset, executable, fps=None, timeout=240, **options)


def play(executable, home, **variables):
    """Start a build from another folder with nothing on the PATH, and return its report."""
    done = subprocess.run(
        [executable, "--headless", "--quit-after", "6000"],
        cwd=home,
        env={"HOME": str(home), "PATH": "", "GODOT_SILENCE_ROOT_WARNING": "1", **variables},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=60,
    )
    return report_of(done)


def problems_with_containers(log):
    """The problems of a release build that has Containers, less the engine's own fault there.

    Debian's release template fails to match the callables that a Container connects to each child.
    It does so in a project that has only GDScript too.
    """
    own = r"nonexistent connection.*'(size_flags|minimum_size|visibility)_changed', callable: ''"
    return [problem for problem in problems_in(log) if not re.search(own, problem)]


def report_of(done):
    assert (done.returncode, problems_in(done.stdout)) == (0, []), done.stdout
    reports = [line for line in done.stdout.splitlines() if line.startswith("report ")]
    assert len(reports) == 1, done.stdout
    return json.loads(reports[0].removeprefix("report "))


def files_in(folder):
    return sorted(path for path in folder.rglob("*") if path.is_file())


def contents(folder):
    """Each file's digest and whether it is executable, by its path in `folder`."""
    return {
        file.relative_to(folder).as_posix(): (
            hashlib.sha1(file.read_bytes()).hexdigest(),
            os.access(file, os.X_OK),
        )
        for file in files_in(folder)
    }
