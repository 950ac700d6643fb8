"""## Errors and output

An exception that leaves a callback is logged with its file, line and stack, and the game goes on.
`print`, `logging` and `warnings` write to the engine's log.

`sys.exit(n)` quits as `get_tree().quit(n)` does. When the game quits, its tasks are cancelled, its
threads get two seconds to end, and its `atexit` handlers run.
"""

import asyncio
import io
import logging
import sys
import threading
import traceback
import warnings
from collections.abc import Callable
from typing import Any, NamedTuple

from godot._api.signatures import utility
from godot._api.singletons import singleton
from godot._project import files

import _godot

MOST_FRAMES = 64

# Each is told of an exception that nobody caught, once it has been logged.
on_uncaught: list[Callable[[BaseException], None]] = []


class Frame(NamedTuple):
    """A place in the code, in the engine's words."""

    file: str
    func: str
    line: int


def log(kind: str, message: str, frames: list[Frame]) -> None:
    """Log a "script" error, an "error" or a "warning". The innermost frame comes first."""
    own = [frame for frame in frames if frame.file.startswith("res://") and "/." not in frame.file]
    at = (own or frames or [Frame("", "", 0)])[0]
    text = message.encode(errors="backslashreplace").decode().replace("\0", "\\0")
    rows = [frame._asdict() for frame in frames[:MOST_FRAMES]]
    _godot.log(kind, text, at.func, at.file, at.line, rows)


def report(error: BaseException, context: str = "", *, was_caught: bool = False) -> None:
    """Log an exception that nobody caught. The game goes on, unless it is a `SystemExit`."""
    if isinstance(error, SystemExit) and not singleton("Engine").is_editor_hint():
        if not isinstance(error.code, int | None):
            print(error.code, file=sys.stderr)
        _quit(error.code if isinstance(error.code, int) else int(error.code is not None))
        return
    frames = _frames(error)
    if isinstance(error, SyntaxError):
        message = f"{type(error).__name__}: {error.msg}"
        frames.insert(0, Frame(files.localize(error.filename or ""), "<module>", error.lineno or 0))
    else:
        # With the traceback's own last line comes its "Did you mean", where Python has one.
        summary = traceback.TracebackException.from_exception(error, lookup_lines=False)
        message = "".join(summary.format_exception_only()).rstrip()
    chained = error.__cause__ or (error.__context__ and not error.__suppress_context__)
    if chained or isinstance(error, BaseExceptionGroup):
        whole = traceback.format_exception(error, limit=-MOST_FRAMES)
        message += "\n" + files.localize("".join(whole).rstrip())
    log("script", f"{context}: {message}" if context else message, frames)
    for listener in () if was_caught else on_uncaught:
        listener(error)


def _frames(error: BaseException) -> list[Frame]:
    frames = [
        Frame(files.localize(frame.f_code.co_filename), frame.f_code.co_name, line or 0)
        for frame, line in traceback.walk_tb(error.__traceback__)
    ]
    if code := getattr(getattr(error, "_godot_callee", None), "__code__", None):
        frames.append(Frame(files.localize(code.co_filename), code.co_name, code.co_firstlineno))
    return ([frame for frame in frames if not is_plumbing(frame.file)] or frames)[::-1]


def is_plumbing(file: str) -> bool:
    parts = ("/godot/_", "/asyncio/", "<frozen importlib", "/importlib/")
    path = "/" + file.replace("\\", "/")  # a build names a file from its folder of packages
    return any(part in path for part in parts)


def blame(error: Exception, function: object) -> Exception:
    """The error, to be shown at a function that it did not pass through."""
    vars(error)["_godot_callee"] = function
    return error


def _quit(code: int) -> None:
    main_loop = singleton("Engine").get_main_loop()
    if main_loop is None:  # the game is still starting
        asyncio.get_event_loop().call_later(0, _quit, code)
    else:
        main_loop.quit(code)


class _Lines(io.RawIOBase):
    """Hands whole lines to one of the engine's print functions."""

    def __init__(self, function: str, descriptor: int) -> None:
        self._print = utility(function)
        self._descriptor = descriptor
        self._unfinished = threading.local()

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._descriptor

    def write(self, data: Any) -> int:
        text = getattr(self._unfinished, "text", b"") + bytes(data)
        lines, newline, self._unfinished.text = text.rpartition(b"\n")
        if newline:
            self._print(lines.decode(errors="replace").replace("\0", "\\0"))
        return len(data)

    def flush(self) -> None:
        if getattr(self._unfinished, "text", b""):
            self.write(b"\n")


class _Handler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        if record.exc_info and (error := record.exc_info[1]):
            context = record.getMessage()
            # The report tells the error itself, so a message that ends with it would say it twice.
            if isinstance(record.args, tuple) and record.args and record.args[-1] is error:
                context = context.removesuffix(f": {error}")
            report(error, context, was_caught=True)
        elif record.levelno < logging.WARNING:
            print(record.getMessage())
        else:
            at = Frame(files.localize(record.pathname), record.funcName, record.lineno)
            log(
                "error" if record.levelno >= logging.ERROR else "warning", record.getMessage(), [at]
            )


def _show_warning(message: object, category: type, filename: str, lineno: int, *_: object) -> None:
    log("warning", f"{category.__name__}: {message}", [Frame(files.localize(filename), "", lineno)])


def _report_stray(event: Any) -> None:
    if event.exc_value is not None and not isinstance(event.exc_value, SystemExit):
        report(event.exc_value)


def _pass_breakpoint(*args: object, **keywords: object) -> None:
    warnings.warn("breakpoint() stops only a game that runs from the editor", stacklevel=2)


def _stream(function: str, descriptor: int) -> Any:
    lines: Any = _Lines(function, descriptor)
    lines.name = f"<{function}>"
    return io.TextIOWrapper(lines, "utf-8", "backslashreplace", newline="\n", write_through=True)


def install() -> None:
    sys.stdout, sys.stderr = _stream("print", 1), _stream("printerr", 2)
    # Not a handler of the root logger, which would turn `logging.basicConfig` into a no-op.
    logging.lastResort = _Handler()
    warnings.showwarning = _show_warning  # type: ignore[assignment]
    sys.unraisablehook = threading.excepthook = _report_stray
    system = singleton("OS")  # not `isatty`, which on Windows is true of NUL
    if system.get_stdin_type() != system.STD_HANDLE_CONSOLE:  # pdb would get no keys
        sys.breakpointhook = _pass_breakpoint
