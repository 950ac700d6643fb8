"""Keeps the engine from crashing at the end of a project's first import.

When it finds a new extension, the editor reloads its help on a thread, which ends with a deferred
call. If `--import` quits before that thread ends, the call is made after the help was freed. So
wait for the thread at once, by the one public method that does: removing a script's help.
"""

from contextlib import ExitStack

from godot._api.constants import CONNECT_DEFERRED
from godot._api.singletons import singleton
from godot._editor.script import EditorScript


def guard(undo: ExitStack) -> None:
    extensions = singleton("GDExtensionManager")
    extensions.connect("extensions_reloaded", _wait_for_help, CONNECT_DEFERRED)
    undo.callback(extensions.disconnect, "extensions_reloaded", _wait_for_help)


def _wait_for_help() -> None:
    resource, script = EditorScript.create()
    script.help_pages = [{"name": "a class that has no help"}]
    singleton("EditorInterface").get_script_editor().clear_docs_from_script(resource)
