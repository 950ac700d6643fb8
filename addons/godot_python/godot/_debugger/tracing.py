"""Stops at breakpoints and steps, through `sys.settrace`. It is off while nothing can stop.

A step is kept in the engine's two counters, as GDScript keeps it, so that it can begin in one
language and end in the other: it stops at the next line that runs at a depth of 0 or less.
"""

import dis
import inspect
import sys
import threading
from types import FrameType
from typing import Any

from godot._debugger import stops
from godot._debugger.breakpoints import Breakpoints
from godot._debugger.places import project_frames, project_path
from godot._debugger.stops import Level, Stop
from godot._log import log

_COMPREHENSIONS = ("<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>")
_AWAITS = inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR
_SUSPENDING = (dis.opmap["YIELD_VALUE"], dis.opmap["RESUME"])  # the latter from Python 3.13


class _Step(threading.local):
    is_under_way = False
    frame: FrameType | None = None  # the one that it goes on in after an `await`
    waiting_depth: int | None = None  # set while that frame waits


class Tracer:
    def __init__(self, engine: Any, language: Any, breakpoints: Breakpoints) -> None:
        self._engine = engine
        self._language = language
        self._breakpoints = breakpoints
        self._files = breakpoints.statements_by_file
        self._step = _Step()
        self._trace = self._on_call
        self._has_warned = False

    def stop(self, stop: Stop, frame: FrameType | None) -> None:
        """Returns when the person goes on. An error has no `frame` to go on in."""
        if stops.of_this_thread():  # the Evaluator has called something
            return
        self._engine.set_lines_left(-1)
        self._engine.set_depth(-1)
        self._step.frame = self._step.waiting_depth = None
        with stop:
            self._engine.script_debug(self._language, frame is not None, frame is None)
        if self._engine.get_lines_left() > 0:
            self._step.frame = frame
        self._breakpoints.look()
        self.adjust()

    def adjust(self) -> None:
        """Turn this thread's tracing on or off, after a change to the breakpoints or the step."""
        if stops.of_this_thread():
            return
        step, current = self._step, sys.gettrace()
        step.is_under_way = self._engine.get_lines_left() > 0
        is_wanted = bool(self._files) or step.is_under_way or step.waiting_depth is not None
        if current not in (None, self._trace):
            if is_wanted and not self._has_warned:
                self._has_warned = True
                log("warning", "Python cannot stop here while another debugger traces it", [])
            return
        threading.settrace(self._trace if self._files else None)
        if is_wanted != (current is not None):
            sys.settrace(self._trace if is_wanted else None)
        for frame in project_frames(inspect.currentframe()) if is_wanted else ():
            frame.f_trace = self._tracer_of(frame)

    def on_engine_call(self) -> None:
        """The engine is calling Python during a step, or on one of its other threads."""
        if self._engine.get_lines_left() > 0 and not self._step.is_under_way:
            self._breakpoints.look()  # the game has been stopped in GDScript
            self.adjust()
        elif self._files or self._step.is_under_way:
            self.adjust()

    def close(self) -> None:
        self._files.clear()
        self._engine.set_lines_left(-1)
        self._step.frame = self._step.waiting_depth = None
        self.adjust()

    def _on_call(self, frame: FrameType, event: str, argument: object) -> Any:
        """Runs for every call in the game, so it leaves early."""
        step, filename = self._step, frame.f_code.co_filename
        if frame is step.frame and step.waiting_depth is not None:
            self._engine.set_lines_left(1)
            self._engine.set_depth(step.waiting_depth)
            step.is_under_way, step.waiting_depth = True, None
        elif step.is_under_way and project_path(filename):
            self._go_deeper(1)
        elif filename not in self._files:
            return None
        return self._tracer_of(frame)

    def _tracer_of(self, frame: FrameType) -> "_FrameTracer":
        known = frame.f_trace
        return known if isinstance(known, _FrameTracer) else _FrameTracer(self, frame)

    def _go_deeper(self, by: int) -> None:
        if self._engine.get_lines_left() > 0 and (depth := self._engine.get_depth()) >= 0:
            self._engine.set_depth(depth + by)

    def on_line(self, frame: FrameType, line_before: int) -> None:
        code, engine = frame.f_code, self._engine
        if code.co_name in _COMPREHENSIONS:
            return
        statements = self._breakpoints.statements_of(code.co_filename)
        statement = statements.at(frame.f_lineno)
        is_marked = statement in self._files.get(code.co_filename, ())
        is_reached = self._step.is_under_way and engine.get_lines_left() > 0 >= engine.get_depth()
        if (is_marked or is_reached) and statements.begins(statement, statements.at(line_before)):
            top = Level.of(frame, None if code.co_name == "<lambda>" else statement)
            callers = map(Level.of, project_frames(frame.f_back))
            self.stop(Stop("Breakpoint", [top, *callers]), frame)

    def on_return(self, frame: FrameType, is_raising: bool) -> None:
        step = self._step
        if not step.is_under_way:
            return
        is_waiting = frame is step.frame and not is_raising and _is_at_await(frame)
        if is_waiting and self._engine.get_lines_left() > 0:
            # The game runs freely until this coroutine goes on.
            step.is_under_way, step.waiting_depth = False, self._engine.get_depth()
            self._engine.set_lines_left(-1)
            return
        self._go_deeper(-1)
        if frame is step.frame:
            step.frame = next(project_frames(frame.f_back), None)


class _FrameTracer:
    """A frame's own trace function, which remembers its last line."""

    __slots__ = ("_is_raising", "_line", "_tracer")

    def __init__(self, tracer: Tracer, frame: FrameType) -> None:
        self._tracer = tracer
        self._line = 0 if _is_new(frame) else frame.f_lineno
        self._is_raising = False

    def __call__(self, frame: FrameType, event: str, argument: Any) -> "_FrameTracer":
        if event == "line":
            before, self._line, self._is_raising = self._line, frame.f_lineno, False
            self._tracer.on_line(frame, before)
        elif event == "exception":
            self._is_raising = not issubclass(argument[0], StopIteration)
        elif event == "return":
            self._tracer.on_return(frame, self._is_raising)
        return self


def _is_new(frame: FrameType) -> bool:
    return frame.f_lasti <= 2 * frame.f_code.co_code[::2].find(dis.opmap["RESUME"])


def _is_at_await(frame: FrameType) -> bool:
    code = frame.f_code
    return bool(code.co_flags & _AWAITS) and code.co_code[frame.f_lasti] in _SUSPENDING
