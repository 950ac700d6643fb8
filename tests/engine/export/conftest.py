"""Builds that several tests share. A test that changes one works on a copy."""

import ssl
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from engine.export.exporting import FULL_GAME, PLAIN_GAME, export


@pytest.fixture(scope="session")
def home(tmp_path_factory):
    """The home of a developer who has no official export templates."""
    return tmp_path_factory.mktemp("home")


@pytest.fixture(scope="session")
def full_project(make_project):
    return make_project(FULL_GAME)


@pytest.fixture(scope="session")
def full_build(full_project, home, tmp_path_factory):
    folder = tmp_path_factory.mktemp("full") / "build"
    return export(full_project.path, folder, home=home, WITNESS=str(home / "game code ran"))


@pytest.fixture(scope="session")
def plain_build(make_project, home, tmp_path_factory):
    return export(make_project(PLAIN_GAME).path, tmp_path_factory.mktemp("plain"), home=home)


@pytest.fixture(scope="session")
def game_build(launcher, home, tmp_path_factory):
    """This checkout's game."""
    folder = tmp_path_factory.mktemp("game") / "build"
    return export(launcher.imported_checkout, folder, home=home)


class Greeting(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Length", "5")
        self.end_headers()
        self.wfile.write(b"hello")


@pytest.fixture
def https(tmp_path):
    """The address of a server on this machine, and the certificate that it made for itself."""
    certificate, key = tmp_path / "certificate.pem", tmp_path / "key.pem"
    names = ("-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1")
    command = ("openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", *names)
    subprocess.run([*command, "-out", certificate, "-keyout", key], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    with HTTPServer(("127.0.0.1", 0), Greeting) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"https://127.0.0.1:{server.server_port}/", certificate
        server.shutdown()
