"""Times Python's functions for the editor's Profiler, a frame at a time."""

import cProfile
import os
import sys
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import PurePath
from types import CodeType

from godot._log import is_plumbing
from godot._project import files

import _godot


@dataclass(slots=True)
class _Times:
    calls: int = 0
    total: float = 0.0  # seconds
    own: float = 0.0


class Profiler:
    def __init__(self) -> None:
        # Calls of the engine then count as their caller's own time, as they do in GDScript.
        self._profile = cProfile.Profile(builtins=False)
        self._since_start: dict[str, _Times] = defaultdict(_Times)

    def start(self) -> None:
        self._since_start.clear()
        self._profile.disable()
        self._profile.clear()
        self._profile.enable()

    def stop(self) -> None:
        self._profile.disable()

    def write_frame(self, address: int, room: int) -> int:
        """Fill the engine's array with what ran since the last call. Returns how many rows."""
        self._profile.disable()
        frame: dict[str, _Times] = defaultdict(_Times)
        for entry in self._profile.getstats():
            if signature := _signature(entry.code):
                unlisted = sum(c.totaltime for c in entry.calls or () if not _signature(c.code))
                for times in (frame[signature], self._since_start[signature]):
                    times.calls += entry.callcount
                    times.total += entry.totaltime
                    times.own += entry.inlinetime + unlisted
        self._profile.clear()
        count = _write(frame, address, room)
        self._profile.enable()
        return count

    def write_all(self, address: int, room: int) -> int:
        return _write(self._since_start, address, room)


def _signature(code: CodeType | str) -> str | None:
    """None for the binding and the standard library, whose time is their caller's own."""
    if isinstance(code, str) or not (path := _path(code.co_filename)):
        return None
    return f"{path}::{code.co_firstlineno}::{code.co_qualname}"


@cache
def _path(filename: str) -> str | None:
    path = files.localize(filename.replace("\\", "/"))
    is_listed = "-packages/" in path or path.startswith("res://") or not _is_standard(filename)
    return path if is_listed and not is_plumbing(path) else None


def _is_standard(filename: str) -> bool:
    if os.path.isabs(filename):
        return filename.startswith(os.path.dirname(os.__file__))
    # An export's modules are compiled under relative names.
    top = PurePath(filename).parts[0].removesuffix(".py") if filename else "<"
    return top.startswith("<") or top in sys.stdlib_module_names


def _write(functions: dict[str, _Times], address: int, room: int) -> int:
    rows = sorted(functions.items(), key=lambda row: -row[1].total)[:room]
    for index, (signature, times) in enumerate(rows):
        microseconds = (round(max(0.0, each) * 1e6) for each in (times.total, times.own))
        _godot.write_profile(address, index, signature, times.calls, *microseconds)
    return len(rows)
