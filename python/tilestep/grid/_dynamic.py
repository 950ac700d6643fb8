"""The movable tiles of one layer."""

from __future__ import annotations

from collections.abc import Iterator
from operator import attrgetter, index
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from ..world import Hookable
from ..world._plain import plain
from ..world._task import log
from ..world._texts import Texts
from ._binder import RoleFaceBinder
from ._cells import checked_num
from ._changes import TileCreated, TileDeleted, TileMoved, TileTransferred, TileUpdated
from ._direction import Cell, FaceDirection
from ._tile import GridTile

if TYPE_CHECKING:
    from ._layer import MapLayer

TileT = TypeVar("TileT", bound=GridTile)

_HOOKS = ("on_create_tile", "on_delete_tile", "on_move_tile", "on_update_tile", "on_tile_motion")


class DynamicLayer(Hookable, Generic[TileT], hooks=_HOOKS):
    """Tiles on whole cells. They may overlap, and may lie outside the static layer.

    Its hooks, none of them awaited, are `on_create_tile(tile, layer)`,
    `on_delete_tile(tile, layer)`, `on_move_tile(tile, from_x, from_y, layer)`,
    `on_update_tile(tile, layer)` and `on_tile_motion(tile, motion, layer)`.
    """

    def __init__(self, map_layer: MapLayer[TileT]) -> None:
        super().__init__()
        self.map_layer = map_layer
        """The static layer under its tiles."""
        self._floor = map_layer.floor
        self._journal = self._floor.journal
        self._binder = self._floor.face_binder
        self._tiles: dict[int, TileT] = {}
        self._by_cell: dict[Cell, list[TileT]] = {}
        self._captured: dict[int, dict[str, Any]] = {}
        self._spellings: dict[int, object] = {}
        self._texts = Texts()
        # The one of its hooks that draws it, if that can `show_quietly` a step.
        self._display: Any = None

    def __iter__(self) -> Iterator[TileT]:
        """The tiles, oldest first. The layer may be changed during the loop."""
        return iter(tuple(self._tiles.values()))

    def __len__(self) -> int:
        return len(self._tiles)

    def __bool__(self) -> bool:
        return True

    def __contains__(self, tile: object) -> bool:
        return isinstance(tile, GridTile) and tile._layer is self and not tile._deleted

    @property
    def face_binder(self) -> RoleFaceBinder | None:
        """The bindings that its tiles turn by."""
        return self._binder

    def set_face_binder(self, binder: RoleFaceBinder | None) -> None:
        """Use these bindings from now on. Layers and floors may share one binder."""
        self._binder = binder

    def get_dynamic(self, id: int) -> TileT | None:
        """The tile with this id, if it is here."""
        return self._tiles.get(id)

    def get_dynamic_tiles_at(self, x: int, y: int) -> tuple[TileT, ...]:
        """The tiles on a cell, oldest first."""
        return tuple(sorted(self._by_cell.get((x, y), ()), key=attrgetter("_id")))

    def create_dynamic(self, num: int, x: int, y: int) -> TileT:
        """Make a tile. It faces the way that its number is bound to, or `UNKNOWN`."""
        num, x, y = checked_num(num), index(x), index(y)
        self.map_layer._check_attached()
        floor = self._floor
        tile = floor.tile_type(self, floor._new_id(), num, x, y)
        floor._things[tile._id] = tile
        self._enter(tile)
        return tile

    def delete_dynamic(self, tile: TileT) -> None:
        """Take a tile off the layer and end its run. Warns if it is not here."""
        if not self._holds(tile):
            return
        cell = tile._x, tile._y
        tile._deleted = True
        self._unlist(tile)
        tile._on_removed()
        if self._journal.active:
            self._journal.write(TileDeleted(tile, cell, tile._num, tile._face))
        self._announce("on_delete_tile", "on_delete_dynamic_tile", tile)

    def adopt(self, tile: TileT, x: int, y: int) -> None:
        """Take a tile from any layer of the same world onto a cell here. It stays the same tile.

        The layer that it leaves calls `on_delete_tile`, and this one `on_create_tile`.
        """
        new = index(x), index(y)
        self.map_layer._check_attached()
        if tile._layer._floor._scheduler is not self._floor._scheduler:
            raise ValueError(f"{tile!r} cannot go to {self.map_layer}, which is in another world")
        if tile._watcher is not None:
            tile._watcher._before_move()
        source, old = tile._layer, (tile._x, tile._y)
        if source is self or tile._deleted:
            self.set_dynamic_pos(tile, x, y)
            return
        source._unlist(tile)
        tile._layer, (tile._x, tile._y) = self, new
        self._tiles = dict(sorted({**self._tiles, tile._id: tile}.items()))
        self._by_cell.setdefault(new, []).append(tile)
        if tile._watcher is not None:
            tile._watcher._after_move()
        self._journal.write(TileTransferred(tile, source.map_layer, old, self.map_layer, new))
        source._announce("on_delete_tile", "on_delete_dynamic_tile", tile)
        if tile in self:  # A hook may have taken it further.
            self._announce("on_create_tile", "on_create_dynamic_tile", tile)

    def transfer_to_dynamic(self, x: int, y: int) -> TileT | None:
        """Clear a static cell, and make a dynamic tile of its number there.

        An empty cell warns and gives a tile numbered 0. One outside the layer warns and gives None.
        """
        static = self.map_layer
        static._check_attached()
        if not static.in_bounds(x, y):
            log.warning("cannot lift (%s, %s): it is outside %s", x, y, static)
            return None
        num = static.get_block(x, y)
        if not num:
            log.warning("(%s, %s) of %s is empty; its dynamic tile has the number 0", x, y, static)
        static.set_block(0, x, y)
        return self.create_dynamic(num, x, y)

    def transfer_to_static(self, tile: TileT) -> bool:
        """Write a tile into its static cell and delete it. Overwriting another tile warns.

        Outside the layer it warns, changes nothing and returns False.
        """
        if not self._can_land(tile):
            return False
        static = self.map_layer
        if old := static.get_block(tile._x, tile._y):
            log.warning("%r overwrites the static tile %s in %s", tile, old, static)
        static.set_block(tile._num, tile._x, tile._y)
        if not tile._deleted:  # A hook on the cell may have deleted it.
            self.delete_dynamic(tile)
        return True

    def transfer_to_static_if_safe(self, tile: TileT) -> bool:
        """As `transfer_to_static`, but returns False rather than overwrite a tile."""
        return (
            self._can_land(tile)
            and not self.map_layer.get_block(tile._x, tile._y)
            and self.transfer_to_static(tile)
        )

    def set_dynamic_direction(self, tile: TileT, direction: FaceDirection) -> None:
        """Turn a tile at once. Its number follows, if it has face bindings."""
        direction = FaceDirection(direction)
        if self._holds(tile):
            self._update(tile, tile.num_facing(direction), direction)

    def set_dynamic_pos(self, tile: TileT, x: int, y: int) -> None:
        """Put a tile on a cell at once, without turning it."""
        new, watcher = (index(x), index(y)), tile._watcher
        if watcher is not None and tile._layer is self:
            watcher._before_move()
        old = tile._x, tile._y
        if ((tile._deleted or tile._layer is not self) and not self._holds(tile)) or old == new:
            return
        self._relist(tile, new)
        if watcher is not None:
            watcher._after_move()
        if self._journal.active:
            self._journal.write(TileMoved(tile, old, new))
        if self._hook_controllers or self._floor._hook_controllers:
            self._announce("on_move_tile", "on_move_dynamic_tile", tile, *old)

    def _relist(self, tile: TileT, new: Cell) -> None:
        # Every step comes through here, so a tile that is alone takes its list along.
        by_cell, old = self._by_cell, (tile._x, tile._y)
        tiles = by_cell.pop(old)
        if len(tiles) > 1:
            tiles.remove(tile)
            by_cell[old], tiles = tiles, [tile]
        there = by_cell.setdefault(new, tiles)
        if there is not tiles:
            there.append(tile)
        tile._x, tile._y = new

    def _enter(self, tile: TileT) -> None:
        cell = tile._x, tile._y
        self._tiles[tile._id] = tile
        self._by_cell.setdefault(cell, []).append(tile)
        if self._journal.active:
            self._journal.write(TileCreated(tile, cell, tile._num, tile._face))
        self._announce("on_create_tile", "on_create_dynamic_tile", tile)

    def _capture(self) -> list[dict[str, Any]]:
        """The tiles' snapshots. That of an unchanged tile is the same object as the last time."""
        last, captured, spellings = self._captured, {}, {}
        for id, tile in self._tiles.items():
            # Not by equal data: a speed of 200 equals one of 200.0, and has another hash.
            spelling = spellings[id] = tile._fingerprint() or repr(tile.snapshot())
            captured[id] = (
                last[id] if spelling == self._spellings.get(id) else plain(tile.snapshot())
            )
        self._captured, self._spellings = captured, spellings
        return list(captured.values())

    def _update(self, tile: TileT, num: int, face: FaceDirection) -> None:
        old_num, old_face = tile._num, tile._face
        tile._num = num
        tile._turn(face)
        if num != old_num or face is not old_face:
            if self._journal.active:
                self._journal.write(TileUpdated(tile, old_num, num, old_face, face))
            self._announce("on_update_tile", "on_update_dynamic_tile", tile)

    def _unlist(self, tile: TileT) -> None:
        cell = tile._x, tile._y
        del self._tiles[tile._id]
        self._by_cell[cell].remove(tile)
        if not self._by_cell[cell]:
            del self._by_cell[cell]

    def _holds(self, tile: TileT) -> bool:
        if tile in self:
            return True
        why = "it was deleted or turned static" if tile._deleted else "it is on another layer"
        log.warning("%r is not in %s: %s", tile, self.map_layer, why)
        return False

    def _can_land(self, tile: TileT) -> bool:
        if not self._holds(tile):
            return False
        if self.map_layer.in_bounds(tile._x, tile._y):
            return True
        log.warning(
            "%r cannot turn static: it is outside %s; resize the layer, or widen its node's bounds",
            tile,
            self.map_layer,
        )
        return False

    def _announce(self, name: str, floor_name: str, *args: object) -> None:
        floor = self._floor
        if hooks := self._hooks[name]:
            floor._scheduler.tell(hooks, (*args, self))
        if hooks := floor._hooks[floor_name]:
            floor._scheduler.notify(hooks, self.map_layer, self, *args)
