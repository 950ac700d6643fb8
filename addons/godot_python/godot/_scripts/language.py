"""Python as one of the engine's script languages, as far as a running game needs it."""

from contextlib import ExitStack
from typing import Any

from godot import _shutdown
from godot._objects.base import load
from godot._objects.box import Box
from godot._objects.classes import singleton
from godot._objects.extension import BY_FRAME, WITH_STACK, Extension
from godot._scripts import autoloads, files, importer, instances, statics
from godot._scripts.formats import Loader, Saver
from godot._scripts.script import PythonScript

import _godot


class PythonLanguage(Extension):
    engine_name = "PythonLanguage"
    extends = "ScriptLanguageExtension"

    _get_name = "Python"
    _get_type = PythonScript.engine_name
    _get_extension = "py"
    _debug_get_current_stack_info = WITH_STACK
    _frame = BY_FRAME

    def _finish(self) -> None:
        _shutdown.finish()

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


def register(undo: ExitStack) -> None:
    engine = singleton("Engine")
    language_class, script_class, saver_class = PythonLanguage, PythonScript, Saver
    if engine.is_editor_hint():
        from godot._editor import first_opening
        from godot._editor.language import EditorLanguage
        from godot._editor.saving import EditorSaver
        from godot._editor.script import EditorScript

        first_opening.guard(undo)
        language_class, script_class, saver_class = EditorLanguage, EditorScript, EditorSaver
    elif singleton("EngineDebugger").is_active():
        from godot._debugger.inspector import InspectedScript
        from godot._debugger.language import DebuggedLanguage

        language_class, script_class = DebuggedLanguage, InspectedScript
    language_class.register(undo)
    statics.script_class = script_class.register(undo)
    for cls in (Loader, saver_class, Box):
        cls.register(undo)
    undo.callback(_godot.release_all)

    language = language_class.create()[0]
    instances.language_id = _godot.id_of(language)
    undo.callback(language.free)
    loader, saver = Loader.create()[0], saver_class.create()[0]
    singleton("ResourceLoader").add_resource_format_loader(loader)
    undo.callback(_remove, "ResourceLoader", "remove_resource_format_loader", _godot.id_of(loader))
    singleton("ResourceSaver").add_resource_format_saver(saver)
    undo.callback(_remove, "ResourceSaver", "remove_resource_format_saver", _godot.id_of(saver))
    engine.register_script_language(language)
    undo.callback(engine.unregister_script_language, language)


def _remove(owner: str, method: str, format_id: int) -> None:
    """By id: the engine may have dropped its custom formats by now."""
    if (found := _godot.from_id(format_id)) is not None:
        getattr(singleton(owner), method)(found)
