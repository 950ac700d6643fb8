"""Linking a plate or a switch to doors, and stairs to where they lead, by clicking."""

from __future__ import annotations

from typing import Any

from godot import (
    Color,
    EditorInterface,
    InputEventMouse,
    InputEventMouseButton,
    Marker2D,
    MouseButton,
    Node,
    NodePath,
)

from ....levels import PieceKind
from ..._layers.layout import piece_kind
from ..._layers.roles import is_piece
from ..._views.tree import walk
from ..widgets import scaled, toast, tool_button
from .canvas import Canvas

_LINK = Color(1, 0.8, 0.25)
_LINKING = (PieceKind.PLATE, PieceKind.SWITCH, PieceKind.STAIRS)


class LinkTool:
    """While its button is down, a click on a target links the selected node to it, or unlinks."""

    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._node: Any = None
        tip = (
            "Select a plate or a switch, press this, and click a door.\n"
            "Or select stairs, and click the stairs or the marker that they lead to.\n"
            "Doing it again takes the link away."
        )
        self.button = tool_button("Link", "Instance", tip, lambda _: canvas.queue_redraw())

    def select(self, node: Node | None) -> None:
        """Take up the selected node."""
        is_fit = node and is_piece(node) and piece_kind(node) in _LINKING
        if (node := node if is_fit else None) is not self._node:
            self.button.button_pressed = False
        self._node, self.button.disabled = node, node is None

    def draw(self) -> None:
        if not self._is_on():
            return
        canvas = self._canvas
        for floor in canvas.floors:
            cells = [floor.cell_at(it.global_position) for it in self._targets(floor.head)]
            canvas.draw_cells(floor, cells, Color(_LINK, 0.2), _LINK)
        if canvas.pointer is not None:
            start = canvas.view() * self._node.global_position
            canvas.draw_line(start, canvas.pointer, _LINK, scaled(2), True)

    def take(self, event: InputEventMouse) -> bool:
        if not (self._is_on() and isinstance(event, InputEventMouseButton)):
            return False
        if event.button_index == MouseButton.RIGHT:
            return self.cancel()
        if event.button_index != MouseButton.LEFT:
            return False
        if not event.pressed and (pointed := self._canvas.pointed()):
            floor, cell = pointed
            targets = self._targets(floor.head)
            there = [it for it in targets if floor.cell_at(it.global_position) == cell]
            if there:
                self._link(there[0])
            else:
                toast(f"Nothing on {cell} can be linked. Click {self._wanted()}.")
        return True

    def cancel(self) -> bool:
        was_on, self.button.button_pressed = self.button.button_pressed, False
        return bool(was_on)

    def hint(self) -> str:
        return f"Click {self._wanted()}. Esc cancels." if self._is_on() else ""

    def _is_on(self) -> bool:
        return bool(self.button.button_pressed and self._node and self._node.is_inside_tree())

    def _is_stairs(self) -> bool:
        return piece_kind(self._node) is PieceKind.STAIRS

    def _wanted(self) -> str:
        if self._is_stairs():
            return "the stairs or the marker that these lead to"
        return "the door that it opens"

    def _targets(self, head: Node) -> list[Any]:
        kind = PieceKind.STAIRS if self._is_stairs() else PieceKind.DOOR

        def fits(node: Node) -> bool:
            if isinstance(node, Marker2D):
                return kind is PieceKind.STAIRS
            return node is not self._node and is_piece(node) and piece_kind(node) is kind

        return list(filter(fits, walk(head)))

    def _link(self, target: Node) -> None:
        node, path = self._node, self._node.get_path_to(target)
        export = "target" if self._is_stairs() else "doors"
        old = node.get(export)
        if self._is_stairs():
            new: Any = NodePath() if old == path else path
        else:
            old, new = old.duplicate(), old.duplicate()  # A copy has the export's type.
            others = [it for it in old if str(it) and it != path]
            new.assign(others if path in old else [*others, path])
        history = EditorInterface.get_editor_undo_redo()
        history.create_action("Change Link", 0, node)
        history.add_do_property(node, export, new)
        history.add_undo_property(node, export, old)
        history.commit_action()
        self.button.button_pressed = False
