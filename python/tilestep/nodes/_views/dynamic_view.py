"""Gives each tile of a dynamic layer its node, and turns the layer's hooks into signals."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from godot import Node, Node2D, PackedScene, TileMapLayer

from ...grid import DynamicLayer
from ...motion import DynamicTile, Motion
from .._layers.clock import Clock
from .step_batch import TWEENS_AT_ONCE, curve_of
from .tile_appearance import Looks
from .tile_table import TileTable
from .tile_view import TileView

if TYPE_CHECKING:
    from .._layers.layer_binding import Painted

_HOLDER = "DynamicTiles"
_STARTED, _ENDED = "step_started", "step_ended"
_has_connections = Node.has_connections


def holder_of(node: TileMapLayer) -> Node2D:
    """The parent of a layer's tile views.

    The layer itself would refuse them while its children get ready, which is when they ask.
    """
    holder = node.get_node_or_null(_HOLDER)
    if holder is None:
        holder = Node2D()
        holder.name, holder.use_parent_material = _HOLDER, True
        node.add_child(holder, False, Node.INTERNAL_MODE_FRONT)
    return holder


class DynamicView:
    """The views of one dynamic layer. Its `on_...` methods are that layer's hooks."""

    def __init__(
        self,
        host: Painted,
        node: TileMapLayer,
        layer: DynamicLayer[DynamicTile],
        table: TileTable,
        clock: Clock,
    ) -> None:
        self.host, self.node, self.table, self.clock = host, node, table, clock
        self._time = clock.world._scheduler
        self.looks = Looks(node, table)
        self.views: dict[DynamicTile, TileView] = {}
        self._layer, self._holder = layer, holder_of(node)
        self._y_sort_origin = node.y_sort_origin
        self._hook, layer._display = layer.add_hook(self), self
        node.changed.connect(self._match_node)
        self._match_node()
        # Of a signal that was never connected, `has_connections` asks the script every time.
        for signal in (host.step_started, host.step_ended):
            signal.connect(self._match_node)
            signal.disconnect(self._match_node)

    def close(self) -> None:
        """Let go of the layer, before its node is freed."""
        self._hook.unload()
        self._layer._display = None
        if self.node:
            self.node.changed.disconnect(self._match_node)
        while self.views:
            tile, view = self.views.popitem()
            del self.clock.views[tile]
            view._close()
        for tile, (view, keeper) in tuple(self.clock.parked.items()):
            if keeper is self:
                del self.clock.parked[tile]
                if view and view.get_parent() is None:
                    view.free()

    def drop(self, view: TileView) -> None:
        """Part a view from its tile, and end the step that it shows."""
        self.views.pop(view.tile)._close()
        del self.clock.views[view.tile]
        if view._motion is not None:
            self._emit(_ENDED, view.tile, view._motion)

    def scene_for(self, num: int) -> PackedScene | None:
        """The scene that the inspector gives to a tile's name, or to its face group's."""
        scenes = self.host.tile_scenes
        names = (self.table.name_of(num), self.table.group_of(num)) if scenes else ()
        return next((scenes[name] for name in names if name and name in scenes), None)

    def on_create_tile(self, tile: DynamicTile, layer: object) -> None:
        if self.node.get_tile_set() is None:
            raise RuntimeError(f"{self._layer.map_layer} needs a TileSet to place {tile!r}")
        if tile.deleted:  # By a reader of the journal, which hears first.
            return
        parked, _ = self.clock.parked.pop(tile, (None, None))
        view = self.clock.views.get(tile) or parked or TileView()
        self.views[tile] = self.clock.views[tile] = view
        view._open(self, tile)
        if view.get_parent() is None:
            self._holder.add_child(view)
        elif view.get_parent() is not self._holder:
            view.reparent(self._holder, False)

    def on_delete_tile(self, tile: DynamicTile, layer: object) -> None:
        if (view := self.views.get(tile)) is None:
            return
        self.drop(view)
        shown = not tile.deleted and any(
            other._layer is tile.layer
            for node in self.clock.floors
            for member in node._grid_members()
            for other in member._grid_dynamic_views
        )
        if shown:  # It goes to another layer, and takes its view along, with a camera on it.
            view._motion, self.clock.views[tile] = None, view
        elif (world := self.clock.world).restoring or (
            world._was_pinned and view._is_worth_keeping()
        ):
            view._motion, self.clock.parked[tile] = None, (view, self)
            view.call_deferred("_leave_tree")
        else:
            view.queue_free()

    def on_move_tile(self, tile: DynamicTile, from_x: int, from_y: int, layer: object) -> None:
        if (view := self.views.get(tile)) is not None:
            motion = view._motion
            # At a step's end the landing follows. Any other change is by a script's hand.
            if motion is None or self._time.now < motion.start + motion.duration:
                view._refresh()

    def on_update_tile(self, tile: DynamicTile, layer: object) -> None:
        if (view := self.views.get(tile)) is not None:
            motion = view._motion
            if motion is None or self._time.now < motion.start + motion.duration:
                view._refresh()
            elif not motion.duration or tile.num_facing(tile._face) != view._num:
                view._dress()

    def on_tile_motion(self, tile: DynamicTile, motion: Motion | None, layer: object) -> None:
        if (view := self.views.get(tile)) is None:
            return
        if motion is not None:
            view._begin(motion)
            signal = _STARTED
        elif (motion := view._motion) is not None:
            view._land()
            signal = _ENDED
        else:
            return
        # As `_emit`, written out because every step comes through here twice.
        host: Any = self.host
        if host and _has_connections(host, signal):
            host.emit_signal(signal, tile, motion)

    def show_quietly(self, tile: DynamicTile, motion: Motion) -> bool:
        """Go from one glide to the next in place of the hooks, if they would do no more."""
        view: Any = self.views.get(tile)
        host: Any = self.host
        clock = self.clock
        glide = clock.glides.get(view)
        if (
            glide is None
            or view._has_walk
            or view._motion.target != motion.origin
            or not clock.advancing
            or clock.tweens < TWEENS_AT_ONCE
            or not host
            or _has_connections(host, _STARTED)
            or _has_connections(host, _ENDED)
        ):
            return False
        here, target = glide[1], view.position_of(motion.target)
        view.set_position(here)
        view._motion = motion
        view._steps_walked += 1
        clock.glides[view] = here, target, motion.start, motion.duration, curve_of(host)
        return True

    def _emit(self, signal: str, tile: DynamicTile, motion: Motion) -> None:
        # Wrapping the arguments for the engine costs more than the rest of a step's picture.
        host: Any = self.host
        if host and host.has_connections(signal):
            host.emit_signal(signal, tile, motion)

    def _match_node(self) -> None:
        node, holder = self.node, self._holder
        holder.y_sort_enabled, holder.visible = node.y_sort_enabled, node.enabled
        holder.modulate = node.self_modulate
        self._layer.map_layer.set_z_index(node.z_index)
        if node.y_sort_origin != self._y_sort_origin:
            self._y_sort_origin = node.y_sort_origin
            for view in tuple(self.views.values()):
                view._refresh()
