"""Puts the tools into the editor, and keeps them up to date with the edited scene."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from godot import (
    EditorContextMenuPlugin,
    EditorInterface,
    EditorPlugin,
    FileAccess,
    HBoxContainer,
    Node,
    String,
    Timer,
)

from ...grid import TILE_MASK, Cell
from .._views.tree import later
from .checks.drop_downs import DropDowns
from .checks.set_up import set_up_warnings
from .checks.triangles import Triangles
from .scene import EditedScene, ShownFloor
from .tiles.panel import TilePanel
from .view.add_tool import AddTool
from .view.canvas import Canvas
from .view.link_tool import LinkTool
from .view.patrol_tool import PatrolTool
from .view.pick_tool import PickTool
from .view.play_tool import PlayTool
from .view.rules_tool import RulesTool
from .widgets import box, icon

_SECONDS_BETWEEN_LOOKS = 0.3
_MENU = EditorPlugin.CONTAINER_CANVAS_EDITOR_MENU


class Tools:
    """The Tile Rules panel, the buttons above the 2D view, and the warning triangles.

    They all work on the floor of the selected node, and follow each edit and each saved file.
    """

    def __init__(self, plugin: EditorPlugin) -> None:
        self._plugin, self._scene, self._undo = plugin, EditedScene(), ExitStack()
        self._state: object = None
        self._is_due = False
        self._shown: set[int] = set()
        self._floor: ShownFloor | None = None
        canvas = self._canvas = Canvas(self._scene)
        self._rules, self._play, self._patrol = (
            RulesTool(canvas),
            PlayTool(canvas),
            PatrolTool(canvas),
        )
        add, self._link = AddTool(canvas), LinkTool(canvas)
        canvas.tools = [add, self._link, self._play, self._patrol, self._rules, PickTool(canvas)]
        canvas.attach()
        editing = add.menu, self._link.button, self._patrol.button, self._patrol.menu
        self._bar = box(HBoxContainer, *editing, self._rules.button, self._play.button)
        self._bar.name = "TilestepBar"
        self._panel, self._triangles = TilePanel(self._refresh), Triangles()
        self._install()
        self._refresh()
        # Its drop-downs are new.
        if shown := EditorInterface.get_inspector().get_edited_object():
            shown.notify_property_list_changed()

    def arguments_to_run(self, scene: str) -> list[str]:
        """What to add to the command line of a scene that the editor is about to run."""
        self._refresh()
        return self._play.arguments_to_run(scene)

    def close(self) -> None:
        """Let go of the editor, which is ending and frees the controls itself."""
        self._undo.close()
        self._scene.read(None)

    def _install(self) -> None:
        plugin, undo = self._plugin, self._undo
        plugin.add_control_to_container(_MENU, self._bar)
        plugin.add_dock(self._panel.dock)
        plugin.add_inspector_plugin(drop_downs := DropDowns(self._scene))
        undo.callback(plugin.remove_inspector_plugin, drop_downs)
        menu = _CellMenu(self._entries)
        plugin.add_context_menu_plugin(EditorContextMenuPlugin.CONTEXT_SLOT_2D_EDITOR, menu)
        undo.callback(plugin.remove_context_menu_plugin, menu)
        undo.callback(self._triangles.close)
        history = EditorInterface.get_editor_undo_redo()
        plugin.add_child(timer := Timer())
        timer.start(_SECONDS_BETWEEN_LOOKS)
        self._listen(timer, "timeout", self._look)
        self._listen(history, "history_changed", self._refresh_soon)
        self._listen(history, "version_changed", self._refresh_soon)
        self._listen(EditorInterface.get_selection(), "selection_changed", self._refresh_soon)

    def _listen(self, source: Any, signal: str, act: Callable[[], None]) -> None:
        source.connect(signal, act)
        self._undo.callback(lambda: source and source.disconnect(signal, act))

    def _look(self) -> None:
        scene = self._scene
        is_other = EditorInterface.get_edited_scene_root() is not scene.root or scene.is_stale()
        if is_other or scene.outside_state() != self._state:
            self._refresh()

    def _refresh_soon(self) -> None:
        if not self._is_due:
            self._is_due = True
            later(self._plugin, self._refresh)

    def _refresh(self) -> None:
        if not self._plugin.is_inside_tree():
            return
        scene, self._is_due = self._scene, False
        scene.read(EditorInterface.get_edited_scene_root())
        selected = list(EditorInterface.get_selection().get_selected_nodes())
        node: Node | None = selected[0] if len(selected) == 1 else None
        # The floor that was last worked on stays current while a node outside it is selected.
        kept = (it for it in scene.floors if self._floor and it.head is self._floor.head)
        floor = (scene.floor_of(node) if node else None) or next(kept, None)
        self._canvas.choose_floors(floor)
        floor = self._floor = floor or next(iter(self._canvas.floors or scene.floors), None)
        self._bar.visible = bool(self._canvas.floors)
        if scene.root and (key := scene.root.get_instance_id()) not in self._shown:
            self._shown.add(key)
            if _is_first_opening(scene.root):
                later(self._plugin, self._canvas.frame)
        self._rules.refresh()
        self._patrol.select(node)
        self._link.select(node)
        self._panel.show(floor, floor.layer_of(node or floor.head) if floor else None)
        self._triangles.show(set_up_warnings(scene))
        self._state = scene.outside_state()

    def _entries(self) -> list[tuple[str, str, Callable[[], None]]]:
        """The text, icon and action of each entry for the cell under the mouse."""
        if (pointed := self._canvas.pointed()) is None:
            return []
        return [
            ("Play from Here", "Play", lambda: self._play.play(*pointed)),
            ("Edit Tile Rule", "TileSet", lambda: self._edit_tile(*pointed)),
        ]

    def _edit_tile(self, floor: ShownFloor, cell: Cell) -> None:
        """The frontmost with a rule, or else with a name: shadows and the like lie above those."""
        painted = zip(floor.layers, floor.level.floor.layers, strict=False)
        nums = (
            (layer, int(it.cells[cell[1] - it.origin[1], cell[0] - it.origin[0]]) & TILE_MASK)
            for layer, it in painted
        )
        tiles, ruled = [(layer, num) for layer, num in nums if num], floor.level.rules.tiles
        tiles.sort(key=lambda it: (it[1] in ruled, bool(floor.table(it[0]).name_of(it[1]))))
        for layer, num in tiles[-1:]:
            self._panel.show(floor, layer)
            if place := floor.table(layer).place_of(num):
                self._panel.choose(place)


def _is_first_opening(root: Node) -> bool:
    """Whether the editor remembers no view of a saved scene, and so shows it tiny, in a corner."""
    path = String(root.scene_file_path)
    folder = EditorInterface.get_editor_paths().get_project_settings_dir()
    state = f"{folder}/{path.get_file()}-editstate-{path.md5_text()}.cfg"
    return bool(path) and not FileAccess.file_exists(state)


class _CellMenu(EditorContextMenuPlugin):
    def __init__(self, entries: Callable[[], list[tuple[str, str, Callable[[], None]]]]) -> None:
        super().__init__()
        self._entries = entries

    def _popup_menu(self, paths: Any) -> None:
        for text, picture, act in self._entries():
            self.add_context_menu_item(text, lambda _, act=act: act(), icon(picture))
