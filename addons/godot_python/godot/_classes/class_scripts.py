"""The Script resource of each class that Python builds objects of."""

from typing import Any

from godot._api.resources import load
from godot._api.singletons import singleton
from godot._classes.declarations import exposure_of
from godot._classes.description import script_path

import _godot

SCRIPT_CLASS = "PythonScript"

_scripts: dict[type, Any] = {}


def script_of(cls: type) -> Any:
    """Its file, if it is an exposed class of the project; else a script that has no file."""
    if cls not in _scripts:
        path = script_path(cls) if exposure_of(cls) and "<" not in cls.__qualname__ else None
        _scripts[cls] = load(path) if path else _without_file(cls)
    return _scripts[cls]


def _without_file(cls: type) -> Any:
    made = singleton("ClassDB").instantiate(SCRIPT_CLASS)
    _godot.implementations[_godot.id_of(made)].adopt(cls)
    return made


def forget() -> None:
    _scripts.clear()
