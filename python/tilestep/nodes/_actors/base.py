"""The base of the nodes that place an actor on a painted layer."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from godot import Engine, Node, Node2D, TileMapLayer, Transform2D, Vector2, Vector2i, export, signal

from ..._data.words import quoted, unknown
from ...actors import Dialogue, load_actors
from ...actors._ready_made.specs import ActorSpec
from ...grid import Cell
from ...levels._scenes.placing import place_actor
from ...levels._scenes.rules_script import maker_of
from ...motion import DynamicTile
from ...world import HookController
from .._layers.grid_layer import GridLayer
from .._layers.grid_world import Ruled, raising_once
from .._views.tree import ancestors, nearest
from .preview import ActorPreview


def cell_under(node: Node2D, layer: TileMapLayer) -> Cell:
    """The cell of a layer on which a node of the same scene stands, in the tree or out of it."""
    shared = next(it for it in ancestors(node) if it is layer or it.is_ancestor_of(layer))
    point = _within(layer, shared).affine_inverse() * _within(node, shared).origin
    cell = layer.local_to_map(point)
    return cell.x, cell.y


def _within(node: Node, above: Node) -> Transform2D:
    placed = Transform2D()
    while node is not above:
        placed = node.transform * placed if isinstance(node, Node2D) else placed
        node = node.get_parent()
    return placed


class ActorNode(Node2D):
    """Makes an actor on the cell where it stands, and from then on lies in that actor's view.

    Freeing the node removes the actor, and the node is freed with the actor's tile. In a world
    with saves or undo it only leaves the tree, and comes back if its actor does.
    """

    restored = signal()
    """A load or an undo has set its actor's state, for which no other signal is emitted."""

    tile_name = export(str)
    """The tile, or face group, that shows it. With none, it lifts what is painted on its cell."""
    size = export(Vector2i, default=Vector2i(1, 1))
    """The cells that it covers, to the right of its own and down."""
    actors_file = export(str, file="*.yaml,*.yml", group="From a file")
    """If set, its numbers come from this file and not from the inspector."""
    actor_name = export(str, group="From a file")
    """Its entry in that file."""

    _grid_actor: Any = None
    _grid_preview: ActorPreview | None = None
    _grid_tile: DynamicTile | None = None
    _grid_hooks: HookController | None = None
    _grid_world_hook: HookController

    def _grid_spec(self) -> ActorSpec:
        raise NotImplementedError

    def _grid_signals(self) -> dict[str, Any]:
        """Its actor's hooks, each of which emits a signal."""
        raise NotImplementedError

    def _grid_dialogues(self) -> dict[str, Dialogue] | None:
        return None

    def _notification(self, what: int) -> None:
        if Engine.is_editor_hint():
            self._grid_show_in_editor(what)
        elif what == Node.NOTIFICATION_READY:
            with raising_once(self):
                self._grid_find_actor()
        elif what == Node.NOTIFICATION_PREDELETE and self._grid_hooks is not None:
            self._grid_hooks.unload()
            self._grid_world_hook.unload()
            if (system := self._grid_actor.system) is not None:
                system.remove(self._grid_actor)
            if self._grid_tile is not None and not self._grid_tile.deleted:
                self._grid_tile.delete()

    def _get_configuration_warnings(self) -> list[str]:
        return self._grid_preview.warnings if self._grid_preview else []

    def _grid_show_in_editor(self, what: int) -> None:
        if what == Node.NOTIFICATION_READY:
            self.set_process_internal(True)
        elif what == Node.NOTIFICATION_INTERNAL_PROCESS:
            self._grid_preview = self._grid_preview or ActorPreview()
            self._grid_preview.update(self)
        elif what == Node2D.NOTIFICATION_DRAW:
            self.set_process_internal(True)  # A script that is attached later is never ready.
            if self._grid_preview is not None:
                self._grid_preview.draw(self)

    def _grid_find_actor(self) -> Any:
        if self._grid_actor is not None:
            return self._grid_actor
        layer = self._grid_layer()
        spec, dialogues, realm = self._grid_chosen_spec(), self._grid_dialogues(), layer.realm
        cell, num = cell_under(self, layer), self._grid_number(layer)
        owner = layer._grid_find_clock().owner
        make_actor = maker_of(owner._grid_rules_path()) if isinstance(owner, Ruled) else None
        self._grid_actor, tile = place_actor(
            realm, str(self.name), layer.map_layer, cell, num, spec, dialogues, make_actor
        )
        self._grid_tile = tile
        signals = self._grid_signals().items()
        # An actor of the game's own may lack a hook, such as `on_pick_up`.
        known = {name: emit for name, emit in signals if name in self._grid_actor._hooks}
        self._grid_hooks = self._grid_actor.add_hook(**known)
        self._grid_world_hook = realm.world.add_hook(on_restore=lambda _: self.restored.emit())
        view = layer.view_of(tile)
        view._has_actor_node = True
        # After the `_ready` of the nodes above, which still find it where it was placed.
        self.call_deferred("_grid_board", view)
        return self._grid_actor

    def _grid_chosen_spec(self) -> ActorSpec:
        own = self._grid_spec()
        if not self.actors_file:
            return replace(own, size=(self.size.x, self.size.y))
        specs = load_actors(self.actors_file)
        fitting = {name: spec for name, spec in specs.items() if type(spec) is type(own)}
        if self.actor_name not in fitting:
            cause = unknown("actor_name", self.actor_name, fitting)
            raise LookupError(f"{self.name} finds in {self.actors_file} an {cause}")
        return fitting[self.actor_name]

    def _grid_layer(self) -> GridLayer:
        layer = nearest(self, GridLayer)
        if layer is None:
            raise RuntimeError(f"{self.name} must lie below a GridLayer")
        return layer

    def _grid_number(self, layer: GridLayer) -> int:
        """The number of its `tile_name`, or 0 if it has none."""
        if not self.tile_name:
            return 0
        if not (numbers := layer.tiles.nums_of(self.tile_name)):
            raise LookupError(f"{self.name}: no tile or face group is {quoted(self.tile_name)}")
        return numbers[0]

    def _grid_board(self, view: Node2D | None) -> None:
        if not view or view.is_queued_for_deletion():
            self.queue_free()
            return
        self.reparent(view, False)
        self.position = Vector2.ZERO
