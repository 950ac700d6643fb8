"""What differs in a browser: stored files, the depth of calls, and no threads or sockets."""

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
