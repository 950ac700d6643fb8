"""A floor: named layers in z-order."""

from __future__ import annotations

import itertools
from typing import Any, Generic, Self

from numpy.typing import ArrayLike

from ..world import Change, Hookable, Journal, World
from ..world._scheduler import Scheduler
from ..world._words import quoted, unknown
from ._binder import RoleFaceBinder
from ._cells import checked_cells, empty_cells
from ._changes import LayerAdded, LayerRemoved
from ._definition import FloorDefinition
from ._direction import Cell
from ._dynamic import TileT
from ._layer import MapLayer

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
        self._listed_in = world
        if world is not None:
            world.add_state(f"floor:{name}", self)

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
        self._layers[name] = layer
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
        return {
            "origin": [int(value) for value in self._origin],
            "size": [int(value) for value in self._size],
            "layers": [layer.snapshot() for layer in self.layers],
        }

    def _layers_changed(self, change: Change) -> None:
        self.journal.write(change)
        self._scheduler.notify(self._hooks["on_update_layer"], self.layers)
