"""The project's autoloads and named classes: `from godot.globals import Music`."""

from typing import Any

from godot._scripts import autoloads as _autoloads


def __getattr__(name: str) -> Any:
    return _autoloads.look_up(name)
