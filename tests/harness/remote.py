"""The near end of the line to the pytest that runs inside an engine."""

import json
import select
import socket
import time

from harness import CHECKOUT
from harness.launcher import finish
from harness.log import EngineLog

_QUIT_SECONDS = 30


class EngineLost(Exception):
    """The engine crashed, quit or hung before it answered."""


class RemoteEngine:
    """An engine that collects and runs tests on request, and stands still in between."""

    def __init__(self, launcher, *, fps=60, display=False):
        home = launcher.new_folder()
        self._log_file = home / "engine.log"
        self._log_checked = 0
        self._socket = self._answers = None
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._process = launcher.start(
            CHECKOUT,
            ["--script", "res://tests/harness/main_loop.py"],
            home=home,
            log=self._log_file,
            display=display,
            fps=fps,
            env={
                "TILESTEP_TEST_PORT": str(self._listener.getsockname()[1]),
                "TILESTEP_TEST_LOG": str(self._log_file),
                "TILESTEP_TEST_TEMP": str(home / "temp"),
            },
        )

    def ask(self, patience, **request):
        """Send `request` and return the answer, which must come within `patience` seconds."""
        try:
            if self._socket is None:
                self._accept(patience)
            self._socket.settimeout(patience)
            self._socket.sendall(json.dumps(request).encode() + b"\n")
            line = self._answers.readline()
        except TimeoutError:
            self._close(0)
            raise EngineLost(f"The engine hung.\n{self._unchecked_log().text}") from None
        except ConnectionError:
            line = b""
        if not line:
            status = self._close(_QUIT_SECONDS)
            raise EngineLost(f"The engine ended with code {status}.\n{self._unchecked_log().text}")
        answer = json.loads(line)
        self._log_checked = answer["log_checked"]
        return answer

    def quit(self):
        """End the engine, and return what was wrong with its ending, or an empty string."""
        status = self._close(_QUIT_SECONDS)
        log = self._unchecked_log()
        if status == 0:
            return log.complaint()
        ending = "hung" if status is None else f"ended with code {status}"
        return f"The engine {ending}.\n{log.text}"

    def _accept(self, patience):
        deadline = time.monotonic() + patience
        while not select.select([self._listener], [], [], 0.1)[0]:
            if self._process.poll() is not None:
                raise ConnectionError
            if time.monotonic() > deadline:
                raise TimeoutError
        self._socket, _ = self._listener.accept()
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        self._answers = self._socket.makefile("rb")

    def _close(self, patience):
        for end in filter(None, (self._answers, self._socket, self._listener)):
            end.close()
        return finish(self._process, patience)

    def _unchecked_log(self):
        return EngineLog(self._log_file, self._log_checked)
