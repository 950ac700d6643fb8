"""The Python scripts that are open in the script editor: their text and their indentation."""

from typing import Any

from godot._api.constants import NOTIFICATION_TRANSLATION_CHANGED
from godot._api.singletons import singleton
from godot._editor import methods
from godot._editor.indentation import FOUR_SPACES, unit_of
from godot._editor.script import EditorScript

import _godot


def _open_scripts() -> dict[EditorScript, Any]:
    """Each Python script that has a tab, with its CodeEdit."""
    editor = singleton("EditorInterface").get_script_editor()
    tabs = [tab for tab in editor.get_open_script_editors() if tab.is_class("ScriptTextEditor")]
    pairs = zip(map(EditorScript.of, editor.get_open_scripts()), tabs, strict=False)
    return {script: tab.get_base_editor() for script, tab in pairs if script}


def keep_indentation(*_: object) -> None:
    for edit in _open_scripts().values():
        unit = unit_of(edit.text)
        wanted = (unit != "\t", len(FOUR_SPACES if unit == "\t" else unit))
        if (edit.indent_use_spaces, edit.indent_size) != wanted:
            edit.indent_use_spaces, edit.indent_size = wanted
            # This is when the status bar reads it again.
            edit.get_parent().notification(NOTIFICATION_TRANSLATION_CHANGED)


def _replace_text(edit: Any, text: str) -> None:
    line, column, scroll = edit.get_caret_line(), edit.get_caret_column(), edit.scroll_vertical
    edit.text = text
    edit.set_caret_line(line)
    edit.set_caret_column(column)
    edit.scroll_vertical = scroll


def take_up(resource: Any, source: str) -> None:
    """Text that was typed here and not saved is never replaced: the editor asks about that."""
    if (script := EditorScript.of(resource)) is None:
        return
    if edit := _open_scripts().get(script):
        settings = singleton("EditorInterface").get_editor_settings()
        may = settings.get_setting(
            "text_editor/behavior/files/auto_reload_scripts_on_external_change"
        )
        if not may or edit.get_version() != edit.get_saved_version():
            return
        _replace_text(edit, source)
        edit.tag_saved_version()
    script.follow_file()


def write_method(target: Any, name: str, arguments: Any) -> None:
    """Comes before the engine, which would append it to the file, and now finds and shows it."""
    resource = _godot.call(target, "get_script")
    if (script := EditorScript.of(resource)) is None:
        return
    if edit := _open_scripts().get(script):
        _replace_text(edit, methods.with_method(edit.text, name, list(arguments)))
    else:
        resource.source_code = methods.with_method(script.source, name, list(arguments))
        singleton("ResourceSaver").save(resource)
