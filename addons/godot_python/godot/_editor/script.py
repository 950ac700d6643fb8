"""A script in the editor. It is parsed; only a tool is also run. Others get placeholders."""

from typing import Any

from godot._editor.parsing import Parsed, parse_script
from godot._log import Frame, log
from godot._scripts import instances
from godot._scripts.description import Description
from godot._scripts.script import ERR_PARSE_ERROR, OK, PythonScript

import _godot


class EditorScript(PythonScript):
    def __init__(self, object_id: int) -> None:
        super().__init__(object_id)
        self._parsed: Parsed | None = None
        self._last_good: Description | None = None
        self._placeholders: set[int] = set()
        self.help_pages: list[dict[str, Any]] = []

    def _get_documentation(self) -> list[dict[str, Any]]:
        return self.help_pages

    def parsed(self) -> Parsed:
        if self._parsed is None:
            self._parsed = parse_script(self.path, self.source)
            self._last_good = self._parsed.description or self._last_good
        return self._parsed

    def description(self) -> Description | None:
        """While the script is broken, what it last declared."""
        if not self.source and not self.path:  # it was made around a class of a tool
            return super().description()
        self.parsed()
        return self._last_good

    def _is_broken(self) -> bool:
        return bool(self.source or self.path) and self.parsed().description is None

    def _is_valid(self) -> bool:
        return not self._is_broken() and super()._is_valid()

    def _is_placeholder_fallback_enabled(self) -> bool:
        """Makes placeholders keep every stored value, or saving the scene would drop them."""
        return self._is_broken()

    def _can_instantiate(self) -> bool:
        return self._is_valid() and self._is_tool() and self._can_run()

    def _get(self, name: str) -> Any:
        return super()._get(name) if self._class or name.isupper() else NotImplemented

    def _editor_can_reload_from_file(self) -> bool:
        return True

    def _get_member_line(self, name: str) -> int:
        description = self.description()
        return int(vars(description.cls).get("_lines", {}).get(name, -1)) if description else -1

    def _set_source_code(self, code: str) -> None:
        """The editor calls this after each pause in typing, so it only forgets."""
        self.source, self._parsed = code, None

    def _placeholder_instance_create(self, owner: Any) -> int:
        if not self._placeholders:
            for fault in self.parsed().faults:
                log("script", fault.message, [Frame(fault.path, "<module>", fault.line)])
        language = _godot.from_id(instances.language_id)
        address = _godot.create_placeholder(language, self.object, owner)
        self._placeholders.add(address)
        self._update_placeholders([address])
        return address

    def _placeholder_erased(self, address: int) -> None:
        self._placeholders.discard(address)

    def _update_exports(self) -> None:
        self._update_placeholders(list(self._placeholders))

    def _update_placeholders(self, addresses: list[int]) -> None:
        description = self.parsed().description
        if description is None:
            return
        category = {"name": self.path.rpartition("/")[2], "type": 0, "usage": 128}
        rows = [category | {"hint_string": self.path}, *description.property_rows]
        for address in addresses:
            if address in self._placeholders:  # updating one may free another
                _godot.update_placeholder(address, rows, description.defaults())

    def _reload(self, keep_state: bool) -> int:
        # Any other script may extend this one, or take a default from it.
        for script in list(_godot.implementations.values()):
            if isinstance(script, EditorScript):
                script._parsed = None
                if script._placeholders:
                    script._update_exports()
        if self.parsed().faults:
            return ERR_PARSE_ERROR
        return super()._reload(keep_state) if self._class or self._failed else OK
