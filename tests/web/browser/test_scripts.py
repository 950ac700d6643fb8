"""What a script meets only in a browser."""

import json

import pytest

from harness import browser

SCRIPT = """
import asyncio, json, os, socket, subprocess, threading
from pathlib import Path

import iniconfig
from godot import OS, Node, ProjectSettings, exposed


@exposed
class Main(Node):
    async def _ready(self):
        await self.get_tree().process_frame
        print("ANSWER", json.dumps(await getattr(self, OS.get_cmdline_user_args()[0])()))

    async def read(self):
        with open("data/höhle.ini", encoding="utf-8") as file:
            return iniconfig.IniConfig("", file.read())["cave"]["name"]

    async def count_visits(self):
        folder = Path(ProjectSettings.globalize_path("user://"))
        seen = sorted(file.name + file.read_text() for file in folder.glob("*.visit"))
        (folder / "draft").write_text("!")
        os.replace(folder / "draft", folder / f"{len(seen)}.visit")
        await asyncio.sleep(2)
        return seen

    async def try_what_is_lacking(self):
        errors = []
        for attempt in (
            lambda: threading.Thread(target=print).start(),
            lambda: asyncio.to_thread(print),
            lambda: socket.socket(),
            lambda: socket.create_connection(("127.0.0.1", 9)),
            lambda: subprocess.run("ls"),
        ):
            try:
                await attempt()
            except (RuntimeError, OSError) as error:
                errors.append(str(error))
        return errors

    def divide(self):
        return 1 / 0

    def nest(self):
        self.call("nest")

    async def go_wrong(self):
        self.call("divide")
        self.call("nest")
        try:
            json.loads("[" * 100_000)
        except RecursionError:
            return "goes on"
"""


@pytest.fixture(scope="module")
def game(make_project, tmp_path_factory):
    files = {"main.py": SCRIPT, "data/höhle.ini": "[cave]\nname = Glühwurm\n"}
    project = make_project({"main.tscn": browser.scene_of("main.py"), **files})
    with browser.playing(browser.exported(project.path, tmp_path_factory.mktemp("web"))) as game:
        yield game


def answer(game, method):
    game.open("--disable-render-loop", "--", method)
    return json.loads(game.wait_for("ANSWER"))


def test_a_pure_python_package_reads_a_data_file(game):
    assert (answer(game, "read"), game.problems) == ("Glühwurm", [])


def test_files_that_python_writes_last_through_a_reload(game):
    assert [answer(game, "count_visits") for _ in range(2)] == [[], ["0.visit!"]]


def test_what_a_browser_lacks_is_named(game):
    errors = answer(game, "try_what_is_lacking")
    wanted = ["no threads", "no threads", "no sockets", "no sockets", "not support processes"]
    assert all(words in error for words, error in zip(wanted, errors, strict=True))


def test_errors_reach_the_console_and_the_game_goes_on(game):
    assert answer(game, "go_wrong") == "goes on"
    division, nesting = game.problems
    assert "ZeroDivisionError" in division and "divide (res://main.py:" in division
    assert "RecursionError" in nesting


def test_the_progress_bar_counts_every_download(game):
    game.page.add_init_script(
        "new MutationObserver(() => window.bar = document.querySelector('progress') ?? window.bar)"
        ".observe(document, {childList: true, subtree: true})"
    )
    answer(game, "read")
    sizes = [
        file.stat().st_size for file in game.folder.glob("*") if file.suffix in (".wasm", ".pck")
    ]
    assert game.page.evaluate("[bar.value, bar.max]") == [sum(sizes)] * 2


def test_a_compiled_package_with_no_web_build_fails_the_export_by_name(make_project, tmp_path):
    project = make_project({"main.py": "import PIL"})
    done = browser.export(project.path, tmp_path / "web")
    assert done.returncode == 1 and "pillow" in done.stderr and not (tmp_path / "web").exists()
