"""The kit's editor plugin, which the binding starts in every project.

It imports the kit only when a level, a YAML file or a scene with the kit's nodes calls for it, so
that other projects open as quickly as they would without it.
"""

import os
from collections.abc import Iterator
from typing import Any

from godot import (
    EditorExportPlugin,
    EditorImportPlugin,
    EditorInterface,
    EditorPlugin,
    Error,
    FileAccess,
    Node,
    PackedStringArray,
    ProjectSettings,
    ResourceUID,
    String,
    Timer,
    exposed,
    var_to_str,
)

SECONDS_BETWEEN_LOOKS = 1.0
SCRIPTS = {
    "map": "stage_level.py",
    "xsb": "sokoban_level.py",
    "sok": "sokoban_level.py",
    "slc": "sokoban_level.py",
    "tmx": "tiled_level.py",
    "tmj": "tiled_level.py",
}
YAML = ("yaml", "yml")
NAMING = ("tiles_file", "rules_file", "actors_file", "dialogue_file")
SCENE = """[gd_scene format=3]

[ext_resource type="Script" path="res://addons/tilestep/{script}" id="1"]

[node name={name} type="Node2D"]
script = ExtResource("1")
file = {file}
"""


def extension_of(path: str) -> str:
    return os.path.splitext(path)[1][1:].lower()


def project_files(extensions: tuple[str, ...]) -> Iterator[str]:
    """The files of these kinds in the folders that the FileSystem dock shows."""
    folders = [EditorInterface.get_resource_filesystem().get_filesystem()]
    while folders:
        folder = folders.pop()
        folders += map(folder.get_subdir, range(folder.get_subdir_count()))
        path = folder.get_path()
        if os.path.isdir(real := ProjectSettings.globalize_path(path)):
            names = (name for name in os.listdir(real) if not name.startswith("."))
            yield from (path + name for name in names if extension_of(name) in extensions)


class LevelImporter(EditorImportPlugin):
    """Imports a level file as a scene of one node, which reads the file itself."""

    def _get_importer_name(self) -> str:
        return "tilestep.level"

    def _get_visible_name(self) -> str:
        return "Tilestep level"

    def _get_recognized_extensions(self) -> list[str]:
        return list(SCRIPTS)

    def _get_save_extension(self) -> str:
        return "tscn"

    def _get_resource_type(self) -> str:
        return "PackedScene"

    def _get_priority(self) -> float:
        return 0.5  # A project's own importer for `.map` or `.tmx` comes first.

    def _get_preset_count(self) -> int:
        return 0

    def _get_import_options(self, path: str, preset: int) -> list[Any]:
        return []

    def _can_import_threaded(self) -> bool:
        return False

    def _import(self, source: str, save_path: str, options: Any, variants: Any, made: Any) -> Error:
        name = os.path.splitext(os.path.basename(source))[0]
        text = SCENE.format(
            script=SCRIPTS[extension_of(source)], name=var_to_str(name), file=var_to_str(source)
        )
        file = FileAccess.open(f"{save_path}.tscn", FileAccess.WRITE)
        if file is None:
            return FileAccess.get_open_error()
        stored = file.store_string(text)
        file.close()
        return Error.OK if stored else Error.ERR_FILE_CANT_WRITE


class LevelExporter(EditorExportPlugin):
    """Packs level files and their images as they are: the engine packs only what it imported."""

    def _get_name(self) -> str:
        return "Tilestep"  # After "Python", so what that leaves out never comes here.

    def _export_begin(self, features: Any, is_debug: bool, path: str, flags: int) -> None:
        self._packed: set[str] = set()
        # These are no resources, so the engine does not offer them.
        for file in project_files(("xml", "txt")):
            self._pack_with(file)

    def _export_file(self, path: str, kind: str, features: Any) -> None:
        if extension_of(path) in SCRIPTS:
            if FileAccess.file_exists(f"{path}.import") and kind == "PackedScene":
                self._pack(path)
                self._pack_with(path)
        elif extension_of(path) == "json":
            self._pack_with(path)

    def _pack_with(self, level: str) -> None:
        from tilestep.nodes._internal import files_to_pack

        for path in files_to_pack(level):
            self._pack(path)

    def _pack(self, path: str) -> None:
        if path not in self._packed:
            self._packed.add(path)
            self.add_file(path, FileAccess.get_file_as_bytes(path), False)


@exposed(tool=True)
class TilestepPlugin(EditorPlugin):
    """Opens level files as scenes, exports them, and checks them and the kit's YAML when saved.

    With the first scene that has a node of the kit, it starts the kit's tools.
    """

    _tools: Any = None

    def _enter_tree(self) -> None:
        self._importer, self._exporter = LevelImporter(), LevelExporter()
        self.add_import_plugin(self._importer)
        self.add_export_plugin(self._exporter)
        self._stamps: dict[str, tuple[int, int]] | None = None
        self._named: set[str] = set()
        self._scene_seen: object = None

    def _ready(self) -> None:
        timer = Timer()
        self.add_child(timer)
        timer.timeout.connect(self._look)
        timer.start(SECONDS_BETWEEN_LOOKS)

    def _exit_tree(self) -> None:
        self.remove_import_plugin(self._importer)
        self.remove_export_plugin(self._exporter)
        del self._importer, self._exporter
        if self._tools is not None:
            self._tools.close()
            self._tools = None

    def _run_scene(self, scene: str, args: PackedStringArray) -> PackedStringArray:
        self._start_tools(EditorInterface.get_edited_scene_root())
        more = [] if self._tools is None else self._tools.arguments_to_run(scene)
        return PackedStringArray([*args, *more])

    def _start_tools(self, root: Node | None) -> None:
        if self._tools is None and root is not None and uses_kit(root):
            from tilestep.nodes._editor.tools import Tools

            self._tools = Tools(self)

    def _look(self) -> None:
        if EditorInterface.get_resource_filesystem().is_scanning():
            return
        root, named_before = EditorInterface.get_edited_scene_root(), self._named
        self._note_named(root)
        before, self._stamps = self._stamps, {}
        for path in {*project_files((*SCRIPTS, *YAML)), *self._named}:
            try:
                status = os.stat(ProjectSettings.globalize_path(path))
            except OSError:
                self._stamps[path] = (0, 0)
            else:
                self._stamps[path] = status.st_mtime_ns, status.st_size
        now = self._stamps.items()
        saved = {path for path, stamp in now if before is not None and before.get(path) != stamp}
        for path in sorted(saved | (self._named - named_before)):
            from tilestep.nodes._internal import check_in_editor

            check_in_editor(path, root, is_named=path in self._named)

    def _note_named(self, root: Node | None) -> None:
        """Find the YAML files that the scene's kit nodes name, if the scene has been edited."""
        if root is None:
            self._scene_seen, self._named = None, set()
            return
        edits = self.get_undo_redo()
        history = edits.get_history_undo_redo(edits.get_object_history_id(root))
        seen = root.get_instance_id(), history.get_version()
        if seen != self._scene_seen:
            self._scene_seen, self._named = seen, set(named_yaml(root))
            self._start_tools(root)


def uses_kit(root: Node) -> bool:
    for node in (root, *root.find_children("*", "", True, False)):
        if script := node.get_script():
            is_own = script.resource_path.startswith("res://addons/tilestep/")
            if is_own or any(node.get(name) is not None for name in ("tiles_file", "rules_script")):
                return True
    return False


def named_yaml(root: Node) -> Iterator[str]:
    for node in (root, *root.find_children("*", "", True, False)):
        for name in NAMING if node.get_script() else ():
            path = node.get(name)
            if isinstance(path, str) and path:
                path = ResourceUID.ensure_path(path) if path.startswith("uid://") else path
                if extension_of(path) in YAML:
                    yield path if String(path).is_absolute_path() else f"res://{path}"
