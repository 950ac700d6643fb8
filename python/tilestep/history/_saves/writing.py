"""The saves that are being written over several frames, in the order in which they were made.

There is one queue for the process, as there is one disk: the world that loads a slot may be another
than the one that saved it.
"""

from __future__ import annotations

import asyncio
import atexit
import contextvars
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Generator

Steps = Generator[Callable[[], None] | None, None, None]
"""Yields None where a frame may end, or work that waits for the disk, whose error it is thrown."""

_A_FRAME = 0.002
"""The seconds after which no further step is begun in a frame."""
_HAS_THREADS = sys.platform != "emscripten"


class _Write:
    """One file. Python's work stays on the main thread, which would else wait for the GIL."""

    def __init__(self, path: str, steps: Steps, on_end: Callable[[Exception | None], None]) -> None:
        self.path, self.on_end, self._steps = path, on_end, steps
        self.error: Exception | None = None
        self._thread: threading.Thread | None = None

    @property
    def is_waiting(self) -> bool:
        """Whether it waits for the disk."""
        return self._thread is not None and self._thread.is_alive()

    def step(self, *, may_wait: bool) -> bool:
        """Do a little more. Returns whether it is over, for better or worse."""
        if self._thread is not None:
            self._thread.join()
        error, self.error, self._thread = self.error, None, None
        try:
            work = next(self._steps) if error is None else self._steps.throw(error)
        except StopIteration:
            return True
        except Exception as failure:
            self.error = failure
            return True
        if work is not None and (may_wait or not _HAS_THREADS):
            self._do(work)
        elif work is not None:
            self._thread = threading.Thread(target=self._do, args=(work,), name="tilestep save")
            self._thread.start()
        return False

    def _do(self, work: Callable[[], None]) -> None:
        try:
            work()
        except Exception as error:
            self.error = error


_queue: deque[_Write] = deque()
_lock = threading.RLock()
_tasks: dict[asyncio.AbstractEventLoop, asyncio.Task[None]] = {}


def write_now(path: str, steps: Steps) -> Exception | None:
    """Write a file, after all that are under way. Returns what its steps raise."""
    finish_writes()
    write = _Write(path, steps, lambda _: None)
    while not write.step(may_wait=True):
        pass
    return write.error


def write_soon(path: str, steps: Steps, on_end: Callable[[Exception | None], None]) -> None:
    """Write a file over the next frames, or now if no asyncio loop runs to give any.

    It takes the place of one of the same path that has to wait its turn too.
    """
    try:
        loop = asyncio.get_running_loop()
    except RuntimeError:
        on_end(write_now(path, steps))
        return
    with _lock:
        for overtaken in [it for it in list(_queue)[1:] if it.path == path]:
            _queue.remove(overtaken)
        _queue.append(_Write(path, steps, on_end))
    if loop not in _tasks or _tasks[loop].done():
        # Not `create_task`, which would give it to the node or the coroutine that is running.
        _tasks[loop] = asyncio.Task(_write_all(), loop=loop, context=contextvars.Context())
        _tasks[loop].add_done_callback(_let_go)


@atexit.register
def finish_writes() -> None:
    """Write all that is under way to its end."""
    while _step(may_wait=True):
        pass


def _step(*, may_wait: bool) -> bool:
    """Returns whether there was anything that could be done."""
    with _lock:
        if not _queue or (_queue[0].is_waiting and not may_wait):
            return False
        if _queue[0].step(may_wait=may_wait):
            write = _queue.popleft()
            write.on_end(write.error)
        return True


async def _write_all() -> None:
    # Games save on a new floor, whose first frames have enough to do.
    for _ in range(2):
        await asyncio.sleep(0)
    while _queue:
        await asyncio.sleep(_A_FRAME if _queue[0].is_waiting else 0)
        end = time.perf_counter() + _A_FRAME
        while _step(may_wait=False) and time.perf_counter() < end:
            pass


def _let_go(task: asyncio.Task[None]) -> None:
    if _tasks.get(task.get_loop()) is task:
        del _tasks[task.get_loop()]
    if task.cancelled():  # As every task is, when the game quits.
        finish_writes()
