"""Export a project for the web, and play it in Chromium from a server on 127.0.0.1."""

import json
import os
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager

import pytest

from harness.log import problems_in
from harness.wine import ENGINES
from tilestep.cli._setup import SetupError
from tilestep.cli._setup.steps import cached, run
from tilestep.cli._web.server import serving

TEMPLATE_VARIABLE = "TILESTEP_WEB_TEMPLATE"
_PLAYWRIGHT = "playwright==1.66.1"
_FLAGS = (
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"),
    *("--disable-component-update", "--disable-sync", "--enable-unsafe-swiftshader"),
    "--autoplay-policy=document-user-activation-required",  # as for a player
)
_UNPACED = ("--disable-frame-rate-limit", "--disable-gpu-vsync")
# What Chromium itself says of drawing without a graphics card, and of sound before any input.
_NOISE = ("GL Driver Message", "software WebGL", "AudioContext was not allowed to start")


def template():
    """The path of the engine's template to use, or "" for the official one."""
    chosen = os.environ.get(TEMPLATE_VARIABLE) or min(ENGINES.glob("web*.zip"), default="")
    return os.path.abspath(chosen) if chosen else ""


def export(root, folder, *options):
    """Run `tilestep export` for the web on the project in `root`, and return the process."""
    command = [sys.executable, "-m", "tilestep.cli", "export", folder, "--platform", "web"]
    command += ["--template", template()] if template() else []
    environment = {**os.environ, "TILESTEP_PROJECT": str(root)}
    return subprocess.run(
        [*command, *options], cwd=root, env=environment, capture_output=True, encoding="utf-8"
    )


def exported(root, folder, *options):
    """The folder, with the project's build in it."""
    if (done := export(root, folder, *options)).returncode:
        pytest.fail(f"The export failed:\n{done.stderr}")
    return folder


def scene_of(script):
    """The text of a scene whose one node has that script."""
    resource = f'[ext_resource type="Script" path="res://{script}" id="1"]'
    node = '[node name="Main" type="Node"]\nscript = ExtResource("1")'
    return f"[gd_scene format=3]\n{resource}\n{node}\n"


class Game:
    """A build in a browser's tab. `page` is Playwright's."""

    def __init__(self, page, folder, address):
        self.page, self.folder, self.address = page, folder, address
        self.lines, self.errors = [], []
        self._arguments = []
        page.on("console", self._hear)
        page.on("pageerror", lambda error: self.errors.append(error.stack or error.message))
        page.route(address, self._send_page)

    @property
    def log(self):
        return "\n".join(self.lines)

    @property
    def problems(self):
        """The engine's errors and warnings, the browser's, and what the page did not catch."""
        return [*problems_in(self.log), *self.errors]

    def open(self, *arguments):
        """Load the page, or load it again, with these arguments for the engine."""
        self._arguments = list(map(str, arguments))
        self.page.goto("about:blank")
        self.lines, self.errors = [], []
        self.page.goto(self.address, wait_until="commit")

    def wait_for(self, beginning, timeout=300):
        """The rest of the first line of the console that begins so."""
        __tracebackhide__ = True
        deadline = time.monotonic() + timeout
        while not (found := [line for line in self.lines if line.startswith(beginning)]):
            if self.errors or time.monotonic() > deadline:
                pytest.fail(
                    "\n".join([f"No {beginning!r} in the console:", self.log, *self.errors])
                )
            self.page.wait_for_timeout(100)
        return found[0].removeprefix(beginning).strip()

    def _hear(self, message):
        if message.args:  # of `console.log` and its like
            self.lines.append(message.text)
        elif not any(noise in message.text for noise in _NOISE):
            self.errors.append(f"{message.text} ({message.location['url']})")

    def _send_page(self, route):
        page = route.fetch().text().replace('"args":[]', f'"args":{json.dumps(self._arguments)}')
        route.fulfill(body=page, content_type="text/html")


@contextmanager
def playing(folder, *, paced=True, **options):
    """Serve the build in `folder` to a new browser. `options` are those of Playwright's contexts.

    If it is not `paced`, frames follow each other as fast as they can.
    """
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        raise SetupError("The browser tests need Chromium: apt-get install chromium")
    with ExitStack() as leaving:
        address = leaving.enter_context(serving(folder, port=0))
        chromium = leaving.enter_context(_playwright()).chromium
        flags = [*_FLAGS, *(() if paced else _UNPACED)]
        browser = chromium.launch(executable_path=program, args=flags)
        leaving.callback(browser.close)
        context = browser.new_context(**{"viewport": {"width": 640, "height": 360}, **options})
        context.set_default_timeout(300_000)
        yield Game(context.new_page(), folder, address)


def _playwright():
    """It is 130 MB, and few need it, so it is kept in the user's cache and not in `.venv`."""

    def fetch(folder):
        pip = (sys.executable, "-m", "pip", "install", "--quiet", "--target", folder)
        run(*pip, _PLAYWRIGHT, failure=f"pip could not fetch {_PLAYWRIGHT}:")

    name = f"{_PLAYWRIGHT.replace('==', '-')}-{sys.implementation.cache_tag}"
    if (folder := str(cached(name, fetch))) not in sys.path:
        sys.path.append(folder)
    from playwright.sync_api import sync_playwright

    return sync_playwright()
