"""The utility functions that are GDScript's own, and so are missing from the engine's API."""

import inspect
import traceback
from typing import Any

from godot._api.signatures import utility
from godot._api.singletons import singleton
from godot._log import is_plumbing
from godot._objects.script_types import is_type
from godot._project import files


def is_instance_of(value: object, type: Any) -> bool:
    """Whether the value is of a class, of a script, or of a `TYPE_*` of the engine."""
    if isinstance(type, int):
        return bool(utility("typeof")(value) == type)
    if not is_type(type):
        raise TypeError(f"is_instance_of() takes a TYPE_* constant, a class or a script: {type!r}")
    return isinstance(value, type)


def type_exists(type: str) -> bool:
    """Whether the engine has a class of that name. A script's `class_name` does not count."""
    return bool(singleton("ClassDB").class_exists(type))


def get_stack() -> list[dict[str, Any]]:
    """The `source`, `function` and `line` of each Python call under way, the innermost first."""
    return [
        {"source": files.localize(name), "function": frame.f_code.co_name, "line": line}
        for frame, line in traceback.walk_stack(inspect.currentframe())
        if not is_plumbing(name := frame.f_code.co_filename)
    ]


def print_stack() -> None:
    """Print what `get_stack` gives."""
    for level, frame in enumerate(get_stack()):
        print("Frame {} - {source}:{line} in function '{function}'".format(level, **frame))


def print_debug(*args: object) -> None:
    """Print the arguments with nothing between them, and then the place of this call."""
    places = ("\n   At: {source}:{line}:{function}()".format(**each) for each in get_stack()[:1])
    print(*args, *places, sep="")
