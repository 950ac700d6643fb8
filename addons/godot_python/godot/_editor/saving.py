"""Saving in the editor: the file keeps its form, and what uses it is brought up to date."""

import codecs
from typing import Any

from godot._api.constants import OK
from godot._editor import watching
from godot._editor.indentation import without_retabbing
from godot._editor.parsing.repair import lines_of
from godot._editor.script import EditorScript
from godot._project import files
from godot._scripts.formats import Saver


class EditorSaver(Saver):
    def _save(self, resource: Any, path: str, flags: int) -> int:
        text = resource.source_code
        if files.is_file(path):
            text = _in_the_form_of(files.read_bytes(path), text)
        result = self._write(path, text)
        script = EditorScript.of(resource)
        if result == OK and script and script.path == path:
            watching.note_saved(path)
            resource.reload(True)
        return result


def _in_the_form_of(old: bytes, text: str) -> str:
    """The editor's text has lost the file's line ends and its byte-order mark."""
    text = without_retabbing(old.decode("utf-8-sig", "replace"), text)
    mark = "\N{BYTE ORDER MARK}" if old.startswith(codecs.BOM_UTF8) else ""
    return mark + ("\r\n" if b"\r\n" in old else "\n").join(lines_of(text))
