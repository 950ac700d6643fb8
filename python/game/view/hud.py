"""What lies over the dungeon: the King's health, beside the kit's bar of stats."""

from godot import Control, ProgressBar, exposed, onready

from ..rules.dungeon import Dungeon


@exposed
class Hud(Control):
    """Its child Stats, the kit's bar, shows the hearts and what the hero carries."""

    boss = onready(ProgressBar, "King")

    dungeon: Dungeon
    _king: tuple[int, int, bool] | None = None

    def follow(self) -> None:
        """Show the present."""
        king = self.dungeon.king
        state = None if king is None else (king.hp, king.max_hp, king.shielded)
        if self._king != state:
            self._king, self.boss.visible = state, king is not None
            if king is not None:
                self.boss.max_value, self.boss.value = king.max_hp, king.hp
                self.boss.child("Shield", Control).visible = king.shielded
