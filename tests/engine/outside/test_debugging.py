"""A debugger attaches through debugpy as VS Code does, and a breakpoint stops the game."""

import json
import os
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

from harness.launcher import finish
from harness.log import problems_in
from tilestep.cli import main

TILESTEP = Path(sys.executable).with_name("tilestep")
SCENE = """
    [gd_scene format=3]
    [ext_resource type="Script" path="res://main.py" id="1"]
    [node name="Main" type="Node"]
    script = ExtResource("1")
"""
SCRIPT = """\
from godot import Node, exposed

@exposed
class Main(Node):
    def _enter_tree(self):
        word = "plain"
        print(word)

    async def _ready(self):
        await self.get_tree().process_frame
        word = "async"
        print(word)
        self.get_tree().quit()
"""


class Debugger:
    """As much of the Debug Adapter Protocol as stopping at a line takes."""

    def __init__(self, stream):
        self._stream, self._sent, self._unread = stream, 0, []

    def send(self, command, **arguments):
        self._sent += 1
        request = {"seq": self._sent, "type": "request", "command": command, "arguments": arguments}
        body = json.dumps(request).encode()
        self._stream.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self._stream.flush()

    def ask(self, command, **arguments):
        self.send(command, **arguments)
        return self.wait_for(request_seq=self._sent, success=True)

    def wait_for(self, **fields):
        while not (found := [each for each in self._unread if fields.items() <= each.items()]):
            length = int(self._stream.readline().partition(b":")[2])
            self._stream.readline()
            self._unread.append(json.loads(self._stream.read(length)))
        self._unread.remove(found[0])
        return found[0].get("body")


@pytest.fixture
def project(make_project):
    return make_project({"main.py": SCRIPT, "main.tscn": SCENE})


def test_a_breakpoint_stops_plain_and_async_callbacks(project, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    log = tmp_path / "game.log"
    env = {**os.environ, "TILESTEP_PROJECT": str(project.path), "GODOT_SILENCE_ROOT_WARNING": "1"}
    env |= {"XDG_CONFIG_HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path)}
    with log.open("wb") as output:
        command = [TILESTEP, "godot", "--headless", f"--debugpy={port}"]
        game = subprocess.Popen(command, env=env, stdout=output, stderr=output, process_group=0)
    try:
        deadline = time.monotonic() + 120
        while f"Waiting for a debugger on 127.0.0.1:{port}" not in log.read_text():
            assert game.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.05)
        with socket.create_connection(("127.0.0.1", port), 30) as link, link.makefile("rwb") as io:
            stops = list(run_to_breakpoints(Debugger(io), project.path / "main.py", [7, 12]))
            game.wait(30)
    finally:
        status = finish(game, 0)
    file = str(project.path / "main.py")
    assert stops == [(file, 7, "_enter_tree", "'plain'"), (file, 12, "_ready", "'async'")]
    assert (status, problems_in(log.read_text())) == (0, [])


def run_to_breakpoints(debugger, file, lines):
    debugger.ask("initialize", adapterID="debugpy", pathFormat="path", linesStartAt1=True)
    debugger.send("attach", name="Attach to the game")
    debugger.wait_for(event="initialized")
    places = [{"line": line} for line in lines]
    debugger.ask("setBreakpoints", source={"path": str(file)}, breakpoints=places)
    debugger.ask("configurationDone")
    for _ in lines:
        thread = debugger.wait_for(event="stopped")["threadId"]
        top = debugger.ask("stackTrace", threadId=thread)["stackFrames"][0]
        word = debugger.ask("evaluate", expression="word", frameId=top["id"])["result"]
        yield top["source"]["path"], top["line"], top["name"], word
        debugger.send("continue", threadId=thread)


def test_a_port_that_is_taken_is_reported_and_the_game_runs(project):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        run = project.run(f"--debugpy={port}", expect=[f"cannot listen on 127.0.0.1:{port}"])
    assert "async" in run.log


def test_what_is_not_a_port_is_reported(project):
    project.run("--", "--debugpy=eighty", expect=["'eighty' is not a port"])


def test_play_hands_the_port_to_the_engine(project, monkeypatch):
    monkeypatch.setenv("TILESTEP_PROJECT", str(project.path))
    monkeypatch.setattr("tilestep.cli._launch.host.has_display", lambda: True)
    monkeypatch.setattr("tilestep.cli._launch.host.become", sys.exit)
    for words, port in ((["--debug"], 5678), (["--debug", "6000"], 6000)):
        with pytest.raises(SystemExit) as started:
            main(["play", "res://main.tscn", *words])
        assert started.value.code[-2:] == ["res://main.tscn", f"--debugpy={port}"]
