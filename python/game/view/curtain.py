"""The change of floors: a circle of light that shuts and opens on the hero, and the title."""

import math

from godot import ColorRect, Control, Label, Tween, exposed, onready

from tilestep import Cell
from tilestep.nodes import TileView

from ..rules.dungeon import Dungeon
from ..rules.events import Event
from ..rules.monsters.king import King

_WIDE = 380.0
"""A radius that shows the whole screen from any corner."""
_ROWS_IN_VIEW = 12


@exposed
class Curtain(Control):
    """Only a picture: the rules never wait for it, and the player can walk at once."""

    iris = onready(ColorRect, "Iris")
    banner = onready(Control, "Banner")
    number = onready(Label, "Banner/Number")
    title = onready(Label, "Banner/Title")

    dungeon: Dungeon
    _pace = 1.0
    _title_due_at = math.inf
    _heading_for: Cell | None = None
    _moving: Tween | None = None
    _showing: Tween | None = None

    def enter(self, hero: TileView) -> None:
        """Open on a new floor, and name it."""
        self._hero = hero
        self._move(0.0, _WIDE, 0.9, Tween.EASE_IN).tween_callback(self.iris.hide)
        self.number.text = self.tr("Floor {number}").format(number=self.dungeon.floor_number)
        self.title.text = self.dungeon.title
        self.drop_title()
        # A zone begins its cutscene in the first tick after she has arrived.
        self._title_due_at = self.dungeon.world.ticks_played + 2

    def drop_title(self) -> None:
        """Take the floor's title away at once, if it is showing."""
        if self._showing is not None:
            self._showing.kill()
        self.banner.set_indexed("modulate:a", 0.0)

    def _show_title(self) -> None:
        """It has waited for the end of any cutscene, and does not come while the King is near."""
        self._title_due_at, row = math.inf, self.dungeon.cell[1]
        kings = (it for it in self.dungeon.combat.monsters() if isinstance(it, King))
        if any(abs(king.cell[1] - row) <= _ROWS_IN_VIEW for king in kings):
            return
        fade = self._showing = self.create_tween().set_speed_scale(self._pace)
        fade.tween_property(self.banner, "modulate:a", 1.0, 0.3).set_delay(0.15)
        fade.tween_property(self.banner, "modulate:a", 0.0, 0.5).set_delay(1.3)

    def follow(self, pace: float) -> None:
        """Shut while the hero steps onto the stairs, since the floor changes as she lands."""
        dungeon = self.dungeon
        if self._title_due_at <= dungeon.world.ticks_played and not dungeon.in_cutscene:
            self._show_title()
        if pace != self._pace:
            self._pace = pace
            for tween in filter(None, (self._moving, self._showing)):
                tween.set_speed_scale(pace)
        if (cell := dungeon.hero.destination) != self._heading_for:
            self._heading_for, step = cell, dungeon.hero.mover.motion
            ground = dungeon.hero.terrain.floor["Ground"]
            if step is not None and dungeon.tiles.name_at(ground, cell) == "stairs_down":
                self._move(_WIDE / 2, 0.0, step.duration / 1e6, Tween.EASE_OUT)
                self._open_after(0.4)

    def play(self, event: str) -> None:
        """Hide the jump to a room's entrance, or to the rune when a guard has caught the hero."""
        if event == Event.RESTART:
            self._move(0.0, _WIDE, 0.6, Tween.EASE_IN).tween_callback(self.iris.hide)
        elif event == Event.CAUGHT:
            self._move(_WIDE, 0.0, 0.8, Tween.EASE_IN_OUT)
            self._open_after(0.1)

    def lift(self) -> None:
        """Show the whole screen at once."""
        if self._moving is not None:
            self._moving.kill()
        self.iris.hide()

    def _move(self, start: float, end: float, seconds: float, ease: Tween.EaseType) -> Tween:
        self.lift()
        self.iris.show()
        self._set_radius(start)
        tween = self._moving = self.create_tween().set_trans(Tween.TRANS_QUAD)
        tween.set_speed_scale(self._pace)
        tween.tween_method(self._set_radius, start, end, seconds).set_ease(ease)
        return tween

    def _open_after(self, seconds: float) -> None:
        assert self._moving is not None
        opening = self._moving.tween_method(self._set_radius, 0.0, _WIDE, 0.5)
        opening.set_ease(Tween.EASE_IN).set_delay(seconds)
        self._moving.tween_callback(self.iris.hide)

    def _set_radius(self, radius: float) -> None:
        material = self.iris.material
        material.set_shader_parameter("radius", radius)
        material.set_shader_parameter(
            "centre", self._hero.get_global_transform_with_canvas().origin
        )
