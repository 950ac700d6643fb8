"""What has no tile: the sword, bones and fireballs in flight, and the King's shield."""

from godot import Color, Node2D, Rect2, Texture2D, Vector2, export, exposed

from ..rules.dungeon import Dungeon
from ..rules.monsters.king import King
from .places import CELL

_COLUMNS = {"sword": 5, "bone": 8, "fireball": 9}
"""Where each is in items.png."""
_TURNS_A_SECOND = {"sword": 4.0, "bone": 2.5, "fireball": 1.5}
_EIGHTH = 0.785398
_HEIGHT = Vector2(0, -4)
_BODY = Rect2(-CELL / 2, -CELL / 2, CELL, CELL)
_SHADOW, _SHADE = Rect2(-3, 9, 6, 2), Color(0.08, 0.07, 0.12, 0.4)
_SHIELD = 48


@exposed
class Missiles(Node2D):
    """Draws them on the world's clock, so they stand still with a paused replay."""

    items = export(Texture2D)
    shield = export(Texture2D)

    dungeon: Dungeon | None = None
    king: King | None = None
    _busy = False

    def follow(self) -> None:
        """Draw again while there is something, and once more to wipe it."""
        assert self.dungeon is not None
        was_busy, self._busy = self._busy, bool(self.king or self.dungeon.missiles())
        if self._busy or was_busy:
            self.queue_redraw()

    def _draw(self) -> None:
        if self.dungeon is None:
            return
        world, king = self.dungeon.world, self.king
        seconds = world.tick_count / world.tick_rate
        if king is not None and king.shielded and king.entity is not None:
            corner = Vector2(*king.entity.position) * CELL - Vector2(_SHIELD / 2, _SHIELD / 2 + 4)
            frame = Rect2(int(seconds * 8) % 4 * _SHIELD, 0, _SHIELD, _SHIELD)
            self.draw_texture_rect_region(self.shield, Rect2(corner, frame.size), frame)
        for kind, entity in self.dungeon.missiles():
            at = Vector2(*entity.position) * CELL + _HEIGHT
            self.draw_set_transform(at)
            self.draw_rect(_SHADOW, _SHADE)
            self.draw_set_transform(at, int(seconds * _TURNS_A_SECOND[kind] * 8) * _EIGHTH)
            picture = Rect2(_COLUMNS[kind] * CELL, 0, CELL, CELL)
            self.draw_texture_rect_region(self.items, _BODY, picture)
