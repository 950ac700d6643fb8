"""Serve a web build to this machine alone, as a plain static host would."""

import errno
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from .._setup import SetupError

HOST = "127.0.0.1"
DEFAULT_PORT = 8060


class _Handler(SimpleHTTPRequestHandler):
    # Windows takes these from its registry, where they may be missing or wrong.
    extensions_map = {".wasm": "application/wasm", ".js": "text/javascript"}  # noqa: RUF012

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")  # the next export must show at once
        super().end_headers()

    def log_message(self, format: str, *args: object) -> None:
        """The browser's own tools list the requests."""


class _Server(ThreadingHTTPServer):
    def handle_error(self, request: object, client_address: object) -> None:
        """A browser that reloads the page hangs up in the middle of a file."""


@contextmanager
def serving(folder: Path, port: int) -> Iterator[str]:
    """Serve `folder` inside a `with` block, which gets its address. Port 0 is any free one."""
    try:
        server = _Server((HOST, port), partial(_Handler, directory=folder))
    except OSError as error:
        if error.errno not in (errno.EADDRINUSE, errno.EACCES):
            raise
        raise SetupError(
            f"Cannot serve on port {port}: {error.strerror}. Choose another with --port."
        ) from None
    with server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://{HOST}:{server.server_port}/"
        finally:
            server.shutdown()
