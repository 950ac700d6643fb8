"""Whose code a file is, and which statement each of its lines belongs to."""

import ast
from collections.abc import Iterator
from functools import cache
from types import FrameType

from godot._log import is_plumbing
from godot._project import files


@cache
def project_path(filename: str) -> str | None:
    """The `res://` path of a file that the editor shows. None for packages and the binding."""
    path = files.localize(filename.replace("\\", "/"))
    is_own = path.startswith("res://") and "/." not in path and not is_plumbing(path)
    return path if is_own else None


def project_frames(frame: FrameType | None) -> Iterator[FrameType]:
    """This frame and its callers, as far as they are the project's."""
    while frame is not None:
        if project_path(frame.f_code.co_filename):
            yield frame
        frame = frame.f_back


class Statements:
    """Python reports lines, and returns to one several times within a statement that has many.

    A person means the statement, so each is known here by its first line. Of a statement with a
    body, only the head counts.
    """

    def __init__(self, source: str) -> None:
        self._first_lines: dict[int, int] = {}
        self._ends_of_with: dict[int, int] = {}
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.stmt):
                self._add(node)

    def _add(self, node: ast.stmt) -> None:
        last = node.end_lineno or node.lineno
        if isinstance(node, ast.With | ast.AsyncWith):
            self._ends_of_with[node.lineno] = last
        if isinstance(node, ast.Match):
            last = node.cases[0].pattern.lineno - 1
        elif body := getattr(node, "body", None):
            last = _start(body[0]) - 1
        self._first_lines.update(dict.fromkeys(range(_start(node), last + 1), node.lineno))

    def at(self, line: int) -> int:
        return self._first_lines.get(line, line)

    def begins(self, statement: int, after: int) -> bool:
        """False if Python is only going on with it, or is leaving a `with` block by its head."""
        return not statement <= after <= self._ends_of_with.get(statement, statement)


def _start(node: ast.stmt) -> int:
    return min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))
