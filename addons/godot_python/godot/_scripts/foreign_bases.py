"""Explains why a GDScript cannot extend a Python class.

The engine parses the Python file as GDScript, and then only says that it could not resolve it.
"""

import re
from contextlib import suppress

from godot._api import dump
from godot._api.resources import named_class
from godot._log import Frame, log
from godot._objects.classes import engine_class
from godot._objects.extension import Extension
from godot._project import files

_EXTENDS = re.compile(
    r"^[ \t]*(?:@\w+\s+)*(?:class(?:_name)?[ \t]+\w+[ \t:]+)?"
    r"""extends[ \t]+(?:(\w+)|["'](.+?)["'])""",
    re.MULTILINE,
)


class BaseWatcher(Extension):
    """A loader that loads nothing. As the first in line, it is asked about each file."""

    engine_name = "PythonBaseWatcher"
    extends = "ResourceFormatLoader"

    def __init__(self, object_id: int) -> None:
        super().__init__(object_id)
        self._seen: dict[str, int] = {}  # when each file was changed

    def _recognize_path(self, path: str, kind: str) -> bool:
        if path.endswith(".gd") and files.is_file(path):
            changed = engine_class("FileAccess").get_modified_time(path)
            if self._seen.get(path) != changed:
                self._seen[path] = changed
                with suppress(UnicodeDecodeError):  # GDScript's own loader says so
                    _check(path, files.read_text(path))
        return False


def _check(path: str, source: str) -> None:
    for found in _EXTENDS.finditer(source):
        is_native = found[1] in dump.index().classes
        named = named_class(found[1]) if found[1] and not is_native else None
        if (named.path if named else found[2] or "").endswith(".py"):
            base, line = found[1] or found[2], source.count("\n", 0, found.end()) + 1
            message = (
                f"a GDScript cannot extend {base}, a Python class: the engine gives an object one "
                "script, in one language. Move this script to Python too, or extend an engine "
                f"class and keep a {base} in a variable or a child node"
            )
            log("script", message, [Frame(path, "extends", line)])
