"""The bases of the nodes that place a piece on a painted layer."""

from __future__ import annotations

import logging
from typing import Any

from godot import CanvasItem, Engine, Node, Node2D, export, signal

from ..._unpromised import internal
from ...levels import Piece
from .._layers.live_layout import LiveLayout, expect_node
from .._layers.world_host import host_above, owner_of
from .._scenes.preview import Preview
from .drawing import draw_piece

log = logging.getLogger("tilestep")


class PieceNode(Node2D):
    """Places a `Piece` on the cell where it stands. It must lie below a `GridLayer`.

    The package's docstring has what all pieces share, and how their lines are written.
    """

    used = signal()
    """It does its job: it opens, is taken, pressed, flipped, read or entered."""
    changed = signal(is_on=bool)
    """Play has changed its `is_on`. A load or an undo does not emit it."""
    refused = signal()
    """The hero lacks its key, or has no room for its loot."""

    story_lines = export(str, multiline=True, group="When it is used")
    """What is said and done. Each line is said, unless it is a step such as `give: key`."""
    story_name = export(str, group="When it is used")
    """A story of the world's `story_files`, or of Python, to run in place of `story_lines`."""
    sets_flag = export(str, group="When it is used")
    """A flag that is set as it comes on, and cleared if it goes off."""

    _grid_preview: Preview | None = None

    @property
    def piece(self) -> Piece:
        """Its piece. Raises `LookupError` if that was left out."""
        return LiveLayout.of(host_above(self)).piece_of(self)

    @internal
    def grid_lay(self) -> None:
        return None

    @internal
    def grid_tell(self, hook: str) -> None:
        if hook == "on_change":
            self.changed.emit(self.piece.is_on)
        else:
            (self.used if hook == "on_use" else self.refused).emit()

    def _notification(self, what: int) -> None:
        if Engine.is_editor_hint():
            self._grid_preview = self._grid_preview or Preview(lambda node: ((1, 1), []))
            self._grid_preview.notify(self, what)
            if what == CanvasItem.NOTIFICATION_DRAW:
                draw_piece(self, self._grid_preview)
        elif what == Node.NOTIFICATION_READY and owner_of(self) is None:
            log.error("%s: it must lie below a GridLayer. It is left out", self.get_path())
        elif what == Node.NOTIFICATION_READY:
            expect_node(self)

    def _validate_property(self, row: Any) -> None:
        if self._grid_preview is not None:
            self._grid_preview.suggest(self, row, {})

    def _get_configuration_warnings(self) -> list[str]:
        return self._grid_preview.warnings if self._grid_preview else []


class PicturedNode(PieceNode):
    """A piece that a tile shows. That is painted on its cell when the game starts.

    The tile goes on the node's own layer, in place of any wall there. A sign or a switch hangs on
    that wall, which moves to the layer behind. If the node's layer is the backmost and has ground
    on the cell, the tile goes on the first free layer before it. The tile's own rule holds as well
    as the piece's. One cell has room for one such piece.
    """

    tile_name = export(str)
    """The tile that shows it. With none, or if that is painted on its cell, it adopts the paint."""
    changed_tile = export(str)
    """The tile while it is on. By default: its own name with `_open`, `_on` or `_down`, if any."""
