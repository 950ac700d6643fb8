"""The process that makes a build's Python, which belongs to the tool that set the project up.

It runs apart from the editor, since it downloads, compiles and starts programs.
"""

import json
import subprocess
import sys
from contextlib import suppress
from typing import Any, NamedTuple

from godot._export.messages import ExportError, announce

_COMMAND = (sys.executable, "-I", "-m", "tilestep.cli._export")


class Description(NamedTuple):
    """What a survey must know of the platform, and of `pyproject.toml`, with each entry's line."""

    platform: str
    markers: dict[str, str]
    lacking: list[str]  # standard modules that its builds do not have
    own_modules: list[str]  # those that they have, though this machine may not
    dependencies: list[tuple[str, int]]
    include: list[tuple[str, int]]
    exclude: list[tuple[str, int]]
    faults: list[tuple[str, int]]


class Builder:
    def __init__(self) -> None:
        self._process = subprocess.Popen(
            _COMMAND,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="ascii",
            errors="replace",
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )

    def describe(self, root: str, platform: str, architecture: str) -> Description:
        answer = self._ask("describe", root=root, platform=platform, architecture=architecture)
        return Description(**answer)

    def prepare(self, **order: object) -> dict[str, str]:
        """Returns the files and folders that the engine is to copy, each with its place."""
        return dict(self._ask("prepare", **order))

    def finish(self) -> None:
        self._ask("finish")

    def close(self) -> None:
        """It removes what it has made and not moved into place."""
        with suppress(OSError):
            self._process.communicate()

    def _ask(self, question: str, **arguments: object) -> Any:
        with suppress(OSError):  # if it has ended, it gives no answer
            print(json.dumps([question, arguments]), file=self._process.stdin, flush=True)
        for line in self._process.stdout or ():
            match json.loads(line) if line.startswith("{") else {"say": line.rstrip()}:
                case {"say": text}:
                    announce(text)
                case {"fault": text}:
                    raise ExportError(text)
                case {"answer": answer}:
                    return answer
        raise ExportError(f"`{' '.join(_COMMAND)}` ended early. Run `tilestep setup` here.")
