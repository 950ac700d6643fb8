"""What goes into a build, and what makes an export fail. One engine surveys each project."""

import json
import re
import textwrap

import pytest

from harness import CHECKOUT
from tilestep.cli._export.__main__ import describe
from tilestep.cli._export.platforms import PLATFORMS

DRIVER = """
    import json, os, sys
    from godot import SceneTree, exposed

    @exposed
    class Driver(SceneTree):
        def _initialize(self):
            sys.path.insert(0, os.environ["SITE"])
            with open(os.environ["SITE"] + "/paths") as paths:
                sys.path += paths.read().split()
            from godot._export.builder import Description
            from godot._export.survey import survey
            found = survey(Description(**json.loads(os.environ["DESCRIPTION"])))
            print("SURVEY", json.dumps({
                "extra": [path[6:] for path in found.extra_files],
                "left_out": [path[6:] for path in found.left_out],
                "distributions": [each.name for each in found.distributions],
                "folders": {name: str(path) for name, path in found.folders.items()},
                "absent": found.absent,
                "imports": found.imports,
                "standard": list(found.stdlib_mentioned),
                "faults": {f"{f.path[6:]}:{f.line}": f.message for f in found.faults},
            }))
"""
NEVER_RUN = "raise SystemExit('a survey ran this')\n"


def distribution(name, files, *requires, editable=None):
    info = f"{name.replace('-', '_')}-1.0.dist-info"
    head = [f"Name: {name}", "Version: 1.0", *(f"Requires-Dist: {each}" for each in requires)]
    files = {**files, f"{info}/METADATA": "\n".join(["Metadata-Version: 2.1", *head, ""])}
    if editable:
        origin = {"url": editable.as_uri(), "dir_info": {"editable": True}}
        files[f"{info}/direct_url.json"] = json.dumps(origin)
    return {**files, f"{info}/RECORD": "".join(f"{path},,\n" for path in files)}


def package(name, *requires):
    return distribution(name, {f"{name}/__init__.py": NEVER_RUN}, *requires)


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def scene(reference):
    return f'[gd_scene format=3]\n\n[ext_resource type="Script" {reference} id="1"]\n'


@pytest.fixture
def survey(make_project, tmp_path_factory):
    def run(files, installed=None, paths=(), before=None, platform="linux"):
        site = tmp_path_factory.mktemp("site")
        write(site, {"paths": "\n".join(map(str, paths)), **(installed or {})})
        project = make_project({**files, "hidden/.gdignore": "", "hidden/driver.py": DRIVER})
        if before:
            before(project)
        described = describe(project.path, PLATFORMS[platform]("x86_64"))
        env = {"SITE": str(site), "DESCRIPTION": json.dumps(described)}
        log = project.run("--script", "res://hidden/driver.py", frames=1, env=env).log
        return json.loads(re.search(r"^SURVEY (.*)", log, re.MULTILINE)[1])

    return run


def assert_faults(found, expected):
    assert sorted(found["faults"]) == sorted(expected)
    for place, words in expected.items():
        assert words in found["faults"][place]


def test_scripts_and_data_go_in_and_the_rest_stays_out(survey):
    data = ["a.yaml", "levels/1.map", "levels/b.TMX", "levels/c.txt", "d.json", "e.replay"]
    data += ["é ü/no_suffix", "story/intro.md", "items/tools/axe.yml", "build/menu.txt", "l.csv"]
    data += ["game.py", "python/rules/__init__.py", "python/rules/contest_1.py"]
    out = ["tests/a.py", "python/rules/tests/b.yaml", "test_a.py", "python/conftest.py", "run.py"]
    out += ["tools/c.py", "setup.py", "README.md", "docs/a.txt", "uv.lock", "pyproject.toml"]
    out += ["export_presets.cfg", "out/python/os.py", "hero.aseprite"]
    out += ["venv/pyvenv.cfg", "venv/lib/x.py", "old.x86_64", "old.pck", "a.yaml~", "Tests/c.gd"]
    neither = [".env", ".git/x.py", "raw/.gdignore", "raw/a.yaml", "__pycache__/a.pyc", "a.py.uid"]
    neither += ["art.png", "art.png.import", "room.tscn", "a.gd", "b/project.godot", "b/b.py"]
    neither += ["out/libgodot_python.so"]
    files = dict.fromkeys(data + out + neither, "")
    found = survey(
        {**files, "game.py": NEVER_RUN, "l.csv.import": 'importer="csv_translation"'},
        before=lambda project: (project.path / "levels/loop").symlink_to(project.path),
    )

    assert found["extra"] == sorted(data)
    left_out = {path for path in found["left_out"] if not path.startswith("addons/")}
    assert left_out == set(out)
    assert {"addons/godot_python/missing_python.gd", "addons/tilestep/grid_layer.py"} <= set(
        found["left_out"]
    )
    assert "addons/godot_python/godot_python.gdextension" not in found["left_out"]
    assert (found["distributions"], found["folders"], found["faults"]) == ([], {}, {})


def test_the_project_overrides_the_rules(survey):
    settings = """\ufeff[tool.godot_python]
        include = ["tools/**/*.py", "res://raw/", "README.md", "art/hero.png"]
        exclude = ["*.draft", "/notes", "raw/secret.*"]
    """.replace("\n", "\r\n")
    shipped = ["README.md", "art/hero.png", "levels/notes/a.txt", "raw/a/b.yaml", "tools/a.py"]
    out = ["tools/b.txt", "levels/1.draft", "notes/a.txt", "raw/secret.txt"]
    others = ["raw/.gdignore", "raw/.env", "art/hero.png.import"]
    found = survey({**dict.fromkeys(shipped + out + others, ""), "pyproject.toml": settings})

    assert (found["extra"], found["faults"]) == (shipped, {})
    assert set(out) <= set(found["left_out"])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[project]\nname = \n", {2: "Invalid value"}),
        (b"# ok\n# caf\xe9\n", {2: "not UTF-8"}),
        ("[tool]\ngodot_python = 3\n[tool.godot-python]\n", {2: "a table", 3: "name this table"}),
        (
            """\
            [tool.other]
            exclude = 1
            [tool.godot_python]
            # exclude = []
            exclude = "a"
            includes = []
            include = [
                "../x",
                "levls/*",
                "[z-a]",
            ]
            [project]
            dependencies = [
                "absent>=1",
                "elsewhere; sys_platform == 'win32'",
                "two words",
                "a; python_version >",
            ]
            """,
            {5: "list of strings", 6: 'did you mean "include"', 8: "inside the project"}
            | {9: "matches no file", 10: "not a pattern", 14: '"absent" is not installed'}
            | {16: "not a requirement", 17: "not a requirement"},
        ),
    ],
    ids=["syntax", "encoding", "tables", "entries"],
)
def test_a_mistake_in_the_pyproject_has_its_line(survey, text, expected):
    found = survey({"pyproject.toml": text})
    assert_faults(found, {f"pyproject.toml:{line}": words for line, words in expected.items()})


def test_packages_come_with_all_that_they_require(survey, tmp_path):
    checkout, loose = tmp_path / "my checkout", tmp_path / "loose"
    write(checkout, {"src/edited/__init__.py": "import sqlite3\n" + NEVER_RUN})
    write(loose, {"single.py": "import of_single\n" + NEVER_RUN})
    (tmp_path / "link").symlink_to(checkout)
    plain = ["base", "colour", "optional", "by_name", "of_edited", "of_single", "fallback"]
    unused = ["dev", "typed", "windows", "unasked", "of_main", "of_tests"]
    installed = {
        **{path: text for name in plain + unused for path, text in package(name).items()},
        **package(
            "declared",
            "Base (>=1)",
            "colour; extra == 'fancy-looks'",
            "unasked; extra == 'other'",
            "windows; os_name == 'nt'",
            "declared[fancy_looks]",
        ),
        **distribution("ns-one", {"ns/one/__init__.py": "import os, lzma as z\n"}),
        **distribution("ns-two", {"ns/two.py": "import bz2\n"}),
        **distribution("Other-Name", {"module.py": "from xml.dom import minidom\n"}),
        **distribution("edited", {}, "of_edited", editable=checkout),
    }
    files = {
        "pyproject.toml": """
            [project]
            dependencies = ["declared", "tilestep[dev] @ file:///somewhere"]
            optional-dependencies.dev = ["dev"]
        """,
        "tests/test_a.py": "import of_tests",
        "game.py": """
            import importlib, typing, module, edited, single
            from ns import one
            try:
                import optional, absent
            except ImportError:
                import fallback
            if typing.TYPE_CHECKING:
                import typed
            def later():
                importlib.import_module("by_name"), importlib.import_module("csv")
            if __name__ == "__main__":
                import of_main
        """,
    }
    found = survey(files, installed, [tmp_path / "link/src", loose])

    assert found["faults"] == {}
    assert set(found["distributions"]) == {*plain, "declared", "ns-one", "Other-Name"}
    assert found["folders"] == {
        "edited": str(tmp_path / "link/src/edited"),
        "single": str(loose / "single.py"),
    }
    assert set(found["standard"]) == {"importlib", "typing", "csv", "os", "lzma", "xml", "sqlite3"}


def test_every_fault_is_found_at_once(survey):
    broken = {
        "import absent": '"absent" is not installed',
        "import tkinter.ttk": 'standard module "tkinter"',
        "import winreg": 'no build for Linux has the standard module "winreg"',
        "import xml.nothing": 'no module "xml.nothing"',
        "from tools import maps": "it is a tool",
        "from rules import test_walls": "it is a test",
        "import rules.nothing": 'no module "rules.nothing"',
        "from rules import nothing": 'no module "rules.nothing"',
        "import rules.walls.deeper": 'no module "rules.walls.deeper"',
        "import hidden.driver": ".gdignore",
        "import tilestep.cli": "tilestep.cli",
        "from tilestep import cli": "tilestep.cli",
        "import tilestep.nothing": 'no module "tilestep.nothing"',
        "from . import sibling": "above the top package",
        "def later(): import absent": '"absent" is not installed',
        "importlib.import_module('absent')": '"absent" is not installed',
        "import needy": '"needy" requires "gone"',
        "from ns import three": '"ns.three" is not installed',
    }
    sound = """
        import os.path, importlib, contextlib, godot.bindings, res.python.rules.walls
        from rules import walls, LIMIT
        from python.rules import walls
        from rules.walls import *
        if os.name == "nt":
            import winreg
        with contextlib.suppress(ImportError):
            import absent
        try:
            import tkinter
        except (OSError, ModuleNotFoundError):
            pass
        pattern = "\\d"
    """
    files = {
        "game.py": "\n".join(broken),
        "sound.py": b"\xef\xbb\xbf" + textwrap.dedent(sound).replace("\n", "\r\n").encode(),
        "wrong_guard.py": "try:\n    import absent\nexcept KeyError:\n    pass\n",
        "syntax.py": "x = 1\ndef f(:\n",
        "late.py": "x = 1\n\nawait x\n",
        "latin.py": b"\n# caf\xe9\n",
        "deep.py": "x = " + "-" * 100_000 + "1",
        "python/rules/__init__.py": "LIMIT = 1\nfrom . import walls\nfrom . import lost\n",
        "python/rules/walls.py": "from .floors import x\n",
        "python/rules/test_walls.py": "not python at all (",
        "tools/maps.py": "",
        "tools/axe.gd": "",
        "farm.tscn": scene('path="res://tools/axe.gd"'),
        "farm.gd": '# preload("res://tools/axe.gd")\nconst A = preload("res://tools/axe.gd")\n',
    }
    found = survey(files, {**package("needy", "gone"), **distribution("ns-two", {"ns/two.py": ""})})

    expected = {f"game.py:{line}": words for line, words in enumerate(broken.values(), 1)}
    expected |= {
        "wrong_guard.py:2": "not installed",
        "syntax.py:2": "syntax",
        "late.py:3": "outside function",
        "latin.py:2": "not UTF-8",
        "deep.py:1": "cannot compile",
        "python/rules/__init__.py:3": 'no module "rules.lost"',
        "python/rules/walls.py:1": 'no module "rules.floors"',
        "farm.tscn:3": '"include"',
        "farm.gd:2": "it is a tool",
    }
    assert_faults(found, expected)


def test_conditions_and_standard_modules_are_those_of_the_platform(survey):
    installed = {
        **package("paint", "console>=0.4; os_name == 'nt'", "Old_Kind (>dev); os_name == 'nt'"),
        **package("old_kind", "terminal; os_name == 'posix'"),
        **package("terminal"),
        **package("fast_loop"),
    }
    files = {
        "pyproject.toml": """
            [project]
            dependencies = ["paint", "fast_loop; os_name != 'nt'", "tray<2; os_name == 'nt'"]
        """,
        "sound.py": """
            import asyncio, sys, tray, winreg
            from paint import brush
            if sys.platform == "linux":
                import fast_loop, fcntl
            asyncio.open_connection("host", 443, ssl=True)
        """,
        "unix.py": "import fcntl\nimport fast_loop\n",
    }
    found = survey(files, installed, platform="windows")

    assert (found["distributions"], found["absent"]) == (
        ["old_kind", "paint"],
        ["console>=0.4", "tray<2"],
    )
    assert found["imports"] == ["asyncio", "paint brush", "sys", "tray", "winreg"]
    assert "ssl" in found["standard"]
    lacking = 'no build for Windows has the standard module "fcntl"'
    assert_faults(found, {"unix.py:1": lacking, "unix.py:2": 'keeps "fast-loop" out of a build'})


def by_uid(project):
    uid = (project.path / "addons/tilestep/grid_layer.py.uid").read_text().strip()
    project.write({"a.tscn": scene(f'uid="{uid}" path="res://moved.py"')})


def in_a_binary_scene(project):
    saver = """
        extends SceneTree
        func _initialize():
            var holder = Resource.new()
            holder.set_meta("script_of_layer", load("res://addons/tilestep/grid_layer.py"))
            ResourceSaver.save(holder, "res://a.res", ResourceSaver.FLAG_COMPRESS)
    """
    project.write({"hidden/save.gd": saver})
    project.run("--script", "res://hidden/save.gd", frames=1)


@pytest.mark.parametrize(
    ("files", "before"),
    [
        ({"a.py": "from tilestep.grid import FaceDirection"}, None),
        ({"a.tscn": scene('path="res://addons/tilestep/grid_layer.py"')}, None),
        ({"a.gd": "extends Node\nvar world = GridWorld.new()"}, None),
        ({"a.py": "from godot import load\nload('res://addons/tilestep/grid_level.py')"}, None),
        ({}, by_uid),
        ({}, in_a_binary_scene),
    ],
    ids=["import", "path", "class name", "loaded", "uid", "binary"],
)
def test_the_kit_goes_in_when_the_game_uses_it(survey, files, before):
    found = survey(files, before=before)

    needed = {"numpy", "PyYAML"}
    # Python has Zstandard itself from 3.14 on.
    assert (set(found["distributions"]) - {"backports.zstd"}, found["faults"]) == (needed, {})
    assert list(found["folders"]) == ["tilestep"]
    assert "addons/tilestep/grid_layer.py" in found["extra"]


def test_a_namesake_or_a_test_does_not_bring_in_the_kit(survey):
    files = {
        "a.py": "class GridWorld:\n    'Not the GridLayer of the kit.'",
        "a.gd": "# Like a GridLayer.\nclass_name MyGridLayer",
        "tests/test_a.py": "import tilestep",
    }
    found = survey(files)
    assert (found["distributions"], found["folders"], found["extra"]) == ([], {}, ["a.py"])


def test_the_kit_from_a_wheel_is_a_folder_without_its_dev_tools(survey):
    installed = {**package("tilestep", "base", "dev; extra == 'dev'"), **package("base")}
    for module in (CHECKOUT / "python").glob("tilestep/nodes/**/*.py"):  # for the addon to import
        installed[module.relative_to(CHECKOUT / "python")] = NEVER_RUN
    files = {
        "a.py": "import tilestep",
        "pyproject.toml": 'project.dependencies = ["tilestep[dev]"]',
    }
    found = survey(files, {**installed, **package("dev")})

    assert (found["distributions"], found["faults"]) == (["base"], {})
    assert re.search(r"/site\d+/tilestep$", found["folders"]["tilestep"])
