"""The base of the nodes that place an actor on a painted layer."""

from __future__ import annotations

from typing import Any

from godot import Node, Node2D, Vector2, Vector2i, export

from ..actors import Dialogue, load_actors, spawn_actor
from ..actors._specs import ActorSpec
from ..motion import DynamicTile
from ..world import HookController
from ..world._words import quoted, unknown
from ._grid_layer import GridLayer
from ._grid_world import ancestors


class ActorNode(Node2D):
    """Makes an actor on the cell where it stands, and from then on lies in that actor's view.

    Freeing the node removes the actor, and the node is freed with the actor's tile.
    """

    tile_name = export(str)
    """The tile, or face group, that shows it. With none, it lifts what is painted on its cell."""
    actors_file = export(str, file="*.yaml,*.yml", group="From a file")
    """If set, its numbers come from this file and not from the inspector."""
    actor_name = export(str, group="From a file")
    """Its entry in that file."""

    _grid_actor: Any = None
    _grid_tile: DynamicTile | None = None
    _grid_hooks: HookController | None = None

    def _grid_spec(self) -> ActorSpec:
        raise NotImplementedError

    def _grid_signals(self) -> dict[str, Any]:
        """Its actor's hooks, each of which emits a signal."""
        raise NotImplementedError

    def _grid_dialogues(self) -> dict[str, Dialogue] | None:
        return None

    def _notification(self, what: int) -> None:
        if what == Node.NOTIFICATION_READY:
            self._grid_find_actor()
        elif what == Node.NOTIFICATION_PREDELETE and self._grid_hooks is not None:
            self._grid_hooks.unload()
            if (system := self._grid_actor.system) is not None:
                system.remove(self._grid_actor)
            if self._grid_tile is not None and not self._grid_tile.deleted:
                self._grid_tile.delete()

    def _grid_find_actor(self) -> Any:
        if self._grid_actor is not None:
            return self._grid_actor
        layer = next((node for node in ancestors(self) if isinstance(node, GridLayer)), None)
        if layer is None:
            raise RuntimeError(f"{self.name} must lie below a GridLayer")
        spec, dialogues, realm = self._grid_chosen_spec(), self._grid_dialogues(), layer.realm
        placed = self.transform
        for node in ancestors(self):
            if node is layer:
                break
            placed = node.transform * placed if isinstance(node, Node2D) else placed
        tile = self._grid_make_tile(layer, layer.local_to_map(placed.origin))
        try:
            self._grid_actor = spawn_actor(realm, tile, spec, dialogues=dialogues)
        except Exception as error:
            tile.delete()
            error.add_note(f"in the node {self.name}")
            raise
        self._grid_tile = tile
        self._grid_hooks = self._grid_actor.add_hook(**self._grid_signals())
        # After the `_ready` of the nodes above, which still find it where it was placed.
        self.call_deferred("_grid_board", layer.view_of(tile))
        return self._grid_actor

    def _grid_chosen_spec(self) -> ActorSpec:
        own = self._grid_spec()
        if not self.actors_file:
            return own
        specs = load_actors(self.actors_file)
        fitting = {name: spec for name, spec in specs.items() if type(spec) is type(own)}
        if self.actor_name not in fitting:
            cause = unknown("actor_name", self.actor_name, fitting)
            raise LookupError(f"{self.name} finds in {self.actors_file} an {cause}")
        return fitting[self.actor_name]

    def _grid_make_tile(self, layer: GridLayer, cell: Vector2i) -> DynamicTile:
        tiles = layer.dynamic_layer
        if self.tile_name:
            if not (numbers := layer.tiles.numbers_of(self.tile_name)):
                raise LookupError(f"{self.name}: no tile or face group is {quoted(self.tile_name)}")
            return tiles.create_dynamic(numbers[0], cell.x, cell.y)
        painted = layer.map_layer.get_block(cell.x, cell.y) > 0
        lifted = tiles.transfer_to_dynamic(cell.x, cell.y) if painted else None
        return lifted or tiles.create_dynamic(0, cell.x, cell.y)

    def _grid_board(self, view: Node2D | None) -> None:
        if not view or self._grid_tile is None or self._grid_tile.deleted:
            self.queue_free()
            return
        self.reparent(view, False)
        self.position = Vector2.ZERO
