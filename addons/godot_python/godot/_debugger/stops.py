"""A thread that is stopped, and what its frames hold."""

import sys
import threading
import traceback
from functools import cached_property
from types import FrameType
from typing import Any

from godot._debugger.places import project_frames, project_path
from godot._debugger.values import attributes_of, is_data, shown, summary
from godot._objects.classes import engine_class

import _godot

MOST_LEVELS = 256


class _StandIn(engine_class("RefCounted")):  # type: ignore[misc]
    """The engine evaluates only in a frame whose `self` is one of its own objects."""

    @classmethod
    def holding(cls, attributes: dict[str, Any]) -> Any:
        made: Any = cls()
        vars(made).update({k: v for k, v in attributes.items() if not hasattr(cls, k)})
        return made


class Level:
    """One row of the stack. An error in code that never ran has a place, but no frame."""

    def __init__(self, path: str, line: int, frame: FrameType | None) -> None:
        self.path = path
        self.line = line
        self.function = frame.f_code.co_name if frame else ""
        self._frame = frame
        self._globals: dict[str, Any] = frame.f_globals if frame else {}

    @classmethod
    def of(cls, frame: FrameType, line: int | None = None) -> "Level":
        return cls(project_path(frame.f_code.co_filename) or "", line or frame.f_lineno, frame)

    @cached_property
    def _locals(self) -> dict[str, Any]:
        """A copy, which also keeps the names that the Evaluator adds."""
        own = self._frame.f_locals if self._frame else self._globals
        return {} if own is self._globals else dict(own)

    def locals(self) -> dict[str, Any]:
        return {k: v for k, v in self._locals.items() if k != "self" and k.isidentifier()}

    def members(self) -> dict[str, Any]:
        return attributes_of(self._locals.get("self"))

    def globals(self) -> dict[str, Any]:
        return {name: each for name, each in tuple(self._globals.items()) if is_data(name, each)}

    @cached_property
    def owner(self) -> Any:
        """The engine object that is `self` here, or one that stands for it or for the module."""
        own = self._locals.get("self")
        if isinstance(own, _godot.Wrapper) and _godot.is_alive(own):
            return own
        return _StandIn.holding(self.globals() if own is None else self.members())

    def evaluate(self, text: str) -> Any:
        """What to show for an expression or a statement that was typed: its value or its error."""
        # In one namespace, or a comprehension or a lambda would not see the locals.
        names = self._globals | self._locals
        before = dict(names)
        try:
            return shown(_run(text.strip(), names))
        except BaseException as error:  # `exit()` too, which must not end a stopped game
            return summary(error)
        finally:
            for name, value in names.items():
                if name not in before or before[name] is not value:
                    self._assign(name, value)

    def _assign(self, name: str, value: object) -> None:
        code = self._frame.f_code if self._frame else None
        is_local = code and name in (*code.co_varnames, *code.co_cellvars, *code.co_freevars)
        if name in self._globals and not is_local:
            self._globals[name] = value
        elif name != "__builtins__":
            self._locals[name] = value
        if self._frame and is_local:
            self._frame.f_locals[name] = value
            if sys.version_info < (3, 13):  # where `f_locals` is only a copy
                import ctypes

                ctypes.pythonapi.PyFrame_LocalsToFast(ctypes.py_object(self._frame), 0)


def _run(text: str, names: dict[str, Any]) -> Any:
    try:
        code = compile(text, "<evaluator>", "eval", dont_inherit=True)
    except SyntaxError:
        code = compile(text, "<evaluator>", "exec", dont_inherit=True)
    return eval(code, names)


def levels_of_error(error: BaseException, reporter: FrameType | None) -> list[Level]:
    """From where it was raised to where it was caught, and then whoever had called that."""
    passed = dict(reversed(list(traceback.walk_tb(error.__traceback__))))
    levels = [Level.of(frame, line) for frame, line in passed.items()]
    if isinstance(error, SyntaxError):
        levels.insert(0, Level(project_path(error.filename or "") or "", error.lineno or 1, None))
    # A call that the engine made with the wrong arguments fails before its function has a frame.
    if code := getattr(vars(error).get("_godot_callee"), "__code__", None):
        levels.insert(0, Level(project_path(code.co_filename) or "", code.co_firstlineno, None))
    levels = [each for each in levels if each.path]
    callers = [Level.of(frame) for frame in project_frames(reporter) if frame not in passed]
    return levels + callers if levels else []


class Stop:
    """The engine asks about it on the stopped thread, while it is entered."""

    def __init__(self, reason: str, levels: list[Level]) -> None:
        self.reason = reason
        self.levels = levels[:MOST_LEVELS]
        self.selected = self.levels[0]

    def select(self, index: int) -> Level:
        """The engine names no level when it asks for globals, but has just asked for locals."""
        self.selected = self.levels[index] if 0 <= index < len(self.levels) else Level("", 0, None)
        return self.selected

    def __enter__(self) -> None:
        _stops[threading.get_ident()] = self

    def __exit__(self, *error: object) -> None:
        del _stops[threading.get_ident()]


_stops: dict[int, Stop] = {}


def of_this_thread() -> Stop | None:
    return _stops.get(threading.get_ident())


def in_view() -> Stop | None:
    """The editor sends all that is evaluated to the main thread, whichever thread it shows."""
    return of_this_thread() or next(iter(tuple(_stops.values())), None)
