"""Calls a scene's `rules_script` in the engine, as `Scene.build` does without it."""

from __future__ import annotations

from typing import Any

from godot import Marker2D

from ...levels import Spawn
from ...levels._scenes.placing import Found
from ...levels._scenes.scene import LayerTiles, SceneWorld
from ...motion import Floor
from .._actors.base import ActorNode
from .._crowd.node import CrowdNode
from .._stage.level import StageLevel
from .made_level import draw_like
from .reader import SceneReader, owner_of, tiles_of, walk


class LiveScene(SceneWorld):
    """What `set_up` gets as its `scene` from a node."""

    def __init__(self, owner: Any) -> None:
        if isinstance(owner, StageLevel) and owner.definition is not None:
            owner._stage_start()
        self.realm, self.world, self.rules = owner.realm, owner.world, None
        clock, nodes = owner._grid_find_clock(), list(walk(owner))
        self._name = str(owner.name)
        self._made: dict[str, Any] = {}
        self._heads = {node.floor.name: node for node in nodes if node in clock.floors}
        self.floors = {name: node.floor for name, node in self._heads.items()}
        root = owner if owner.scene_file_path else owner.owner or owner
        self._markers = self._read_markers(root, nodes)
        self.actors = {
            str(root.get_path_to(node)): node._grid_find_actor()
            for node in walk(owner, children_first=True)
            if isinstance(node, ActorNode) and owner_of(node) is owner
        }
        self.crowds = {
            str(root.get_path_to(node)): node.crowd
            for node in nodes
            if isinstance(node, CrowdNode) and owner_of(node) is owner
        }

    def markers(self, floor: str) -> tuple[Spawn, ...]:
        return tuple(self._markers[self._known(floor)])

    def new_floor(self, name: str, like: str) -> Floor:
        floor = super().new_floor(name, like)
        if stale := self._made.pop(name, None):  # Its floor was closed, as by an undo.
            stale.name = "Closed"
            stale.queue_free()
        self._made[name] = draw_like(floor, self._heads[like])
        return floor

    def _read_markers(self, root: Any, nodes: list[Any]) -> dict[str, list[Spawn]]:
        reader = SceneReader(self._name, root)
        for name, head in self._heads.items():
            reader.heads[head], reader.spawns[name] = name, []
            for member in head._grid_members():
                for surface, layer in zip(
                    member._grid_surfaces(), member._grid_layers, strict=False
                ):
                    reader.surfaces[surface] = name, layer.name
        for node in nodes:
            if isinstance(node, Marker2D):
                reader.marker(node)
        return reader.spawns

    def _layer_tiles(self, floor: str) -> list[LayerTiles]:
        return [tiles_of(member) for member in self._heads[floor]._grid_members()]

    def _find(self, name: str, floor: str | None) -> Found:
        if floor is None:
            return [place for each in self.floors for place in self._find(name, each)]
        found: Found = self._heads[self._known(floor)]._grid_cells_of(name)
        return found
