"""Warnings on the ground: where guards look, and where a monster is about to strike."""

from godot import Color, Node2D, Rect2, Texture2D, export, exposed

from tilestep import Cell
from tilestep.nodes import GridLevel

from ..rules.dungeon import Dungeon
from .places import CELL

_TICKS_A_FRAME = 6
_DANGER_ROW, _FRAMES = 3, 4
_EDGES = {
    (-1, 0): (0, 0, 1, CELL),
    (1, 0): (CELL - 1, 0, 1, CELL),
    (0, -1): (0, 0, CELL, 1),
    (0, 1): (0, CELL - 1, CELL, 1),
}
"""The line that a cell has on each side, where the guard's sight ends."""


@exposed
class Marks(Node2D):
    """Draws them on a canvas that it slips below the floor's `Things`, so people stand on them."""

    sheet = export(Texture2D)
    sight_color = export(Color, default=Color(1.0, 0.95, 0.65, 0.3))
    danger_color = export(Color, default=Color(0.9, 0.2, 0.2, 0.3))

    dungeon: Dungeon
    watched: frozenset[Cell] = frozenset()
    danger: frozenset[Cell] = frozenset()
    _frame = 0

    def _ready(self) -> None:
        self._canvas = self.child("Canvas", Node2D)
        self._canvas.draw.connect(self._paint)

    def enter(self, level: GridLevel) -> None:
        """Go to another floor."""
        if self._canvas.get_parent() is not level:
            self._canvas.reparent(level, False)
            level.move_child(self._canvas, level.get_node("Things").get_index())

    def follow(self) -> None:
        """Ask the rules, and draw again if their answer is new."""
        ticks = self.dungeon.world.tick_count
        watched = frozenset(self.dungeon.watched_cells())
        danger = frozenset(self.dungeon.danger_cells())
        frame = ticks // _TICKS_A_FRAME % _FRAMES if danger else 0
        if (watched, danger, frame) != (self.watched, self.danger, self._frame):
            self.watched, self.danger, self._frame = watched, danger, frame
            self._canvas.queue_redraw()

    def _paint(self) -> None:
        canvas, sight, danger, sheet = self._canvas, self.sight_color, self.danger_color, self.sheet
        edge = Color(sight, 0.8)
        for x, y in self.watched:
            left, top = x * CELL, y * CELL
            canvas.draw_rect(Rect2(left, top, CELL, CELL), sight)
            for (dx, dy), (across, down, width, height) in _EDGES.items():
                if (x + dx, y + dy) not in self.watched:
                    canvas.draw_rect(Rect2(left + across, top + down, width, height), edge)
        mark = Rect2(self._frame * CELL, _DANGER_ROW * CELL, CELL, CELL)
        for x, y in self.danger:
            square = Rect2(x * CELL, y * CELL, CELL, CELL)
            canvas.draw_rect(square, danger)
            canvas.draw_texture_rect_region(sheet, square, mark)
