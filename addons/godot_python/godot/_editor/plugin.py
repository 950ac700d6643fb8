"""What the language cannot do by answering the editor's questions, it does from this plugin."""

from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from godot._api.constants import CONNECT_DEFERRED
from godot._api.resources import load
from godot._api.singletons import singleton
from godot._editor import dialogs, tabs, watching
from godot._editor.games import GameLink
from godot._editor.highlighting import PythonHighlighter
from godot._editor.parsing import parse_script
from godot._export.plugin import ExportPlugin
from godot._log import Frame, log
from godot._objects.classes import engine_class
from godot._objects.extension import Extension
from godot._project import files

import _godot

AUTOSTART = "autostart_plugin.py"
SECONDS_BETWEEN_LOOKS = 0.4


class Plugin(Extension):
    engine_name = "PythonEditorPlugin"
    extends = "EditorPlugin"

    def __init__(self, object_id: int) -> None:
        super().__init__(object_id)
        self._undo = ExitStack()
        self._addons: list[Any] = []
        self.object.connect("ready", self._start)
        self.object.connect("tree_exiting", self._undo.close)

    def _get_plugin_name(self) -> str:
        return "Python"

    def _run_scene(self, scene: str, arguments: Any) -> Any:
        """The editor asks only the plugins that it has enabled itself."""
        for addon in self._addons:
            if addon and addon.has_method("_run_scene"):
                arguments = addon.call("_run_scene", scene, arguments)
        return arguments

    def _start(self) -> None:
        editor, plugin = singleton("EditorInterface"), self.object
        script_editor, highlighter = editor.get_script_editor(), PythonHighlighter()
        script_editor.register_syntax_highlighter(highlighter)
        self._undo.callback(script_editor.unregister_syntax_highlighter, highlighter)
        self._games = GameLink(self._undo)
        plugin.add_debugger_plugin(self._games)
        self._undo.callback(delattr, self, "_games")
        self._undo.callback(plugin.remove_debugger_plugin, self._games)

        exporter = ExportPlugin()
        plugin.add_export_plugin(exporter)
        self._undo.callback(plugin.remove_export_plugin, exporter)

        timer = engine_class("Timer")()
        plugin.add_child(timer)
        timer.start(SECONDS_BETWEEN_LOOKS)
        self._listen(timer, "timeout", self._look_at_files)
        self._listen(timer, "timeout", tabs.keep_indentation)
        self._listen(script_editor, "editor_script_changed", tabs.keep_indentation)
        settings = editor.get_editor_settings()
        self._listen(settings, "settings_changed", tabs.keep_indentation, CONNECT_DEFERRED)
        file_system = editor.get_resource_filesystem()
        self._listen(file_system, "filesystem_changed", watching.list_files)
        self._listen(file_system, "filesystem_changed", dialogs.preselect_python)
        self._listen(editor.get_base_control(), "theme_changed", dialogs.add_icon)
        self._listen_first(plugin.get_parent(), "script_add_function_request", tabs.write_method)
        watching.list_files()
        dialogs.add_icon()
        dialogs.preselect_python()
        self._addons = list(_start_addons(plugin))
        self._undo.callback(self._addons.clear)

    def _listen(self, source: Any, signal: str, function: Any, flags: int = 0) -> None:
        source.connect(signal, function, flags)
        self._undo.callback(lambda: source and source.disconnect(signal, function))

    def _listen_first(self, source: Any, signal: str, function: Any) -> None:
        others = list(source.get_signal_connection_list(signal))
        for each in others:
            source.disconnect(signal, each["callable"])
        self._listen(source, signal, function)
        for each in others:
            source.connect(signal, each["callable"], each["flags"])

    def _look_at_files(self) -> None:
        file_system = singleton("EditorInterface").get_resource_filesystem()
        if file_system.is_scanning():
            return
        sound = []
        for path in watching.changed_files():
            try:
                source = files.read_text(path)
            except (OSError, UnicodeDecodeError) as error:
                log("error", f"{path} was not reloaded: {error}", [Frame(path, "", 1)])
                continue
            tabs.take_up(load(path), source)
            file_system.update_file(path)  # its name and its help may have changed
            if not parse_script(path, source).faults:
                sound.append(path)
        self._games.reload(sound)


def _start_addons(parent: Any) -> Iterator[Any]:
    """An addon's `autostart_plugin.py` needs no enabling, and so no change to `project.godot`."""
    for file in sorted(Path(files.project_folder()).glob(f"addons/*/{AUTOSTART}")):
        script = load(f"res://addons/{file.parent.name}/{AUTOSTART}")
        if script and script.is_tool() and script.get_instance_base_type() == "EditorPlugin":
            plugin = engine_class("EditorPlugin")()
            plugin.set_script(script)
            parent.add_child(plugin)
            yield plugin


def register(undo: ExitStack) -> None:
    handle = Plugin.register(undo)
    _godot.editor_plugin(handle, True)
    undo.callback(_godot.editor_plugin, handle, False)
