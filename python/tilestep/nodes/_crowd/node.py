"""The node that puts a crowd on a painted layer, and draws it."""

from __future__ import annotations

from collections.abc import Iterator

from godot import Engine, Node, Node2D, Rect2i, RenderingServer, export

from ..._data.words import quoted
from ..._unpromised import internal
from ...grid import Cell
from ...levels import SceneWorld
from ...levels._internal import CrowdSpec, PlacedCrowd, place_crowd
from ...motion import Crowd
from .._actors.actor_node import ActorNode
from .._layers.grid_input import GridInput
from .._layers.grid_layer import GridLayer
from .._layers.world_host import WorldNode, raising_once
from .._scenes.reader import SceneReader
from .._views.tree import ancestors, nearest
from .batch import CrowdBatch

_AFTER_CAMERAS = 1000


class CrowdNode(Node2D):
    """Makes a crowd on the GridLayer above it, and draws it with that layer's TileSet.

    Where the node itself stands does not matter. Freeing it closes the crowd.
    """

    tile_names = export(list[str])
    """The tiles, or face groups, that show its members. Each member gets one at random."""
    count = export(int, default=100, range=(0, 100_000, 1, "or_greater"))
    """The members that it begins with. With 0, a script adds them."""
    area = export(Rect2i)
    """The cells over which they are scattered. If it is empty, the whole floor."""
    speed = export(float, default=3.0, range=(0.1, 20, 0.1, "or_greater"), group="Walking")
    """Cells a second."""
    speed_spread = export(float, default=0.25, range=(0, 0.9, 0.05), group="Walking")
    """The share of `speed` by which a member may be faster or slower."""
    wanders = export(bool, default=True, group="Walking")
    """If off, they stand until a script gives them orders."""
    pause = export(float, range=(0, 10, 0.05, "or_greater"), group="Walking")
    """The seconds between a wanderer's steps."""
    roam = export(int, range=(0, 100, 1, "or_greater"), group="Walking")
    """How many cells a wanderer may stray from where it began. With 0, any number."""

    _grid_crowd: Crowd | None = None
    _grid_batch: CrowdBatch | None = None

    @property
    def crowd(self) -> Crowd:
        """Its crowd, made when the node is ready, or on first use if that is earlier."""
        if self._grid_crowd is None:
            layer = self._grid_layer()
            self._grid_crowd = place_crowd(layer.realm, layer.map_layer, self._grid_spec())
        return self._grid_crowd

    @internal
    def grid_enrol(self, scene: SceneWorld, path: str) -> None:
        scene.crowds[path] = self.crowd

    @internal
    def grid_describe(self, reader: SceneReader) -> None:
        with reader.blaming():
            surface, spec = self._grid_layer(), self._grid_spec()
        reader.placed.append(PlacedCrowd(*reader.surfaces[surface], reader.path_of(self), spec))

    def _notification(self, what: int) -> None:
        if what == Node.NOTIFICATION_INTERNAL_PROCESS:
            self._grid_show()
        elif Engine.is_editor_hint():
            return
        elif what == Node.NOTIFICATION_READY:
            with raising_once(self):
                self._grid_batch = CrowdBatch(self, self._grid_layer(), self.crowd)
            self.y_sort_enabled = True
            self.process_priority = self.process_priority or _AFTER_CAMERAS
            self.set_process_internal(True)
        elif what == Node.NOTIFICATION_ENTER_TREE:
            # For what changes late in a frame, or while the tree is paused: a load from a menu.
            RenderingServer.frame_pre_draw.connect(self._grid_show)
        elif what == Node.NOTIFICATION_EXIT_TREE:
            RenderingServer.frame_pre_draw.disconnect(self._grid_show)
        elif what == Node.NOTIFICATION_PREDELETE:
            if self._grid_batch is not None:
                self._grid_batch.close()
            if self._grid_crowd is not None:
                self._grid_crowd.close()

    def _grid_show(self) -> None:
        if self._grid_batch is not None and self.is_visible_in_tree():
            self._grid_batch.show()

    def _grid_layer(self) -> GridLayer:
        layer = nearest(self, GridLayer)
        if layer is None or layer.tile_set is None:
            raise RuntimeError(f"{self.name} must lie below a GridLayer that has a TileSet")
        return layer

    def _grid_spec(self) -> CrowdSpec:
        layer, nums = self._grid_layer(), []
        for name in self.tile_names:
            if not (numbers := layer.tiles.nums_of(name)):
                raise LookupError(f"{self.name}: no tile or face group is {quoted(name)}")
            nums.append(numbers[0])
        if self.count and not nums:
            raise LookupError(f"{self.name} has no tile_names to show its members with")
        area = self.area.abs()
        return CrowdSpec(
            name=str(self.name),
            nums=tuple(nums),
            count=self.count,
            area=(*area.position, *area.size) if area.has_area() else None,
            speed=self.speed,
            speed_spread=self.speed_spread,
            wanders=self.wanders,
            pause=self.pause,
            roam=self.roam or None,
            spared_cells=tuple(sorted(set(_cells_of_actors(layer)))),
            spared_tiles=tuple(sorted(set(_tiles_of_characters(layer)))),
        )


def _cells_of_actors(layer: GridLayer) -> Iterator[Cell]:
    """Where the floor's actor nodes stand, some of which get ready later."""
    for node in layer.grid_binding.head().node.find_children("*", "Node2D", True, False):
        if isinstance(node, ActorNode):
            yield node.grid_cell()


def _tiles_of_characters(layer: GridLayer) -> Iterator[int]:
    """The tiles that are likely to be lifted later: a hero's, and those that have faces."""
    top = [node for node in (layer, *ancestors(layer)) if isinstance(node, WorldNode)][-1]
    below = top.find_children("*", "Node", True, False)
    heroes = [node.hero_tile for node in below if isinstance(node, GridInput)]
    for member in layer.grid_binding.head().members():
        for name in (*heroes, *(group.name for group in member.node.tiles.faces)):
            yield from member.node.tiles.nums_of(name)
