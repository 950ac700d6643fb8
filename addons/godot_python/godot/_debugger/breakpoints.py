"""Learns where the editor's breakpoints are.

The engine tells no language of them, and has no list to give: GDScript asks about each line as it
runs it. Doing so would slow all Python down, so the files are gone through now and then instead.
"""

import time

from godot._debugger.places import Statements, project_path

import _godot

SHARE_OF_TIME = 1 / 2000
LONGEST_PAUSE = 0.5  # seconds


class _File:
    def __init__(self, path: str, source: str) -> None:
        self.path = path
        self.source = source
        self.line_count = source.count("\n") + 1
        self.statements: Statements | None = None


class Breakpoints:
    """Files go by the names that their code objects have."""

    def __init__(self) -> None:
        self.statements_by_file: dict[str, set[int]] = {}  # only files that have a breakpoint
        self._files: dict[str, _File] = {}
        self._next_look = 0.0

    def add_file(self, filename: str, source: str) -> None:
        """This source is about to run, for the first time or after a change."""
        if path := project_path(filename):
            self._files[filename] = file = _File(path, source)
            self._look_at(filename, file)

    def statements_of(self, filename: str) -> Statements:
        file = self._files.get(filename)
        if file is None:  # the game compiled it itself
            return Statements("")
        file.statements = file.statements or Statements(file.source)
        return file.statements

    def is_due(self) -> bool:
        return time.perf_counter() >= self._next_look

    def look(self) -> None:
        began = time.perf_counter()
        for filename, file in tuple(self._files.items()):
            self._look_at(filename, file)
        self._next_look = began + min((time.perf_counter() - began) / SHARE_OF_TIME, LONGEST_PAUSE)

    def _look_at(self, filename: str, file: _File) -> None:
        if lines := _godot.breakpoints_in(file.path, file.line_count):
            self.statements_by_file[filename] = set(map(self.statements_of(filename).at, lines))
        else:
            self.statements_by_file.pop(filename, None)
