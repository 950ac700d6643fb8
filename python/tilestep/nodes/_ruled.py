"""Calls a scene's `rules_script` in the engine, as `Scene.build` does without it."""

from __future__ import annotations

from typing import Any

from ..levels._scene import SceneWorld
from ..levels._scene_placing import Found
from ..world._words import unknown
from ._actor_node import ActorNode
from ._bake_reader import _owner_of, _walk
from ._stage_level import StageLevel


class LiveScene(SceneWorld):
    """What `set_up` gets as its `scene` from a node."""

    def __init__(self, owner: Any) -> None:
        if isinstance(owner, StageLevel) and owner.definition is not None:
            owner._stage_start()
        self.realm, self.world, self.rules = owner.realm, owner.world, None
        clock, nodes = owner._grid_find_clock(), list(_walk(owner))
        self._name = str(owner.name)
        self._heads = {node.floor.name: node for node in nodes if node in clock.floors}
        self.floors = {name: node.floor for name, node in self._heads.items()}
        root = owner if owner.scene_file_path else owner.owner or owner
        self.actors = {
            str(root.get_path_to(node)): node._grid_find_actor()
            for node in _walk(owner, children_first=True)
            if isinstance(node, ActorNode) and _owner_of(node) is owner
        }

    def _find(self, name: str, floor: str | None) -> Found:
        if floor is None:
            return [place for each in self.floors for place in self._find(name, each)]
        if floor not in self.floors:
            raise KeyError(unknown("floor", floor, self.floors))
        found: Found = self._heads[floor]._grid_cells_of(name)
        return found
