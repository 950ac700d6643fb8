"""Python as one of the engine's script languages, as far as a running game needs it."""

from typing import Any

from godot._api.resources import load
from godot._objects.extension import BY_FRAME, WITH_STACK, Extension
from godot._project import files, importer
from godot._scripts import autoloads, shutdown
from godot._scripts.script import PythonScript


class PythonLanguage(Extension):
    engine_name = "PythonLanguage"
    extends = "ScriptLanguageExtension"

    _get_name = "Python"
    _get_type = PythonScript.engine_name
    _get_extension = "py"
    _debug_get_current_stack_info = WITH_STACK
    _frame = BY_FRAME

    def _finish(self) -> None:
        shutdown.finish()

    def _get_recognized_extensions(self) -> list[str]:
        return ["py"]

    def _create_script(self) -> Any:
        return PythonScript.create()[0]

    def _add_global_constant(self, name: str, value: object) -> None:
        autoloads.announce(name, value)

    _add_named_global_constant = _add_global_constant

    def _remove_named_global_constant(self, name: str) -> None:
        autoloads.withdraw(name)

    def _reload_scripts(self, scripts: Any, soft: bool) -> None:
        """The editor saved these. Every language gets the same list, with the text of before."""
        for script in filter(None, map(PythonScript.of, scripts)):
            script.follow_file()

    def _reload_all_scripts(self) -> None:
        for module in importer.project_modules():
            if files.is_file(path := importer.path_of(module) or ""):
                self._reload_scripts([load(path)], soft=True)
