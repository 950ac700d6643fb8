"""The builder: the process in which the editor's export plugin has a build's Python made.

It reads one question a line, as JSON, and answers each with lines of `say`, then one `answer` or
`fault`. The other end is `godot/_export/builder.py`.
"""

import io
import json
import sys
import traceback
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from .._setup import SetupError
from .._setup.pyproject import read_pyproject
from .build import Build, Order
from .platforms import PLATFORMS, Platform


def describe(root: Path, platform: Platform) -> dict[str, Any]:
    """What a survey of the project must know of its `pyproject.toml` and of the platform."""
    pyproject = read_pyproject(root)
    return {
        "platform": platform.title,
        "markers": platform.abi.markers(),
        "lacking": sorted(platform.lacking),
        "own_modules": sorted(platform.own_modules),
        "dependencies": pyproject.dependencies,
        "include": pyproject.include,
        "exclude": pyproject.exclude,
        "faults": pyproject.faults + pyproject.build_faults,
    }


def _send(**message: object) -> None:
    print(json.dumps(message), file=sys.__stdout__, flush=True)


class _Progress(io.StringIO):
    """Takes the place of standard error, where set-up and the build announce their steps."""

    def write(self, text: str) -> int:
        for line in filter(None, text.splitlines()):
            _send(say=line.removeprefix("tilestep: "))
        return len(text)


class _Builder:
    """Its methods are the questions, in their order."""

    _platform: Platform
    _build: Build

    def __init__(self, leaving: ExitStack) -> None:
        self._leaving = leaving

    def describe(self, root: str, platform: str, architecture: str) -> dict[str, Any]:
        self._platform = PLATFORMS[platform](architecture)
        return describe(Path(root), self._platform)

    def prepare(self, **order: Any) -> dict[str, str]:
        """Before the engine writes anything. Returns what the engine is to copy, and to where."""
        self._build = self._leaving.enter_context(Build(Order.from_json(order)))
        self._platform.fill(self._build)
        self._build.write_licences()
        handed_over = self._platform.handed_over(self._build)
        return {path.as_posix(): folder for path, folder in handed_over.items()}

    def finish(self) -> None:
        """Once the engine has written the program and its pack."""
        self._platform.finish(self._build)
        self._build.announce_sizes()


def _serve() -> None:
    sys.stdout = sys.stderr = _Progress()
    with ExitStack() as leaving:
        builder = _Builder(leaving)
        for line in sys.stdin:
            question, arguments = json.loads(line)
            try:
                _send(answer=getattr(builder, question)(**arguments))
            except (SetupError, OSError) as error:
                _send(fault=str(error))
            except Exception:
                _send(fault=traceback.format_exc())


if __name__ == "__main__":
    with suppress(KeyboardInterrupt, OSError):  # the editor has gone
        _serve()
