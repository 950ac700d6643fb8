"""A tile that stands apart from the static cells."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Protocol, Self

from ._cells import checked_num
from ._direction import FaceDirection

if TYPE_CHECKING:
    from ._dynamic import DynamicLayer


class Watcher(Protocol):
    """An index of a tile's cell that has to be right before any hook or journal reader runs."""

    def _before_move(self) -> None: ...

    def _after_move(self) -> None: ...


class GridTile:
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
        "_watcher",
        "_x",
        "_y",
    )

    def __init__(self, layer: DynamicLayer[Any], id: int, num: int, x: int, y: int) -> None:
        self._layer, self._id, self._num, self._x, self._y = layer, id, num, x, y
        binder = layer.face_binder
        self._face = FaceDirection.UNKNOWN if binder is None else binder.get_face_direction(num)
        self._deleted = False
        self._watcher: Watcher | None = None

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._id}: number {self._num} at ({self._x}, {self._y})>"

    @property
    def id(self) -> int:
        """A number that nothing else in its world has."""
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
        binder = self._layer._binder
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
        if layer._holds(self):
            bound = layer._binder and layer._binder.get_face_direction(num)
            layer._update(self, num, bound or self.face_direction)

    def delete(self) -> None:
        """Take it off its layer."""
        self._layer.delete_dynamic(self)

    def to_static(self) -> bool:
        """Write it into the static cell that it is on, and delete it. False if off the layer."""
        return self._layer.transfer_to_static(self)

    def to_static_if_safe(self) -> bool:
        """As `to_static`, but only onto an empty cell."""
        return self._layer.transfer_to_static_if_safe(self)

    def snapshot(self) -> dict[str, Any]:
        """Its state as plain data."""
        face = int(self.face_direction)
        return {"id": self._id, "num": self._num, "x": self._x, "y": self._y, "face": face}

    def _fingerprint(self) -> object:
        return None

    def _restore(self, data: dict[str, Any]) -> None:
        """Take on what a subclass adds to `snapshot`. Called once all floors' tiles are placed."""

    def _turn(self, face: FaceDirection) -> None:
        self._face = face

    def _on_removed(self) -> None:
        """Called when it has left the layer, before the hooks hear of that."""
