"""A script in the editor. It is parsed; only a tool is also run. Others get placeholders."""

import sys
from typing import Any

from godot._api.constants import (
    ERR_PARSE_ERROR,
    OK,
    PROPERTY_USAGE_CATEGORY,
    PROPERTY_USAGE_SCRIPT_VARIABLE,
    PROPERTY_USAGE_STORAGE,
)
from godot._classes.description import Description, describe
from godot._editor import help_pages
from godot._editor.parsing import Parsed, parse_script
from godot._editor.parsing.repair import repair
from godot._log import Frame, log
from godot._project import files
from godot._scripts import instances
from godot._scripts.script import PythonScript

import _godot


class EditorScript(PythonScript):
    def __init__(self, object_id: int) -> None:
        super().__init__(object_id)
        self._parsed: Parsed | None = None
        self._last_good: Description | None = None
        self._placeholders: dict[int, int] = {}  # the id of each one's owner, by its address
        self._reloaded_source: str | None = None
        self._extra_constants: dict[str, Any] = {}
        self.help_pages: list[dict[str, Any]] = []

    def _get_documentation(self) -> list[dict[str, Any]]:
        description = self.description() if self.path else None
        return [help_pages.page(description, self.path)] if description else self.help_pages

    def _get_doc_class_name(self) -> str:
        return help_pages.title(d, self.path) if (d := self.description()) else ""

    def parsed(self) -> Parsed:
        parsed = self._parsed
        if parsed is None:
            parsed = parse_script(self.path, self.source)
            self._last_good = parsed.description or self._last_good
            if parsed.faults and not self._last_good:  # it was broken before it was first opened
                self._last_good = parse_script(self.path, repair(self.source)).description
            self._parsed = parsed
        return parsed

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

    def _static_members(self, name: str) -> Description | None:
        """A script that has not run has constants only."""
        if self._class:
            return super()._static_members(name) and describe(self._class)
        return super()._static_members(name) if name[:1].isupper() else None

    def _editor_can_reload_from_file(self) -> bool:
        return True

    def _get_members(self) -> list[str]:
        return list(d.exports) if (d := self.description()) else []

    def _get_member_line(self, name: str) -> int:
        description = self.description()
        return int(vars(description.cls).get("_lines", {}).get(name, -1)) if description else -1

    def _set_source_code(self, code: str) -> None:
        """The editor calls this after each pause in typing, so it only forgets."""
        super()._set_source_code(code)
        self._parsed = None

    def _placeholder_instance_create(self, owner: Any) -> int:
        if not self._placeholders:
            for fault in self.parsed().faults:
                log("script", fault.message, [Frame(fault.path, "<module>", fault.line)])
        language = _godot.from_id(instances.language_id)
        address = _godot.create_placeholder(language, self.object, owner)
        self._placeholders[address] = _godot.id_of(owner)
        self._update_placeholders([address])
        return address

    def _placeholder_erased(self, address: int) -> None:
        self._placeholders.pop(address, None)

    def _update_exports(self) -> None:
        if not self._is_broken():  # or the values that only the fallback holds would go
            self._update_placeholders(list(self._placeholders))

    def _update_placeholders(self, addresses: list[int]) -> None:
        description = self.description()
        if description is None:
            return
        category = {
            "name": self.path.rpartition("/")[2],
            "type": 0,
            "usage": PROPERTY_USAGE_CATEGORY,
        }
        rows = [category | {"hint_string": self.path}, *description.property_rows]
        for address in addresses:
            if address in self._placeholders:  # updating one may free another
                self._extra_constants = description.defaults()
                _godot.update_placeholder(address, rows, description.defaults())
        self._extra_constants = {}

    def _get_constants(self) -> dict[str, Any]:
        """A placeholder of a broken script reads no defaults, but it does read constants.

        Without them a scene would store null for each unset export, and drop lists of nodes.
        """
        return super()._get_constants() | self._extra_constants

    def follow_file(self) -> None:
        self._set_source_code(files.read_text(self.path))
        self._reload(keep_state=True)

    def _reload(self, keep_state: bool) -> int:
        # Any other script may extend this one, or take a default from it.
        scripts = [s for s in list(_godot.implementations.values()) if isinstance(s, EditorScript)]
        for script in scripts:
            script.forget_parse()
        result = ERR_PARSE_ERROR if self.parsed().faults else self._run_again()
        for script in scripts:
            script.refresh_owners()
        return result

    def forget_parse(self) -> None:
        self._parsed = None

    def refresh_owners(self) -> None:
        """Bring its placeholders up to date, or replace them if it has become a tool."""
        if self._placeholders and self.object is not None:
            self._update_exports()
            if self._can_instantiate():
                self._attach_again(list(map(_godot.from_id, self._placeholders.values())))

    def _run_again(self) -> int:
        """Only what has run already: a tool, or a module that a tool imports."""
        module = self._module()
        if self._class and self.parsed().description and not self._is_tool():
            owners = instances.instances_of(self.id)
            if owners:  # it was a tool until now
                self._class = self._reloaded_source = None
                sys.modules.pop(module.__name__ if module else "", None)
                self._attach_again(owners)
                return OK
        # The editor tells of one save by several routes.
        if not (module or self._class or self._failed) or self._reloaded_source == self.source:
            return OK
        self._reloaded_source = self.source
        if (result := super()._reload(keep_state=True)) != OK:
            self._reloaded_source = None
        return result

    def _attach_again(self, owners: list[Any]) -> None:
        """Exchange placeholders for running instances, or the reverse, with the same values."""
        resource, wanted = self.object, PROPERTY_USAGE_STORAGE | PROPERTY_USAGE_SCRIPT_VARIABLE
        for owner in owners:
            rows = _godot.call(owner, "get_property_list")
            names = [row["name"] for row in rows if row["usage"] & wanted == wanted]
            values = {name: _godot.call(owner, "get", name) for name in names}
            owner.set_script(None)
            owner.set_script(resource)
            for name, value in values.items():
                _godot.call(owner, "set", name, value)
