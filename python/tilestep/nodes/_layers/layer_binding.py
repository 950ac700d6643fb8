"""What GridLayer and GridTileMap share: painted cells as layers, with moving tiles on them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, cast

from godot import Node, PackedScene, Rect2i, TileMapLayer, Tween, export, signal

from ...grid import LayerDefinition, MapLayer, RoleFaceBinder
from ...motion import DynamicTile, Floor
from .._views.dynamic_view import DynamicView, holder_of
from .._views.painted_cells import box_around, read_cells
from .._views.static_view import StaticView
from .._views.tile_table import TileTable
from .._views.tile_view import TileView
from .._views.tree import ancestors
from .floor_binding import Floored, numbered
from .grid_world import InWorld


class Painted(Floored):
    """Base of the nodes whose painted cells are static layers."""

    step_started = signal(tile=object, motion=object)
    """A tile begins a step of any kind. `motion.duration` is 0 for one that takes no time."""
    step_ended = signal(tile=object, motion=object)
    """That step has landed, or was given up."""

    step_transition = export(Tween.TransitionType, default=Tween.TRANS_LINEAR)
    """The curve of each step's tween."""
    step_ease = export(Tween.EaseType, default=Tween.EASE_IN_OUT)
    """The end of the step at which that curve applies."""
    jump_height = export(float, default=0.75, range=(0, 8, 0.05))
    """The top of a jump's arc, in cells."""
    steps_per_walk_cycle = export(int, default=1, range=(1, 8, 1))
    """The number of steps over which a tile's walk frames play once."""
    tile_scenes = export(dict[str, PackedScene])
    """Scenes that draw dynamic tiles, by the name of a tile or of a face group."""

    _grid_table: TileTable | None = None
    _grid_layers: tuple[MapLayer[DynamicTile], ...] = ()
    _grid_static_views: tuple[StaticView, ...] = ()
    _grid_dynamic_views: tuple[DynamicView, ...] = ()

    @property
    def tiles(self: Any) -> TileTable:
        """The numbers and names of its tiles: `self.tiles["box"]`."""
        table: TileTable | None = self._grid_table
        if table is None:
            table = TileTable(self.tile_set, self.tiles_file or self._grid_head().tiles_file)
            self._grid_table = table
        return table

    def view_of(self, tile: DynamicTile) -> TileView:
        """The node that shows one of its dynamic tiles."""
        for layer in self._grid_dynamic_views:
            if tile in layer.views:
                return layer.views[tile]
        raise LookupError(f"{tile!r} is not a dynamic tile of {self._grid_floor_name()}")

    def _grid_surfaces(self) -> list[TileMapLayer]:
        """The TileMapLayers that hold its cells."""
        raise NotImplementedError

    def _notification(self, what: int) -> None:
        if what == Node.NOTIFICATION_ENTER_TREE:
            for surface in self._grid_surfaces():
                holder_of(surface)

    def _grid_head(self) -> Floored:
        above = (node for node in ancestors(cast(Node, self)) if isinstance(node, InWorld))
        level = next((node for node in above if not isinstance(node, Painted)), None)
        return level if isinstance(level, Floored) and not self._grid_owns_floor else self

    def _grid_members(self) -> Iterator[Painted]:
        yield self

    def _grid_own_box(self) -> Rect2i:
        return box_around(
            [self.bounds, *(surface.get_used_rect() for surface in self._grid_surfaces())]
        )

    def _grid_set_up(self) -> None:
        if self._grid_floor is None:
            super()._grid_set_up()

    def _grid_define_layers(self, box: Rect2i, taken: set[str]) -> list[LayerDefinition]:
        layers = []
        for surface in self._grid_surfaces():
            wanted = numbered(str(surface.name) or surface.get_class())
            taken.add(name := next(name for name in wanted if name not in taken))
            cells, origin = read_cells(surface, self.tiles, box), (box.position.x, box.position.y)
            layers.append(LayerDefinition(name, cells, surface.z_index, origin))
        return layers

    def _grid_show(self, floor: Floor, names: list[str]) -> None:
        self._grid_floor, self._grid_layers = floor, tuple(floor[name] for name in names)
        table, clock = self.tiles, self._grid_find_clock()
        for surface, layer in zip(self._grid_surfaces(), self._grid_layers, strict=True):
            if table.faces:
                layer.dynamic_layer.set_face_binder(RoleFaceBinder(table.faces))
            self._grid_static_views += (StaticView(surface, layer, table),)
            self._grid_dynamic_views += (
                DynamicView(self, surface, layer.dynamic_layer, table, clock),
            )

    def _grid_hide(self) -> None:
        for view in self._grid_static_views + self._grid_dynamic_views:
            view.close()
        self._grid_static_views = self._grid_dynamic_views = ()

    def _grid_tear_down(self) -> None:
        self._grid_hide()
        for layer in self._grid_layers:
            if layer.floor.get_layer(layer.name) is layer:
                layer.floor.remove_layer(layer.name)
        super()._grid_tear_down()
