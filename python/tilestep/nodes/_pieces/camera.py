"""A camera that follows the hero."""

from __future__ import annotations

from typing import Any

from godot import Camera2D, Engine, Node, Rect2, Vector2, Vector2i

from ...motion import Realm, Walker
from .._layers.floor_binding import FloorBinding
from .._layers.world_host import host_above

_AFTER_THE_STEPS = 1000


class HeroCamera(Camera2D):
    """Follows the hero from floor to floor, and shows nothing beyond the floor's edges.

    A floor that is smaller than the view is centred. Put it directly below the world's node. Its
    `zoom` and its smoothing are those of any `Camera2D`, and it cuts to a new floor at once.
    """

    _grid_layer: object = None
    _grid_surface: Any = None

    def _notification(self, what: int) -> None:
        if what == Node.NOTIFICATION_READY and not Engine.is_editor_hint():
            host_above(self)
            self.process_priority = self.process_priority or _AFTER_THE_STEPS
            if self.process_mode == Node.PROCESS_MODE_INHERIT:
                # A title or a menu pauses the game, which still shows behind it.
                self.process_mode = Node.PROCESS_MODE_ALWAYS
            self.set_process(True)
        elif what == Node.NOTIFICATION_PROCESS and not Engine.is_editor_hint():
            realm = Realm.of(host_above(self).world)
            if realm is not None and realm.hero is not None:
                self._grid_follow(realm.hero)

    def _grid_follow(self, hero: Walker) -> None:
        layer = hero.tile.layer.map_layer
        if is_new := layer is not self._grid_layer:
            heads = (it for it in host_above(self).floors if isinstance(it, FloorBinding))
            members = (it for head in heads for it in head.members() if layer in it.layers)
            self._grid_layer, self._grid_surface = layer, next(members, None)
        if (member := self._grid_surface) is None or not member.node:
            return
        aim, box = (
            member.view_of(hero.tile).global_position,
            _box(member.surfaces()[0], layer.floor),
        )
        reach = (self.get_viewport_rect().size / self.zoom).abs().min(box.size) / 2
        self.global_position = aim.clamp(box.position + reach, box.end - reach)
        if is_new:
            self.force_update_scroll()
            self.reset_smoothing()
        if is_new or not self.position_smoothing_enabled:
            self.force_update_scroll()


def _box(surface: Any, floor: Any) -> Rect2:
    """What a floor's cells cover. Rows or columns may be offset, so two of each are looked at."""
    (left, top), half = floor.origin, Vector2(surface.tile_set.tile_size) / 2
    right, bottom = left + floor.width - 1, top + floor.height - 1
    corners = [(left, top), (right, top), (left, bottom), (right, bottom)]
    if not floor.board.is_plain:
        columns, rows = (left, min(left + 1, right), right), (top, min(top + 1, bottom), bottom)
        corners = [(x, y) for x in columns for y in rows]
    box = Rect2(surface.map_to_local(Vector2i(left, top)), Vector2())
    for corner in corners:
        box = box.expand(surface.map_to_local(Vector2i(*corner)))
    placed: Rect2 = surface.global_transform * box.grow_individual(half.x, half.y, half.x, half.y)
    return placed
