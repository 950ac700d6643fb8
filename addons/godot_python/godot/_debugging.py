"""## Breakpoints

Any editor that speaks to [debugpy](https://github.com/microsoft/debugpy) can debug a game, in plain
and `async` callbacks alike.

```sh
.venv/bin/pip install debugpy
tilestep play --debug          # or: tilestep play scenes/dungeon.tscn --debug 5679
```

The game prints `Waiting for a debugger on 127.0.0.1:5678`, and runs no script until one attaches.
It listens only on this machine, because whoever connects can run any code. In VS Code, start this
configuration from `.vscode/launch.json`:

```json
{
  "version": "0.2.0",
  "configurations": [
    {
      "name": "Attach to the game",
      "type": "debugpy",
      "request": "attach",
      "connect": {"host": "127.0.0.1", "port": 5678}
    }
  ]
}
```

For a game that Godot's editor starts, put `--debugpy` or `--debugpy=PORT` in Project Settings >
Editor > Run > Main Run Args. The same argument works with `tilestep godot`. The editor itself and
release builds ignore it. If debugpy is missing or the port is taken, the game logs why and runs on.

While debugpy is attached, set your breakpoints in that editor alone. `breakpoint()` goes there too.
"""

import os
import sys

from godot._api.singletons import singleton

OPTION, DEFAULT_PORT = "--debugpy", "5678"
# Whoever connects can run any code, so no other machine may.
_HOST = "127.0.0.1"


def wait_if_asked() -> None:
    """A debugger that cannot be served is reported, and the game runs without it."""
    system = singleton("OS")
    words = [*system.get_cmdline_args(), *system.get_cmdline_user_args()]
    ports = [port for name, _, port in (word.partition("=") for word in words) if name == OPTION]
    if not ports or not system.is_debug_build() or singleton("Engine").is_editor_hint():
        return
    if problem := _serve(ports[-1] or DEFAULT_PORT):
        from godot._api.signatures import utility

        utility("push_error")(f"{OPTION}: {problem}")


def _serve(port: str) -> str | None:
    if not (port.isdecimal() and 0 < int(port) < 2**16):
        return f"{port!r} is not a port from 1 to 65535"
    # Its warning about frozen modules concerns breakpoints in the standard library alone.
    os.environ.setdefault("PYDEVD_DISABLE_FILE_VALIDATION", "1")
    try:
        import debugpy
    except ImportError:
        return f"debugpy is not installed. Run: {sys.executable} -m pip install debugpy"
    try:
        debugpy.configure(subProcess=False)
        debugpy.listen((_HOST, int(port)))
    except RuntimeError as error:
        return f"cannot listen on {_HOST}:{port}: {error}"
    print(f"Waiting for a debugger on {_HOST}:{port}", flush=True)
    debugpy.wait_for_client()
    return None
