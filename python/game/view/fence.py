"""The wall of flame that shuts the ways out of a battle zone."""

from godot import Color, Node2D, Rect2, Vector2, export, exposed

from tilestep import Cell, StagePlay
from tilestep.nodes import GridLevel

from ..rules.dungeon import Dungeon
from .places import CELL, middle_of

_TICKS_A_FRAME = 6
_TONGUES = 11, 17, 13, 21, 15, 9, 19, 14
"""How far each flame along a cell's side reaches, in pixels."""
_SIDES = (1, 0), (-1, 0), (0, 1), (0, -1)


@exposed
class Fence(Node2D):
    """The fence itself lies just off the screen, so its flames lean into the zone."""

    color = export(Color, default=Color(0.6, 0.36, 0.9, 0.8))
    core_color = export(Color, default=Color(0.92, 0.82, 1.0))

    dungeon: Dungeon
    edges: tuple[tuple[Cell, Cell], ...] = ()
    """Each shut cell that the hero can come up to, and the way from it to her side."""
    _cells: tuple[Cell, ...] = ()
    _frame = 0
    _stage: StagePlay | None = None

    def enter(self, level: GridLevel) -> None:
        """Go to another floor."""
        self._stage = StagePlay.of(level.floor)

    def follow(self) -> None:
        """Ask the stage, and draw again if there is something new."""
        stage = self._stage
        cells = () if stage is None else stage.fence
        frame = self.dungeon.world.tick_count // _TICKS_A_FRAME if cells else 0
        if (cells, frame) != (self._cells, self._frame):
            if cells != self._cells:
                self.edges = () if stage is None else self._edges_of(stage)
            self._cells, self._frame = cells, frame
            self.queue_redraw()

    def _edges_of(self, stage: StagePlay) -> tuple[tuple[Cell, Cell], ...]:
        centre = Rect2(*stage.camera_bounds).get_center()
        return tuple(
            ((x, y), (dx, dy))
            for x, y in stage.fence
            for dx, dy in _SIDES
            if (centre - middle_of((x, y))).dot(Vector2(dx, dy)) > 0
            and self.dungeon.combat.open_ground([(x + dx, y + dy)])
        )

    def _draw(self) -> None:
        width = CELL / len(_TONGUES)
        for cell, (dx, dy) in self.edges:
            inward, along = Vector2(dx, dy), Vector2(abs(dy), abs(dx))
            corner = middle_of(cell) + (inward - along) * CELL / 2
            for index in range(len(_TONGUES)):
                reach = _TONGUES[(index + self._frame * 3 + sum(cell)) % len(_TONGUES)]
                for length, color in (reach, self.color), (reach // 3, self.core_color):
                    size = inward * length + along * width
                    self.draw_rect(Rect2(corner + along * index * width, size).abs(), color)
