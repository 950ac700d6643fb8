"""Letting go of the game, in order, while the engine can still take its objects back."""

import atexit
import gc
import sys
import threading
import time

from godot._async import loop
from godot._scripts import importer, instances

import _godot

SECONDS_FOR_THREADS = 2.0


def finish() -> None:
    loop.close()
    _join_threads()
    atexit._run_exitfuncs()
    instances.forget_scripts()
    for module in importer.project_modules():
        sys.modules.pop(module.__name__, None)
        vars(module).clear()
    gc.collect()
    sys.stdout.flush()
    sys.stderr.flush()
    _godot.release_all()


def _join_threads() -> None:
    """Give threads a moment to finish. One that never ends must not keep the window open."""
    deadline = time.monotonic() + SECONDS_FOR_THREADS
    for thread in threading.enumerate():
        if not thread.daemon and thread is not threading.current_thread():
            thread.join(max(0.0, deadline - time.monotonic()))
