"""What a scene's `rules_script` is given in the engine, as `Scene.build` does without it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Protocol, runtime_checkable

from godot import Marker2D, Node

from ..._data.words import Named
from ...levels import SceneWorld, Spawn
from ...levels._internal import Found, LayerTiles
from ...motion import Floor
from .._views.tree import walk
from .floor_binding import FloorBinding, FloorNode
from .live_layout import LiveLayout
from .markers import read_marker
from .world_host import WorldNode, owner_of


@runtime_checkable
class Placing(Protocol):
    """A node that puts something on the layer above it."""

    def grid_enrol(self, scene: SceneWorld, path: str) -> None:
        """List that in the scene, under the node's path."""


class LiveScene(SceneWorld):
    """What `set_up` gets as its `scene` from a node. `draw_like` shows a `new_floor`."""

    def __init__(self, owner: WorldNode, draw_like: Callable[[Floor, FloorBinding], Node]) -> None:
        self.realm, self.world, self.rules = owner.realm, owner.world, None
        LiveLayout.of(owner.grid_binding.host()).place()
        hosted, nodes = owner.grid_binding.host().floors, list(walk(owner))
        self._name, self._draw_like = str(owner.name), draw_like
        self._made: dict[str, Node] = {}
        heads = [it for it in nodes if isinstance(it, FloorNode) and it.grid_binding in hosted]
        self._heads = {node.floor.name: node.grid_binding for node in heads}
        self.floors = Named("floor")
        self.floors.update({node.floor.name: node.floor for node in heads})
        root = owner if owner.scene_file_path else owner.owner or owner
        surfaces = {
            surface: (name, layer.name)
            for name, head in self._heads.items()
            for member in head.members()
            for surface, layer in zip(member.surfaces(), member.layers, strict=False)
        }
        markers = (read_marker(n, root, surfaces, heads) for n in nodes if isinstance(n, Marker2D))
        self._markers = list(filter(None, markers))
        self.actors, self.crowds = Named("actor"), Named("crowd")
        self._name_tiles_for_stories()
        for node in walk(owner, children_first=True):
            if isinstance(node, Placing) and owner_of(node) is owner:
                node.grid_enrol(self, str(root.get_path_to(node)))

    def markers(self, floor: str) -> tuple[Spawn, ...]:
        self._known(floor)
        return tuple(spawn for name, spawn in self._markers if name == floor)

    def new_floor(self, name: str, like: str) -> Floor:
        floor = super().new_floor(name, like)
        if stale := self._made.pop(name, None):  # Its floor was closed, as by an undo.
            stale.name = "Closed"
            stale.queue_free()
        self._made[name] = self._draw_like(floor, self._heads[like])
        return floor

    def _layer_tiles(self, floor: str) -> list[LayerTiles]:
        return self._heads[floor].layer_tiles()

    def _find_on(self, floor: str, name: str) -> Found:
        return self._heads[floor].cells_of(name)
