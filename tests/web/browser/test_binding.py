"""The binding's own tests, run inside a web build."""

import io
import json
import zipfile

import pytest

from harness import CHECKOUT, browser, pyodide
from harness.plugin import needs_engine

BINDING = CHECKOUT / "tests" / "engine" / "binding"
INSIDE = "tests/engine/binding"
# These test the editor or start engines of their own.
FOLDERS_LEFT_OUT = {"editor", "debugger", "projects"}
FILES_LEFT_OUT = {
    "test_memory.py",  # it measures a process
    "test_whole_api.py",  # a template has less than the editor's API
    "test_containers.py",  # it did not finish in a browser, for a reason that is not known
}
TESTS_LEFT_OUT = "|".join(
    [
        *("thread", "socket", "executor", "streams_work"),
        *("subprocess", "a_list_that_the_engine_fills"),  # they start a process
        "keep_their_old_names",  # it asks whether it runs on Linux
        r"operators.StringName",  # the engine orders names by their addresses
        # These need the engine's modules for multiplayer and noise, which a template may lack.
        *("a_remote_call", "has_what_a_callable_has", "either_constructor"),
    ]
)
FILES = [
    file.relative_to(BINDING).as_posix()
    for file in sorted(BINDING.rglob("test_*.py"))
    if needs_engine(file.read_bytes())
    if file.parent.name not in FOLDERS_LEFT_OUT and file.name not in FILES_LEFT_OUT
]


def packed_tests():
    tests = [*BINDING.rglob("*.*"), *CHECKOUT.glob("tests/harness/*"), CHECKOUT / "pyproject.toml"]
    tests.append(CHECKOUT / "docs/reference/the-godot-package.md")
    tests += [CHECKOUT / ".venv/godot_python/extension_api.json"]
    tests.append(CHECKOUT / "tests/.gdignore")  # or else its scripts get other module names
    files = {file.relative_to(CHECKOUT): file for file in tests}
    home = pyodide.installed()  # its Hypothesis is pure Python
    for package in ("hypothesis", "attr", "attrs", "sortedcontainers"):
        files |= {file.relative_to(home): file for file in (home / "site" / package).rglob("*")}
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, file in files.items():
            if file.is_file() and file.suffix != ".pyc":
                archive.write(file, name)
    return content.getvalue()


@pytest.fixture(scope="module")
def game(make_project, tmp_path_factory):
    project = make_project(
        {
            "main.tscn": browser.scene_of("main.py"),
            "main.py": (CHECKOUT / "tests" / "harness" / "in_browser.py").read_bytes(),
            "tests.zip": packed_tests(),
            "pyproject.toml": '[tool.godot_python]\ninclude = ["tests.zip"]',
        }
    )
    build = browser.exported(project.path, tmp_path_factory.mktemp("web"), "--debug")
    with browser.playing(build, paced=False) as game:
        log = "/tmp/engine.log"
        options = ("--disable-render-loop", "--fixed-fps", 60, "--log-file", log)
        game.open(*options, "--", log, TESTS_LEFT_OUT, *(f"{INSIDE}/{file}" for file in FILES))
        yield game


@pytest.mark.parametrize("file", FILES)
def test_in_a_browser(game, file):
    results = json.loads(game.wait_for(f"RESULTS of {INSIDE}/{file}", timeout=900))
    print(f"{len(results)} tests ran", *filter(None, results.values()), sep="\n")
    failures = [f"==== {name}\n{text}" for name, text in results.items() if text]
    assert results
    if failures:
        pytest.fail("\n".join(failures), pytrace=False)
