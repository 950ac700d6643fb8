"""The same names as `godot`, under the module name that godot-python's scripts use."""

from typing import Any

import godot


def __getattr__(name: str) -> Any:
    return getattr(godot, name)
