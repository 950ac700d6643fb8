"""What the editor asks of the language."""

from typing import Any

from godot._editor.parsing import parse_script
from godot._scripts import files
from godot._scripts.language import PythonLanguage
from godot._scripts.script import PythonScript


class EditorLanguage(PythonLanguage):
    def _handles_global_class_type(self, name: str) -> bool:
        return name == PythonScript.engine_name

    def _get_global_class_name(self, path: str) -> dict[str, Any]:
        try:
            source = files.read_text(path)
        except (OSError, UnicodeDecodeError):  # loading it says so
            return {}
        description = parse_script(path, source).description if "class_name" in source else None
        if description is None or not description.exposure.class_name:
            return {}
        return {
            "name": description.exposure.class_name,
            "base_type": description.named_base,
            "icon_path": description.exposure.icon,
            "is_tool": description.exposure.tool,
            "is_abstract": False,
        }

    def _validate(self, source: str, path: str, *wanted: bool) -> dict[str, Any]:
        faults = parse_script(path, source).faults
        return {"valid": not faults, "errors": [fault._asdict() for fault in faults]}

    def _reload_all_scripts(self) -> None:
        """The editor asks this when it loads an extension, which changes nothing of ours."""
