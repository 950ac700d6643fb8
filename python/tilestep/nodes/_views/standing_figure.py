"""How a dynamic tile looks at rest: which picture it has, and where that stands."""

from __future__ import annotations

import logging

from godot import Callable, Node, Node2D, PackedScene, Transform2D, Vector2, Vector2i

from ...grid import Cell
from ...motion import DynamicTile
from .pictures import AnimatedPicture, Picture, ScenePicture, StillPicture
from .surface import Surface
from .tile_appearance import Look
from .tile_board import lift_of
from .tree import later

log = logging.getLogger("tilestep")


class StandingFigure:
    """Gives a tile's node its picture and its place. It knows nothing of steps."""

    __slots__ = (
        "_lift", "_scene", "_shift", "_sort_origin", "num", "picture", "surface",
        "tile", "view",
    )  # fmt: skip

    tile: DynamicTile
    picture: Picture

    def __init__(self, view: Node2D) -> None:
        self.view = view
        self.surface: Surface | None = None
        """None once its tile is deleted or turned static."""
        self.num = -1
        """The number whose picture it has."""
        self._scene: PackedScene | None = None
        self._shift: Vector2 | None = None
        self._sort_origin = self._lift = 0

    def position_of(self, cell: Cell) -> Vector2:
        """Its position when it stands on a cell: the centre, plus the tile's y-sort origin."""
        centre = (self.surface or self._open_surface).node.map_to_local(Vector2i(*cell))
        return centre if self._shift is None else centre + self._shift

    @property
    def _open_surface(self) -> Surface:
        if self.surface is None:
            raise RuntimeError(f"{self.tile!r} was deleted or turned static")
        return self.surface

    def _wear(self, num: int) -> None:
        """Take on the picture of a tile number."""
        tile, surface, self.num = self.tile, self._open_surface, num
        look, given = surface.looks[self.num], self._scene or surface.scene_for(self.num)
        picture = self._picture_for(given or (look.scene if look else None), look)
        self._sort_origin = surface.node.get_y_sort_origin() + (look.y_sort_origin if look else 0)
        x = y = 0
        if tile.walker is not None and tile.walker.size != (1, 1):
            x, y = self._cover(tile.walker.size, look)
        y += self._sort_origin
        self._shift = Vector2(x, y) if x or y else None
        if isinstance(picture, ScenePicture):
            picture.body.set_transform(look.flips if look else Transform2D())
            if not picture.is_walking():
                picture.stand(tile.face_direction)
        else:
            self._show_frame(self.num)
        self._ground()
        if picture.body.get_parent() is None:
            self.view.add_child(picture.body)
        if look is None and given is None and self.num:
            later(self.view, self._warn_if_blank)

    def _cover(self, size: tuple[int, int], look: Look | None) -> tuple[int, int]:
        """Put a large walker's picture on the middle of its cells, and sort it by its last row."""
        node = self._open_surface.node
        span = node.map_to_local(Vector2i(size[0] - 1, size[1] - 1)) - node.map_to_local(Vector2i())
        # A texture origin that moves the picture right or down has done that already.
        offset = look.style["offset"] if look and look.style else Vector2()
        x, y = 0 if offset.x > 0 else int(span.x / 2), 0 if offset.y > 0 else int(span.y / 2)
        self._sort_origin += int(span.y) - y
        return x, y

    def _picture_for(self, scene: PackedScene | None, look: Look | None) -> Picture:
        old: Picture | None = getattr(self, "picture", None)
        kind = AnimatedPicture if look and look.animated else StillPicture
        if isinstance(old, ScenePicture) and old.scene == scene:
            return old
        if scene is None and isinstance(old, kind):
            return old
        if old is not None:
            self.view.remove_child(old.body)
            old.body.queue_free()
        self.picture = kind(self._open_surface.node) if scene is None else ScenePicture(scene)
        # By name: a function would cost each tile a Python object more.
        check = Callable(self.view, "_delete_if_picture_freed")
        self.picture.node.connect("tree_exited", check, Node.CONNECT_DEFERRED)
        return self.picture

    def _warn_if_blank(self) -> None:
        # Deferred, to leave a script the time to give its new tile a scene.
        blank = self.surface is not None and self.surface.looks[self.num] is None
        if blank and self.num and not isinstance(self.picture, ScenePicture):
            log.warning("%r shows nothing: no tile has that number, and it has no scene", self.tile)

    def _show_frame(self, num: int) -> None:
        if not isinstance(self.picture, ScenePicture):
            self.picture.show(self._open_surface.looks[num], -self._sort_origin)

    def _place(self) -> None:
        self.view.set_position(self.position_of((self.tile.x, self.tile.y)))
        self._follow_storey()

    def _follow_storey(self) -> None:
        walker = self.tile.walker
        if self._lift or (walker is not None and walker.occupancy.map.top):
            # Added to the depth that it has, which a script may have set.
            old, self._lift = self._lift, lift_of(self.tile)
            self.view.set_z_index(self.view.get_z_index() + self._lift - old)

    def _ground(self) -> None:
        self.picture.body.set_position(Vector2(0, -self._sort_origin))
