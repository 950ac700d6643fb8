"""A server on this machine that is laid out, and answers, as Godot's releases do."""

import hashlib
import io
import re
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def zipped(members, compression=zipfile.ZIP_DEFLATED):
    """A zip archive of a dict of names and contents."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", compression) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return content.getvalue()


class Releases(ThreadingHTTPServer):
    """Serves `files` for as long as it is entered, and counts the bytes that it has `sent`."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.address = f"http://127.0.0.1:{self.server_port}"
        self.files = {}
        self.sent = 0
        self.serves_ranges = True
        self.hangs_up_after = None  # bytes of any one answer

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def publish(self, release, name, content):
        """Add a file, and its line in the release's sums."""
        sums = f"/{release}/SHA512-SUMS.txt"
        line = f"{hashlib.sha512(content).hexdigest()}  {name}\n".encode()
        self.files |= {f"/{release}/{name}": content, sums: self.files.get(sums, b"") + line}

    def handle_error(self, *_):
        """A client may hang up at any time."""


class _Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self._begin()

    def do_GET(self):
        body = self._begin()[: self.server.hangs_up_after]
        self.server.sent += len(body)
        self.wfile.write(body)

    def _begin(self):
        if not self.path.startswith("/assets/"):  # the files are at another address
            return self._send(302, b"", Location=f"/assets{self.path}")
        if (content := self.server.files.get(self.path.removeprefix("/assets"))) is None:
            return self._send(404, b"")
        if not (self.server.serves_ranges and (wanted := self.headers["Range"])):
            return self._send(200, content)
        if not (span := re.fullmatch(r"bytes=(\d+)-(\d+)", wanted)):
            return self._send(501, b"")
        first, last = int(span[1]), min(int(span[2]), len(content) - 1)
        place = {"Content-Range": f"bytes {first}-{last}/{len(content)}"}
        return self._send(206, content[first : last + 1], **place)

    def _send(self, status, body, **headers):
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(body)}).items():
            self.send_header(name, str(value))
        self.end_headers()
        return body

    def log_message(self, *_):
        pass
