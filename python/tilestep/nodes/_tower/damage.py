"""The cost of each fight, written on the monster."""

from __future__ import annotations

import logging
from typing import Any

from godot import (
    CanvasItem,
    Color,
    Engine,
    Font,
    HorizontalAlignment,
    Node,
    Node2D,
    ThemeDB,
    Vector2,
    Vector2i,
    export,
)

from ...grid import Cell
from ...motion import Realm
from ...stories import Stories, Tower
from .._layers.floor_binding import FloorBinding
from .._layers.world_host import host_above
from .._ui.widgets import INK
from . import NO_TOWER

log = logging.getLogger("tilestep")

_SECONDS_BETWEEN_LOOKS = 0.1
_LEFT = HorizontalAlignment.HORIZONTAL_ALIGNMENT_LEFT
_UNITS = ((10**12, "T"), (10**9, "G"), (10**6, "M"), (10**3, "k"))


class DamageLabels(Node2D):
    """Writes on each monster of the hero's floor the hit points that a fight would cost him now.

    Put it below the node of a world that has a `Tower`, after the floors. It reads the game, so it
    is right after an undo or a load too. A monster that he cannot hurt has "???", and numbers from
    10,000 are shortened, as in "12k".
    """

    font = export(Font)
    """The numbers' font. Without one they have the engine's."""
    font_size = export(int, range=(0, 64, 1, "or_greater"))
    """With 0 it is two fifths of a cell's height."""
    free_color = export(Color, default=Color(0.69, 0.86, 0.47), group="Colours")
    """For a fight that costs nothing."""
    cheap_color = export(Color, default=Color(0.96, 0.94, 0.9), group="Colours")
    """For one that costs less than a third of his hit points."""
    costly_color = export(Color, default=Color(0.97, 0.83, 0.42), group="Colours")
    """For one that costs more."""
    deadly_color = export(Color, default=Color(1.0, 0.4, 0.38), group="Colours")
    """For one that he cannot win."""

    _grid_wait = 0.0
    _grid_read: object = None
    _grid_surface: Any = None
    _grid_labels: tuple[tuple[Cell, str, Color], ...] = ()

    @property
    def texts(self) -> dict[Cell, str]:
        """What it shows, by cell."""
        return {cell: text for cell, text, _ in self._grid_labels}

    def _notification(self, what: int) -> None:
        if Engine.is_editor_hint():
            return
        if what == Node.NOTIFICATION_READY:
            host_above(self)
            # An item that is used from a menu may change the numbers behind it.
            self.process_mode = Node.PROCESS_MODE_ALWAYS
            self.set_process_internal(True)
        elif what == Node.NOTIFICATION_INTERNAL_PROCESS:
            self._grid_wait -= self.get_process_delta_time()
            self._grid_look()
        elif what == CanvasItem.NOTIFICATION_DRAW and self._grid_surface:
            self._grid_draw(self._grid_surface)

    def _grid_look(self) -> None:
        host = host_above(self)
        tower, realm = Tower.of(host.world), Realm.of(host.world)
        if tower is None or realm is None or realm.hero is None:
            if host.world.ticks_played:
                log.error("%s shows nothing: %s", self.name, NO_TOWER)
                self.set_process_internal(False)
            return
        layer, stats = realm.hero.tile.layer.map_layer, Stories.of(host.world).stats
        # A fight or a new floor shows at once; what is rarer, a little later.
        if (read := (layer, stats.hp, stats.gold)) == self._grid_read and self._grid_wait > 0:
            return
        self._grid_read, self._grid_wait = read, _SECONDS_BETWEEN_LOOKS
        heads = (it for it in host.floors if isinstance(it, FloorBinding))
        members = (it for head in heads for it in head.members() if layer in it.layers)
        surface = next((it.surfaces()[0] for it in members), None)
        monsters = tower.monsters_here()
        looks = {it: self._grid_label(tower.damage(it), stats.hp) for it in {*monsters.values()}}
        labels = tuple((cell, *looks[name]) for cell, name in monsters.items())
        if labels != self._grid_labels or surface is not self._grid_surface:
            self._grid_labels, self._grid_surface = labels, surface
            self.queue_redraw()

    def _grid_label(self, damage: int | None, hp: int) -> tuple[str, Color]:
        if damage is None:
            return "???", self.deadly_color
        short = (f"{damage // size}{unit}" for size, unit in _UNITS if damage >= 10 * size)
        text = next(short, str(damage))
        if damage >= hp:
            return text, self.deadly_color
        if damage * 3 >= hp:
            return text, self.costly_color
        return text, self.cheap_color if damage else self.free_color

    def _grid_draw(self, surface: Any) -> None:
        height = surface.tile_set.tile_size.y
        font, size = self.font or ThemeDB.fallback_font, self.font_size or max(1, height * 2 // 5)
        self.draw_set_transform_matrix(
            self.global_transform.affine_inverse() * surface.global_transform
        )
        for cell, text, color in self._grid_labels:
            width = font.get_string_size(text, _LEFT, -1, size).x
            foot = surface.map_to_local(Vector2i(*cell)) + Vector2(-width / 2, height / 2)
            self.draw_string_outline(font, foot, text, _LEFT, -1, size, max(1, size // 2), INK)
            self.draw_string(font, foot, text, _LEFT, -1, size, color)
