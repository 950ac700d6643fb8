"""Warning triangles in the Scene dock, for nodes that the editor does not ask for theirs.

It asks only tool scripts, and a game derives its levels and layers with plain ones.
"""

from __future__ import annotations

import textwrap
from collections.abc import Iterator

from godot import (
    AcceptDialog,
    EditorInterface,
    MouseButton,
    Node,
    TextServer,
    Tree,
    TreeItem,
    Vector2i,
)

from ..widgets import icon, scaled

_BUTTON = 7100
"""Far from the ids of the dock's own buttons."""


class Triangles:
    """Keeps a button on the row of each node that has warnings."""

    def __init__(self) -> None:
        base = EditorInterface.get_base_control()
        dock = base.find_children("*", "SceneTreeDock", True, False)[0]
        editors = dock.find_children("*", "SceneTreeEditor", True, False)
        editor = next(it for it in editors if it.get_window() is dock.get_window())
        self._tree: Tree = editor.find_children("*", "Tree", False, False)[0]
        self._texts: dict[str, list[str]] = {}
        self._rows: list[TreeItem] = []
        # The dock clears a row's buttons whenever it updates that row, and then draws.
        self._tree.draw.connect(self._mend, Node.CONNECT_DEFERRED)
        self._tree.button_clicked.connect(self._explain)

    def show(self, warnings: dict[Node, list[str]]) -> None:
        """Show these and no others."""
        texts = {str(node.get_path()): own for node, own in warnings.items()}
        if texts != self._texts:
            for row in filter(None, self._rows):
                if (index := row.get_button_by_id(0, _BUTTON)) >= 0:
                    row.erase_button(0, index)
            self._texts, self._rows = texts, []
        self._mend()

    def close(self) -> None:
        """Leave the dock alone from now on."""
        self._texts = {}
        if self._tree:
            self._tree.draw.disconnect(self._mend)
            self._tree.button_clicked.disconnect(self._explain)

    def _mend(self) -> None:
        is_whole = len(self._rows) == len(self._texts) and all(map(_has_triangle, self._rows))
        if is_whole or not self._texts:
            return
        self._rows = [it for it in _rows_from(self._tree.get_root()) if _path_of(it) in self._texts]
        for row in self._rows:
            if not _has_triangle(row):
                texts = self._texts[_path_of(row)]
                lines = (line for text in texts for line in f"•  {text}".splitlines())
                tip = "\n".join(textwrap.fill(line, 80) for line in lines)
                row.add_button(0, icon("NodeWarning"), _BUTTON, False, f"Set-up warning:\n{tip}")

    def _explain(self, row: TreeItem, column: int, button: int, mouse: int) -> None:
        if button == _BUTTON and mouse == MouseButton.LEFT:
            dialog = AcceptDialog()
            dialog.title, dialog.dialog_autowrap = f"Set-up of {row.get_text(0)}", True
            dialog.dialog_text = "\n\n".join(self._texts.get(_path_of(row), ()))
            dialog.get_label().autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
            dialog.get_label().custom_minimum_size = Vector2i(round(scaled(520)), 0)
            dialog.confirmed.connect(dialog.queue_free)
            dialog.canceled.connect(dialog.queue_free)
            EditorInterface.popup_dialog_centered(dialog)


def _has_triangle(row: TreeItem) -> bool:
    return bool(row) and row.get_button_by_id(0, _BUTTON) >= 0


def _path_of(row: TreeItem) -> str:
    return str(row.get_metadata(0))


def _rows_from(row: TreeItem | None) -> Iterator[TreeItem]:
    while row is not None:
        yield row
        row = row.get_next_in_tree()
