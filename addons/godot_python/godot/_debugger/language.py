"""What the engine's debugger asks of the language, and the ways by which a game comes to stop."""

import inspect
import logging
import sys
from contextlib import ExitStack
from functools import partial
from importlib import metadata
from typing import Any

from godot import _log
from godot._api import dump
from godot._api.signatures import utility
from godot._api.singletons import singleton
from godot._async import loop
from godot._classes.description import Row
from godot._debugger import stops
from godot._debugger.breakpoints import Breakpoints
from godot._debugger.places import project_frames, project_path
from godot._debugger.profiler import Profiler
from godot._debugger.stops import Level, Stop
from godot._debugger.tracing import Tracer
from godot._debugger.values import shown, summary
from godot._project import importer
from godot._scripts.language import PythonLanguage

import _godot

CAPTURE = "python"  # the prefix of the messages that _editor/games.py sends
_EVALUATED = 3  # the engine's number for the Evaluator's kind of variable
_LINES_BETWEEN_POLLS = 2048


class DebuggedLanguage(PythonLanguage):
    def __init__(self, object_id: int) -> None:
        super().__init__(object_id)
        self._engine = singleton("EngineDebugger")
        self._breakpoints = Breakpoints()
        self._profiler = Profiler()
        self._undo = ExitStack()
        self._has_polled = False

    def _init(self) -> None:
        self._tracer = Tracer(self._engine, self.object, self._breakpoints)
        self._undo.callback(self._tracer.close)
        self._undo.callback(self._profiler.stop)
        hashes = {each["name"]: each["hash"] for each in dump.entry("EngineDebugger")["methods"]}
        methods = hashes["is_breakpoint"], hashes["get_lines_left"]
        _godot.connect_debugger(self._engine, *methods, self._tracer.on_engine_call)
        self._undo.callback(_godot.disconnect_debugger)
        self._listen(importer.on_compiled, self._on_compiled)
        self._listen(_log.on_uncaught, self._on_uncaught)
        make_record = logging.getLogRecordFactory()
        logging.setLogRecordFactory(partial(self._on_record, make_record))
        self._undo.callback(logging.setLogRecordFactory, make_record)
        self._listen(loop.running().each_frame, self._on_frame)
        self._engine.register_message_capture(CAPTURE, self._on_message)
        self._undo.callback(self._engine.unregister_message_capture, CAPTURE)
        if "debugpy" not in sys.modules:  # or the call is meant for that
            self._undo.callback(setattr, sys, "breakpointhook", sys.breakpointhook)
            sys.breakpointhook = self._on_breakpoint_call

    def _listen(self, listeners: list[Any], function: Any) -> None:
        listeners.append(function)
        self._undo.callback(listeners.remove, function)

    def _finish(self) -> None:
        self._undo.close()
        super()._finish()

    # The ways to a stop.

    def _on_compiled(self, filename: str, source: str) -> None:
        if not self._has_polled and _godot.is_main_thread():
            # Breakpoints that were sent on connecting would otherwise wait for the first frame.
            self._has_polled = True
            for _ in range(_LINES_BETWEEN_POLLS):
                self._engine.line_poll()
        self._breakpoints.add_file(filename, source)
        self._tracer.adjust()

    def _on_frame(self) -> None:
        if self._breakpoints.is_due():
            self._breakpoints.look()
            self._tracer.adjust()

    def _on_breakpoint_call(self, *args: object, **keywords: object) -> None:
        if frames := list(project_frames(inspect.currentframe())):
            self._tracer.stop(Stop("Breakpoint Statement", list(map(Level.of, frames))), frames[0])
        else:
            _log.log("warning", "breakpoint() stops only below one of the project's files", [])

    def _on_uncaught(self, error: BaseException) -> None:
        if levels := stops.levels_of_error(error, inspect.currentframe()):
            self._tracer.stop(Stop(summary(error), levels), None)

    def _on_record(self, make_record: Any, *args: Any, **keywords: Any) -> logging.LogRecord:
        """Not in a handler, since the game may have set up its own."""
        record: logging.LogRecord = make_record(*args, **keywords)
        error = record.exc_info[1] if record.exc_info else None
        if error is not None and record.levelno >= logging.ERROR and _was_left_to_a_library(error):
            self._on_uncaught(error)
        return record

    def _on_message(self, message: str, data: Any) -> bool:
        if message == "breakpoints_changed":
            self._breakpoints.look()
            self._tracer.adjust()
        elif message == "evaluate":
            text, index = data
            value = self._evaluate(index, text)
            kind = utility("typeof")(value)
            self._engine.send_message("evaluation_return", [text, _EVALUATED, kind, value])
        else:
            return False
        return True

    def _evaluate(self, index: int, text: str) -> Any:
        stop = stops.in_view()
        return stop.select(index).evaluate(text) if stop else "No Python code is stopped."

    # The engine asks these of the language that has stopped, on the thread that has.

    def _debug_get_error(self) -> str:
        return _stop().reason

    def _debug_get_stack_level_count(self) -> int:
        return len(_stop().levels)

    def _debug_get_stack_level_line(self, index: int) -> int:
        return _stop().select(index).line

    def _debug_get_stack_level_function(self, index: int) -> str:
        return _stop().select(index).function

    def _debug_get_stack_level_source(self, index: int) -> str:
        return _stop().select(index).path

    def _debug_get_stack_level_instance(self, index: int) -> int:
        return _godot.frame_instance(_stop().select(index).owner)

    def _debug_get_stack_level_locals(self, index: int, *limits: int) -> Row:
        return _variables("locals", _stop().select(index).locals())

    def _debug_get_stack_level_members(self, index: int, *limits: int) -> Row:
        return _variables("members", _stop().select(index).members())

    def _debug_get_globals(self, *limits: int) -> Row:
        return _variables("globals", _stop().selected.globals())

    def _debug_parse_stack_level_expression(self, index: int, text: str, *limits: int) -> str:
        """For `print` in the terminal debugger of `godot -d`."""
        return str(self._evaluate(index, text))

    def _profiling_start(self) -> None:
        self._profiler.start()

    def _profiling_stop(self) -> None:
        self._profiler.stop()

    def _profiling_get_frame_data(self, address: int, room: int) -> int:
        return self._profiler.write_frame(address, room)

    def _profiling_get_accumulated_data(self, address: int, room: int) -> int:
        return self._profiler.write_all(address, room)


def _stop() -> Stop:
    return stops.of_this_thread() or Stop("", [Level("", 0, None)])


def _variables(kind: str, values: dict[str, Any]) -> Row:
    return {
        kind: [shown(str(name)) for name in values],
        "values": list(map(shown, values.values())),
    }


def _was_left_to_a_library(error: BaseException) -> bool:
    """One that calls a game's code catches all that it raises, and can only log it."""
    if error.__traceback__ is None:
        return False
    catcher = error.__traceback__.tb_frame
    package = str(catcher.f_globals.get("__name__")).partition(".")[0]
    is_installed = any(True for _ in metadata.distributions(name=package))  # even in the project
    return is_installed or not project_path(catcher.f_code.co_filename)
