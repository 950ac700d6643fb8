"""The movable tiles of one layer."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from operator import attrgetter, index
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from .._unpromised import internal
from ..world import Hookable
from ..world._internal import Encode, Texts, log
from ._binder import RoleFaceBinder
from ._cells import checked_num
from ._changes import TileCreated, TileDeleted, TileMoved, TileTransferred, TileUpdated
from ._direction import Cell, FaceDirection
from ._tile import GridTile

if TYPE_CHECKING:
    from ._layer import MapLayer

TileT = TypeVar("TileT", bound=GridTile)

_HOOKS = ("on_create_tile", "on_delete_tile", "on_move_tile", "on_update_tile", "on_tile_motion")
FLOOR_HOOKS = (
    "on_create_dynamic_tile",
    "on_delete_dynamic_tile",
    "on_move_dynamic_tile",
    "on_update_dynamic_tile",
    "on_dynamic_tile_motion",
)
_ON_FLOOR = dict(zip(_HOOKS, FLOOR_HOOKS, strict=True))
_HOOK_OF = {
    TileCreated: "on_create_tile",
    TileDeleted: "on_delete_tile",
    TileTransferred: "on_delete_tile",
    TileUpdated: "on_update_tile",
}


class DynamicLayer(Hookable, Generic[TileT], hooks=_HOOKS):
    """Tiles on whole cells. They may overlap, and may lie outside the static layer.

    Its hooks, none of them awaited, are `on_create_tile(tile, layer)`,
    `on_delete_tile(tile, layer)`, `on_move_tile(tile, from_x, from_y, layer)`,
    `on_update_tile(tile, layer)` and `on_tile_motion(tile, motion, layer)`.
    """

    # The C of plain steps reads these, by name.
    __slots__ = ("__dict__", "__weakref__", "_binder", "_by_cell", "_floor", "_journal")

    def __init__(self, map_layer: MapLayer[TileT]) -> None:
        super().__init__()
        self.map_layer = map_layer
        """The static layer under its tiles."""
        self._floor = map_layer.floor
        self._journal, self._scheduler = self._floor.journal, self._floor.scheduler
        self._binder = self._floor.face_binder
        self._listed: dict[int, TileT] = {}
        self._is_sorted = True
        # Most tiles are alone on their cell, and need no list.
        self._by_cell: dict[Cell, TileT | list[TileT]] = {}
        self._captured: dict[int, dict[str, Any]] = {}
        self._texts = Texts()

    def __iter__(self) -> Iterator[TileT]:
        """The tiles, oldest first. The layer may be changed during the loop."""
        return iter(tuple(self.by_id().values()))

    def __len__(self) -> int:
        return len(self._listed)

    def __bool__(self) -> bool:
        return True

    def __contains__(self, tile: object) -> bool:
        return isinstance(tile, GridTile) and tile.layer is self and not tile.deleted

    @property
    def face_binder(self) -> RoleFaceBinder | None:
        """The bindings that its tiles turn by."""
        return self._binder

    def set_face_binder(self, binder: RoleFaceBinder | None) -> None:
        """Use these bindings from now on. Layers and floors may share one binder."""
        self._binder = binder

    def get_dynamic(self, id: int) -> TileT | None:
        """The tile with this id, if it is here."""
        return self._listed.get(id)

    def get_dynamic_tiles_at(self, x: int, y: int) -> tuple[TileT, ...]:
        """The tiles on a cell, oldest first."""
        return tuple(sorted(self.unsorted_at((x, y)), key=attrgetter("id")))

    def create_dynamic(self, num: int, x: int, y: int, *, key: str = "") -> TileT:
        """Make a tile. It faces the way that its number is bound to, or `UNKNOWN`.

        Saves know it by its `key`, whatever else a patch changes.
        """
        num, x, y = checked_num(num), index(x), index(y)
        self.map_layer.check_attached()
        tile = self._floor.new_tile(self, num, x, y)
        tile.key = key
        tile.enter_layer(self, num, (x, y))
        return tile

    def delete_dynamic(self, tile: TileT) -> None:
        """Take a tile off the layer and end its run. Warns if it is not here."""
        if self.holds(tile):
            tile.leave_layer()

    def adopt(self, tile: TileT, x: int, y: int) -> None:
        """Take a tile from any layer of the same world onto a cell here. It stays the same tile.

        The layer that it leaves calls `on_delete_tile`, and this one `on_create_tile`.
        """
        new = index(x), index(y)
        self.map_layer.check_attached()
        if tile.layer.map_layer.floor.scheduler is not self._scheduler:
            raise ValueError(f"{tile!r} cannot go to {self.map_layer}, which is in another world")
        tile.move_onto(self, new)

    def transfer_to_dynamic(self, x: int, y: int) -> TileT | None:
        """Clear a static cell, and make a dynamic tile of its number there.

        An empty cell warns and gives a tile numbered 0. One outside the layer warns and gives None.
        """
        static = self.map_layer
        static.check_attached()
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
        if old := static.get_block(tile.x, tile.y):
            log.warning("%r overwrites the static tile %s in %s", tile, old, static)
        static.set_block(tile.num, tile.x, tile.y)
        if not tile.deleted:  # A hook on the cell may have deleted it.
            self.delete_dynamic(tile)
        return True

    def transfer_to_static_if_safe(self, tile: TileT) -> bool:
        """As `transfer_to_static`, but returns False rather than overwrite a tile."""
        return (
            self._can_land(tile)
            and not self.map_layer.get_block(tile.x, tile.y)
            and self.transfer_to_static(tile)
        )

    def set_dynamic_direction(self, tile: TileT, direction: FaceDirection) -> None:
        """Turn a tile at once. Its number follows, if it has face bindings."""
        direction = FaceDirection(direction)
        if self.holds(tile):
            tile.change_look(tile.num_facing(direction), direction)

    def set_dynamic_pos(self, tile: TileT, x: int, y: int) -> None:
        """Put a tile on a cell at once, without turning it."""
        tile.move_within(self, (index(x), index(y)))

    @internal
    def holds(self, tile: TileT) -> bool:
        """Whether a tile is here. If not, it warns."""
        if tile in self:
            return True
        why = "it was deleted or turned static" if tile.deleted else "it is on another layer"
        log.warning("%r is not in %s: %s", tile, self.map_layer, why)
        return False

    @internal
    def unsorted_at(self, cell: Cell) -> Sequence[TileT]:
        """The tiles on a cell, in a sequence that is not to be kept or changed."""
        there = self._by_cell.get(cell)
        return () if there is None else there if isinstance(there, list) else (there,)

    @internal
    def is_followed(self) -> bool:
        """Whether anyone would hear of a change. If not, a step need not make its entry."""
        return self._journal.active or bool(self._hook_controllers) or self._floor.has_hooks()

    @internal
    def changed(self, change: TileCreated | TileDeleted | TileTransferred | TileUpdated) -> None:
        """Tell the journal of a change, then its own hooks, then the floor's."""
        if self._journal.active:
            self._journal.write(change)
        self.tell_hooks(_HOOK_OF[type(change)], change.tile)

    @internal
    def moved(self, tile: TileT, old: Cell, new: Cell) -> None:
        """As `changed`, for every step: its entry is made only if the journal has a reader."""
        if self._journal.active:
            self._journal.write(TileMoved(tile, old, new))
        if self._hook_controllers or self._floor.has_hooks():
            self.tell_hooks("on_move_tile", tile, *old)

    @internal
    def has_motion_hooks(self) -> bool:
        """Whether anyone shows steps in progress. If not, a step need not describe itself."""
        return bool(
            self._hooks["on_tile_motion"] or self._floor.hooks_named("on_dynamic_tile_motion")
        )

    @internal
    def tell_hooks(self, name: str, *args: object) -> None:
        """Call its own hooks of a name, then the floor's: also for what changes no state."""
        if hooks := self._hooks[name]:
            self._scheduler.tell(hooks, (*args, self))
        if hooks := self._floor.hooks_named(_ON_FLOOR[name]) or ():
            self._scheduler.tell(hooks, (self.map_layer, self, *args))

    @internal
    def enlist(self, tile: TileT) -> None:
        """Index a tile that has come here."""
        if tile.id < next(reversed(self._listed), 0):
            self._is_sorted = False  # A restore brings many back, and one sort will do.
        self._listed[tile.id] = tile
        self._put_on(tile, (tile.x, tile.y))

    @internal
    def relist(self, tile: TileT, old: Cell, new: Cell) -> None:
        """Index a tile under another cell."""
        self._take_off(tile, old)
        self._put_on(tile, new)

    @internal
    def unlist(self, tile: TileT) -> None:
        """Forget a tile that is leaving."""
        del self._listed[tile.id]
        self._take_off(tile, (tile.x, tile.y))

    @internal
    def relist_all(self) -> None:
        """Its tiles have other ids."""
        self._listed, self._is_sorted = {tile.id: tile for tile in self._listed.values()}, False

    @internal
    def by_id(self) -> Mapping[int, TileT]:
        """The tiles, oldest first, for a look that changes nothing."""
        if not self._is_sorted:
            self._listed, self._is_sorted = dict(sorted(self._listed.items())), True
        return self._listed

    @internal
    def capture(self) -> list[dict[str, Any]]:
        """The tiles' snapshots. That of an unchanged tile is the same object as the last time."""
        tiles = self.by_id()
        self._captured = dict(zip(tiles, self._texts.captures(tiles.values()), strict=True))
        return list(self._captured.values())

    @internal
    def has_captured(self, data: dict[str, Any]) -> bool:
        """Whether this very object is a tile of the latest capture, and so needs no check."""
        return self._captured.get(data["id"]) is data

    @internal
    def texts(self, encode: Encode) -> Iterable[bytes]:
        """The JSON of each tile's snapshot, oldest first."""
        return self._texts.each(self.by_id().values(), encode)

    @internal
    def text(self, encode: Encode) -> bytes:
        """The JSON of the list of the tiles' snapshots."""
        return b"[%b]" % b",".join(self.texts(encode)) if self._listed else b"[]"

    def _put_on(self, tile: TileT, cell: Cell) -> None:
        there = self._by_cell.setdefault(cell, tile)
        if isinstance(there, list):
            there.append(tile)
        elif there is not tile:
            self._by_cell[cell] = [there, tile]

    def _take_off(self, tile: TileT, cell: Cell) -> None:
        there = self._by_cell.pop(cell)
        if isinstance(there, list):
            there.remove(tile)
            self._by_cell[cell] = there if len(there) > 1 else there[0]

    def _can_land(self, tile: TileT) -> bool:
        if not self.holds(tile):
            return False
        if self.map_layer.in_bounds(tile.x, tile.y):
            return True
        log.warning(
            "%r cannot turn static: it is outside %s; resize the layer, or widen its node's bounds",
            tile,
            self.map_layer,
        )
        return False
