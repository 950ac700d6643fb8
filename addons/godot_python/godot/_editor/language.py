"""What the editor asks of the language."""

import keyword
from typing import Any

from godot._api.constants import ERR_UNAVAILABLE
from godot._classes.description import Row
from godot._editor import completion, methods, templates, undefined
from godot._editor.highlighting import CONTROL_FLOW
from godot._editor.indentation import FOUR_SPACES
from godot._editor.parsing import parse_script
from godot._editor.parsing.repair import repair
from godot._project import files
from godot._scripts.language import PythonLanguage
from godot._scripts.script import PythonScript


class EditorLanguage(PythonLanguage):
    def _handles_global_class_type(self, name: str) -> bool:
        return name == PythonScript.engine_name

    def _get_global_class_name(self, path: str) -> Row:
        """A syntax error does not take a class's name away, or all its users would break too."""
        try:
            source = files.read_text(path)
        except (OSError, UnicodeDecodeError):  # loading it says so
            return {}
        description = (
            parse_script(path, repair(source), headings_only=True).description
            if "class_name" in source
            else None
        )
        if description is None or not description.exposure.class_name:
            return {}
        return {
            "name": description.exposure.class_name,
            "base_type": description.named_base,
            "icon_path": description.exposure.icon,
            "is_tool": description.exposure.tool,
            "is_abstract": False,
        }

    def _validate(self, source: str, path: str, *wanted: bool) -> Row:
        faults = parse_script(path, source).faults
        marked = {fault.line for fault in faults}
        faults += [each for each in undefined.names_in(path, source) if each.line not in marked]
        errors = [fault._asdict() for fault in faults]
        return {"valid": not errors, "errors": errors, "functions": methods.outline(source)}

    def _reload_all_scripts(self) -> None:
        """The editor asks this when it loads an extension, which changes nothing of ours."""

    def _reload_tool_script(self, script: Any, soft: bool) -> None:
        script.reload(True)

    def _get_reserved_words(self) -> list[str]:
        return list(keyword.kwlist)

    def _is_control_flow_keyword(self, word: str) -> bool:
        return word in CONTROL_FLOW

    def _get_comment_delimiters(self) -> list[str]:
        return ["#"]

    def _get_string_delimiters(self) -> list[str]:
        return ['" "', "' '", '""" """', "''' '''"]

    def _supports_documentation(self) -> bool:
        return True

    def _is_using_templates(self) -> bool:
        return True

    def _can_inherit_from_file(self) -> bool:
        return True

    def _get_built_in_templates(self, base: str) -> list[Row]:
        return templates.offered_for(str(base))

    def _make_template(self, template: str, file_name: str, base: str) -> Any:
        resource = self._create_script()
        resource.source_code = templates.fill(template, file_name, base)
        return resource

    def _can_make_function(self) -> bool:
        return True

    def _find_function(self, name: str, source: str) -> int:
        return methods.line_of(name, source)

    def _make_function(self, class_name: str, name: str, arguments: Any) -> str:
        """Only for a file with no class; the plugin writes into the others, with the imports."""
        names = [each.partition(":")[0] for each in arguments]
        return methods.definition(name, names, "", FOUR_SPACES) + "\n"

    def _open_in_external_editor(self, script: Any, line: int, column: int) -> int:
        return ERR_UNAVAILABLE

    def _auto_indent_code(self, source: str, first_line: int, last_line: int) -> str:
        """In Python the indentation is the meaning, so there is nothing to work it out from."""
        return source

    def _complete_code(self, source: str, path: str, owner: Any) -> Row:
        return completion.complete(source, path, owner)

    def _lookup_code(self, source: str, symbol: str, path: str, owner: Any) -> Row:
        return completion.look_up(source, symbol, path)
