"""The editor's end of the engine's debugging connection, on this machine."""

import socket
import struct
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

from harness import wire

HOST, MAIN_THREAD, SECONDS = "127.0.0.1", 1, 60
# The editor ends a game by killing it, which would leave its way of quitting untested.
_QUITTER = {
    "override.cfg": '[autoload]\nQuitter="res://quitter.gd"\n',
    "quitter.gd": """
        extends Node

        func _enter_tree():
            EngineDebugger.register_message_capture("harness", quit)

        func _exit_tree():
            EngineDebugger.unregister_message_capture("harness")

        func quit(_message, _data):
            get_tree().quit()
            return true
    """,
}


@contextmanager
def debugging(project, *arguments, **options):
    """Runs the project with a `Debugger`. The game is asked to quit when the block ends."""
    project.write(_QUITTER)
    with socket.create_server((HOST, 0)) as server, ThreadPoolExecutor(1) as pool:
        server.settimeout(SECONDS)
        address = f"tcp://{HOST}:{server.getsockname()[1]}"
        run = pool.submit(project.run, "--remote-debug", address, *arguments, **options)
        with server.accept()[0] as connection:
            connection.settimeout(SECONDS)
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            debugger = Debugger(connection)
            try:
                yield debugger
            finally:
                debugger.quit()
        debugger.log = run.result().log


class Debugger:
    """Sends what the editor's panels send. After the run, `log` is the game's log."""

    def __init__(self, connection):
        self._connection = connection
        self._stream = connection.makefile("rb")
        self._thread = MAIN_THREAD
        self._signatures = {}
        self._is_stopped = False
        self.reason = self.can_step = None
        self.output = []

    def send(self, message, *data, thread=MAIN_THREAD):
        packet = wire.encode([message, thread, data])
        self._connection.sendall(struct.pack("<I", len(packet)) + packet)

    def _next(self):
        if not (size := self._stream.read(4)):
            raise EOFError("the game has ended")
        message, thread, data = wire.decode(self._stream.read(int.from_bytes(size, "little")))
        if message == "debug_enter":
            self._thread, self._is_stopped = thread, True
            self.can_step, self.reason = data[:2]
        elif message == "output":
            self.output += data[0]
        elif message == "servers:function_signature":
            self._signatures[data[1]] = data[0]
        return message, data

    def receive(self, wanted):
        while (found := self._next())[0] != wanted:
            assert found[0] != "debug_enter", f"it stopped at {self.stack()}: {self.reason}"
        return found[1]

    def wait_for_output(self, line):
        """Fails if the game stops first."""
        while line not in self.output:
            self.receive("output")

    def wait_for_the_end(self):
        with suppress(EOFError, ConnectionError):
            self.receive(None)

    def wait_for_stop(self):
        """Where it stops next, as `file:line`."""
        self.receive("debug_enter")
        return self.stack()[0][0]

    def resume(self, command="continue"):
        self.send(command, thread=self._thread)
        self.receive("debug_exit")
        self._is_stopped = False

    def go(self, command):
        """`continue`, `step`, `next` or `out`, until the next stop."""
        self.resume(command)
        return self.wait_for_stop()

    def set_breakpoint(self, place, enabled=True):
        path, _, line = place.rpartition(":")
        thread = self._thread if self._is_stopped else MAIN_THREAD
        self.send("breakpoint", path, int(line), enabled, thread=thread)

    def stack(self):
        self.send("get_stack_dump", thread=self._thread)
        data = self.receive("stack_dump")[1:]
        return [(f"{data[i]}:{data[i + 1]}", data[i + 2]) for i in range(0, len(data), 3)]

    def variables(self, level=0):
        """The locals, the members and the globals."""
        self.send("get_stack_frame_vars", level, thread=self._thread)
        found = ({}, {}, {})
        for _ in range(self.receive("stack_frame_vars")[0]):
            name, kind, _, value = self.receive("stack_frame_var")
            found[kind][name] = value
        return found

    def evaluate(self, text, level=0, message="python:evaluate"):
        self.send(message, text, level)
        name, _, _, value = self.receive("evaluation_return")
        assert name == text
        return value

    def inspect(self, object_id):
        """What the Remote inspector lists."""
        self.send("scene:inspect_objects", [object_id], False)
        return {row[0]: row[-1] for row in self.receive("scene:inspect_objects")[0][2]}

    def profile(self, message="servers:profile_frame"):
        """The calls, own seconds and total seconds of each function in the next frame."""
        data = self.receive(message)[6:]
        for _ in range(data.pop(0)):
            del data[: 2 + data[1]]
        return {self._signatures[data[i]]: data[i + 1 : i + 4] for i in range(1, len(data), 5)}

    def quit(self):
        with suppress(EOFError, ConnectionError):
            self.send("set_skip_breakpoints", True, thread=self._thread)
            self.send("set_skip_breakpoints", True)
            self.send("harness:quit")
            while True:
                if self._is_stopped:
                    self._is_stopped = False
                    self.send("continue", thread=self._thread)
                self._next()
