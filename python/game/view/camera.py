"""The camera, which glides after the hero or whoever a cutscene looks at."""

import math

from godot import Camera2D, Rect2, Vector2, export, exposed

from tilestep import StagePlay
from tilestep.nodes import GridLevel

from ..rules.dungeon import Dungeon
from ..rules.monsters.king import King
from .places import CELL, middle_of, rect_of, view_of

_CLOSE = 0.05
"""Nearer to its aim than this many pixels, it has arrived."""
_SHAKE_FADE = 14.0
"""The pixels of shake that wear off in a second."""
_HEADROOM = 8
"""How far it may look above and below a floor, so that hearts and hints cover only walls."""


@exposed
class Camera(Camera2D):
    """Stays within the floor, or the battle zone of a stage, and holds still on the King's arena.

    It stands on whole pixels of the window, not of the art. So it moves smoothly, and every
    pixel of the art is still a sharp square.
    """

    eagerness = export(float, default=7.0, range=(1, 30))
    """It closes in on its aim by a factor of e in the inverse of this, in seconds."""

    dungeon: Dungeon
    king: King | None = None
    _shake = _time = 0.0

    def _ready(self) -> None:
        self._centre = Vector2()
        self._measure()
        self.get_viewport().size_changed.connect(self._measure)

    def enter(self, level: GridLevel, hero: Vector2) -> None:
        """Cut to a floor."""
        self._level, self._stage = level, StagePlay.of(level.floor)
        self._floor = rect_of(level.floor).grow_individual(0, _HEADROOM, 0, _HEADROOM)
        self._arena: Vector2 | None = None
        if (arena := self.dungeon.combat.arena).floor == level.floor.name:
            corners = middle_of(arena.cells[0]) + middle_of(arena.cells[-1])
            self._arena = corners / 2 - Vector2(0, _HEADROOM)
        self.cut(hero)

    def cut(self, hero: Vector2) -> None:
        """Be at the aim at once."""
        self._shake, self.offset = 0.0, Vector2()
        self._move_to(self._aim(hero))
        self.force_update_scroll()

    def shake(self, pixels: float) -> None:
        """Tremble by so much, and calm down."""
        self._shake = max(self._shake, pixels)

    def follow(self, hero: Vector2, delta: float) -> None:
        """Glide for one frame."""
        aim = self._aim(hero)
        if aim != self._centre:
            near = aim.distance_to(self._centre) < _CLOSE
            self._move_to(
                aim if near else aim.lerp(self._centre, math.exp(-self.eagerness * delta))
            )
        if self._shake:
            self._time += delta
            self._shake = max(0.0, self._shake - _SHAKE_FADE * delta)
            way = Vector2(math.sin(self._time * 83), math.cos(self._time * 61))
            self.offset = (way * self._shake).snappedf(self._grain)

    def _aim(self, hero: Vector2) -> Vector2:
        dungeon, aim = self.dungeon, hero
        if dungeon.focus is not None and (star := view_of(self._level, dungeon.focus)):
            aim = self._with(star.position - Vector2(0, CELL / 2), hero)
        elif self.king is not None and self._arena is not None:
            aim = self._arena
        bounds = self._floor if self._stage is None else Rect2(*self._stage.camera_bounds)
        return Vector2(
            _within(aim.x, self._half.x, bounds.position.x, bounds.size.x),
            _within(aim.y, self._half.y, bounds.position.y, bounds.size.y),
        )

    def _with(self, first: Vector2, second: Vector2) -> Vector2:
        """The point between two, as far as that keeps the first well in view."""
        reach = self._half - Vector2(2.5, 2.5) * CELL
        return first + ((second - first) / 2).clamp(-reach, reach)

    def _move_to(self, centre: Vector2) -> None:
        self._centre = centre
        self.position = centre.snappedf(self._grain)

    def _measure(self) -> None:
        self._half = self.get_viewport_rect().size / 2
        self._grain = 1 / max(1.0, self.get_viewport().get_final_transform().x.x)
        self._move_to(self._centre)


def _within(at: float, reach: float, start: float, length: float) -> float:
    """The nearest centre of a view that lies within a span; its middle if it is too short."""
    reach = min(reach, length / 2)
    return min(max(at, start + reach), start + length - reach)
