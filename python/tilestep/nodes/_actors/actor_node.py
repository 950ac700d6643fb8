"""The base of the nodes that place an actor on a painted layer."""

from __future__ import annotations

import logging
from contextlib import suppress
from dataclasses import replace
from typing import Any

from godot import Engine, Node, Node2D, Vector2, Vector2i, export, signal

from ..._data.words import quoted, unknown
from ..._unpromised import internal
from ...actors import Dialogue, load_actors
from ...actors._internal import ActorSpec
from ...grid import Cell
from ...levels import SceneWorld, Spawn
from ...levels._internal import PlacedActor, maker_of, place_actor
from ...motion import DynamicTile
from ...world import DataError, HookController
from .._layers.grid_layer import GridLayer
from .._layers.live_layout import expect_node
from .._layers.markers import properties
from .._layers.world_host import host_above, owner_of
from .._scenes.preview import Preview
from .._scenes.reader import SceneReader
from .._views.tree import cell_under, nearest

log = logging.getLogger("tilestep")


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
    _grid_preview: Preview | None = None
    _grid_has_failed = False
    _grid_tile: DynamicTile | None = None
    _grid_hooks: HookController | None = None
    _grid_world_hook: HookController

    @internal
    def grid_cell(self) -> Cell:
        """Where it stands, on the layer above it."""
        return cell_under(self, self._grid_layer())

    @internal
    def grid_enrol(self, scene: SceneWorld, path: str) -> None:
        if (actor := self.grid_lay()) is not None:
            scene.actors[path] = actor

    @internal
    def grid_lay(self) -> Any:
        """Its actor. If that cannot be made, this says so once and gives None."""
        if self._grid_actor is not None or self._grid_has_failed:
            return self._grid_actor
        try:
            return self._grid_find_actor()
        except Exception as error:
            self._grid_has_failed = True
            self._grid_report(error)
            return None

    @internal
    def grid_tell(self, hook: str) -> None:
        """Emit the signal, if it has one, for a hook of `Pieces`."""

    def _grid_report(self, error: Exception) -> None:
        if isinstance(error, DataError) and not host_above(self).is_news(error):
            return
        is_setting = type(error) in (LookupError, KeyError, RuntimeError, DataError)
        cause = _cause_of(error)
        path = self.owner.get_path_to(self) if self.owner else self.get_path()
        log.error("%s is left out: %s", path, cause, exc_info=None if is_setting else error)

    @internal
    def grid_describe(self, reader: SceneReader) -> None:
        try:
            surface = self._grid_layer()
            spec, dialogues = self._grid_chosen_spec(), self._grid_dialogues()
            num = self._grid_number(surface)
        except (LookupError, RuntimeError, ValueError) as error:
            reader.leave_out(self, _cause_of(error))
            return
        floor, layer = reader.surfaces[surface]
        kind = type(spec).__name__.removesuffix("Spec").lower()
        given = properties(self, reader.root) | {"spec": spec, "dialogues": dialogues}
        spawn = Spawn(str(self.name), kind, self.grid_cell(), layer, num, given)
        reader.spawns[floor].append(spawn)
        reader.placed.append(PlacedActor(floor, spawn))

    def _grid_spec(self) -> ActorSpec:
        raise NotImplementedError

    def _grid_signals(self) -> dict[str, Any]:
        """Its actor's hooks, each of which emits a signal."""
        raise NotImplementedError

    def _grid_dialogues(self) -> dict[str, Dialogue] | None:
        return None

    def _notification(self, what: int) -> None:
        if Engine.is_editor_hint():
            self._grid_preview = self._grid_preview or Preview(ActorNode._grid_check)
            self._grid_preview.notify(self, what)
        elif what == Node.NOTIFICATION_READY:
            if self.grid_lay() is not None and owner_of(self) is not None:
                expect_node(self)
        elif what == Node.NOTIFICATION_PREDELETE and self._grid_hooks is not None:
            self._grid_hooks.unload()
            self._grid_world_hook.unload()
            if (system := self._grid_actor.system) is not None:
                system.remove(self._grid_actor)
            if self._grid_tile is not None and not self._grid_tile.deleted:
                self._grid_tile.delete()

    def _get_configuration_warnings(self) -> list[str]:
        return self._grid_preview.warnings if self._grid_preview else []

    def _validate_property(self, row: Any) -> None:
        if self._grid_preview is not None and row["name"] != "dialogue":
            self._grid_preview.suggest(self, row, {})
        if self._grid_preview is not None and row["name"] in ("dialogue", "actor_name"):
            with suppress(DataError):  # Its warning tells of that.
                actors = load_actors(self.actors_file) if self.actors_file else {}
                own = {"actor_name": list(actors), "dialogue": list(self._grid_dialogues() or ())}
                self._grid_preview.suggest(self, row, own)

    def _grid_check(self) -> tuple[Cell, list[str]]:
        """In the editor: its size, and what is wrong with its own exports."""
        try:
            return self._grid_chosen_spec().size, self._grid_doubts()
        except (LookupError, OSError, ValueError) as error:
            return (1, 1), [str(error)]

    def _grid_doubts(self) -> list[str]:
        return []

    def _grid_find_actor(self) -> Any:
        if self._grid_actor is not None:
            return self._grid_actor
        layer = self._grid_layer()
        spec, dialogues, realm = self._grid_chosen_spec(), self._grid_dialogues(), layer.realm
        cell, num = cell_under(self, layer), self._grid_number(layer)
        make_actor = maker_of(layer.grid_binding.host().owner.rules_path())
        self._grid_actor, tile = place_actor(
            realm, str(self.name), layer.map_layer, cell, num, spec, dialogues, make_actor
        )
        self._grid_tile = tile
        signals = self._grid_signals().items()
        # An actor of the game's own may lack a hook, such as `on_pick_up`.
        known = {
            name: emit for name, emit in signals if self._grid_actor.hooks_named(name) is not None
        }
        self._grid_hooks = self._grid_actor.add_hook(**known)
        self._grid_world_hook = realm.world.add_hook(on_restore=lambda _: self.restored.emit())
        view = layer.view_of(tile)
        view.figure.has_actor_node = True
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


def _cause_of(error: Exception) -> str:
    return str(error.args[0] if isinstance(error, KeyError) and error.args else error)
