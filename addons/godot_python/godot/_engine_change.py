"""Renews the API dump when a project is opened in another engine than set-up read it from."""

import json
import os
import re

from godot import _log
from godot._api import dump
from godot._api.singletons import singleton

_HEADER = re.compile(rb'"header"\s*:\s*(\{[^{}]*\})')
_PARTS = ("major", "minor", "patch", "status", "build")


def renew_api(folder: str) -> None:
    """Set-up does this too, but the project manager starts an engine without it."""
    source = os.path.join(folder, dump.DUMP)
    if not os.path.exists(source):  # an exported game, whose engine never changes
        return
    with open(source, "rb") as file:
        found = _HEADER.search(file.read(4096))
    header, running = json.loads(found[1]) if found else {}, singleton("Engine").get_version_info()
    is_current = all(header.get(f"version_{part}") == running[part] for part in _PARTS)
    if is_current or not singleton("OS").has_feature("editor"):
        return

    import shutil
    import subprocess
    import tempfile

    print(f"Python: reading the API of Godot {running['string']}")
    command = [singleton("OS").get_executable_path(), "--headless", "--dump-extension-api"]
    try:
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            subprocess.run(
                command, cwd=scratch, stdin=subprocess.DEVNULL, capture_output=True, timeout=300
            )
            # Copied out, since on Windows a moved file stays unreadable to other users.
            os.replace(shutil.copyfile(os.path.join(scratch, dump.DUMP), f"{source}.part"), source)
        open(os.path.join(folder, "engine.stamp"), "wb").close()  # set-up's record is now untrue
    except (OSError, subprocess.TimeoutExpired) as error:
        problem = f"Python keeps the API of another Godot ({error}). Run `tilestep setup`."
        _log.log("warning", problem, [])
    else:
        dump.open_in(folder)
