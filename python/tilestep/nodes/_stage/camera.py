"""The camera of a stage, which follows the hero within bounds."""

from __future__ import annotations

import math

from godot import Camera2D, Node2D, Vector2

from ...levels import StagePlay, StageRect
from ...levels._internal import USUAL_HEIGHT

_EAGERNESS = 10
"""How fast it closes in on its aim: by a factor of e in the inverse of this, in seconds."""


class StageCamera:
    """Moves a Camera2D itself, since the engine's limits are whole and global pixels."""

    def __init__(self, parent: Node2D) -> None:
        self.node = Camera2D()
        self.node.name, self.node.enabled = "Camera", False
        parent.add_child(self.node)
        self._parent = parent
        self._centre: Vector2 | None = None

    def cut(self) -> None:
        """Be at the next aim at once."""
        self._centre = None

    def rest(self) -> None:
        """Hand the viewport to its other cameras."""
        if self.node.enabled:
            self.node.enabled = False
        self.cut()

    def follow(self, play: StagePlay, hero: Vector2, view_height: float, seconds: float) -> None:
        """Glide towards the hero, within the battle's bounds and never beyond the stage's."""
        node, bounds = self.node, play.definition.camera
        screen = node.get_viewport_rect().size
        if min(screen.x, screen.y) <= 0:
            return
        zoom = max(
            screen.y / (view_height or USUAL_HEIGHT),
            screen.y / max(bounds.height, 1),
            screen.x / max(bounds.width, 1),
        )
        half = screen / zoom / 2
        aim = _within(hero, half, play.camera_bounds)
        if self._centre is not None and self._centre.distance_to(aim) * zoom > 0.05:
            aim = aim.lerp(self._centre, math.exp(-_EAGERNESS * seconds))
        node.position = self._centre = _within(aim, half, bounds)
        node.zoom = Vector2(zoom, zoom) / self._parent.global_scale.abs()
        if not node.enabled:
            node.enabled = True
            node.make_current()
        node.force_update_scroll()


def _within(point: Vector2, half: Vector2, bounds: StageRect) -> Vector2:
    """The nearest centre of a view inside the bounds; their middle where they are too small."""

    def along(at: float, reach: float, start: float, length: float) -> float:
        reach = min(reach, length / 2)
        return min(max(at, start + reach), start + length - reach)

    return Vector2(
        along(point.x, half.x, bounds.x, bounds.width),
        along(point.y, half.y, bounds.y, bounds.height),
    )
