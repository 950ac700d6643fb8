"""A mistake at a place in a file, as the loader, the editor and an export all report it."""

from typing import NamedTuple

# What reading and compiling a Python file may raise.
UNREADABLE = (SyntaxError, ValueError, OSError, RecursionError, MemoryError)


class Fault(NamedTuple):
    """A mistake in a file. Lines and columns count from 1."""

    path: str
    line: int
    column: int
    message: str


def fault_of(path: str, error: BaseException) -> Fault:
    """Where and why the file could not be decoded or compiled."""
    if isinstance(error, SyntaxError):
        return Fault(path, error.lineno or 1, error.offset or 1, error.msg)
    if isinstance(error, UnicodeDecodeError):
        line = error.object.count(b"\n", 0, error.start) + 1
        return Fault(path, line, 1, "this is not UTF-8; save it as that")
    return Fault(path, 1, 1, f"Python cannot compile this file: {error}")
