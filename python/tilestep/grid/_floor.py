"""A floor: named layers in z-order."""

from __future__ import annotations

import itertools
from typing import Any, ClassVar, Generic, Self
from weakref import WeakValueDictionary

from numpy.typing import ArrayLike

from .._data.words import quoted, unknown
from ..world import Change, Hookable, Journal, World
from ..world._plain import plain
from ..world._scheduler import Scheduler
from ..world._task import log
from ..world._texts import Texts, adds_nothing
from ._binder import RoleFaceBinder
from ._cells import checked_cells, empty_cells
from ._changes import LayerAdded, LayerRemoved
from ._definition import FloorDefinition
from ._direction import Cell
from ._dynamic import TileT
from ._layer import MapLayer
from ._restore import Placed, place, sweep
from ._stored import check_floor

_HOOKS = (
    "on_update_layer",
    "on_update_layer_block",
    "on_update_layer_area",
    "on_resize_layer",
    "on_create_dynamic_tile",
    "on_delete_dynamic_tile",
    "on_move_dynamic_tile",
    "on_update_dynamic_tile",
    "on_dynamic_tile_motion",
)


class GridFloor(Hookable, Generic[TileT], hooks=_HOOKS):
    """Layers whose dynamic tiles are of the class `tile_type`. Games use its subclass `Floor`.

    With a `world`, it is a part of that world's snapshot and writes to its journal. Its hooks hear
    all its layers, with the layer, and for a dynamic tile the dynamic layer, as first arguments.
    """

    tile_type: type[TileT]

    _restore_order = 0
    # The class of a floor that a snapshot has and its world lacks: the first with tiles, `Floor`.
    _usual: ClassVar[type[GridFloor[Any]] | None] = None

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if GridFloor._usual is None and hasattr(cls, "tile_type"):
            GridFloor._usual = cls

    def __init__(
        self,
        width: int = 0,
        height: int = 0,
        *,
        name: str = "floor",
        origin: Cell = (0, 0),
        world: World | None = None,
    ) -> None:
        super().__init__()
        empty_cells(width, height)
        self._name, self._world = name, world
        self._size, self._origin = (width, height), origin
        self._layers: dict[str, MapLayer[TileT]] = {}
        self._binder: RoleFaceBinder | None = None
        self._scheduler = Scheduler(timed=False) if world is None else world._scheduler
        self._new_id = itertools.count(1).__next__ if world is None else world.new_id
        self.journal = Journal(self._scheduler) if world is None else world.journal
        """Where its changes are written."""
        self._things: WeakValueDictionary[int | str, Any] = (
            WeakValueDictionary() if world is None else world._things
        )
        self._placed: tuple[dict[str, Any], Placed] | None = None
        self._texts = Texts()
        self._listed_in: World | None = None
        self._reopen()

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
        self._layers_changed(LayerAdded(layer))
        return layer

    def remove_layer(self, name: str) -> None:
        """Remove a layer, and delete its dynamic tiles."""
        layer = self[name]
        del self._layers[name]
        for tile in layer.dynamic_layer:
            if not tile.deleted:
                tile.delete()
        self._layers_changed(LayerRemoved(layer))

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

    def snapshot(self) -> dict[str, Any]:
        """Its layers as plain data."""
        faces = [] if self._binder is None else self._binder.snapshot()
        return self._describe(faces, [layer.snapshot() for layer in self.layers])

    def restore(self, data: dict[str, Any]) -> None:
        """Take on a snapshot, changing only what differs. Games call `World.restore`."""
        with_others = self._world is not None and self._world.restoring
        if not with_others:
            self._check_snapshot(data)
        self._things[f"floor:{self._name}"] = self
        self._placed = data, place(self, data)
        if not with_others:
            if self._world is None:
                last = max((tile.id for tile, _ in self._placed[1]), default=0)
                self._new_id = itertools.count(max(last + 1, self._new_id())).__next__
            self._restore_end()

    def _check_snapshot(self, data: object) -> None:
        check_floor(data, self)

    def _restore_end(self) -> None:
        placed, self._placed = self._placed, None
        if placed is not None:
            sweep(self, *placed)

    def _restore_absent(self) -> None:
        self.close()

    def _reopen(self) -> None:
        if self._world is not None:
            self._world.add_state(f"floor:{self._name}", self)
            self._things[f"floor:{self._name}"] = self
            self._listed_in = self._world

    def _pinned(self) -> dict[Any, Any]:
        pins: dict[Any, Any] = {f"floor:{self._name}": self}
        for name, layer in self._layers.items():
            pins[self._key_of(name)] = layer
            pins.update(layer.dynamic_layer._tiles)
        return pins

    def _key_of(self, layer: str) -> str:
        return f"layer:{len(self._name)}:{self._name}:{layer}"

    def _capture(self) -> Any:
        if not adds_nothing(type(self), GridFloor):
            return plain(self.snapshot())
        faces = [] if self._binder is None else self._binder._capture()
        return self._describe(faces, [layer._capture() for layer in self.layers])

    def _describe(self, faces: object, layers: object) -> dict[str, Any]:
        return {
            "origin": [int(value) for value in self._origin],
            "size": [int(value) for value in self._size],
            "faces": faces,
            "added": list(self._layers),
            "layers": layers,
        }

    def _layers_changed(self, change: Change) -> None:
        self.journal.write(change)
        self._scheduler.notify(self._hooks["on_update_layer"], self.layers)


def _make_floor(world: World, key: str) -> None:
    """Let the world's own loader make it, with all that it sets up; or else make a bare one."""
    name = key.removeprefix("floor:")
    if load := getattr(world._states.get("realm"), "load_floor", None):
        try:
            load(name)
        except LookupError:
            pass  # Other code made it.
        except (OSError, ValueError) as error:
            log.warning("floor %s comes back without its set-up: %s", quoted(name), error)
    if not world.has_state(key):
        (GridFloor._usual or GridFloor)(name=name, world=world)


World._makers["floor:"] = _make_floor
World._checkers["floor:"] = check_floor
