"""Hearts, what the hero carries and the King's health."""

from godot import Control, Label, ProgressBar, Rect2, Texture2D, export, exposed, onready

from ..rules.dungeon import Dungeon
from .places import CELL

_FULL, _HALF, _EMPTY = 2, 6, 7
"""The hearts' columns in items.png."""
_HEART_WIDTH = 12
_COUNTED = ("coin", "key", "potion", "sword")


@exposed
class Hud(Control):
    """Compares a few numbers, and touches a control only when its number changes."""

    items = export(Texture2D)

    plate = onready(Control, "Plate")
    hearts = onready(Control, "Plate/Bar/Hearts")
    boss = onready(ProgressBar, "King")

    dungeon: Dungeon
    health = (0, 0)
    """The hit points and their maximum, as drawn. A point is half a heart."""
    _counts: tuple[int, ...] = ()
    _king: tuple[int, int, bool] | None = None

    def _ready(self) -> None:
        self.hearts.draw.connect(self._paint_hearts)
        self.plate.minimum_size_changed.connect(self.plate.reset_size)

    def follow(self) -> None:
        """Show the present."""
        dungeon = self.dungeon
        player, king = dungeon.player, dungeon.king
        if self.health != (health := (player.hp, player.max_hp)):
            self.health = health
            self.hearts.set_indexed(
                "custom_minimum_size:x", (health[1] + 1) // 2 * _HEART_WIDTH + 4
            )
            self.hearts.queue_redraw()
        if self._counts != (counts := tuple(map(player.inventory.count, _COUNTED))):
            self._show_counts(counts)
        state = None if king is None else (king.hp, king.max_hp, king.shielded)
        if self._king != state:
            self._king, self.boss.visible = state, king is not None
            if king is not None:
                self.boss.max_value, self.boss.value = king.max_hp, king.hp
                self.boss.child("Shield", Control).visible = king.shielded

    def _show_counts(self, counts: tuple[int, ...]) -> None:
        self._counts = counts
        for item, count in zip(_COUNTED, counts, strict=True):
            slot = self.child(f"Plate/Bar/{item.title()}", Control)
            slot.visible, slot.child("Count", Label).text = count > 0, str(count)

    def _paint_hearts(self) -> None:
        hp, most = self.health
        for index in range((most + 1) // 2):
            left = hp - 2 * index
            column = _FULL if left >= 2 else _HALF if left == 1 else _EMPTY
            place = Rect2(index * _HEART_WIDTH, 0, CELL, CELL)
            self.hearts.draw_texture_rect_region(
                self.items, place, Rect2(column * CELL, 0, CELL, CELL)
            )
