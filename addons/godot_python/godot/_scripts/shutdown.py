"""Letting go of the game, in order, while the engine can still take its objects back."""

import atexit
import gc
import io
import threading
import time
from contextlib import suppress

from godot._async import loop
from godot._classes import class_scripts

import _godot

SECONDS_FOR_THREADS = 2.0


def finish() -> None:
    loop.close()
    _join_threads()
    atexit._run_exitfuncs()  # noqa: SLF001 (Python has no public way)
    class_scripts.forget()
    gc.collect()
    _flush_files()
    threading.excepthook = lambda event: None  # a thread that is still running loses its objects
    _godot.park_threads()
    _godot.release_all()


def _flush_files() -> None:
    """The interpreter is never finalised, so nothing else writes what open files still buffer."""
    buffered = (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom)
    for each in gc.get_objects():
        if type(each) in buffered:
            with suppress(OSError, ValueError):  # it is closed, or nobody reads it any more
                each.flush()


def _join_threads() -> None:
    """Give threads a moment to finish. One that never ends must not keep the window open."""
    deadline = time.monotonic() + SECONDS_FOR_THREADS
    for thread in threading.enumerate():
        if not thread.daemon and thread is not threading.current_thread():
            thread.join(max(0.0, deadline - time.monotonic()))
