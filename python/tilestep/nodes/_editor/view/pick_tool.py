"""Selecting and dragging a piece or a person by any point of its cell."""

from __future__ import annotations

from typing import Any

from godot import (
    EditorInterface,
    Input,
    InputEventMouse,
    InputEventMouseButton,
    Key,
    MouseButton,
    Node2D,
    TileMapLayer,
    Vector2,
)

from ....grid import Cell
from ..._layers.roles import figure_kind, is_piece
from ..._scenes.edited import is_painted
from ..._views.tree import walk
from ..scene import ShownFloor
from .canvas import Canvas


class PickTool:
    """The editor finds such a node only at its very middle, and elsewhere takes the layer below.

    It leaves the mouse to the editor while a layer is being painted, several nodes are selected,
    a modifier or the space bar is down, or another node on that cell is selected.
    """

    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._held: tuple[Any, ShownFloor, Vector2] | None = None
        """A node, its floor, and where it was."""

    def draw(self) -> None:
        return None

    def take(self, event: InputEventMouse) -> bool:
        is_left = isinstance(event, InputEventMouseButton) and (
            event.button_index == MouseButton.LEFT
        )
        if self._held is None or not self._held[0]:
            return bool(is_left and event.is_pressed() and self._pick(event))
        node, floor, start = self._held
        cell = self._canvas.cell_under(floor, event.position)
        if cell != floor.cell_at(node.global_position):
            node.global_position = floor.centre_of(cell)
        if is_left and not event.is_pressed():
            self._held = None
            if not node.position.is_equal_approx(start):
                history = EditorInterface.get_editor_undo_redo()
                history.create_action(f"Move {node.name}", 0, node)
                history.add_do_property(node, "position", node.position)
                history.add_undo_property(node, "position", start)
                history.commit_action()
        return True

    def cancel(self) -> bool:
        held, self._held = self._held, None
        if held is not None and held[0]:
            held[0].position = held[2]
        return held is not None

    def hint(self) -> str:
        return ""

    def _pick(self, event: InputEventMouse) -> bool:
        selection = EditorInterface.get_selection()
        selected = list(selection.get_selected_nodes())
        is_painting = any(isinstance(it, TileMapLayer) or is_painted(it) for it in selected)
        pointed = self._canvas.pointed()
        has_key = event.get_modifiers_mask() or Input.is_key_pressed(Key.KEY_SPACE)
        if pointed is None or is_painting or len(selected) > 1 or has_key:
            return False
        floor, cell = pointed
        there: list[Any] = [it for it in walk(floor.head) if _is_on(it, floor, cell)]
        found = [it for it in there if it in selected] or list(filter(self._is_ours, there))[-1:]
        if not found or not self._is_ours(node := found[0]):
            return False
        if node not in selected:
            selection.clear()
            selection.add_node(node)
        self._held = node, floor, Vector2(node.position)
        return True

    def _is_ours(self, node: Any) -> bool:
        is_free = node.owner is self._canvas.scene.root and not node.has_meta("_edit_lock_")
        return bool(is_free and (is_piece(node) or figure_kind(node)))


def _is_on(node: Any, floor: ShownFloor, cell: Cell) -> bool:
    is_shown = isinstance(node, Node2D) and node.is_visible_in_tree() and node is not floor.head
    return bool(is_shown and not is_painted(node) and floor.cell_at(node.global_position) == cell)
