"""A tile that stands apart from the static cells."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Self

from .._unpromised import internal
from ..world._internal import Thing, made_from
from ._cells import checked_num
from ._changes import TileCreated, TileDeleted, TileTransferred, TileUpdated
from ._direction import Cell, FaceDirection

if TYPE_CHECKING:
    from ._dynamic import DynamicLayer


class GridTile(Thing):
    """A dynamic tile as the grid sees it. `DynamicTile` adds the mover.

    Tiles come from their layer's `create_dynamic` and `transfer_to_dynamic`.
    """

    __slots__ = (
        "__weakref__",
        "_deleted",
        "_face",
        "_id",
        "_layer",
        "_num",
        "_x",
        "_y",
        "key",
    )

    def __init__(self, layer: DynamicLayer[Any], id: int, num: int, x: int, y: int) -> None:
        self._layer, self._id, self._num, self._x, self._y = layer, id, num, x, y
        binder = layer.face_binder
        self._face = FaceDirection.UNKNOWN if binder is None else binder.get_face_direction(num)
        self._deleted = False
        self.key = ""
        """What a save knows it by in any version of the game. Set it while the world is set up."""

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._id}: number {self._num} at ({self._x}, {self._y})>"

    @property
    def id(self) -> int:
        """A number that nothing else in its world has. A load gives it the one of the save."""
        return self._id

    @property
    def num(self) -> int:
        """The tile number, which decides the picture."""
        return self._num

    @property
    def x(self) -> int:
        """The column. It may lie outside the layer."""
        return self._x

    @property
    def y(self) -> int:
        """The row. It may lie outside the layer."""
        return self._y

    @property
    def layer(self) -> DynamicLayer[Self]:
        """The dynamic layer that it belongs, or belonged, to."""
        return self._layer

    @property
    def deleted(self) -> bool:
        """Whether it was deleted or turned static."""
        return self._deleted

    @property
    def face_direction(self) -> FaceDirection:
        """The way that it faces."""
        return self._face

    def get_current_face_direction(self) -> FaceDirection:
        """`face_direction`, for a mover."""
        return self.face_direction

    def num_facing(self, direction: FaceDirection) -> int:
        """The number that it would have if it turned that way."""
        binder = self._layer.face_binder
        return self._num if binder is None else binder.resolve(self._num, direction)

    def set_pos(self, x: int, y: int) -> None:
        """Put it on a cell at once, without turning it."""
        self._layer.set_dynamic_pos(self, x, y)

    def set_face_direction(self, direction: FaceDirection) -> None:
        """Turn it at once. Its number follows, if it has face bindings."""
        self._layer.set_dynamic_direction(self, direction)

    def set_num(self, num: int) -> None:
        """Give it another number. If that is bound to a direction, it faces that way."""
        layer, num = self._layer, checked_num(num)
        if layer.holds(self):
            bound = layer.face_binder and layer.face_binder.get_face_direction(num)
            self.change_look(num, bound or self.face_direction)

    def delete(self) -> None:
        """Take it off its layer."""
        self._layer.delete_dynamic(self)

    def to_static(self) -> bool:
        """Write it into the static cell that it is on, and delete it. False if off the layer."""
        return self._layer.transfer_to_static(self)

    def to_static_if_safe(self) -> bool:
        """As `to_static`, but only onto an empty cell."""
        return self._layer.transfer_to_static_if_safe(self)

    @made_from("_id", "_num", "_x", "_y", "_face")
    def snapshot(self) -> dict[str, Any]:
        """Its state as plain data."""
        face = int(self.face_direction)
        return {"id": self._id, "num": self._num, "x": self._x, "y": self._y, "face": face}

    @internal
    def saved_id(self) -> int | None:
        return None if self._deleted else self._id

    @internal
    def renumber(self, ids: Mapping[int, int]) -> None:
        self._id = ids.get(self._id, self._id)

    @internal
    def is_idle(self, now: int) -> bool:
        """Whether a restore to its own snapshot, at this time, would do nothing to it."""
        return False

    @internal
    def finish_restore(self, data: dict[str, Any]) -> None:
        """Called with its snapshot once the tiles of all floors are placed."""
        self._restore(data)

    @internal
    def change_look(self, num: int, face: FaceDirection) -> None:
        """Take this number and this facing, whatever the bindings say."""
        old_num, old_face = self._num, self._face
        self._num = num
        self._turn(face)
        if (num != old_num or face is not old_face) and self._layer.is_followed():
            self._layer.changed(TileUpdated(self, old_num, num, old_face, face))

    @internal
    def move_within(self, layer: DynamicLayer[Any], new: Cell) -> None:
        """Go to another cell of a layer. If it is not on that layer, this only warns."""
        if self._layer is layer:
            self._before_move()
        old = self._x, self._y
        if ((self._deleted or self._layer is not layer) and not layer.holds(self)) or old == new:
            return
        layer.relist(self, old, new)
        self._x, self._y = new
        self._after_move()
        layer.moved(self, old, new)

    @internal
    def move_onto(self, layer: DynamicLayer[Any], new: Cell) -> None:
        """Go to a cell of any layer of its world."""
        self._before_move()
        source, old = self._layer, (self._x, self._y)
        if source is layer or self._deleted:
            self.move_within(layer, new)
            return
        source.unlist(self)
        self._layer, (self._x, self._y) = layer, new
        layer.enlist(self)
        self._on_new_layer()
        self._after_move()
        change = TileTransferred(self, source.map_layer, old, layer.map_layer, new)
        source.changed(change)
        if self in layer:  # A hook may have taken it further.
            layer.tell_hooks("on_create_tile", self)

    @internal
    def enter_layer(self, layer: DynamicLayer[Any], num: int, cell: Cell) -> None:
        """Appear on a layer: it has just been made, or was deleted and is being restored."""
        self._layer, self._num, (self._x, self._y), self._deleted = layer, num, cell, False
        layer.enlist(self)
        self._on_new_layer()
        layer.changed(TileCreated(self, cell, num, self._face))

    @internal
    def come_back(
        self, layer: DynamicLayer[Any], num: int, cell: Cell, face: FaceDirection
    ) -> None:
        """As `enter_layer`, with the facing that a snapshot gives it."""
        self._turn(face)
        self.enter_layer(layer, num, cell)

    @internal
    def leave_layer(self) -> None:
        """Be deleted."""
        layer, cell = self._layer, (self._x, self._y)
        self._deleted = True
        layer.unlist(self)
        self._on_removed()
        layer.changed(TileDeleted(self, cell, self._num, self._face))

    def _restore(self, data: dict[str, Any]) -> None:
        """Take on what a subclass adds to `snapshot`."""

    def _before_move(self) -> None:
        """Called before its cell is written."""

    def _after_move(self) -> None:
        """Called after that, so that an index is right before any hook or reader hears of it."""

    def _on_new_layer(self) -> None:
        """Called when it has come to a layer, perhaps of another floor."""

    def _turn(self, face: FaceDirection) -> None:
        self._face = face

    def _on_removed(self) -> None:
        """Called when it has left the layer, before the hooks hear of that."""
