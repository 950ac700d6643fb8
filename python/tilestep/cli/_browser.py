"""`tilestep play --web`: export the game, and serve it until Ctrl+C."""

import time
import webbrowser
from contextlib import suppress
from urllib.parse import quote

from ._export.command import make_build
from ._setup import announce, find_project
from ._web.server import serving

_FOLDER = "build/web"


def play(template: str | None, port: int) -> int:
    """Print the game's address, and open it in the user's browser."""
    folder = find_project() / _FOLDER
    with serving(folder, port) as address:  # first, so that a port in use is told at once
        page, _ = make_build(folder, debug=True, preset=None, platform="web", template=template)
        address += "" if page.name == "index.html" else quote(page.name)
        print(address, flush=True)
        if not webbrowser.open(address):
            announce("no browser could be opened here; open that address in one")
        announce("serving the game until you press Ctrl+C")
        with suppress(KeyboardInterrupt):
            while True:
                time.sleep(3600)
    return 0
