"""## What differs in a browser

Scripts work as on a desktop, with exports, signals, `await`, asyncio, data files and level files,
and a recording ends in the same hash. `print`, warnings and tracebacks go to the browser's console.

- Python is CPython 3.13, whatever your project's version is. Its built-in functions have no
  docstrings.
- Any pure-Python package works. Of compiled packages, the runtime has numpy 2.4, PyYAML and
  `backports.zstd`, and any other fails the export by name. Wheels for Pyodide do not fit.
- An import of a standard module that the runtime lacks fails the export. These include `ssl`,
  `sqlite3`, `ctypes`, `bz2`, `lzma`, `mmap`, `multiprocessing` and `dbm`. Large modules that games
  seldom use, such as `unittest`, come only if the game or a package imports them.
- Starting a thread raises `RuntimeError`, and so does `asyncio.to_thread`. Do long work in a
  coroutine that awaits a frame now and then.
- Sockets and processes raise `OSError`. Use the engine's `HTTPRequest` or `WebSocketPeer`.
- `time.sleep` freezes the page. Use `await asyncio.sleep`.
- numpy's default integer and `intp` have 32 bits. Name `np.int64` wherever a number may pass two
  billion, or it wraps in silence.
- A browser's stack is small, so calls that pass through C or the engine raise `RecursionError` at a
  depth of 100 to 300.
- numpy has no BLAS, so large matrix products are slow.

To leave something out on the web, ask `sys.platform == "emscripten"` or `OS.has_feature("web")`. An
import under such an `if` does not fail the export. To keep a package out, give it a condition in
`pyproject.toml`, such as `"pillow; sys_platform != 'emscripten'"`.

All that is written in `user://`, by Python or by the engine, goes to the browser's storage within a
frame or two, and is still there after a reload. That storage belongs to the site's address and
port, and a private window loses it. A page gets no warning when it is closed, so save as the player
goes.

Sound starts with the first key, click or touch, as browsers require. A touch screen plays through
`GridInput`, where a tap walks and a swipe takes one step.

The page is Godot's own. The export adds a script that makes its progress bar count all the files,
and fetches them side by side. A custom HTML shell works too, and is left as it is.

A page cannot close itself, so leave `quit()` out of a web game. When Emberdeep quit after its
playthrough, the test template aborted while it shut down, for a reason that is not known. On the
web, `--verify` therefore prints its result and goes on.
"""

import errno
import socket
import threading
from typing import Any, NoReturn

import _godot_browser  # type: ignore[import-not-found]
from godot._api.singletons import singleton
from godot._async import loop

# A browser gives WebAssembly a stack of under a megabyte, and ends the game when that is used up.
MOST_NESTED_C_CALLS = 600


def install() -> None:
    _godot_browser.limit_c_recursion(MOST_NESTED_C_CALLS)
    loop.running().each_frame.append(_store_changed_files)
    threading.Thread.start = _no_threads  # type: ignore[method-assign]
    # Emscripten would fake these with WebSockets, and fail later and less clearly.
    socket.socket.__init__ = _no_sockets  # type: ignore[method-assign]
    for name in ("getaddrinfo", "gethostbyname", "gethostbyname_ex", "socketpair"):
        setattr(socket, name, _no_sockets)


def _store_changed_files() -> None:
    """`user://` is in memory. The engine copies it to the browser's storage when it is told to."""
    if _godot_browser.files_changed():
        singleton("JavaScriptBridge").force_fs_sync()


def _no_threads(*args: Any, **keywords: Any) -> NoReturn:
    raise RuntimeError(
        "a game in a browser has no threads; do long work in a coroutine that awaits a frame "
        "now and then"
    )


def _no_sockets(*args: Any, **keywords: Any) -> NoReturn:
    raise OSError(
        errno.ENOTSUP, "a game in a browser has no sockets; use HTTPRequest or WebSocketPeer"
    )
