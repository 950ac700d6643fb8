"""A floor: named layers in z-order."""

from __future__ import annotations

import itertools
from collections.abc import ValuesView
from typing import Any, ClassVar, Generic, Self
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import ArrayLike

from .._data.words import quoted, unknown
from .._lazy import import_rules
from .._library import core
from .._unpromised import Internal, internal
from ..world import Change, Hookable, Journal, World
from ..world._internal import (
    Encode,
    Order,
    Part,
    Scheduler,
    adds_nothing,
    canonical,
    log,
    made_from,
    new_imprint,
    plain,
)
from ._binder import RoleFaceBinder, faces_of
from ._board import SQUARE, Board, read_board
from ._cells import checked_cells, empty_cells
from ._changes import LayerAdded, LayerRemoved
from ._definition import FloorDefinition
from ._direction import Cell, FaceDirection
from ._dynamic import FLOOR_HOOKS as TILE_HOOKS
from ._dynamic import DynamicLayer, TileT
from ._form import FloorForm
from ._layer import FLOOR_HOOKS as LAYER_HOOKS
from ._layer import MapLayer
from ._stored import check_floor

_HOOKS = ("on_update_layer", *LAYER_HOOKS, *TILE_HOOKS)


class GridFloor(
    Hookable,
    Part,
    Generic[TileT],
    hooks=_HOOKS,
    part="floor:",
    order=Order.FLOORS,
    shares=True,
    form=FloorForm(),
):
    """Layers whose dynamic tiles are of the class `tile_type`. Games use its subclass `Floor`.

    With a `world`, it is a part of that world's snapshot and writes to its journal. Its hooks hear
    all its layers, with the layer, and for a dynamic tile the dynamic layer, as first arguments.
    """

    tile_type: type[TileT]

    # The class of a floor that a snapshot has and its world lacks: the kit's first, `Floor`.
    _usual: ClassVar[type[GridFloor[Any]] | None] = None

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        is_the_kits = cls.__module__.startswith("tilestep.")
        if GridFloor._usual is None and is_the_kits and hasattr(cls, "tile_type"):
            GridFloor._usual = cls

    def __init__(
        self,
        width: int = 0,
        height: int = 0,
        *,
        name: str = "floor",
        origin: Cell = (0, 0),
        world: World | None = None,
        board: Board = SQUARE,
    ) -> None:
        super().__init__()
        self.use_board(board)
        empty_cells(width, height)
        self._name, self._world = name, world
        self._size, self._origin = (width, height), origin
        self._layers: dict[str, MapLayer[TileT]] = {}
        self._binder: RoleFaceBinder | None = None
        self.scheduler: Internal[Scheduler] = world.scheduler if world else Scheduler(timed=False)
        self._new_id = itertools.count(1).__next__ if world is None else world.new_id
        self.journal = Journal(self.scheduler) if world is None else world.journal
        """Where its changes are written."""
        self._things: WeakValueDictionary[int | str, Any] = (
            WeakValueDictionary() if world is None else world.state_parts.things
        )
        self._placed: tuple[list[str], list[tuple[TileT, dict[str, Any]]]] | None = None
        self._imprint = new_imprint()
        self._head: tuple[object, bytes] = None, b""
        self._captured: tuple[object, Any] = None, {}
        self._listed_in: World | None = None
        self.reopen_part()

    @classmethod
    def from_definition(cls, definition: FloorDefinition, world: World | None = None) -> Self:
        """Build a floor. Its size and origin are those of the box around all its layers."""
        boxes = [(*layer.origin, *layer.cells.shape) for layer in definition.layers]
        boxes = [box for box in boxes if box[2] and box[3]] or [(0, 0, 0, 0)]
        left, top = min(box[0] for box in boxes), min(box[1] for box in boxes)
        width = max(x + columns for x, _, _, columns in boxes) - left
        height = max(y + rows for _, y, rows, _ in boxes) - top
        floor = cls(width, height, name=definition.name, origin=(left, top), world=world)
        try:
            if definition.board != SQUARE:
                floor.use_board(definition.board)
            if definition.faces:
                floor.set_face_binder(RoleFaceBinder(definition.faces))
            for layer in definition.layers:
                floor.add_layer(layer.name, layer.cells, z_index=layer.z_index, origin=layer.origin)
        except Exception:
            floor.close()
            raise
        return floor

    @property
    def name(self) -> str:
        """Its name, which no other floor of its world has."""
        return self._name

    @property
    def world(self) -> World | None:
        """Its world. Without one, its tiles' steps take no time."""
        return self._world

    @property
    def board(self) -> Board:
        """The shape of its cells."""
        return self._board

    @property
    def origin(self) -> Cell:
        """The top left cell of a new layer."""
        return self._origin

    @property
    def width(self) -> int:
        """The columns of a new, empty layer."""
        return self._size[0]

    @property
    def height(self) -> int:
        """The rows of a new, empty layer."""
        return self._size[1]

    @property
    def layers(self) -> tuple[MapLayer[TileT], ...]:
        """The layers from back to front; at one depth, oldest first."""
        return tuple(sorted(self._layers.values(), key=lambda layer: layer.z_index))

    @property
    def face_binder(self) -> RoleFaceBinder | None:
        """The bindings that a new layer gets."""
        return self._binder

    def set_face_binder(self, binder: RoleFaceBinder | None) -> None:
        """Give these bindings to all layers, present and future."""
        self._binder = binder
        for layer in self._layers.values():
            layer.dynamic_layer.set_face_binder(binder)

    def __getitem__(self, name: str) -> MapLayer[TileT]:
        if name not in self._layers:
            raise KeyError(unknown("layer", str(name), self._layers))
        return self._layers[name]

    def __contains__(self, name: object) -> bool:
        return name in self._layers

    def get_layer(self, name: str) -> MapLayer[TileT] | None:
        """The layer of this name, if there is one. `floor[name]` insists."""
        return self._layers.get(name)

    def add_layer(
        self,
        name: str,
        cells: ArrayLike | None = None,
        *,
        z_index: int = 0,
        origin: Cell | None = None,
    ) -> MapLayer[TileT]:
        """Add a layer: a copy of `cells`, at their size, or else an empty one of the floor's."""
        if name in self._layers:
            raise ValueError(f"floor {quoted(self._name)} already has a layer {quoted(name)}")
        rows = empty_cells(*self._size) if cells is None else checked_cells(cells)
        layer = MapLayer(self, name, rows, self._origin if origin is None else origin, z_index)
        self._layers[name] = self._things[self._key_of(name)] = layer
        self.layers_changed(LayerAdded(layer))
        return layer

    def remove_layer(self, name: str) -> None:
        """Remove a layer, and delete its dynamic tiles."""
        layer = self[name]
        del self._layers[name]
        for tile in layer.dynamic_layer:
            if not tile.deleted:
                tile.delete()
        self.layers_changed(LayerRemoved(layer))

    def resize(self, width: int, height: int, origin: Cell | None = None) -> None:
        """Give the floor and all its layers these bounds. Cells keep their coordinates."""
        empty_cells(width, height)
        self._size, self._origin = (width, height), self._origin if origin is None else origin
        for layer in self.layers:
            layer.resize(width, height, self._origin)

    def close(self) -> None:
        """Remove every layer and leave the world's snapshot."""
        while self._layers:
            self.remove_layer(next(iter(self._layers)))
        if self._listed_in is not None:
            self._listed_in.remove_state(f"floor:{self._name}")
            self._listed_in = None

    @made_from("_size", "_origin", "_board", "_binder", "_binder.edits", inside=["_layers"])
    def snapshot(self) -> dict[str, Any]:
        """Its layers as plain data."""
        faces = [] if self._binder is None else self._binder.snapshot()
        return self._describe(faces, [layer.snapshot() for layer in self.layers])

    def restore(self, data: dict[str, Any]) -> None:
        """Take on a snapshot, changing only what differs. Games call `World.restore`."""
        with_others = self._world is not None and self._world.restoring
        if not with_others:
            self.check_state(data)
        if with_others and data is self._captured[1] and self._is_as_captured():
            return
        self._things[f"floor:{self._name}"] = self
        self._size, self._origin = tuple(data["size"]), tuple(data["origin"])
        self._binder = _binder(data["faces"], self._binder)
        if "board" in data and data["board"] != self._board.snapshot():
            self.use_board(read_board(data["board"]))
            self.notify_hooks(self.scheduler, "on_update_layer", self.layers)
        layers = {layer["name"]: layer for layer in data["layers"]}
        tiles = [tile for name in data["added"] for tile in self._restore_layer(layers[name])]
        self._placed = data["added"], tiles
        if not with_others:
            if self._world is None:
                last = max((tile.id for tile, _ in tiles), default=0)
                self._new_id = itertools.count(max(last + 1, self._new_id())).__next__
            self.finish_restore()

    def finish_restore(self) -> None:
        # Tiles may have changed floor. So every floor first takes what it should have, and only now
        # does any give up what is left over.
        placed, self._placed = self._placed, None
        if placed is None:
            return
        added, tiles = placed
        kept = {id(tile) for tile, _ in tiles}
        for layer in list(self._layers.values()):
            for tile in layer.dynamic_layer:
                if id(tile) not in kept and tile in layer.dynamic_layer:
                    tile.delete()
            if layer.name not in added:
                self.remove_layer(layer.name)
        if list(self._layers) != added:
            self._layers = {name: self[name] for name in added}
            self.notify_hooks(self.scheduler, "on_update_layer", self.layers)
        for tile, data in tiles:
            if tile.layer.map_layer.floor is not self:
                raise ValueError(f"tiles of two floors have the id {tile.id}")
            tile.finish_restore(data)

    @classmethod
    def make_part(cls, world: World, name: str) -> None:
        # The world's own loader makes it with all that it sets up; failing that, it is a bare one.
        floor = name.removeprefix(cls.part_name)
        if load := getattr(world.get_state("realm"), "load_floor", None):
            try:
                load(floor)
            except LookupError:
                pass  # Other code made it.
            except (OSError, ValueError) as error:
                log.warning("floor %s comes back without its set-up: %s", quoted(floor), error)
        if not world.has_state(name):
            if cls._usual is None:
                import_rules()
            (cls._usual or cls)(name=floor, world=world)

    @classmethod
    def check_new_state(cls, data: Any) -> None:
        check_floor(data, None, {})

    def check_state(self, data: Any) -> None:
        if data is not self._captured[1]:
            check_floor(data, self._binder, self._layers)

    def empty_state(self) -> None:
        self.close()

    def reopen_part(self) -> None:
        if self._world is not None:
            self._world.add_state(f"floor:{self._name}", self)
            self._things[f"floor:{self._name}"] = self
            self._listed_in = self._world

    def living_things(self) -> dict[Any, Any]:
        pins: dict[Any, Any] = {f"floor:{self._name}": self}
        for name, layer in self._layers.items():
            pins[self._key_of(name)] = layer
            pins.update(layer.dynamic_layer.by_id())
        return pins

    def capture_state(self) -> Any:
        if not adds_nothing(type(self), GridFloor):
            return plain(self.snapshot())
        return self.capture_with(self.stamp())

    @internal
    def capture_with(self, stamp: object) -> Any:
        """As `capture_state`, for a caller that has just taken its stamp."""
        if stamp is not self._captured[0]:
            layers = [layer.capture() for layer in self.layers]
            self._captured = stamp, self._describe(faces_of(self._binder), layers)
        return self._captured[1]

    def state_imprint(self) -> core.Imprint:
        return self._imprint

    @internal
    def stamp(self) -> object:
        """The same object for as long as its snapshot, its layers and its tiles are the same."""
        return self._imprint.stamp(self)

    def baseline_state(self) -> Any:
        if not adds_nothing(type(self), GridFloor):
            return self.capture_state()
        return self._describe(faces_of(self._binder), [it.baseline_state() for it in self.layers])

    def after_renumbering(self) -> None:
        self._captured = None, {}
        for layer in self._layers.values():
            layer.dynamic_layer.relist_all()

    @internal
    def text_without_cells(self, encode: Encode) -> bytes:
        """JSON of a list: its snapshot without cells and tiles, and then each layer's tiles."""
        layers = self.layers
        head = self._describe(faces_of(self._binder), [layer.outline() for layer in layers])
        if head != self._head[0]:
            self._head = head, canonical(head)
        tiles = [layer.dynamic_layer.text(encode) for layer in layers]
        return b"[%b]" % b",".join([self._head[1], *tiles])

    @property
    @internal
    def is_in_world(self) -> bool:
        """Whether it has a world, and has not been closed."""
        return self._listed_in is not None

    @property
    @internal
    def layers_as_added(self) -> ValuesView[MapLayer[TileT]]:
        """The layers, oldest first."""
        return self._layers.values()

    @internal
    def use_board(self, board: Board) -> None:
        """Take a shape, before it has tiles. A subclass's constructor need not know of shapes."""
        if not isinstance(board, Board):
            raise TypeError(f"expected a Board, such as Board(BoardShape.HEXAGON), not {board!r}")
        self._board = board

    @internal
    def has_hooks(self) -> bool:
        """Whether any hook has been added to it."""
        return bool(self._hook_controllers)

    @internal
    def layers_changed(self, change: Change) -> None:
        """Tell the journal that a layer has come, gone or changed depth, and then the hooks."""
        self.journal.write(change)
        self.notify_hooks(self.scheduler, "on_update_layer", self.layers)

    @internal
    def new_tile(self, layer: DynamicLayer[TileT], num: int, x: int, y: int, id: int = 0) -> TileT:
        """A tile that has yet to enter its layer."""
        tile = self.tile_type(layer, id or self._new_id(), num, x, y)
        self._things[tile.id] = tile
        return tile

    def _is_as_captured(self) -> bool:
        """If so, its tiles need at most be told of the restore, and that is noted."""
        stamp, data = self._captured
        if stamp is not self.stamp():
            return False
        tiles = [
            (self._layers[layer["name"]].dynamic_layer.by_id()[row["id"]], row)
            for name in self._layers
            for layer in data["layers"]
            if layer["name"] == name
            for row in layer["tiles"]
        ]
        # A pin may stand for another tile of the same id, from another past.
        if any(self._things.get(tile.id) is not tile for tile, _ in tiles):
            return False
        assert self._world is not None
        if all(tile.is_idle(self._world.now) for tile, _ in tiles):
            self._world.state_parts.untouched.update(tile.id for tile, _ in tiles)
        else:
            self._placed = data["added"], tiles
        return True

    def _key_of(self, layer: str) -> str:
        return f"layer:{len(self._name)}:{self._name}:{layer}"

    def _describe(self, faces: object, layers: object) -> dict[str, Any]:
        return {
            "origin": [int(value) for value in self._origin],
            "size": [int(value) for value in self._size],
            "faces": faces,
            "added": list(self._layers),
            "layers": layers,
        } | ({} if self._board.is_plain else {"board": self._board.snapshot()})

    def _restore_layer(self, data: dict[str, Any]) -> list[tuple[TileT, dict[str, Any]]]:
        """Give a layer its cells and tiles by the ordinary changes, so that views follow."""
        layer = self.get_layer(data["name"]) or self._bring_layer_back(data)
        self._things[self._key_of(layer.name)] = layer
        layer.set_z_index(data["z_index"])
        layer.restore_cells(data)
        dynamic = layer.dynamic_layer
        dynamic.set_face_binder(_binder(data["faces"], dynamic.face_binder, self._binder))
        return [(self._restore_tile(dynamic, tile), tile) for tile in data["tiles"]]

    def _bring_layer_back(self, data: dict[str, Any]) -> MapLayer[TileT]:
        name = data["name"]
        layer = self._things.get(self._key_of(name))
        if isinstance(layer, MapLayer) and layer.floor is self:
            self._layers[name] = layer
            self.layers_changed(LayerAdded(layer))
            return layer
        cells = np.array(data["cells"], np.uint32).reshape(data["size"][::-1])
        return self.add_layer(name, cells, z_index=data["z_index"], origin=tuple(data["origin"]))

    def _restore_tile(self, layer: DynamicLayer[TileT], data: dict[str, Any]) -> TileT:
        id, num, cell = data["id"], data["num"], (data["x"], data["y"])
        face = FaceDirection(data["face"])
        if self._world is not None and id > self._world.last_id:
            raise ValueError(f"a tile has the id {id}, which the world has not given out")
        tile = self._things.get(id)
        if is_new := not isinstance(tile, self.tile_type):
            tile = self.new_tile(layer, num, *cell, id)
        assert isinstance(tile, self.tile_type)
        # Another past may have given the id to another tile.
        if (other := layer.get_dynamic(id)) is not None and other is not tile:
            other.delete()
        if is_new or tile.deleted:
            tile.come_back(layer, num, cell, face)
        else:
            if tile.layer is not layer or (tile.x, tile.y) != cell:
                layer.adopt(tile, *cell)
            tile.change_look(num, face)
        return tile


def _binder(faces: list[Any], *present: RoleFaceBinder | None) -> RoleFaceBinder | None:
    for binder in present:
        if faces == faces_of(binder):
            return binder
    return RoleFaceBinder.from_snapshot(faces) if faces else None
