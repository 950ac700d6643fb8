"""What a story asks of the engine beside words: portraits, sounds and the camera."""

from __future__ import annotations

import math
from typing import Any

from godot import (
    AudioStreamPlayer,
    Camera2D,
    Node,
    ResourceLoader,
    TileMapLayer,
    Vector2,
    Vector2i,
    load,
    push_error,
    push_warning,
)

from ..._data.words import quoted
from ...stories import Place
from .._layers.world_host import host_above
from .._ui.media import media_paths

_EAGERNESS = 6.0
"""The camera closes in on its aim by a factor of e in the inverse of this, in seconds."""
_CLOSE = 0.25


def find_media(folder: str, name: str, suffixes: tuple[str, ...]) -> Any:
    """The resource that a story names. Without one, it logs an error and gives None."""
    for each in (paths := media_paths(folder, name, suffixes)):
        if ResourceLoader.exists(each):
            return load(each)
    path = paths[0] if len(paths) == 1 else paths[0].removesuffix(suffixes[0])
    push_error(f"a story names {quoted(name)}, but there is no {path} ({', '.join(suffixes)})")
    return None


def play_sound(parent: Node, stream: Any, bus: str) -> None:
    """Play a sound to its end, over any others."""
    player = AudioStreamPlayer()
    player.stream, player.bus = stream, bus
    player.finished.connect(player.queue_free)
    parent.add_child(player, False, Node.INTERNAL_MODE_BACK)
    player.play()


class CameraGlide:
    """Shifts the viewport's camera by its `offset`, so that whatever moves it goes on doing so."""

    def __init__(self, node: Node) -> None:
        self._node = node
        self._target: Any = None
        self._camera: Camera2D | None = None
        self._home = Vector2()

    def aim(self, target: Any) -> None:
        """Head for a tile or a `Place`, or with None go back."""
        self._target = target
        if target is not None and not self._camera:
            self._camera = self._node.get_viewport().get_camera_2d()
            if self._camera is None:
                push_warning("a story moves the camera, but the scene has no Camera2D")
            else:
                self._home = self._camera.offset

    def step(self, seconds: float) -> bool:
        """Glide on. False once the camera is back."""
        if not (camera := self._camera):
            return False
        if self._target is None and camera.offset.distance_to(self._home) < _CLOSE:
            self.stop()
            return False
        aim = self._home
        if self._target is not None:
            # It stays where it is when a figure has been removed.
            point, centre = self._point(), camera.get_screen_center_position()
            aim = camera.offset if point is None else camera.offset + point - centre
        camera.offset = camera.offset.lerp(aim, 1 - math.exp(-_EAGERNESS * seconds))
        return True

    def stop(self) -> None:
        """Put the camera back at once."""
        if self._camera:
            self._camera.offset = self._home
        self._camera = self._target = None

    def _point(self) -> Vector2 | None:
        host, target = host_above(self._node), self._target
        if not isinstance(target, Place):
            figure = None if target.deleted else host.figures.of_tile.get(target)
            return figure.view.global_position if figure is not None and figure.view else None
        for floor in (it.node for it in host.floors if it.name() == target.floor):
            for layer in (floor, *floor.find_children("*", "TileMapLayer", True, False)):
                if isinstance(layer, TileMapLayer) and layer.tile_set is not None:
                    return layer.to_global(layer.map_to_local(Vector2i(target.x, target.y)))
        return None
