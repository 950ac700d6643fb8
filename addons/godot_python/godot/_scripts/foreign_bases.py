"""Explains why a GDScript cannot extend a Python class.

The engine parses the Python file as GDScript, and then only says that it could not resolve it.
"""

import re
from contextlib import ExitStack, suppress

from godot._api import dump
from godot._api.resources import named_class
from godot._api.singletons import singleton
from godot._log import Frame, log
from godot._objects.classes import engine_class
from godot._objects.extension import Extension
from godot._scripts import files

import _godot

_EXTENDS = re.compile(
    r"^[ \t]*(?:@\w+\s+)*(?:class(?:_name)?[ \t]+\w+[ \t:]+)?"
    r"""extends[ \t]+(?:(\w+)|["'](.+?)["'])""",
    re.MULTILINE,
)


class _Watcher(Extension):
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


def register(undo: ExitStack) -> None:
    """A release build is spared the look at each file."""
    if singleton("OS").is_debug_build():
        _Watcher.register(undo)
        watcher = _Watcher.create()[0]
        singleton("ResourceLoader").add_resource_format_loader(watcher, True)
        undo.callback(_remove, _godot.id_of(watcher))


def _remove(watcher_id: int) -> None:
    """By id: the engine may have dropped its custom loaders by now."""
    if (watcher := _godot.from_id(watcher_id)) is not None:
        singleton("ResourceLoader").remove_resource_format_loader(watcher)
