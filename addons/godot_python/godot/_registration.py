"""Registers the language with the engine, in the form for a game, a debugged game or the editor.

The last two are imported only when they are wanted, since a plain game must start quickly.
"""

from contextlib import ExitStack

from godot._api.singletons import singleton
from godot._objects.box import Box
from godot._scripts import instances, statics
from godot._scripts.foreign_bases import BaseWatcher
from godot._scripts.formats import Loader, Saver
from godot._scripts.language import PythonLanguage
from godot._scripts.script import PythonScript

import _godot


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
    _add_loader(loader, undo)
    singleton("ResourceSaver").add_resource_format_saver(saver)
    undo.callback(_remove, "ResourceSaver", "remove_resource_format_saver", _godot.id_of(saver))
    if singleton("OS").is_debug_build():  # a release build is spared the look at each file
        BaseWatcher.register(undo)
        _add_loader(BaseWatcher.create()[0], undo, at_front=True)
    engine.register_script_language(language)
    undo.callback(engine.unregister_script_language, language)


def _add_loader(loader: object, undo: ExitStack, at_front: bool = False) -> None:
    singleton("ResourceLoader").add_resource_format_loader(loader, at_front)
    undo.callback(_remove, "ResourceLoader", "remove_resource_format_loader", _godot.id_of(loader))


def _remove(owner: str, method: str, format_id: int) -> None:
    """By id: the engine may have dropped its custom formats by now."""
    if (found := _godot.from_id(format_id)) is not None:
        getattr(singleton(owner), method)(found)
