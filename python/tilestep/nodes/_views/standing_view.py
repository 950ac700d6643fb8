"""How a dynamic tile looks at rest: which picture it has, and where that stands."""

from __future__ import annotations

import logging
from typing import TYPE_CHECKING

from godot import Node, Node2D, PackedScene, Transform2D, Vector2, Vector2i

from ...grid import Cell
from ...motion import DynamicTile
from .pictures import AnimatedPicture, Picture, ScenePicture, StillPicture
from .tile_appearance import Look

if TYPE_CHECKING:
    from .dynamic_view import DynamicView

log = logging.getLogger("tilestep")


class StandingView(Node2D):
    """Base of `TileView`. It knows nothing of steps."""

    __slots__ = (
        "_has_walk", "_num", "_owner", "_picture", "_scene", "_shift", "_sort_origin", "tile",
    )  # fmt: skip

    tile: DynamicTile
    """The tile that it shows."""

    _picture: Picture

    def __init__(self) -> None:
        super().__init__()
        self._owner: DynamicView | None = None
        self._scene: PackedScene | None = None
        self._shift: Vector2 | None = None
        self._num, self._sort_origin, self._has_walk = -1, 0, False

    @property
    def picture(self) -> Node:
        """What draws the tile: a Sprite2D, the root of its scene, or a one-cell TileMapLayer."""
        return self._picture.node

    def position_of(self, cell: Cell) -> Vector2:
        """Its position when it stands on a cell: the centre, plus the tile's y-sort origin."""
        centre = (self._owner or self._layer).node.map_to_local(Vector2i(*cell))
        return centre if self._shift is None else centre + self._shift

    @property
    def _layer(self) -> DynamicView:
        if self._owner is None:
            raise RuntimeError(f"{self.tile!r} was deleted or turned static")
        return self._owner

    def _wear(self, num: int) -> None:
        """Take on the picture of a tile number."""
        tile, owner, self._num = self.tile, self._layer, num
        look, given = owner.looks[self._num], self._scene or owner.scene_for(self._num)
        picture = self._picture_for(given or (look.scene if look else None), look)
        self._sort_origin = owner.node.get_y_sort_origin() + (look.y_sort_origin if look else 0)
        x = y = 0
        if tile.walker is not None and tile.walker.size != (1, 1):
            x, y = self._cover(tile.walker.size, look)
        y += self._sort_origin
        self._shift = Vector2(x, y) if x or y else None
        self._has_walk = isinstance(picture, ScenePicture) or bool(owner.table.walk_of(self._num))
        if isinstance(picture, ScenePicture):
            picture.body.set_transform(look.flips if look else Transform2D())
            if not picture.is_walking():
                picture.stand(tile.face_direction)
        else:
            self._show_frame(self._num)
        self._ground()
        if picture.body.get_parent() is None:
            self.add_child(picture.body)
        if look is None and given is None and self._num:
            self.call_deferred("_warn_if_blank")

    def _cover(self, size: tuple[int, int], look: Look | None) -> tuple[int, int]:
        """Put a large walker's picture on the middle of its cells, and sort it by its last row."""
        node = self._layer.node
        span = node.map_to_local(Vector2i(size[0] - 1, size[1] - 1)) - node.map_to_local(Vector2i())
        # A texture origin that moves the picture right or down has done that already.
        offset = look.style["offset"] if look and look.style else Vector2()
        x, y = 0 if offset.x > 0 else int(span.x / 2), 0 if offset.y > 0 else int(span.y / 2)
        self._sort_origin += int(span.y) - y
        return x, y

    def _picture_for(self, scene: PackedScene | None, look: Look | None) -> Picture:
        old: Picture | None = getattr(self, "_picture", None)
        kind = AnimatedPicture if look and look.animated else StillPicture
        if isinstance(old, ScenePicture) and old.scene == scene:
            return old
        if scene is None and isinstance(old, kind):
            return old
        if old is not None:
            self.remove_child(old.body)
            old.body.queue_free()
        self._picture = kind(self._layer.node) if scene is None else ScenePicture(scene)
        self._watch_picture()
        return self._picture

    def _watch_picture(self) -> None:
        """It has a new picture."""

    def _warn_if_blank(self) -> None:
        # Deferred, to leave a script the time to give its new tile a scene.
        blank = self._owner is not None and self._owner.looks[self._num] is None
        if blank and self._num and not isinstance(self._picture, ScenePicture):
            log.warning("%r shows nothing: no tile has that number, and it has no scene", self.tile)

    def _show_frame(self, num: int) -> None:
        if not isinstance(self._picture, ScenePicture):
            self._picture.show(self._layer.looks[num], -self._sort_origin)

    def _place(self) -> None:
        self.set_position(self.position_of((self.tile.x, self.tile.y)))

    def _ground(self) -> None:
        self._picture.body.set_position(Vector2(0, -self._sort_origin))
